"""Equations and optima."""
