"""Drilling a repertoire. The host plays the other side, and each of the player's moves has its own schedule."""

import time
from collections.abc import Callable, Iterator

from ..coach.repertoire import Line, Repertoire, Step
from ..errors import HostError
from ..library.studies import Shelf
from ..library.tracing import Tracer
from ..play.match import Match
from ..plugins.registry import Registry
from ..storage.store import Store
from ..storage.studies import StoredStudy, Studies
from .exercises import Exercise, Session
from .schedule import rescheduled, wait_text

NO_REPERTOIRE = (
    "mark a study as your repertoire first: in Studies, or with the command `study repertoire STUDY SEAT`"
)


class Deck:
    """A repertoire's positions in which the player is to move, each with its card."""

    def __init__(
        self, store: Store, repertoire: Repertoire, clock: Callable[[], float], everything: bool
    ) -> None:
        self.repertoire, self._clock, self._everything = repertoire, clock, everything
        self._studies, self._kind = Studies(store.database, store.player.id), repertoire.installed.game.id
        self.cards = self._studies.cards(self._kind)
        self._answered: set[Step] = set()

    def is_due(self, key: int) -> bool:
        return key in self.cards and self.cards[key].due <= self._clock()

    def is_wanted(self, step: Step) -> bool:
        """Whether the session has yet to ask for this move."""
        if not step.is_own:
            return False
        is_unseen = self._everything or step.key not in self.cards
        return self.is_due(step.key) or (is_unseen and step not in self._answered)

    def answer(self, step: Step, *, is_right: bool) -> float:
        """Returns the seconds until the position comes back. A right answer that was not due changes nothing."""
        self._answered.add(step)
        now, card = self._clock(), self.cards.get(step.key)
        if card is None or card.due <= now or not is_right:
            card = self.cards[step.key] = rescheduled(
                card.state if card else "", step.key, now, is_right=is_right
            )
            self._studies.schedule(self._kind, step.key, card)
        return card.due - now

    def lines(self) -> Iterator[tuple[Line, int]]:
        """Each line with the ply to begin at: first those with a move that is due, and then those with a new one."""
        skipped: set[int] = set()
        for line in self.repertoire.lines:
            due = [
                ply
                for ply, step in enumerate(line.steps)
                if step.is_own and self.is_due(step.key) and step.key not in skipped
            ]
            if due:
                yield line, due[0]
                skipped.add(line.steps[due[0]].key)
        for line in self.repertoire.lines:
            if any(self.is_wanted(step) and step.key not in skipped for step in line.steps):
                yield line, next(ply for ply, step in enumerate(line.steps) if step.is_own)


class Drill(Exercise):
    """One line. Any move of the repertoire is right, and the line then follows it."""

    def __init__(self, registry: Registry, deck: Deck, line: Line, ply: int) -> None:
        record = line.record
        match = Match.new(deck.repertoire.installed, record.options, record.seed, imported=True)
        match.replay(line.moves[:ply])
        last = f"{match.mover_name(ply - 1)} has played {match.described()[-1]}. " if ply else ""
        super().__init__(registry, match, f"{line.study}: {line.chapter}", f"{last}Play your repertoire.", [])
        self._deck, self._tracer, self._line = deck, Tracer(match), line
        self._steps = list(line.steps[ply:])
        """What is left of the line."""
        self._is_graded = False
        self.explanation = line.comment

    def play(self, move: str) -> None:
        match, planned, self.objection = self.match, self._steps[0], ""
        move = match.parse(move)
        step = planned._replace(label=self._tracer.label(match.position.state, move))
        match.play(move)
        if step.label not in self._deck.repertoire.labels[step.key]:
            self.objection = f"{self.last_move} is not in your repertoire. Try again."
            self._grade(is_right=False)
            self.stage, self.misses = "wrong", self.misses + 1
        elif step == planned or self._switch_to(step):
            self._grade(is_right=True)
            self._advance()
        else:
            self.objection = f"{self.last_move} is in your repertoire too, but this line goes another way."
            self.stage = "wrong"

    def reply(self) -> None:
        self.match.play(self._continuation()[0])
        self._advance()

    def hint(self) -> str:
        self._grade(is_right=False)
        return super().hint()

    def _advance(self) -> None:
        del self._steps[0]
        self._is_graded = False
        self._go_on()

    def _switch_to(self, step: Step) -> bool:
        """Follow a line with this move, unless that has nothing left to ask and the planned one has."""
        rests = [
            (line, line.steps[line.steps.index(step) :])
            for line in self._deck.repertoire.lines
            if step in line.steps
        ]
        wanted = [(line, rest) for line, rest in rests if any(map(self._deck.is_wanted, rest[1:]))]
        if not wanted and any(map(self._deck.is_wanted, self._steps[1:])):
            return False
        line, rest = (wanted or rests)[0]
        self._steps, self.title, self.explanation = list(rest), f"{line.study}: {line.chapter}", line.comment
        return True

    def _grade(self, *, is_right: bool) -> None:
        """Only the first answer in a position counts."""
        if not self._is_graded:
            self._is_graded = True
            seconds = self._deck.answer(self._steps[0], is_right=is_right)
            if not is_right:
                self.footnote = f"The move that you missed comes back in {wait_text(seconds)}."

    def _continuation(self) -> tuple[str, ...]:
        labels = [step.label for step in self._steps[:1]]
        if not labels:
            return ()
        moves = self._tracer.moves_with(self.match.position, labels).get(labels[0], [])
        written = [move for move in self._line.moves[len(self.match.moves) :][:1] if move in moves]
        return tuple((written or moves)[:1])

    def _tell(self) -> None:
        """Each move is stored as it is answered."""


def drill_session(
    registry: Registry,
    store: Store,
    study: StoredStudy | None = None,
    clock: Callable[[], float] = time.time,
    *,
    everything: bool = False,
) -> Session:
    """Of one repertoire, or of all. With `everything`, of every line, whether or not it is due."""
    studies = (
        [study] if study else [one for one in Shelf(registry, store).all() if one.kind in registry.games]
    )
    studies = [one for one in studies if one.seat is not None]
    if not studies:
        raise HostError(NO_REPERTOIRE)

    def exercises() -> Iterator[Exercise]:
        for one in studies:
            assert one.seat is not None
            deck = Deck(store, Repertoire(registry, store, [one], one.seat), clock, everything)
            for line, ply in deck.lines():
                yield Drill(registry, deck, line, ply)

    ending = (
        "That was every line."
        if everything
        else "No more of your repertoire is due. Missed moves come back first."
    )
    return Session(exercises(), ending)
