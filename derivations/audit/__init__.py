"""From claims to verdicts. Nothing here knows the paper."""
