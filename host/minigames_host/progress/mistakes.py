"""The player's own mistakes as puzzles, on the spaced schedule of FSRS."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial

from attrs import evolve

from ..coach.lines import number_at
from ..errors import HostError, log
from ..play.match import Match
from ..plugins.registry import Registry
from ..storage.mistakes import Mistake
from ..storage.store import Store
from .exercises import Exercise, OwnMistake, Session
from .schedule import rescheduled, wait_text

NONE_DUE = "No more mistakes are due. Review a game, and your mistakes in it will come back here."


def mistake_session(
    registry: Registry, store: Store, games: Collection[str], clock: Callable[[], float] = time.time
) -> Session:
    def exercises() -> Iterator[Exercise]:
        due = store.mistakes.due(games, clock())
        for number, id in enumerate(due, 1):
            try:
                mistake = store.mistakes.load(id)
                exercise = _exercise(registry, mistake, f"Mistake {number} of {len(due)}")
            except HostError as error:
                # The game's rules have changed since, and the others should still come.
                log.warning("mistake %d cannot be shown: %s", id, error)
                store.mistakes.schedule(id, "", clock() + timedelta(30).total_seconds())
                continue
            exercise.report = _scheduler(store, mistake, clock)
            exercise.drop = partial(store.mistakes.drop, id)
            yield exercise

    return Session(exercises(), NONE_DUE)


def chosen_mistakes(registry: Registry, store: Store, places: Sequence[tuple[int, int]]) -> Session:
    """Mistakes by their reviewed game and their ply. Solving them here leaves the schedule as it is."""

    def exercises() -> Iterator[Exercise]:
        for number, (id, ply) in enumerate(places, 1):
            with suppress(HostError):  # the game may have been deleted since
                record = store.games.load(id).state.record
                if record.review and record.review.is_of(record.moves) and ply < len(record.moves):
                    before = evolve(record, moves=record.moves[:ply], times=(), verdict=None, annotations=())
                    mistake = Mistake(0, before, record.review.moves[ply], "")
                    yield _exercise(registry, mistake, f"Mistake {number} of {len(places)}, game {id}")

    return Session(exercises(), "That was the last of these mistakes.")


def _exercise(registry: Registry, mistake: Mistake, title: str) -> Exercise:
    game, review = Match(registry.game(mistake.record.game), mistake.record), mistake.review
    ply, seat = len(game.moves), game.mover()
    if not review.better:
        raise HostError("it has no better move")
    played = number_at(game, ply).before(game.describe(ply, review.move))
    is_own = game.header.lone_person == seat and not game.header.imported
    who = "You" if is_own else game.header.seats[seat].name or game.mover_name()
    exercise = OwnMistake(
        registry, game.branch(ply), title, f"{who} played {played} here. Find a better move.", review
    )
    exercise.explanation = (
        f"{played} {review.reason}. The coach's move is {game.describe(ply, review.better[0])}."
    )
    return exercise


def _scheduler(store: Store, mistake: Mistake, clock: Callable[[], float]) -> Callable[[Exercise], str]:
    """Only the first answer changes the schedule."""
    said: list[str] = []

    def report(exercise: Exercise) -> str:
        if not said:
            now = clock()
            card = rescheduled(mistake.card, mistake.id, now, is_right=exercise.stage == "solved")
            store.mistakes.schedule(mistake.id, *card)
            said.append(f"It comes back in {wait_text(card.due - now)}.")
        return said[0]

    return report
