"""The free game's words."""
