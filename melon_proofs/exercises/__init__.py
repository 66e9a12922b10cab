"""Exercises: a claim as a pytest file with blanks, and the marking of a student's answers or of a whole class."""

from melon_proofs.exercises.exercise import Exercise

__all__ = ["Exercise"]
