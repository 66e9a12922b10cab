"""The evaluator's numbers: exact, with a bounded error, with derivatives, and in matrices."""
