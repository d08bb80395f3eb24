"""Events as text and buttons, for each audience and language."""
