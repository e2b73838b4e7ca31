"""Rivals, lessons, puzzles and campaigns, and the player's progress through them."""
