"""What a player's games of one kind show: results, accuracy, recurring mistakes, and what is most worth working on."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple, TypeVar

from ..errors import HostError
from ..library.game_facts import FIRST_PLIES, family_of
from ..play.saved_game import SavedGame
from ..plugins.registry import InstalledGame, Registry
from ..storage.facts import OwnGame
from ..storage.queries import quoted
from ..storage.store import Store
from .digests import Digest, JudgedMove, digests_of
from .lines import line_from, line_text
from .summary import move_accuracy

K = TypeVar("K")

FEWEST_FOR_A_FIGURE = 5
"""No score or accuracy is given for fewer games."""
FEWEST_FOR_ADVICE = 10
"""Advice needs this many games in all or, where it rests on reviews, this many reviewed ones."""
FALSE_ALARMS = 0.1
"""The chance that luck alone singles out any opening, and likewise any phase or any state of the clock."""
PRIORITIES = 3
MOST_OPENINGS = 30
POINTS = {"won": 1.0, "drawn": 0.5, "placed": 0.5, "lost": 0.0}
TIME_BANDS = {
    "Over half": 0.5,
    "A quarter to half": 0.25,
    "A tenth to a quarter": 0.1,
    "Under a tenth": float("-inf"),
}

Place = tuple[int, int]
"""A game's number, and a ply in it."""


class Score(NamedTuple):
    """The results of some of the player's games."""

    name: str
    seat: str
    search: str
    """It finds these games."""
    points: Sequence[float]

    @property
    def share(self) -> float | None:
        return fmean(self.points) if len(self.points) >= FEWEST_FOR_A_FIGURE else None


class Moves(NamedTuple):
    """Some of the player's reviewed moves, by game."""

    name: str
    by_game: dict[int, list[JudgedMove]]

    @property
    def total(self) -> int:
        return sum(map(len, self.by_game.values()))

    @property
    def loss(self) -> float:
        return sum(move.loss for moves in self.by_game.values() for move in moves)

    @property
    def accuracy(self) -> float | None:
        if len(self.by_game) < FEWEST_FOR_A_FIGURE:
            return None
        return fmean(move_accuracy(move.loss) for moves in self.by_game.values() for move in moves)

    @property
    def mistakes(self) -> list[Place]:
        """The worst first."""
        found = [
            (-move.loss, id, move.ply) for id, moves in self.by_game.items() for move in moves if move.kind
        ]
        return [(id, ply) for _, id, ply in sorted(found)]


class Priority(NamedTuple):
    title: str
    evidence: str
    cost: float
    """An estimate of the points that it costs in a game."""
    search: str = ""
    """It finds the games, if the priority has no `mistakes` to solve."""
    mistakes: Sequence[Place] = ()


class GameAccuracy(NamedTuple):
    id: int
    day: str
    accuracy: float


def most_played(registry: Registry, store: Store) -> list[InstalledGame]:
    """The games in which the player has results of their own, from the one with the most."""
    counts = store.player.facts.own_counts()
    return [registry.games[kind] for kind, _ in counts.most_common() if kind in registry.games]


