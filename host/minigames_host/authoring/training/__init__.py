"""`minigames train`: self-play on every core, and the measuring of what it has learned."""
