"""A player's games and studies: importing, indexing, searching, exploring and exporting them."""
