"""The board on the screen, and its skins."""
