"""From what is written to what it means: names, shapes, scopes of operators, and every plausible reading."""
