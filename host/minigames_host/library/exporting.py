"""Writing games as native records, or in one of their own formats."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from attrs import evolve

from minigames import Outcome, Transcript
from minigames.contract import require

from ..errors import HostError, shorten
from ..play.match import Match
from ..play.own_names import own_name
from ..play.rated_games import why_unrated
from ..plugins.registry import InstalledGame, Registry
from ..storage.games import StoredGame
from ..storage.library import Library
from ..storage.records import NATIVE_FORMAT, Record, disguised, record_to_json
from ..storage.reviews import with_review
from ..storage.store import Store
from .formats import GameFormat, formats_named, formats_of, is_native
from .search import searchable_library
from .secrecy import SEED_WITHHELD, depends_on_seed, record_is_secret


class Withheld(HostError):
    """An unfinished game was not exported, because its record would give away its secrets."""


def export_text(
    registry: Registry,
    store: Store,
    id: int,
    format: str | None = None,
    *,
    notify: Callable[[str], object] = lambda _: None,
) -> str:
    """A stored game, by default as a native record, which needs no plugin. `notify` is told of a seed left out."""
    stored = store.games.load(id)
    chosen = None if format is None or is_native(format) else _format_of(_installed(registry, stored), format)
    record = _without_secrets(registry, store, stored, notify)
    return write_stored(chosen, stored, record) if chosen else record_to_json(record, indent=2) + "\n"


def export_all(
    registry: Registry,
    store: Store,
    format: str | None = None,
    *,
    search: str = "",
    on_failure: Callable[[HostError], object] | None = None,
    notify: Callable[[str], object] = lambda _: None,
) -> Iterator[str]:
    """The player's games from the lowest number, as texts that make one file. Native records take a line each.

    A game's own format takes only the games of that kind. A game that cannot be written or is
    withheld raises HostError, unless `on_failure` takes the error.
    """
    library = searchable_library(registry, store)
    chosen = None if format is None or is_native(format) else _bulk_format(registry, library, format)
    ids = library.ids(search, game=chosen.installed.game.id if chosen else None)
    yield from _texts(registry, store, ids[::-1], chosen, on_failure, notify)


def export_games(
    registry: Registry, store: Store, game: str, ids: Sequence[int], format: str | None
) -> Iterator[str]:
    """Games of one kind that the player may watch, as texts that make one file."""
    chosen = None if format is None or is_native(format) else _format_of(registry.game(game), format)
    return _texts(registry, store, ids, chosen, None, lambda _: None)


def _texts(
    registry: Registry,
    store: Store,
    ids: Sequence[int],
    chosen: GameFormat | None,
    on_failure: Callable[[HostError], object] | None,
    notify: Callable[[str], object],
) -> Iterator[str]:
    def each_text() -> Iterator[str]:
        for id in ids:
            try:
                stored = store.games.load(id, watching=True)
                record = _without_secrets(registry, store, stored, notify)
                text = write_stored(chosen, stored, record) if chosen else record_to_json(record)
            except HostError as error:
                if on_failure is None:
                    raise
                on_failure(error)
            else:
                yield text.removesuffix("\n") + "\n"

    texts = each_text()
    first_two = list(islice(texts, 2))
    if chosen and len(first_two) == 2:
        _require_room_for_two(chosen, "".join(first_two))
    yield from chain(first_two, texts)


def format_for_suffix(registry: Registry, suffix: str, is_wanted: Callable[[str], object]) -> str | None:
    """The format that a file's suffix asks for, or None for native. `is_wanted` tells which games are being written."""
    if suffix.lower() == ".json":
        return None
    formats = formats_of(registry.games.values(), writing=True)
    fitting = [one for one in formats if one.has_suffix(suffix)]
    fitting.sort(key=lambda one: not one.is_named_after_suffix)
    for one in fitting:
        if is_wanted(one.installed.game.id):
            return one.full_name
    # A suffix that is the name of another game's format is refused like that name. One such as .txt is not.
    return fitting[0].format.id if fitting and fitting[0].is_named_after_suffix else None


def _format_of(installed: InstalledGame, name: str) -> GameFormat:
    return formats_named(name, formats_of([installed], writing=True), f"{installed.game.title} format")[0]


def _bulk_format(registry: Registry, library: Library, name: str) -> GameFormat:
    """A file is read in one format of one game, so it must be written in one."""
    named = formats_named(name, formats_of(registry.games.values(), writing=True))
    in_use = [one for one in named if library.ids(game=one.installed.game.id, limit=1)] or named[:1]
    if len(in_use) > 1:
        names = ", ".join(one.full_name for one in in_use)
        raise HostError(
            f"several games have a format called '{shorten(name)}'; give --format with one of: {names}"
        )
    return in_use[0]


