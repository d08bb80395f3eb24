"""What a reader sees, and what a character may do. Nothing here changes the game, or needs a database."""
