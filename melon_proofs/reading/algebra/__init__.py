"""Products, sums, matrices, sets and named functions."""
