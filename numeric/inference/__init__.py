"""Inference that holds however the model was chosen. It goes beyond the paper; see docs/intervals.md."""
