"""Grandmaster against an outside UCI engine in the arena, with the same time a move for both."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

SETTINGS = "[games.chess.engines.peer]\ncommand = {command}\n"
WEAKENED = "options = {{ UCI_LimitStrength = true, UCI_Elo = {elo} }}\n"


@click.command(help=__doc__, context_settings={"ignore_unknown_options": True})
@click.argument("command")
@click.argument("arena_options", nargs=-1, type=click.UNPROCESSED)
@click.option("--elo", type=int, help="The peer's UCI_Elo.")
@click.option("--level", default="grandmaster", show_default=True)
@click.option("--seconds", default=0.2, show_default=True)
@click.option("--games", default=100, show_default=True)
def main(command, arena_options, elo, level, seconds, games):
    settings = SETTINGS.format(command=json.dumps(command)) + (WEAKENED.format(elo=elo) if elo else "")
    players = [f"{level}:{seconds}" if level == "grandmaster" else level, f"peer:{seconds}"]
    arena = ["arena", "chess", *players, "--games", str(games), "--jobs", "1", *arena_options]
    with TemporaryDirectory() as home:
        Path(home, "settings.toml").write_text(settings)
        environment = os.environ | {"MINIGAMES_HOME": home}
        sys.exit(subprocess.call([sys.executable, "-m", "minigames_host", *arena], env=environment))


if __name__ == "__main__":
    main()
