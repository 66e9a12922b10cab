"""The language server: findings while the author types."""
