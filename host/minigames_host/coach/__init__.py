"""Reviews of games, the insights from them, repertoires, and the analysis board."""
