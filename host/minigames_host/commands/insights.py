"""`minigames insights`."""

import json

import click

from ..coach.insights import PRIORITIES, Insights, most_played
from ..errors import HostError
from ..ui.text.insights import insights_json
from . import Host, completion, display_options, pass_host
from .indexing import index_all, progress_bar

NO_GAMES = (
    "you have no finished game of your own yet. An imported game is yours if it has your name: "
    "the command `alias NAME` adds one"
)


@display_options
@click.command()
@click.argument("game", required=False, shell_complete=completion.games)
@click.option(
    "--open",
    "opened",
    type=click.IntRange(1, PRIORITIES),
    metavar="N",
    help="Go to the games or the puzzles of the Nth thing to work on.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@pass_host
def insights(host: Host, game: str | None, opened: int | None, as_json: bool) -> None:
    """Show what your games of GAME say is most worth working on. By default, of the one you play most."""
    registry, store = host.registry, host.store_for_reading()
    index_all(registry, store)
    games = [registry.game(game)] if game else most_played(registry, store)
    if not games:
        raise HostError(NO_GAMES)
    with progress_bar(desc="Reading reviews", unit="game") as bar:
        found = Insights(registry, store, games[0], bar.update)
    if as_json:
        click.echo(json.dumps(insights_json(found), indent=2))
    elif opened is None:
        host.present(lambda front_end: front_end.insights(found))
    elif opened > len(found.priorities):
        raise HostError(f"the insights have no thing to work on with the number {opened}")
    elif (priority := found.priorities[opened - 1]).search:
        host.present(lambda front_end: front_end.history(priority.search))
    else:
        from ..progress.mistakes import chosen_mistakes  # fsrs is slow to import

        session = chosen_mistakes(registry, store, priority.mistakes)
        host.present(lambda front_end: front_end.solve(session))
