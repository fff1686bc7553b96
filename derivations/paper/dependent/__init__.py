"""Section 5 and Appendix B: functionally dependent observations."""
