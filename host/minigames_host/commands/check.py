"""`minigames check`."""

import json
import os
import subprocess
import sys
import warnings
from collections.abc import Mapping
from typing import Any

import click

from minigames import Chance, Profile
from minigames.testing import ContractError, ContractWarning, check_game

from ..errors import HostError, printable
from ..play.match import Match
from ..plugins.registry import InstalledGame, Registry
from ..progress.campaigns import level_match
from ..progress.challenges import playable_challenges
from ..progress.starts import solutions_of, start_of
from . import Host, completion, pass_host
from .arguments import option_values, options_option, preset_option

HASH_SEEDS = ("1", "2", "3")
COMPARED_PLIES = (0, 1, 2, 3, 5, 8, 13, 21, 34)
CHECKED_PUZZLES = 50
VETERAN = 1_000_000
"""Enough prestige and wins to be offered every challenge."""


@click.command()
@click.argument("game", shell_complete=completion.games)
@preset_option
@options_option
@click.option(
    "--playouts", type=click.IntRange(1), default=5, show_default=True, help="Games with the default options."
)
@click.option("--seed", type=int, default=0, show_default=True)
@pass_host
def check(
    host: Host, game: str, preset: str | None, options: tuple[str, ...], playouts: int, seed: int
) -> None:
    """Test a game against the plugin contract, with every plugin's skins and challenges for it."""
    registry = host.registry
    # Otherwise a file that fails to load would leave its installed copy to pass in its place.
    if faults := [fault for plugin in registry.plugins if plugin.from_file for fault in plugin.faults]:
        raise HostError("; ".join(faults))
    installed, earlier = registry.game(game), set(registry.faults)
    values = option_values(installed, options, preset)
    installed.configure(values)
    skins = [skin for skin, _ in registry.skins(installed.game)]
    for one in installed.game.presets:
        if one.skin and one.skin not in [skin.id for skin in skins]:
            raise HostError(f"the preset {one.id} names the skin {one.skin}, which no plugin offers")
    try:
        with (
            warnings.catch_warnings(record=True) as caught,
            installed.plugin.guard("the game", allow=ContractError),
        ):
            warnings.simplefilter("always", ContractWarning)
            positions = check_game(installed.game, options=values, playouts=playouts, seed=seed, skins=skins)
    except ContractError as error:
        click.echo("\n".join(map(printable, str(error).splitlines())), err=True)
        raise SystemExit(1) from None
    for warning in caught:
        click.echo(printable(f"Warning: {warning.message}"), err=True)
    _check_move_order(registry, installed, values, seed)

    registry.opponents(installed)
    for profile in (Profile(), Profile(prestige=VETERAN, wins={installed.game.id: VETERAN})):
        registry.factors(installed.game, profile)
        playable_challenges(registry, installed, profile)
    _check_series(registry, installed)
    # Another plugin's fault counts if it came from answering for this game, and not if it came from loading.
    if faults := [
        fault for fault in registry.faults if fault not in earlier or fault in installed.plugin.faults
    ]:
        raise HostError("; ".join(faults))
    click.echo(printable(f"{installed.game.title} keeps the contract ({positions:,} positions checked)."))


def _check_series(registry: Registry, installed: InstalledGame) -> None:
    """Every challenge must start, and have legal solutions. Of a large pack of puzzles, a sample is tried."""
    game, profile = installed.game, Profile()
    for challenge in registry.series(game, profile, "campaign"):
        level_match(registry, installed, challenge)
    for rival in registry.series(game, profile, "rivals"):
        if rival.moves:
            start_of(installed, rival)
    puzzles = registry.series(game, profile, "puzzles")
    for challenge in [
        *registry.series(game, profile, "lessons"),
        *puzzles[:: 1 + len(puzzles) // CHECKED_PUZZLES],
    ]:
        solutions_of(start_of(installed, challenge), challenge)


def _check_move_order(
    registry: Registry, installed: InstalledGame, options: Mapping[str, Any], seed: int
) -> None:
    """The order of a set of strings differs between processes, so ask other processes for the moves."""
    match, chance = Match.new(installed, options, seed), Chance(seed)
    while not match.outcome and len(match.moves) < COMPARED_PLIES[-1]:
        match.play(chance.choice(match.position.legal))
    plies = [ply for ply in COMPARED_PLIES if ply <= len(match.moves)]
    request = {"game": installed.game.id, "options": match.header.options, "seed": seed}
    lines = [json.dumps(request | {"moves": match.moves[:ply]}) for ply in plies]
    command = [
        sys.executable,
        "-P",
        "-m",
        "minigames_host",
        "query",
        *(f"--plugin={file}" for file in registry.files),
    ]
    for hash_seed in HASH_SEEDS:
        environment = os.environ | {
            "PYTHONHASHSEED": hash_seed,
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        }
        done = subprocess.run(
            command, input="\n".join(lines), env=environment, capture_output=True, text=True, check=False
        )
        if done.returncode:
            raise HostError(
                f"the game could not be asked for its moves in another process: {done.stderr.strip()[-300:]}"
            )
        for ply, line, reply in zip(plies, lines, done.stdout.splitlines(), strict=False):
            if json.loads(reply).get("legal") != list(match.positions[ply].legal):
                raise HostError(
                    "move order: moves() must not depend on the hash seed, as the order of a set does. "
                    f"To reproduce, give `minigames query` this line under different values of PYTHONHASHSEED: {line}"
                )
