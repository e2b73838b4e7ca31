"""Tournaments with made-up results and no store, and the same in FIDE's report format for py4swiss."""

import tempfile
from itertools import count
from pathlib import Path

from minigames_host.storage.tournaments import Entrant, Terms, Tournament
from minigames_host.tournaments.rounds import next_boards, planned_rounds

RESULTS = ((1, 0), (1, 0), (0, 1), (0, 1), (0.5, 0.5))
GAMES = count(1)


def field(system, size, sides=("White", "Black"), **terms):
    """Its entrants are numbered from 1, in the order of seeding."""
    terms = Terms(system, sides, break_seconds=0, **terms)
    entrants = tuple(Entrant(id, f"Player {id}", 2500 - id, id) for id in range(1, size + 1))
    terms = terms._replace(rounds=planned_rounds(terms, size))
    return Tournament(1, "Test", None, None, terms, "running", None, 0, 0, entrants, ())


def with_boards(tournament, boards):
    return tournament._replace(
        boards=(*tournament.boards, *boards), round=max(board.round for board in boards)
    )


def played(tournament, boards, result):
    """`result` gives the points of each board that needs a game."""
    return with_boards(
        tournament,
        [one if one.points else one._replace(points=result(one), game=next(GAMES)) for one in boards],
    )


def play_out(tournament, result):
    while (boards := next_boards(tournament, (), 0)) is not None:
        tournament = played(tournament, boards, result)
    return tournament


def without(tournament, *gone):
    return tournament._replace(
        entrants=tuple(one._replace(withdrawn=one.id in gone) for one in tournament.entrants)
    )


def dutch_pairs(tournament):
    """py4swiss's next round by FIDE's Dutch system, as each board's seats. None if it finds no pairing."""
    from py4swiss.engines import DutchEngine
    from py4swiss.engines.common import PairingError
    from py4swiss.trf import TrfParser

    lines = ["012 Test", f"XXR {tournament.terms.rounds}", "XXC white1"]
    history = tournament.boards_by_entrant()
    for entrant in tournament.entrants:
        id, boards = entrant.id, history[entrant.id]
        points = sum(board.points_of(id) for board in boards)
        line = f"001 {id:>4}      {entrant.name:<33} {entrant.rating:>4}{'':28}{points:>4.1f} {id:>4}"
        for board in boards:
            if others := board.others(id):
                line += (
                    f"  {others[0]:>4} {'wb'[board.seats.index(id)]} {'0=1'[int(2 * board.points_of(id))]}"
                )
            else:
                line += "  0000 - U"
        lines.append(line)
    with tempfile.TemporaryDirectory() as folder:
        (report := Path(folder, "report.trf")).write_text("\n".join(lines) + "\n")
        try:
            pairings = DutchEngine.generate_pairings(TrfParser.parse(report, strict=True))
        except PairingError:
            return None
    return [tuple(filter(None, (one.white, one.black))) for one in pairings]


def score_gaps(tournament, pairs):
    """The sum of the squared differences of score, in half points, and the score of whoever has the bye."""
    history = tournament.boards_by_entrant()
    halves = {id: 2 * sum(board.points_of(id) for board in boards) for id, boards in history.items()}
    gaps = sum((halves[pair[0]] - halves[pair[1]]) ** 2 for pair in pairs if pair[1:])
    return sum(halves[pair[0]] for pair in pairs if not pair[1:]), gaps
