"""A plugin with no game: it writes every result in a book, and offers revenge for the last game that you lost."""

import csv
import os
from pathlib import Path

from platformdirs import user_data_path

from minigames import Challenge, Game, Profile, Result, hookimpl, plural

NEEDS_MINIGAMES = "0.3"


def book() -> Path:
    return (
        Path(os.environ.get("MINIGAMES_HOME") or user_data_path("minigames")) / f"{Path(__file__).stem}.csv"
    )


def last_game_was_lost(game: Game) -> bool:
    if not book().exists():
        return False
    with book().open(encoding="utf-8", newline="") as file:
        return [row[2] for row in csv.reader(file) if row[:1] == [game.id]][-1:] == ["0"]


@hookimpl
def minigames_finished(result: Result) -> None:
    if result.seat is not None:
        book().parent.mkdir(parents=True, exist_ok=True)
        with book().open("a", encoding="utf-8", newline="") as file:
            payoff = f"{result.outcome.payoffs[result.seat]:g}"
            csv.writer(file).writerow([result.game, result.level, payoff, result.outcome.reason])


@hookimpl
def minigames_discover(game: Game, profile: Profile) -> list[Challenge]:
    """This is asked about every installed game, so a challenge that has options must check `game.id`."""
    if not last_game_was_lost(game):
        return []
    wins = plural(profile.wins.get(game.progress_key, 0), "win")
    text = f"My book says that you lost your last game of {game.title}, and have {wins} in all. Shall we correct that?"
    return [Challenge(id="revenge", challenger="The Scorekeeper", text=text)]


@hookimpl
def minigames_weight(game: Game) -> float | None:
    return 3 if last_game_was_lost(game) else None
