"""A tree's value at one point, exactly or with a bounded error."""
