"""The prover: SymPy, and the general lemmas that it lacks."""
