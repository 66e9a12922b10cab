"""Probabilities and densities of which nothing is known, as joint tables."""
