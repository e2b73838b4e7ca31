"""The arithmetic of ratings: Glicko-2, a player's record of results, and Match me."""
