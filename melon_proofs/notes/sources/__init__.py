"""Finding the math in the files that people write: Markdown, TeX, notebooks and plain text."""
