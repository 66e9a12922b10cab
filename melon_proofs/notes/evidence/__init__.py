"""Evidence that a step is the author's mistake. Each part is a pure function, and none of them chooses a verdict."""
