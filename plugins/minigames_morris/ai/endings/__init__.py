"""The endgame tables: their files, the process that solves them, and when a search has them."""
