"""The player's own mistakes as puzzles, on the spaced schedule of FSRS."""

import time
from collections.abc import Callable, Collection, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial

import fsrs

from minigames import plural

from ..coach.lines import number_at
from ..errors import HostError, log
from ..play.match import Match
from ..plugins.registry import Registry
from ..storage.mistakes import Mistake
from ..storage.store import Store
from .exercises import Exercise, OwnMistake, Session

# With one short learning step, a mistake that is solved at once returns in days, and one that is missed in minutes.
SCHEDULER = fsrs.Scheduler(learning_steps=[timedelta(minutes=10)], relearning_steps=[timedelta(minutes=10)])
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
            now = datetime.fromtimestamp(clock(), UTC)
            card = (
                fsrs.Card.from_json(mistake.card) if mistake.card else fsrs.Card(card_id=mistake.id, due=now)
            )
            grade = fsrs.Rating.Good if exercise.stage == "solved" else fsrs.Rating.Again
            card, _ = SCHEDULER.review_card(card, grade, now)
            store.mistakes.schedule(mistake.id, card.to_json(), card.due.timestamp())
            wait = card.due - now
            span = plural(wait.days, "day") if wait.days else plural(wait.seconds // 60, "minute")
            said.append(f"It comes back in {span}.")
        return said[0]

    return report
