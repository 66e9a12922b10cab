"""Chapter 2: evaluating and choosing models."""
