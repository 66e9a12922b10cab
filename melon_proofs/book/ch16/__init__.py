"""Chapter 16: reinforcement learning."""
