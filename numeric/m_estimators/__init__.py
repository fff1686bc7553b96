"""The M-estimators of Section 6."""
