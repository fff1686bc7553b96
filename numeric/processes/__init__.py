"""Laws, their norms, and dependent processes (Sections 4 and 5)."""
