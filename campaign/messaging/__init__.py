"""What the bot has to say, queued in the transaction that causes it: addresses, messages and buttons."""
