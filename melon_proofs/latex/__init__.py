"""LaTeX to a syntax tree: what is written, before anyone decides what it means."""
