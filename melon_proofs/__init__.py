"""The formulas of machine-learning notes as executable tests."""
