"""The themes, the gain and the grade of a puzzle, worked out from its solution with no search."""
