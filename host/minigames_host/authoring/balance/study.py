"""Which games a report plays, at which level, and how they share its time.

A game takes from a millisecond to a minute, so whatever the user has not set is chosen by timing the levels. No
game is cut short for time, since that would leave out the long ones.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import blake2b
from itertools import pairwise
from math import ceil, inf
from statistics import fmean

from attrs import define, evolve, field

from minigames import Chance

from ...arena.game_process import Job
from ...arena.runners import Runner
from ...plugins.registry import RANDOM
from .games import Played, Trial, distinct, play_trial
from .levels import Ladder, level_title
from .variants import Variant

EQUALS_SHARE, SKILL_SHARE, FIRST_MOVES_SHARE = 0.45, 0.35, 0.15
"""Of the time. The rest is for timing the levels."""
FEWEST_GAMES, WANTED_GAMES, MOST_GAMES = 20, 100, 400
"""Between equals, in each minute allowed. They play at the strongest level that has time for WANTED_GAMES."""
FEWEST_STEP_GAMES, MOST_STEP_GAMES = 10, 100
FEWEST_GAMES_A_MOVE, MOST_GAMES_A_MOVE = 4, 60
TIMING_SECONDS = 1.0
FIRST_GAMES = 10
DISTINCT_SHARE = 0.75
"""If fewer of the first games than this are distinct, they are played again with varied openings."""


@define(kw_only=True)
class Series:
    """Games of one kind. They come in rounds, which are never left half played."""

    title: str
    round: Callable[[int], list[Trial]]
    played: list[Played]
    fewest: int
    most: int
    seconds: float
    openings: int = 1
    rounds: int = field(init=False, default=0)
    begun: int = field(init=False, default=0)

    def expected(self) -> int:
        """How many games there is time for."""
        cost = fmean(game.seconds for game in self.played) if self.played else inf
        affordable = self.seconds / cost if 0 < cost < inf else 0 if cost else inf
        return max(min(self.fewest, self.most), int(min(self.most, affordable)))

    def jobs(self, until: float) -> Iterator[Job[Played]]:
        while self.begun < min(until, self.expected()):
            for trial in self.round(self.rounds):
                self.begun += 1
                yield partial(play_trial, evolve(trial, openings=self.openings))
            self.rounds += 1

    def start_again_varied(self) -> None:
        self.played.clear()
        self.rounds, self.begun, self.openings = 0, 0, 4 * self.most


@define(kw_only=True)
class Study:
    variants: Sequence[Variant]
    ladder: Ladder
    level: str | None
    """At which the equals play. If it is not given, `play` chooses it."""
    games: int | None
    minutes: float
    seed: int
    runner: Runner
    show_progress: Callable[[str, int, int], object]
    """It is told what is being played, how many of those games have ended, and how many are expected."""
    _is_timed: bool = field(init=False, default=True)

    def play(self) -> None:
        """Fill the variants with games. What has been played stays there if this is interrupted."""
        self._is_timed = not (self.level and self.games)
        levels = self.ladder.up_to(self.level) if self.level else self._choose_level()
        equals = [self._equals(variant) for variant in self.variants]
        self._play_unrepeated(equals)
        for variant in self.variants:
            seconds, steps = self._seconds(SKILL_SHARE), list(pairwise(levels))
            for done, (lower, higher) in enumerate(steps):
                series = self._step(variant, higher, lower, seconds / (len(steps) - done))
                self._play_unrepeated([series])
                seconds -= sum(game.seconds for game in series.played) if self._is_timed else 0
        for variant, series in zip(self.variants, equals, strict=True):
            if len(variant.first_moves) > 1:
                self._play(self._first_moves(variant, series.openings))

    def _seconds(self, share: float) -> float:
        return share * self.minutes * 60 * self.runner.cores if self._is_timed else inf

    def _most(self, games: int) -> int:
        return min(self.games, games) if self.games else ceil(games * max(1, self.minutes))

    def _play(self, series: Series, until: float = inf) -> None:
        self.show_progress(series.title, len(series.played), series.expected())
        for game in self.runner.run(series.jobs(until)):
            series.played.append(game)
            self.show_progress(series.title, len(series.played), max(series.begun, series.expected()))

    def _play_unrepeated(self, alike: Sequence[Series]) -> None:
        """Series that are to be compared either all have varied openings, or none has."""
        for series in alike:
            self._play(series, until=FIRST_GAMES)
        if any(distinct(series.played) < DISTINCT_SHARE * len(series.played) for series in alike):
            for series in alike:
                series.start_again_varied()
        for series in alike:
            self._play(series)

    def _trial(self, variant: Variant, level: str, purpose: str, number: int) -> Trial:
        """Every variant gets the same seeds, and so the same deals and dice."""
        seed = int.from_bytes(blake2b(f"{self.seed} {purpose} {number}".encode(), digest_size=6).digest())
        players = (level,) * len(variant.seats)
        return Trial(
            game=variant.installed.game.id,
            options=variant.options,
            seed=seed,
            players=players,
            is_trained=self.ladder.is_trained,
        )

    def _choose_level(self) -> list[str]:
        """Set the equals' level, and return the levels that have time to play one another."""
        levels, lengths = [RANDOM.id], [0] * len(self.variants)
        self.level = self.ladder.levels[0] if self.ladder.levels else RANDOM.id
        below, left = self._cost(RANDOM.id, lengths), self._seconds(SKILL_SHARE)
        wanted = max(WANTED_GAMES, self.games or 0)
        for level in self.ladder.levels:
            cost = self._cost(level, lengths)
            if cost * wanted <= self._seconds(EQUALS_SHARE):
                self.level = level
            left -= FEWEST_STEP_GAMES * (below + cost) / 2
            if left >= 0 or level == self.level:
                levels.append(level)
            if left < FEWEST_STEP_GAMES * cost * 1.5:  # the next level will be at least twice as slow
                break
            below = cost
        return levels

    def _cost(self, level: str, lengths: list[int]) -> float:
        """The seconds for a game of the slowest variant. One that is given up is taken to be as long as the last."""
        self.show_progress(f"Timing {level_title(level)}", 0, 1)
        trials = [
            evolve(self._trial(variant, level, "timing", index), seconds=TIMING_SECONDS)
            for index, variant in enumerate(self.variants)
        ]
        costs = []
        for game in self.runner.run(partial(play_trial, trial) for trial in trials):
            index, length = trials.index(game.trial), len(game.moves)
            lengths[index] = max(length, lengths[index]) if game.outcome.termination == "abort" else length
            costs.append(game.seconds * lengths[index] / length)
        return max(costs)

    def _equals(self, variant: Variant) -> Series:
        level = self.level or RANDOM.id
        spare = FIRST_MOVES_SHARE if len(variant.first_moves) < 2 else 0
        return Series(
            title=_titled(variant, f"{level_title(level)} against itself"),
            round=lambda number: [evolve(self._trial(variant, level, "equals", number), tallied=True)],
            played=variant.equals,
            fewest=self.games or FEWEST_GAMES,
            most=self.games or self._most(MOST_GAMES),
            seconds=self._seconds(EQUALS_SHARE + spare),
        )

    def _step(self, variant: Variant, higher: str, lower: str, seconds: float) -> Series:
        """In each round the higher level takes every side in turn, with one seed. Alone, each level plays it once."""
        teams = variant.teams if len(variant.teams) > 1 else (*variant.teams, ())
        seatings = [
            tuple(higher if seat in team else lower for seat in range(len(variant.seats))) for team in teams
        ]
        return Series(
            title=_titled(variant, f"{level_title(higher)} against {level_title(lower)}"),
            round=lambda number: [
                evolve(self._trial(variant, higher, f"above {lower}", number), players=players)
                for players in seatings
            ],
            played=variant.steps.setdefault((higher, lower), []),
            fewest=FEWEST_STEP_GAMES,
            most=self._most(MOST_STEP_GAMES),
            seconds=seconds,
        )

    def _first_moves(self, variant: Variant, openings: int) -> Series:
        """Where there is no time for every move, a random sample of them is tried."""
        level, seconds = self.level or RANDOM.id, self._seconds(FIRST_MOVES_SHARE)
        cost = fmean(game.seconds for game in variant.equals) or 1e-6
        games = int(min(self.games or self._most(MOST_GAMES), seconds / cost))
        moves = Chance(self.seed).shuffled(variant.first_moves)[: max(2, games // FEWEST_GAMES_A_MOVE)]
        return Series(
            title=_titled(variant, "First moves"),
            round=lambda number: [
                evolve(self._trial(variant, level, f"after {move}", number), first_move=move)
                for move in moves
            ],
            played=variant.forced,
            fewest=len(moves),
            most=len(moves)
            * max(1, min(games // len(moves), ceil(MOST_GAMES_A_MOVE * max(1, self.minutes)))),
            seconds=seconds,
            openings=openings,
        )


def _titled(variant: Variant, title: str) -> str:
    return f"{variant.label}: {title}" if variant.label else title
