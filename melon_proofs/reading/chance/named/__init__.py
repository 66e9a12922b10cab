"""Random variables with a named law, and families of independent ones: their expectations in closed form."""
