"""The names under which a player appears in files, by which an imported game is known to be their own."""

import getpass

from ..errors import HostError, shorten
from ..plugins.registry import Registry
from ..storage.facts import person_key, seat_with_name
from ..storage.listings import LONGEST_FIELD
from ..storage.records import Record
from ..storage.store import Store

ALIASES = "aliases"
MOST_ALIASES = 20


def own_name(registry: Registry) -> str:
    """What the default player is called in files."""
    try:
        return registry.settings.name or getpass.getuser()
    except (KeyError, OSError):  # the user has no entry in the system's database
        return "Player"


def aliases(store: Store) -> list[str]:
    return list(store.player.preference(ALIASES) or ())


def own_names(registry: Registry, store: Store) -> list[str]:
    """The player's name, and then their aliases. A server's settings name none of its players."""
    return [store.player.name() or own_name(registry), *aliases(store)]


def own_keys(registry: Registry, store: Store) -> list[str]:
    return sorted({person_key(name) for name in own_names(registry, store)} - {""})


def claimed_seat(registry: Registry, store: Store, record: Record) -> int | None:
    """The seat of an imported game that has one of the player's names."""
    if not record.imported:
        return None
    names = (person_key(seat.name[:LONGEST_FIELD]) for seat in record.seats)
    return seat_with_name(names, own_keys(registry, store))


def add_alias(store: Store, name: str) -> None:
    name = " ".join(name.split())
    if not (person_key(name) and name.isprintable() and len(name) <= LONGEST_FIELD):
        raise HostError(
            f"'{shorten(name)}' cannot be a name: it needs a letter or a digit, "
            f"and at most {LONGEST_FIELD} printable characters"
        )
    if name.startswith(("/", "./", "~/")):
        raise HostError("that is a path, and an alias is your name as a file's games give it")
    others = _without(store, name)
    if len(others) >= MOST_ALIASES:
        raise HostError(f"you may have at most {MOST_ALIASES} aliases; remove one first")
    store.player.set_preference(ALIASES, [*others, name])


def remove_alias(store: Store, name: str) -> None:
    if (others := _without(store, name)) == aliases(store):
        raise HostError(f"'{shorten(name)}' is not one of your aliases")
    store.player.set_preference(ALIASES, others)


def _without(store: Store, name: str) -> list[str]:
    return [alias for alias in aliases(store) if person_key(alias) != person_key(name)]
