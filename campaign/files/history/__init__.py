"""A chat's past, from Telegram Desktop's export, as posts before turn 1."""
