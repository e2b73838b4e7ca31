"""The daily puzzle, and the endless run that follows the player's puzzle rating."""

import random
import time
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial

from minigames import Challenge, Chance, Profile, plural

from ..errors import HostError, log
from ..plugins.registry import InstalledGame, Registry
from ..ratings.glicko import Encounter, updated
from ..storage.attempts import Attempt
from ..storage.imported_puzzles import ANY_THEME
from ..storage.ratings import RatedGame, Rating
from ..storage.store import Store
from .exercises import Exercise, Session
from .starts import exercise_of
from .streaks import puzzle_pool, streak
from .themes import PuzzleSet

FIRST_RATING = Rating(1000)
"""Below the middle, so that a newcomer's first puzzles are easy ones."""
PUZZLE_DEVIATION = 120
"""A puzzle's grade comes from engines and not from people, so it is not trusted as far as an opponent's rating."""
WIDEST_GAP = 400
"""A grade counts as at most this far from the player's rating, since a daily puzzle may be far above or below it."""
THEME_RATING = 1500
"""A theme's puzzle of the day is drawn from around this rating."""
MOST_UNPLAYABLE = 100
"""The run gives up after passing over this many puzzles whose moves are not legal."""


def puzzles_of(registry: Registry, installed: InstalledGame) -> list[Challenge]:
    if not (puzzles := registry.series(installed.game, Profile(), "puzzles")):
        raise HostError(f"{installed.game.title} has no puzzles")
    return puzzles


def daily_puzzle(registry: Registry, installed: InstalledGame, day: date) -> Challenge:
    """No puzzle comes twice until all have come. If the game brings its own, other plugins' do not change the draw.

    Where most take several moves, those of one move are left out.
    """
    own = registry.series(installed.game, Profile(), "puzzles", only=installed.plugin)
    puzzles = sorted(own or puzzles_of(registry, installed), key=lambda puzzle: puzzle.id)
    longer = [puzzle for puzzle in puzzles if len(puzzle.solutions[0]) > 2]
    puzzles = longer if 2 * len(longer) > len(puzzles) else puzzles
    return Chance(len(puzzles)).shuffled(puzzles)[day.toordinal() % len(puzzles)]


def puzzle_of_theme(registry: Registry, installed: InstalledGame, name: str, day: date) -> Challenge:
    """The same one all day."""
    puzzles, draw = PuzzleSet(registry, installed), random.Random(day.toordinal())
    puzzle = puzzles.next_puzzle(
        [], draw.gauss(THEME_RATING, WIDEST_GAP), puzzles.theme_named(name), (), draw
    )
    assert puzzle
    return puzzle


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
            earlier = (
                store.attempts.on_day(installed.game.progress_key, marked, puzzle.id) if marked else None
            )
            _Scorer(store, exercise, puzzle, earlier or Attempt(puzzle.id, marked), day)
            yield exercise

    return Session(exercises(), "There are new puzzles every day.")


def run_session(
    registry: Registry, store: Store, installed: InstalledGame, theme: str | None = None
) -> Session:
    """With a `theme`, only puzzles that have it."""
    game, puzzles, draw = installed.game.progress_key, PuzzleSet(registry, installed), random.Random()
    if not puzzles.counts:
        raise HostError(f"{installed.game.title} has no puzzles")
    chosen = ANY_THEME if theme is None else puzzles.theme_named(theme)
    today = {daily_puzzle(registry, installed, date.today()).id} if puzzles.packed else set()

    def exercises() -> Iterator[Exercise]:
        unplayable: set[str] = set()
        while len(unplayable) < MOST_UNPLAYABLE:
            rating = store.ratings.current(puzzle_pool(game)) or FIRST_RATING
            pick = partial(
                puzzles.next_puzzle, list(store.attempts.tried(game, "puzzles")), rating.rating, chosen
            )
            if (puzzle := pick(unplayable | today, draw) or pick(unplayable, draw)) is None:
                break
            try:
                exercise = exercise_of(
                    registry, installed, puzzle, f"Puzzles: {chosen}" if chosen else "Puzzle run"
                )
            except HostError as error:
                log.warning("%s", error)
                unplayable.add(puzzle.id)
                continue
            exercise.footnote = f"Your puzzle rating is {rating.in_words()}."
            _Scorer(store, exercise, puzzle, Attempt(puzzle.id), None)
            yield exercise

    return Session(exercises(), "The other puzzles cannot be played. The log says why.")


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
                self._rating_line = (
                    f"It is graded {self._puzzle.rating}. Your puzzle rating is {after.in_words(before)}."
                )
        self._attempt = attempt

    def _share(self, exercise: Exercise) -> None:
        if self._day and self._attempt.solved:
            counts = self._attempt.day and not self._attempt.helped
            days = streak(self._store, self._game.progress_key, self._day) if counts else 0
            exercise.share_line = share_line(self._game.title, self._day, self._attempt, days)
