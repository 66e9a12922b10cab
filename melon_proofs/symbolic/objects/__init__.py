"""The SymPy objects of a user, in and out. No text is ever handed to SymPy to parse."""
