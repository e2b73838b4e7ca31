"""A player's games in files: importing, pasting and exporting them."""
