"""Finding items by exact name, by keyword and by meaning."""
