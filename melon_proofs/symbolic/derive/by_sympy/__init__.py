"""Closed forms from SymPy and from the normal form, for where no rule applies."""
