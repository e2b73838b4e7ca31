"""`minigames alias`, and the offer of a name after an import."""

import sys
from collections import Counter

import click

from minigames import plural

from ..errors import printable
from ..library.indexing import Indexer
from ..play.own_names import add_alias, own_names, remove_alias
from ..storage.facts import person_key
from . import Host, pass_host
from .indexing import index_all
from .output import say

NAME_OFFERED = "name offered"


@click.command()
@click.argument("words", metavar="[NAME]", nargs=-1)
@click.option("--remove", is_flag=True, help="Stop counting this name as yours.")
@pass_host
def alias(host: Host, words: tuple[str, ...], remove: bool) -> None:
    """List the names that make an imported game yours, or add one.

    A name matches in any case, and with its words in any order.
    """
    store = host.store_for_reading()
    if remove and not words:
        raise click.UsageError("Give the name to remove.")
    if words:
        (remove_alias if remove else add_alias)(store, " ".join(words))
    index_all(host.registry, store)
    say(
        f"Your names: {'; '.join(own_names(host.registry, store))}",
        own_games_line(host) or "No imported game is yours.",
    )


def own_games_line(host: Host, after: int = 0) -> str:
    """How the player's own imported games went, among those with a number above `after`. Empty if there are none."""
    by_kind = host.store.player.facts.imported_standings(after)
    standings = sum(by_kind.values(), Counter[str]())
    if not (total := standings.total()):
        return ""
    results = ", ".join(f"{standings[standing]:,} {standing}" for standing in ("won", "drawn", "lost"))
    return f"{plural(total, 'imported game')} {'is' if total == 1 else 'are'} yours: {results}."


def offer_name(host: Host, names: Counter[str]) -> None:
    """Once, if no imported game is the player's own, offer the name that is in more games than any other."""
    store = host.store
    facts = store.player.facts
    if store.player.preference(NAME_OFFERED) or facts.imported_standings():
        return
    people: Counter[str] = Counter()
    for name, count in names.items():
        people[person_key(name)] += count
    del people[""]
    (key, most), (_, second) = [*people.most_common(2), ("", 0), ("", 0)][:2]
    if most <= max(1, second):
        return
    name = max((name for name in names if person_key(name) == key), key=names.__getitem__)
    name = " ".join(printable(name).split())
    if (played := facts.games_of_person(key)) < 2:  # their file was refused
        return
    fact = f"{name} played {played:,} of the imported games."
    store.player.set_preference(NAME_OFFERED, True)
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        say(f"{fact} If that is you, run: {host.program} alias {host.argument(name)}")
    elif click.confirm(f"{fact} Is that you?"):
        add_alias(store, name)
        Indexer(host.registry, store).try_to_catch_up()
        say(own_games_line(host))
    else:
        say(f"To make games yours, run: {host.program} alias NAME")
