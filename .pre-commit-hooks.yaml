- id: melon-check
  name: melon check
  description: Find the wrong steps in the formulas of your notes.
  entry: melon check --hook
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|rmd|rst|tex|ipynb|txt)$
  require_serial: true  # melon spreads the files over the cores itself
