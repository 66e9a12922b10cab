"""Chapter 1: hypothesis spaces, version spaces and No Free Lunch."""
