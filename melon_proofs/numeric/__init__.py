"""The evaluator: computes trees at concrete values and hunts for counterexamples."""
