"""Derivatives, integrals, limits and optima."""
