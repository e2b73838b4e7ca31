"""The templates of `minigames new`."""