class Insights:
    def __init__(
        self,
        registry: Registry,
        store: Store,
        installed: InstalledGame,
        progress: Callable[[], object] = lambda: None,
    ) -> None:
        self.installed, self._registry, self._store = installed, registry, store
        self.games = store.player.facts.own_games(installed.game.id)
        self.search = f"game:{installed.game.id} mine"
        digests = digests_of(registry, store, [game.id for game in self.games], progress)
        self._reviewed = [(game, digests[game.id]) for game in self.games if game.id in digests]
        self.unreviewed = [game.id for game in reversed(self.games) if game.id not in digests]
        self._scored = [game for game in self.games if game.standing in POINTS]
        self.seats = [
            Score("", seat, f"{self.search} {quoted('seat', seat.lower())}", _points(games))
            for seat, games in _grouped(
                sorted(self._scored, key=lambda game: game.seat), lambda game: game.seat_name
            )
        ]
        self.openings = list(self._openings())
        self.over_time = [
            GameAccuracy(game.id, game.day, value)
            for game, digest in self._reviewed
            if (value := digest.accuracies[game.seat]) is not None
        ]
        self.phases = sorted(self._moves_by(lambda move: move.phase), key=_mean_ply)
        bands = {group.name: group for group in self._moves_by(_time_band)}
        self.times = [bands[name] for name in TIME_BANDS if name in bands]
        self.kinds = sorted(self._moves_by(lambda move: move.kind), key=lambda kind: -kind.total)
        self.priorities = self._priorities()

    @property
    def reviewed(self) -> int:
        return len(self._reviewed)

    def _openings(self) -> Iterator[Score]:
        """Those with enough games for a score, from the commonest."""
        groups = _grouped(
            self._scored, lambda game: (game.seat_name, family_of(game.opening) or game.first_position)
        )
        groups = [(key, games) for key, games in groups if key[1] and len(games) >= FEWEST_FOR_A_FIGURE]
        for (seat, opening), games in sorted(groups, key=lambda group: -len(group[1]))[:MOST_OPENINGS]:
            if isinstance(opening, str):
                name, term = opening, quoted("family", opening)
            else:
                name, term = self._first_moves(games[-1].id), f"start:{games[-1].id}"
            yield Score(name, seat, f"{self.search} {quoted('seat', seat.lower())} {term}", _points(games))

    def _first_moves(self, id: int) -> str:
        try:
            match = SavedGame.open(self._registry, self._store, id).match
        except HostError:
            return f"As in game {id}"
        return line_text(line_from(match, 0, match.moves[:FIRST_PLIES])) or f"As in game {id}"

    def _moves_by(self, name_of: Callable[[JudgedMove], str]) -> list[Moves]:
        groups: defaultdict[str, dict[int, list[JudgedMove]]] = defaultdict(dict)
        for game, digest in self._reviewed:
            for move in _own_moves(game, digest):
                if name := name_of(move):
                    groups[name].setdefault(game.id, []).append(move)
        return [Moves(*group) for group in groups.items()]

    def _priorities(self) -> list[Priority]:
        """The costliest of each sort comes before a second of any, since the sorts overlap."""
        sorts = [self._weak_openings()] if len(self._scored) >= FEWEST_FOR_ADVICE else []
        if self.reviewed >= FEWEST_FOR_ADVICE:
            sorts += [
                self._recurring_mistakes(),
                self._weak_spells(self.phases, lambda name: f"Your play in this phase: {name}"),
                self._weak_spells(
                    self.times, lambda name: f"Your play with {name.lower()} of your time left"
                ),
            ]
        ranked = [
            (rank > 0, priority)
            for sort in sorts
            for rank, priority in enumerate(sorted(sort, key=lambda priority: -priority.cost))
        ]
        ranked.sort(key=lambda pair: (pair[0], -pair[1].cost))
        return sorted((priority for _, priority in ranked[:PRIORITIES]), key=lambda priority: -priority.cost)

    def _weak_openings(self) -> Iterator[Priority]:
        for opening in self.openings:
            [seat] = [seat for seat in self.seats if seat.seat == opening.seat]
            others = list((Counter(seat.points) - Counter(opening.points)).elements())
            if len(others) < FEWEST_FOR_A_FIGURE or not (spread := stdev(seat.points)):
                continue
            count, own, usual = len(opening.points), fmean(opening.points), fmean(others)
            if _is_beyond_chance(usual - own, spread * sqrt(1 / count + 1 / len(others)), len(self.openings)):
                evidence = (
                    f"You score {own:.0%} in {count:,} games, and {usual:.0%} in your other {len(others):,} "
                    f"as {seat.seat}."
                )
                cost = (usual - own) * count / len(self._scored)
                yield Priority(f"{opening.name}, as {seat.seat}", evidence, cost, opening.search)

    def _recurring_mistakes(self) -> Iterator[Priority]:
        for kind in self.kinds:
            if len(kind.by_game) >= FEWEST_FOR_A_FIGURE:
                evidence = (
                    f"It happened {kind.total:,} times, in {len(kind.by_game):,} of {self.reviewed:,} reviewed games, "
                    f"and cost {100 * kind.loss / kind.total:.0f} points in 100 each time."
                )
                yield Priority(kind.name, evidence, kind.loss / self.reviewed, mistakes=kind.mistakes)

    def _weak_spells(self, groups: Sequence[Moves], title: Callable[[str], str]) -> Iterator[Priority]:
        """A game's moves are not independent, so each game gives one difference between this part and the rest."""
        for group in groups:
            rest: defaultdict[int, list[JudgedMove]] = defaultdict(list)
            for other in groups:
                for id, moves in other.by_game.items() if other is not group else ():
                    rest[id] += moves
            gaps = [
                _mean_loss(moves) - _mean_loss(rest[id]) for id, moves in group.by_game.items() if id in rest
            ]
            own, usual = group.accuracy, Moves("", rest).accuracy
            if len(gaps) < FEWEST_FOR_A_FIGURE or own is None or usual is None or own >= usual:
                continue
            if group.mistakes and _is_beyond_chance(fmean(gaps), stdev(gaps) / sqrt(len(gaps)), len(groups)):
                games = len(group.by_game)
                evidence = (
                    f"Your accuracy there is {own:.0f}% in {games:,} games, and {usual:.0f}% elsewhere."
                )
                cost = fmean(gaps) * group.total / self.reviewed
                yield Priority(title(group.name), evidence, cost, mistakes=group.mistakes)


def _is_beyond_chance(gap: float, error: float, comparisons: int) -> bool:
    """A one-sided test, with Bonferroni's correction."""
    return gap > NormalDist().inv_cdf(1 - FALSE_ALARMS / comparisons) * error


def _grouped(games: Iterable[OwnGame], key: Callable[[OwnGame], K]) -> list[tuple[K, list[OwnGame]]]:
    groups: defaultdict[K, list[OwnGame]] = defaultdict(list)
    for game in games:
        groups[key(game)].append(game)
    return list(groups.items())


def _points(games: Iterable[OwnGame]) -> list[float]:
    return [POINTS[game.standing] for game in games]


def _own_moves(game: OwnGame, digest: Digest) -> list[JudgedMove]:
    return [move for move in digest.moves if move.seat == game.seat]


def _mean_loss(moves: Sequence[JudgedMove]) -> float:
    return fmean(move.loss for move in moves)


def _mean_ply(group: Moves) -> float:
    return fmean(move.ply for moves in group.by_game.values() for move in moves)


def _time_band(move: JudgedMove) -> str:
    share = move.time_left
    return "" if share is None else next(name for name, least in TIME_BANDS.items() if share > least)
