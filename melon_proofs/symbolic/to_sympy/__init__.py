"""From the tree to SymPy."""
