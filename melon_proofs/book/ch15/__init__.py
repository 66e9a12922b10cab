"""Chapter 15: rule learning."""
