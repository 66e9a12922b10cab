"""The table of symbols: sets, norms, moments and information."""
