"""The spaced schedule of FSRS, on which mistakes and a repertoire's moves come back."""

from datetime import UTC, datetime, timedelta

import fsrs

from minigames import plural

from ..storage.studies import Card

# With one short learning step, a card that is solved at once returns in days, and one that is missed in minutes.
SCHEDULER = fsrs.Scheduler(learning_steps=[timedelta(minutes=10)], relearning_steps=[timedelta(minutes=10)])


def rescheduled(state: str, id: int, now: float, *, is_right: bool) -> Card:
    """A card after an answer. Its `state` is empty before the first."""
    time = datetime.fromtimestamp(now, UTC)
    card = fsrs.Card.from_json(state) if state else fsrs.Card(card_id=id, due=time)
    card, _ = SCHEDULER.review_card(card, fsrs.Rating.Good if is_right else fsrs.Rating.Again, time)
    return Card(card.to_json(), card.due.timestamp())


def wait_text(seconds: float) -> str:
    minutes = max(1, round(seconds / 60))
    if minutes < 60:
        return plural(minutes, "minute")
    return plural(minutes // 60, "hour") if minutes < 24 * 60 else plural(minutes // (24 * 60), "day")
