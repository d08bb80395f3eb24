"""From an update to the command, post or button that it is, and what a handler is given."""
