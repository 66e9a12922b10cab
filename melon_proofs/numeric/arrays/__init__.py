"""Many cases at once, with NumPy."""
