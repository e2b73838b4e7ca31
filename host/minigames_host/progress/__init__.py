"""What a player comes back for: rivals, ranks, lessons, puzzles and campaigns."""
