"""Standings, with tie-breaks as in FIDE's regulations of 2023 (C.07)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..storage.tournaments import Board, Entrant, System, Tournament
from .knockout import bracket

TIE_BREAKS: Mapping[System, tuple[str, ...]] = {
    "swiss": ("buchholz", "sonneborn_berger", "wins"),
    "round-robin": ("sonneborn_berger", "wins"),
    "knockout": (),
    "arena": ("wins",),
    "tables": ("wins",),
    "contest": ("moves",),
}


class Standing(NamedTuple):
    place: int
    """Entrants who are level on every tie-break share one."""
    entrant: Entrant
    points: float
    tie_breaks: Mapping[str, float]
    boards: Sequence[Board]
    is_out: bool
    """Whether they have lost in a knockout."""

    def expects_game(self, player: int) -> bool:
        return self.entrant.player == player and not (self.entrant.withdrawn or self.is_out)

    @property
    def games(self) -> int:
        return sum(
            bool(board.points and board.game) and self.entrant.id not in board.absent for board in self.boards
        )


def standings(tournament: Tournament) -> list[Standing]:
    history, system = tournament.boards_by_entrant(), tournament.terms.system
    points = _points(tournament, history)
    adjusted = {
        id: points[id] + _rounds_since_leaving(tournament, boards) / 2 for id, boards in history.items()
    }
    ties = [tie for ties in bracket(tournament) for tie in ties] if system == "knockout" else []
    losers = {id for tie in ties if tie.is_decided for id in tie.entrants if id != tie.winner}
    rows = []
    for entrant in tournament.entrants:
        id, boards = entrant.id, [board for board in history[entrant.id] if board.points]
        if system == "swiss":
            # An unplayed round counts as a game against a dummy who has the player's own final score.
            games = [
                (adjusted[one.others(id)[0]] if one.is_played else points[id], one.points_of(id))
                for one in boards
            ]
            games += [(points[id], 0)] * (tournament.round - len(history[id]))
        else:
            games = [(points[other], board.points_of(id)) for board in boards for other in board.others(id)]
        figures = {
            "buchholz": sum(theirs for theirs, _ in games),
            "sonneborn_berger": sum(theirs * scored for theirs, scored in games),
            "wins": sum(_is_win(board, id) for board in boards),
            "moves": sum(board.plies for board in boards),
        }
        rows.append(
            Standing(
                0,
                entrant,
                points[id],
                {name: figures[name] for name in TIE_BREAKS[system]},
                history[id],
                id in losers,
            )
        )
    merits = {row.entrant.id: _merit(row, system) for row in rows}
    rows.sort(key=lambda row: merits[row.entrant.id], reverse=True)
    order = [merits[row.entrant.id] for row in rows]
    return [row._replace(place=1 + order.index(merits[row.entrant.id])) for row in rows]


def _points(tournament: Tournament, history: Mapping[int, Sequence[Board]]) -> dict[int, float]:
    if tournament.terms.system == "knockout":  # a point for each round that was survived
        winners = [tie.winner for ties in bracket(tournament) for tie in ties]
        return {id: winners.count(id) for id in history}
    points = {id: sum(board.points_of(id) for board in boards) for id, boards in history.items()}
    if (
        tournament.terms.system == "contest"
    ):  # where scores are negative, it must not pay to give up or stay away
        for round in range(1, tournament.round + 1):
            boards = [board for board in tournament.boards if board.round == round]
            lowest = min([0, *(score for board in boards for score in board.points if score)])
            for id in points.keys() - {board.seats[0] for board in boards if board.points != (None,)}:
                points[id] += lowest
    return points


def _rounds_since_leaving(tournament: Tournament, boards: Sequence[Board]) -> int:
    """For the tie-breaks of earlier opponents, these rounds count as draws."""
    return tournament.round - (boards[-1].round if boards else 0)


def _is_win(board: Board, entrant: int) -> bool:
    others = [
        points or 0 for seated, points in zip(board.seats, board.points, strict=True) if seated != entrant
    ]
    return bool(others) and max(others) <= board.points_of(entrant) > min(others)


def _merit(row: Standing, system: System) -> tuple[float, ...]:
    if (
        system == "contest"
    ):  # then the most games played to their end, and the fewest moves in those that scored
        finished = [board for board in row.boards if board.points and board.points != (None,)]
        return row.points, len(finished), -row.tie_breaks["moves"]
    return row.points, *row.tie_breaks.values()
