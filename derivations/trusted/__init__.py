"""All that a verdict rests on, and nothing else. It imports no other part of the package."""
