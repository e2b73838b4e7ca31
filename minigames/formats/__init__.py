"""A game's own file formats, and PGN for any game."""
