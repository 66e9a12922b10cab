"""From SymPy back to the tree."""
