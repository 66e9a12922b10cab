"""LaTeX documents of one file or of many."""
