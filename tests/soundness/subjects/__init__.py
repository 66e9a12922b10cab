"""One generator of written statements for each subject. See written.py."""
