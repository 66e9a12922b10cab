"""Markdown in its dialects, and the notebooks that hold it."""
