"""Where a game's rows are kept: in SQL tables, or in memory."""
