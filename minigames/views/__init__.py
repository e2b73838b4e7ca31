"""How a game looks, and the tools to draw it."""
