"""Chat commands, one module for each topic."""
