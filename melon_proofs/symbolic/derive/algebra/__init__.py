"""Algebra on the tree that keeps the order and the notation of what it is given."""
