"""The rules of a textbook, a module for each chapter. `working.py` applies them, one to a line."""
