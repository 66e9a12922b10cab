"""What the author of a claim writes."""
