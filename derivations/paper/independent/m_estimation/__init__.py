"""Section 6: M-estimators with a convex loss."""
