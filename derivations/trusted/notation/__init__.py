"""The one notation in which terms are printed and read."""
