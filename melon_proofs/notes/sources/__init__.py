"""Finding the math in the files that people write: Markdown, TeX, reStructuredText, notebooks and plain text."""
