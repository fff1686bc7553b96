"""Section 4, Section 6 and Appendix A: independent observations."""
