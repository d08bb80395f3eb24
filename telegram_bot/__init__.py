"""The chat side: inbox, commands, menus, delivery, the practice table and replay."""
