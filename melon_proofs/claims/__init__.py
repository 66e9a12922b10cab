"""Claims: statements with their witnesses and slips, and how they are verified."""
