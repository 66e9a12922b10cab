"""Chapter 12: computational learning theory."""
