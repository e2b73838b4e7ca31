"""Who was ahead during a game, by the players' own estimates of their chances."""

from collections.abc import Sequence
from itertools import groupby
from statistics import fmean

from attrs import evolve, frozen

from .estimates import Estimate, mean_of, share_of
from .games import Played, distinct
from .results import Teams, team_of, winners

CLEAR_LEAD = 0.2
"""A side leads once its estimate is this far above every other's, and until another's is higher.

If every side is too hopeful, that cancels out.
"""


@frozen(kw_only=True)
class Lead:
    changes: Estimate
    """In a game."""
    comebacks: Estimate | None
    """The share of the wins in which another side had led."""
    settled: Estimate | None
    """The share of a won game that had been played when the winner took the lead for good."""


def leaders(game: Played, teams: Teams) -> list[int | None]:
    """The team that leads at each move, if one does."""
    estimates: list[dict[int, float]] = [{} for _ in teams]
    for ply, (seat, estimate) in enumerate(zip(game.movers, game.estimates, strict=True)):
        if estimate is not None:
            estimates[team_of(seat, teams)][ply] = estimate
    smoothed = [_smoothed(own) for own in estimates]
    latest: dict[int, float] = {}
    ahead: list[int | None] = []
    for ply in range(len(game.moves)):
        latest |= {team: own[ply] for team, own in enumerate(smoothed) if ply in own}
        if len(latest) < len(teams):
            ahead.append(None)
            continue
        first, second, *_ = sorted(latest, key=lambda team: -latest[team])
        keeps_lead = ahead[-1] == first and latest[first] > latest[second]
        ahead.append(first if keeps_lead or latest[first] - latest[second] >= CLEAR_LEAD else None)
    return ahead


def _smoothed(estimates: dict[int, float]) -> dict[int, float]:
    """Each estimate is averaged with its neighbours, since a weak level's are noisy."""
    values = list(estimates.values())
    return {ply: fmean(values[max(0, index - 1) : index + 2]) for index, ply in enumerate(estimates)}


def lead_figures(games: Sequence[Played], teams: Teams) -> Lead | None:
    """None if there is one side, or the players give no estimates."""
    if len(teams) == 1 or all(estimate is None for game in games for estimate in game.estimates):
        return None
    changes, comebacks, settled, won = [], [], [], []
    for game in games:
        ahead, (winner, *tied) = leaders(game, teams), winners(game, teams)
        in_turn = [team for team in (ahead if tied else [*ahead, winner]) if team is not None]
        changes.append(max(0, len(list(groupby(in_turn))) - 1))
        if not tied:
            won.append(game)
            comebacks.append(len(set(in_turn)) > 1)
            open_until = max((ply + 1 for ply, team in enumerate(ahead) if team != winner), default=0)
            settled.append(open_until / len(ahead))
    return Lead(
        changes=mean_of(changes, distinct(games), least=0),
        comebacks=share_of(comebacks, distinct(won)) if won else None,
        settled=evolve(mean_of(settled, distinct(won), least=0, most=1), is_share=True) if won else None,
    )
