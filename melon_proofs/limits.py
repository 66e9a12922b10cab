"""Every stated limit on input and work. docs/limits.md explains them."""

FILE_BYTES = 20_000_000
FORMULA_CHARACTERS = 20_000
NESTING = 50
TREE_NODES = 50_000
READINGS = 24
