"""Where the user's files live: all under MINIGAMES_HOME if that is set, else where the platform keeps them."""

import os
import sys
from pathlib import Path

BUILD_LOCK = Path(sys.prefix, "minigames-build.lock")
"""The Makefile holds this while it compiles the kernels for this environment."""


def _path(name: str, *, config: bool = False) -> Path:
    if home := os.environ.get("MINIGAMES_HOME"):
        return Path(home).expanduser() / name
    import platformdirs

    folder = platformdirs.user_config_path if config else platformdirs.user_data_path
    return folder("minigames", appauthor=False) / name


def store_path() -> Path:
    return _path("minigames.db")


def trained_folder() -> Path:
    return _path("trained")


def imported_puzzles_folder() -> Path:
    return _path("puzzles")


def log_path() -> Path:
    return _path("minigames.log")


def plugins_path() -> Path:
    return _path("plugins")


def settings_path() -> Path:
    return _path("settings.toml", config=True)


def host_key_path() -> Path:
    return _path("ssh_host_ed25519_key")


def server_lock_path() -> Path:
    return _path("server.lock")


def authorized_keys_path() -> Path:
    return _path("authorized_keys", config=True)
