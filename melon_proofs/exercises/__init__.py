"""Exercises: a claim as a pytest file with blanks, and the marking of a student's answers."""

from melon_proofs.exercises.marking import Exercise

__all__ = ["Exercise"]
