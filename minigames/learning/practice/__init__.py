"""Self-play, in one of three ways."""
