"""The paper's bounds, deterministic and finite-sample, with their constants."""
