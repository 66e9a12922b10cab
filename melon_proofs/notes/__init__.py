"""From the files of a user's notes to judged steps."""
