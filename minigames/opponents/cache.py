"""Where a plugin keeps files that it can make again."""

import os
from pathlib import Path


def cache_folder(game: str) -> Path:
    """The folder for a game's cached files. It may not exist yet, and the user may delete it at any time."""
    if folder := os.environ.get("MINIGAMES_CACHE"):
        return Path(folder).expanduser() / game
    if home := os.environ.get("MINIGAMES_HOME"):
        return Path(home).expanduser() / "cache" / game
    import platformdirs

    return platformdirs.user_cache_path("minigames", appauthor=False) / game
