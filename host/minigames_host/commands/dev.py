"""`minigames dev`."""

import sys
from pathlib import Path
from typing import Any

import click

from ..errors import HostError
from ..play.match import Match
from ..plugins.registry import Registry
from ..ui.front_end import has_full_terminal, needs_ascii
from . import Host, pass_host
from .arguments import chosen_match, new_game_options, seed_option


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path))
@click.argument("game", required=False)
@new_game_options
@seed_option
@pass_host
def dev(host: Host, /, file: Path, game: str | None, **choices: Any) -> None:
    """Play a plugin's file, and reload it whenever it is saved.

    The moves so far are replayed under the new rules. Ctrl-T opens the inspector. GAME is the file's first by
    default; name an installed game to try a skin or an opponent for it.
    """
    if not has_full_terminal():
        raise HostError("dev needs a terminal; without one, use `minigames --plugin FILE play GAME`")
    from ..storage.store import Store
    from ..ui.shell.development import DevelopmentShell

    def new_match(registry: Registry) -> Match:
        own = [id for id, installed in registry.games.items() if installed.plugin.path == file]
        if not (game or own):
            raise HostError(f"{file.name} brings no game, so name the game to play after the file")
        with Store(":memory:") as no_history:
            return chosen_match(registry, no_history, game or own[0], **choices)

    host.files.append(file)
    sys.path.append(str(file.parent))  # the file may import the modules beside it
    ascii = host.modes.get("ascii") or needs_ascii(host.registry.settings)
    DevelopmentShell(file, host.registry, new_match, ascii=ascii).develop()
