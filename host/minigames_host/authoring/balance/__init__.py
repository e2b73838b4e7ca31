"""A report on a game's design, from games that the computer plays against itself."""
