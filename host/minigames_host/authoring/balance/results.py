"""Who won: each seat, each level against the one below, and how far the deal or the dice decided it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import fmean

from attrs import frozen

from .estimates import Estimate, correlation_of, mean_of, share_of
from .games import Played, distinct
from .variants import Variant

Teams = Sequence[Sequence[int]]


@frozen(kw_only=True)
class SeatResult:
    name: str
    team: int
    score: Estimate
    wins: Estimate
    points: Estimate | None
    """The mean of `Outcome.scores`."""
    stakes: Estimate | None
    """What it wins or loses in a game, where stakes vary."""


@frozen(kw_only=True)
class Step:
    level: str
    below: str
    games: int
    score: Estimate
    """The higher level's. Alone, it is the share of the starts from which it did better."""


@frozen(kw_only=True)
class Luck:
    has_chance: bool
    share: Estimate | None
    """The share of the results' variance that stays with a seed when the levels change seats."""
    upsets: Estimate | None
    """The share of its games in which the weakest level above random play did worse than random play."""


def winners(game: Played, teams: Teams) -> list[int]:
    """The teams that share first place."""
    places = game.outcome.places(teams)
    return [index for index, team in enumerate(teams) if places[team[0]] == 1]


def is_drawn(game: Played, teams: Teams) -> bool:
    return len(winners(game, teams)) > 1


def result(game: Played, teams: Teams, team: int) -> float:
    """A team's share of the win. If it has no rival, its score if the game has one, and otherwise its payoff."""
    if len(teams) == 1:
        return game.outcome.scores[0] if game.outcome.scores else game.outcome.payoffs[0]
    first = winners(game, teams)
    return (team in first) / len(first)


def team_of(seat: int, teams: Teams) -> int:
    return next(index for index, team in enumerate(teams) if seat in team)


def score_of(games: Sequence[Played], teams: Teams, seats: Iterable[int]) -> Estimate:
    """The mean result, of one seat in each game."""
    pairs = list(zip(games, seats, strict=True))
    if len(teams) == 1 and any(game.outcome.scores for game in games):
        pairs = [(game, seat) for game, seat in pairs if game.outcome.scores]
        return mean_of([result(game, teams, 0) for game, _ in pairs], distinct(game for game, _ in pairs))
    return share_of([result(game, teams, team_of(seat, teams)) for game, seat in pairs], distinct(games))


def seat_results(variant: Variant) -> list[SeatResult]:
    games, teams, samples = variant.equals, variant.teams, distinct(variant.equals)
    outcomes = [game.outcome for game in games]
    scores = [outcome.scores for outcome in outcomes if outcome.scores]
    is_staked = len(teams) > 1 and any(outcome.stake > 1 for outcome in outcomes)

    def won(game: Played, team: int) -> bool:
        return winners(game, teams) == [team] if teams[1:] else game.outcome.payoffs[0] == 1

    return [
        SeatResult(
            name=name,
            team=team_of(seat, teams),
            score=score_of(games, teams, [seat] * len(games)),
            wins=share_of([won(game, team_of(seat, teams)) for game in games], samples),
            points=mean_of([own[seat] for own in scores], samples) if len(scores) == len(games) else None,
            stakes=mean_of([outcome.value(seat) for outcome in outcomes], samples) if is_staked else None,
        )
        for seat, name in enumerate(variant.seats)
    ]


def _rounds(games: Sequence[Played], teams: Teams, higher: str) -> list[list[Played]]:
    """The games of each seed that were all played, in the order of the higher level's sides."""
    by_seed = defaultdict(list)
    for game in sorted(games, key=lambda game: [game.trial.players[team[0]] != higher for team in teams]):
        by_seed[game.trial.seed].append(game)
    return [by_seed[seed] for seed in sorted(by_seed) if len(by_seed[seed]) == max(2, len(teams))]


def _higher_results(rounds: Sequence[Sequence[Played]], teams: Teams) -> tuple[list[float], int]:
    """What the higher level made of each game, and how many of those were distinct."""
    if len(teams) > 1:
        results = [result(game, teams, team) for games in rounds for team, game in enumerate(games)]
        return results, distinct(game for games in rounds for game in games)
    leads = [result(high, teams, 0) - result(low, teams, 0) for high, low in rounds]
    unlike = {(high.identity, low.identity) for high, low in rounds}
    return [0.5 if not lead else float(lead > 0) for lead in leads], len(unlike)


class Skill:
    """What the games between unequal levels show."""

    def __init__(self, variant: Variant) -> None:
        self._variant, teams = variant, variant.teams
        rounds = {pair: _rounds(games, teams, pair[0]) for pair, games in variant.steps.items()}
        self._rounds = {pair: own for pair, own in rounds.items() if own}
        self._results = [_higher_results(own, teams) for own in self._rounds.values()]

    def steps(self) -> list[Step]:
        return [
            Step(level=level, below=below, games=sum(map(len, rounds)), score=share_of(*results))
            for ((level, below), rounds), results in zip(self._rounds.items(), self._results, strict=True)
        ]

    def overall(self) -> Estimate | None:
        """The higher levels' score in all the steps together."""
        results = [one for own, _ in self._results for one in own]
        return share_of(results, sum(samples for _, samples in self._results)) if results else None

    def luck(self) -> Luck:
        upsets = None
        if self._results:
            results, samples = self._results[0]
            upsets = share_of([not one for one in results], samples)
        has_chance = self._variant.has_chance
        return Luck(has_chance=has_chance, share=self._seeds_share() if has_chance else None, upsets=upsets)

    def _seeds_share(self) -> Estimate | None:
        """The correlation between two games of one seed. Each seating is centred, which takes out seat and skill."""
        teams, products, samples = self._variant.teams, 0.0, 0
        for rounds in self._rounds.values():
            one, other = (_deviations([games[seating] for games in rounds], teams) for seating in (0, 1))
            if spread := sqrt(sum(x * x for x in one) * sum(y * y for y in other)):
                products += (len(rounds) - 1) * sum(x * y for x, y in zip(one, other, strict=True)) / spread
                samples += len(rounds) - 1
        return correlation_of(min(1.0, products / samples), samples + 1) if samples else None


def _deviations(games: Sequence[Played], teams: Teams) -> list[float]:
    """How far each team's result in each game is from its mean."""
    columns = [[result(game, teams, team) for game in games] for team in range(len(teams))]
    return [
        round(value - mean, 9)
        for column, mean in zip(columns, map(fmean, columns), strict=True)
        for value in column
    ]
