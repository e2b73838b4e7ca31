"""All the figures for one variant, and how they are written as JSON."""

from collections.abc import Callable, Mapping
from math import isfinite
from typing import Any

import attrs
from attrs import frozen

from ...errors import Fault
from .board import Board, board_of
from .endings import Ending, Length, endings_of, length_figures
from .estimates import Estimate, mean_of, share_of
from .games import distinct
from .leads import Lead, lead_figures
from .moves import FirstMove, Heat, Kind, first_move_figures, heat_figures, kind_figures
from .results import Luck, SeatResult, Skill, Step, is_drawn, seat_results, team_of
from .variants import Variant


@frozen(kw_only=True)
class Figures:
    label: str
    options: Mapping[str, Any]
    games: int
    distinct_games: int
    varied_openings: bool
    seats: list[SeatResult]
    first_team: int | None
    """The team that always moved first, if one did."""
    draws: Estimate
    length: Length
    branching: Estimate
    endings: list[Ending]
    skill: list[Step]
    overall_skill: Estimate | None
    luck: Luck
    lead: Lead | None
    first_moves: list[FirstMove]
    first_move_choices: int
    """How many could be tried. Those that are the same by symmetry count once."""
    heat: list[Heat]
    move_kinds: list[Kind]
    board: Board | None

    @property
    def sides(self) -> list[SeatResult]:
        """One result for each team, under the names of all its seats."""
        teams = [[seat for seat in self.seats if seat.team == team] for team in range(len(self.seats))]
        return [attrs.evolve(own[0], name="/".join(seat.name for seat in own)) for own in teams if own]

    @property
    def fair_share(self) -> float:
        return 1 / max(2, len(self.sides))


def figures_of(variant: Variant, warn: Callable[[str], object]) -> Figures:
    # Games end in any order, and no figure may depend on that.
    variant.equals.sort(key=lambda game: game.trial.seed)
    games, teams, samples = variant.equals, variant.teams, distinct(variant.equals)
    try:
        board = board_of(variant)
    except Fault as fault:
        board = None
        warn(f"Warning: there is no heat map, because of a fault in {fault}")
    cells = board.cells if board else {}
    skill = Skill(variant)
    openers = {team_of(game.movers[0], teams) for game in games}
    return Figures(
        label=variant.label,
        options=dict(variant.options),
        games=len(games),
        distinct_games=samples,
        varied_openings=games[0].trial.openings > 1,
        seats=seat_results(variant),
        first_team=min(openers) if len(openers) == 1 and not variant.is_simultaneous else None,
        draws=share_of([is_drawn(game, teams) for game in games], samples),
        length=length_figures(games),
        branching=mean_of([game.branching for game in games], samples, least=1),
        endings=endings_of(games),
        skill=skill.steps(),
        overall_skill=skill.overall(),
        luck=skill.luck(),
        lead=lead_figures(games, teams),
        first_moves=first_move_figures(variant),
        first_move_choices=len(variant.first_moves),
        heat=heat_figures(games, cells),
        move_kinds=kind_figures(games, cells),
        board=board,
    )


def as_json(value: Any) -> Any:
    """An estimate becomes a number, with its interval under the same key and `_interval`. An open end is null."""
    if isinstance(value, list | tuple):
        return list(map(as_json, value))
    if isinstance(value, float):
        return round(value, 4) if isfinite(value) else None
    if not attrs.has(type(value)):
        return value
    result: dict[str, Any] = {}
    for name, part in attrs.asdict(value, recurse=False).items():
        if isinstance(part, Estimate):
            result |= {name: as_json(part.value), f"{name}_interval": as_json(part.interval())}
        elif name != "board":
            result[name] = as_json(part)
    return result
