"""Probabilities, expectations and random variables."""
