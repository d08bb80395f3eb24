"""Reading what people type: names and command arguments."""
