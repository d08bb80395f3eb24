"""Scripted games: a campaign file's `script`, played through the real dispatcher."""
