"""Getting updates from Telegram into the inbox, and applying each once."""
