"""The typed tree: what a formula means, and how it is printed."""
