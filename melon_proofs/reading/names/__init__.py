"""What a name stands for, with its scripts and its arguments."""
