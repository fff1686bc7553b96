"""The definitions and claims of Kuchibhotla, Brown, Buja, George and Zhao, arXiv:1802.05801."""
