- id: melon-check
  name: melon check
  description: Find the wrong steps in the formulas of your notes.
  entry: melon check
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|rmd|tex|ipynb|txt)$
  # Whole folders are checked: a chapter needs the macros of its root file, and a changed file may hold no math.
  pass_filenames: false
  args: ["."]
