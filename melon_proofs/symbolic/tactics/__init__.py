"""Ways to show that a normal form is 0, or is not negative. Each answers True only if it has shown that."""
