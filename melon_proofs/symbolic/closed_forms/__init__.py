"""Closed forms of limits, integrals and series."""
