"""LaTeX to a typed tree and back."""
