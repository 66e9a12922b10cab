"""The hunt for a counterexample, and making it small enough to read."""
