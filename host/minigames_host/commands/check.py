"""`minigames check`."""

import warnings

import click

from minigames.testing import ContractError, ContractWarning, check_game

from ..authoring.checks import check_challenges, check_move_order, query_command
from ..errors import HostError, printable
from . import Host, completion, pass_host
from .arguments import assigned_values, option_values, options_option, preset_option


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
    fixed = values if preset else assigned_values(installed, options)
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
            positions = check_game(installed.game, options=fixed, playouts=playouts, seed=seed, skins=skins)
    except ContractError as error:
        click.echo("\n".join(map(printable, error.report(query_command(registry)).splitlines())), err=True)
        raise SystemExit(1) from None
    for warning in caught:
        click.echo(printable(f"Warning: {warning.message}"), err=True)
    check_move_order(registry, installed, values, seed)

    registry.opponents(installed)
    check_challenges(registry, installed)
    # Another plugin's fault counts if it came from answering for this game, and not if it came from loading.
    faults = [fault for fault in registry.faults if fault not in earlier or fault in installed.plugin.faults]
    if faults := [fault for fault in faults if fault not in installed.trained_files.own_faults]:
        raise HostError("; ".join(faults))
    click.echo(printable(f"{installed.game.title} keeps the contract ({positions:,} positions checked)."))
