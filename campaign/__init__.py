"""The game: rules, records, narration, actions, files and the desk of the game master."""
