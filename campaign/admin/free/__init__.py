"""The free game at the desk."""