def _require_room_for_two(chosen: GameFormat, text: str) -> None:
    installed, format = chosen
    if format.read is None:
        return
    with suppress(ValueError), installed.plugin.guard(f"its {format.id} format", allow=ValueError):
        if len(list(islice(format.read(io.StringIO(text), 0), 2))) == 2:
            return
    raise HostError(
        f"a {format.id} file holds only one game; export them one by one, or in the {NATIVE_FORMAT} format"
    )


def _installed(registry: Registry, stored: StoredGame) -> InstalledGame:
    try:
        return registry.game(stored.state.record.game)
    except HostError as error:
        raise HostError(f"game {stored.summary.id} is kept, but cannot be opened: {error}") from None


def _without_secrets(
    registry: Registry, store: Store, stored: StoredGame, notify: Callable[[str], object]
) -> Record:
    """The record that may be written. This is the one rule on secrets, and every export goes through it."""
    record, id = for_export(registry, stored), stored.summary.id
    # A study hides nothing from its author. A game in a damaged store cannot go on there, and would be lost.
    if stored.state.finished or record.study or (store.database.is_damaged and not record.shared):
        return record
    try:
        start = Match(registry.game(record.game), evolve(record, moves=(), times=(), annotations=()))
        if not record_is_secret(start):
            # The seed also decides the computer's replies, so a winning line could be rehearsed with it.
            faces_computer = len(record.people) < len(record.seats) and not record.imported
            if faces_computer and record.unrated != "seed" and not depends_on_seed(start):
                return evolve(record, seed=disguised(record.seed))
            if faces_computer and not why_unrated(start):
                raise Withheld(
                    f"game {id} is rated, and its seed decides the computer's moves, so finish it first"
                )
            return record
    except Withheld:
        raise
    except HostError as error:
        if record.shared or record.hidden_information:
            raise Withheld(
                f"game {id} is unfinished, and its rules cannot say what it hides: {error}"
            ) from None
        if record.imported:  # its seed came in a file
            return record
        notify(
            f"Left out the seed of game {id}: it is unfinished, and its rules cannot say what the seed hides."
        )
        return evolve(record, seed=0, tags={**record.tags, SEED_WITHHELD: "yes"})
    raise Withheld(f"game {id} would show hidden cards or dice to come, so export it when the game is over")


def for_export(registry: Registry, stored: StoredGame) -> Record:
    """The record with what only this store knows: its day, and the name of the default player."""
    record = stored.state.record
    record = record if record.imported else evolve(record, date=record.date or stored.summary.day)
    seat = record.lone_person
    if record.imported or seat is None or record.seats[seat].name:
        return record
    seats = list(record.seats)
    seats[seat] = evolve(seats[seat], name=own_name(registry))
    return evolve(record, seats=tuple(seats))


def write_stored(chosen: GameFormat, stored: StoredGame, record: Record) -> str:
    """A game is replayed only if its outcome or its clocks are not in its record, since a replay is slow."""
    installed = chosen.installed
    outcome_is_known = record.verdict or not stored.state.finished
    try:
        if (
            record.imported
            and outcome_is_known
            and not record.clock
            and record.revision == installed.game.revision
        ):
            return _write(chosen, _transcript(record, record.verdict))
        match = Match(installed, record)
        return _write(chosen, _transcript(match.record, match.outcome, match))
    except HostError as error:
        raise HostError(f"game {stored.summary.id}: {error}") from None


def _transcript(record: Record, outcome: Outcome | None, match: Match | None = None) -> Transcript:
    """`match` is needed only for a game on a clock."""
    clock = None if record.is_slow else record.clock  # these formats have no time for each move
    clocks = match.clocks[1:] if match and clock else []
    return Transcript(
        moves=record.moves,
        options=record.options,
        seed=record.seed,
        players=tuple(
            seat.name or (f"minigames {seat.opponent}" if seat.opponent else "") for seat in record.seats
        ),
        computers=tuple(number for number, seat in enumerate(record.seats) if seat.opponent is not None),
        outcome=None if outcome and outcome.termination == "abort" else outcome,
        event=record.event,
        date=record.date,
        result=record.result,
        tags=record.tags,
        annotations=with_review(record.annotations, record.review),
        time_control=(clock.seconds, clock.increment) if clock else None,
        clocks=tuple(max(0.0, left[match.mover(ply)]) for ply, left in enumerate(clocks) if match),
    )


def _write(chosen: GameFormat, transcript: Transcript) -> str:
    installed, format = chosen
    assert format.write
    try:
        with installed.plugin.guard(f"its {format.id} format", allow=ValueError):
            text = format.write(transcript)
            require(isinstance(text, str), "write() must return text", text)
    except ValueError as error:
        raise HostError(f"it cannot be written as {format.id}: {shorten(error)}") from None
    return text
