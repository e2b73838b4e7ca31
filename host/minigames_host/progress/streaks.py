"""How a player stands with a game's daily puzzle."""

from datetime import date, timedelta

from ..storage.store import Store


def streak(store: Store, game: str, today: date) -> int:
    """The days in a row on which it was solved without help. Today does not break a streak until it is over."""
    solved = store.attempts.days_solved(game)
    day, count = today if today.isoformat() in solved else today - timedelta(1), 0
    while day.isoformat() in solved:
        day, count = day - timedelta(1), count + 1
    return count


def is_solved(store: Store, game: str, day: date) -> bool:
    attempt = store.attempts.on_day(game, day.isoformat())
    return bool(attempt and attempt.solved)


def puzzle_pool(game: str) -> str:
    return f"{game}:puzzles"
