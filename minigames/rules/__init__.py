"""What a game is: its states and moves, chance, and moves made at once."""
