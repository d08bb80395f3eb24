"""Django's SQLite backend, with a `LIKE` that knows Cyrillic."""
