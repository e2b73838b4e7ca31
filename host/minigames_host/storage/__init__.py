"""Records, the store and its migrations."""
