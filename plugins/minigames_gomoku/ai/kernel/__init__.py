"""The compiled search: board, evaluation and search."""
