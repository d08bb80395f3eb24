"""The words for what happens in both games."""
