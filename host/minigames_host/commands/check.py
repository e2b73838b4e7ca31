"""`minigames check`."""

import click

from minigames import Profile
from minigames.testing import ContractError, check_game

from ..errors import HostError, printable
from ..progress.challenges import playable_challenges
from . import Host, pass_host
from .arguments import option_values, options_option


@click.command()
@click.argument("game")
@options_option
@click.option(
    "--playouts", type=click.IntRange(1), default=5, show_default=True, help="Games with the default options."
)
@click.option("--seed", type=int, default=0, show_default=True)
@pass_host
def check(host: Host, game: str, options: tuple[str, ...], playouts: int, seed: int) -> None:
    """Test a game against the plugin contract."""
    registry = host.registry
    # Otherwise a file that fails to load would leave its installed copy to pass in its place.
    if faults := [fault for plugin in registry.plugins if plugin.from_file for fault in plugin.faults]:
        raise HostError("; ".join(faults))
    installed = registry.game(game)
    values = option_values(installed, options)
    installed.configure(values)
    try:
        with installed.plugin.guard("the game", allow=ContractError):
            positions = check_game(installed.game, options=values, playouts=playouts, seed=seed)
    except ContractError as error:
        click.echo("\n".join(map(printable, str(error).splitlines())), err=True)
        raise SystemExit(1) from None
    registry.opponents(installed)
    registry.skins(installed.game)
    registry.factors(installed.game, Profile())
    playable_challenges(registry, installed, Profile())
    if installed.plugin.faults:
        raise HostError("; ".join(installed.plugin.faults))
    click.echo(printable(f"{installed.game.title} keeps the contract ({positions:,} positions checked)."))
