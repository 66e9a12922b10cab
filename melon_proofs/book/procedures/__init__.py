"""Plain NumPy procedures that the witnesses of several chapters share."""
