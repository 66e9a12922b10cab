"""A user's own notes as pages, with the verdict of each step beside it."""
