"""The parts of the screens that show a board."""
