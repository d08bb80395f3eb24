"""The practice table: a chat page on the real dispatcher, for copies of campaigns. Nothing here reaches Telegram."""
