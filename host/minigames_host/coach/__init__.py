"""Reviews of games, and the analysis board."""
