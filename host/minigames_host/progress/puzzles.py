"""The daily puzzle, and the endless run that follows the player's puzzle rating."""

import random
import time
from collections.abc import Iterator, Sequence
from datetime import date

from minigames import Challenge, Chance, Profile, plural

from ..errors import HostError
from ..plugins.registry import InstalledGame, Registry
from ..ratings.glicko import Encounter, updated
from ..storage.attempts import Attempt
from ..storage.ratings import RatedGame, Rating
from ..storage.store import Store
from .exercises import Exercise, Session
from .starts import exercise_of
from .streaks import puzzle_pool, streak

FIRST_RATING = Rating(1000)
"""Below the middle, so that a newcomer's first puzzles are easy ones."""
PUZZLE_DEVIATION = 120
"""A puzzle's grade comes from engines and not from people, so it is not trusted as far as an opponent's rating."""
WIDEST_GAP = 400
"""A grade counts as at most this far from the player's rating, since a daily puzzle may be far above or below it."""
SHORTLIST = 8
"""The run draws each puzzle from this many that are nearest to the player's rating."""


def puzzles_of(registry: Registry, installed: InstalledGame) -> list[Challenge]:
    if not (puzzles := registry.series(installed.game, Profile(), "puzzles")):
        raise HostError(f"{installed.game.title} has no puzzles")
    return puzzles


def daily_puzzle(registry: Registry, installed: InstalledGame, day: date) -> Challenge:
    """No puzzle comes twice until all have come. If the game brings its own, other plugins' do not change the draw."""
    own = registry.series(installed.game, Profile(), "puzzles", only=installed.plugin)
    puzzles = sorted(own or puzzles_of(registry, installed), key=lambda puzzle: puzzle.id)
    return Chance(len(puzzles)).shuffled(puzzles)[day.toordinal() % len(puzzles)]


def games_in_turn(registry: Registry, day: date) -> list[InstalledGame]:
    """The games that have puzzles. Another comes first each day."""
    for installed in registry.games.values():
        installed.trained_files.all()  # a file that fails its checks no longer counts as having puzzles
    if not (games := registry.games_with("puzzles")):
        raise HostError("no game has puzzles")
    first = day.toordinal() % len(games)
    return games[first:] + games[:first]


def daily_session(registry: Registry, store: Store, games: Sequence[InstalledGame], day: date) -> Session:
    def exercises() -> Iterator[Exercise]:
        for installed in games:
            puzzle = daily_puzzle(registry, installed, day)
            exercise = exercise_of(registry, installed, puzzle, f"Puzzle for {day}")
            # Only a puzzle that is tried on its own day counts for the streak.
            marked = day.isoformat() if day == date.today() else ""
            earlier = store.attempts.on_day(installed.game.progress_key, marked) if marked else None
            _Scorer(store, exercise, puzzle, earlier or Attempt(puzzle.id, marked), day)
            yield exercise

    return Session(exercises(), "There are new puzzles every day.")


def run_session(registry: Registry, store: Store, installed: InstalledGame) -> Session:
    game, today = installed.game.progress_key, daily_puzzle(registry, installed, date.today())
    puzzles = [puzzle for puzzle in puzzles_of(registry, installed) if puzzle != today] or [today]

    def exercises() -> Iterator[Exercise]:
        while True:
            rating = store.ratings.current(puzzle_pool(game)) or FIRST_RATING
            puzzle = next_puzzle(puzzles, list(store.attempts.tried(game, "puzzles")), rating.rating)
            exercise = exercise_of(registry, installed, puzzle, "Puzzle run")
            exercise.footnote = f"Your puzzle rating is {rating}."
            _Scorer(store, exercise, puzzle, Attempt(puzzle.id), None)
            yield exercise

    return Session(exercises(), "")


def next_puzzle(puzzles: Sequence[Challenge], tried: Sequence[str], rating: float) -> Challenge:
    """One near the rating. `tried` ends with the latest, and the older half of a pack may come again."""
    recent = set(tried[len(tried) - len(puzzles) // 2 :] if len(tried) > len(puzzles) // 2 else tried)
    unseen = [puzzle for puzzle in puzzles if puzzle.id not in recent]
    random.shuffle(unseen)
    return random.choice(sorted(unseen, key=lambda puzzle: abs(puzzle.rating - rating))[:SHORTLIST])


def share_line(title: str, day: date, attempt: Attempt, days: int) -> str:
    how = "with help" if attempt.helped else f"on try {attempt.misses + 1}"
    return f"minigames {title} {day}: solved {how}" + (f", streak {plural(days, 'day')}" if days else "")


def rating_after(before: Rating, grade: float, score: float) -> Rating:
    counted = min(max(grade, before.rating - WIDEST_GAP), before.rating + WIDEST_GAP)
    return updated(before, [Encounter(Rating(counted, PUZZLE_DEVIATION), score)])


class _Scorer:
    """Stores each step of an attempt as it happens, so that leaving cannot undo a miss. Only the first is rated."""

    def __init__(
        self, store: Store, exercise: Exercise, puzzle: Challenge, attempt: Attempt, day: date | None
    ) -> None:
        self._store, self._puzzle, self._attempt, self._day = store, puzzle, attempt, day
        self._game = exercise.match.game
        self._rating_line = ""
        exercise.report = self._report
        if attempt.solved:
            exercise.footnote = "You have solved this one already."
            self._share(exercise)
        else:
            exercise.misses, exercise.helped = attempt.misses, bool(attempt.helped)

    def _report(self, exercise: Exercise) -> str:
        store, before = self._store, self._attempt
        if not before.solved:
            solved = exercise.stage == "solved"
            self._attempt = before._replace(misses=exercise.misses, helped=exercise.helped, solved=solved)
            if not store.database.problem:
                self._save(is_first=before.id is None)
        self._share(exercise)
        return self._rating_line

    def _save(self, *, is_first: bool) -> None:
        store, game, pool = self._store, self._game.progress_key, puzzle_pool(self._game.progress_key)
        with store.transaction():
            # A past day's puzzle can be asked for again and again.
            is_repeat = self._day and self._puzzle.id in store.attempts.tried(game, "puzzles")
            attempt = store.attempts.save(game, "puzzles", self._attempt)
            if is_first and not is_repeat:
                before, score = store.ratings.current(pool) or FIRST_RATING, float(attempt.solved)
                after = rating_after(before, self._puzzle.rating, score)
                store.ratings.append(
                    pool, after, RatedGame(Rating(self._puzzle.rating), score, None, time.time())
                )
                change = round(after.rating) - round(before.rating)
                self._rating_line = (
                    f"It is graded {self._puzzle.rating}. Your puzzle rating is {after} ({change:+})."
                )
        self._attempt = attempt

    def _share(self, exercise: Exercise) -> None:
        if self._day and self._attempt.solved:
            counts = self._attempt.day and not self._attempt.helped
            days = streak(self._store, self._game.progress_key, self._day) if counts else 0
            exercise.share_line = share_line(self._game.title, self._day, self._attempt, days)
