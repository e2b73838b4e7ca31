"""A repertoire as a set of positions and moves, and where a game left it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from minigames import Annotation

from ..errors import HostError
from ..library.studies import Shelf
from ..library.tracing import Tracer, why_no_positions
from ..play.match import Match
from ..plugins.registry import Registry
from ..storage.annotations import without_commands
from ..storage.records import Record
from ..storage.store import Store
from ..storage.studies import StoredStudy, Studies


class Step(NamedTuple):
    """A move of a repertoire, in a form that holds for transpositions and mirror images."""

    key: int
    label: int
    is_own: bool


class Line(NamedTuple):
    """From the start of a chapter to the end of one of its variations."""

    study: str
    chapter: str
    record: Record
    moves: Sequence[str]
    steps: Sequence[Step]
    comment: str
    """On its last move."""


class Departure(NamedTuple):
    """The last position of a game that is in the repertoire."""

    ply: int
    seat: int
    """Whose repertoire it is."""
    study: str
    expected: Sequence[str]
    """The repertoire's moves there. None are left if its line has ended."""


class Repertoire:
    """The chapters of some studies of one game, for one seat."""

    def __init__(self, registry: Registry, store: Store, studies: Sequence[StoredStudy], seat: int) -> None:
        self.installed, self.seat = registry.game(studies[0].kind), seat
        self.lines: list[Line] = []
        self.labels: dict[int, dict[int, None]] = {}
        """By a position's key, the labels of its moves, with the main line's first."""
        self._studies: dict[int, str] = {}
        for study in studies:
            for id, name in study.chapters:
                with suppress(HostError):  # the other chapters are still of use
                    self._add(study.title, name, store.games.load(id).state.record)

    def departure(self, match: Match) -> Departure | None:
        """None if the game never was in the repertoire. A game that comes back by transposition has not left it."""
        tracer = Tracer(match)
        keys = tracer.trace(match.positions[0].state, match.moves).keys
        # A position that the game repeats counts only the first time.
        firsts = {key: ply for ply, key in reversed(list(enumerate(keys))) if key in self.labels}
        if not firsts:
            return None
        ply = max(firsts.values())
        labels = self.labels[keys[ply]]
        moves = tracer.moves_with(match.positions[ply], labels)
        expected = [moves[label][0] for label in labels if label in moves]
        return Departure(ply, self.seat, self._studies[keys[ply]], expected)

    def _add(self, study: str, chapter: str, record: Record) -> None:
        start = Match.new(self.installed, record.options, record.seed)
        tracer = Tracer(start)
        for moves, comment in _lines_of((), record.moves, record.annotations):
            keys, labels, turns, _ = tracer.trace(start.positions[0].state, moves, is_legal=False)
            steps = [
                Step(key, label, turn == self.seat)
                for key, label, turn in zip(keys, labels, turns, strict=False)
            ]
            for key in keys if steps else ():
                self.labels.setdefault(key, {})
                self._studies.setdefault(key, study)
            for step in steps:
                self.labels[step.key][step.label] = None
            if any(step.is_own for step in steps):
                self.lines.append(Line(study, chapter, record, moves[: len(steps)], steps, comment))


def _lines_of(
    before: tuple[str, ...], moves: Sequence[str], annotations: Sequence[Annotation]
) -> Iterator[tuple[tuple[str, ...], str]]:
    """A line from the start with its last comment, and then those of its variations."""
    last = [comment for note in annotations if note.ply == len(moves) for comment in note.comments]
    yield (*before, *moves), without_commands(" ".join(last))
    for note in annotations:
        for variation in note.variations:
            shared = (*before, *moves[: max(0, note.ply - 1)])
            yield from _lines_of(shared, variation.moves, variation.annotations)


def departures(registry: Registry, store: Store, match: Match) -> list[Departure]:
    """Where a game left the repertoire of the player's seat or, in hot-seat, of each seat."""
    seats = (
        [match.shown_seat]
        if match.shown_seat is not None
        else ()
        if match.header.imported
        else match.own_seats
    )
    if not (seats and match.moves and Studies(store.database, store.player.id).has_repertoire(match.game.id)):
        return []
    if match.header.study or why_no_positions(match):
        return []
    found = []
    with suppress(HostError):  # nobody asked for this, and the game itself can still be shown
        studies = [study for study in Shelf(registry, store).all() if study.kind == match.game.id]
        for seat in seats:
            if own := [study for study in studies if study.seat == seat]:
                found.append(Repertoire(registry, store, own, seat).departure(match))
    return list(filter(None, found))
