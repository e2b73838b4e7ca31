"""What a position is worth: each seat's expected final score, from tables of odds."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .board import DIRECTIONS, EMPTY, FIRST_BOMB, GRAY, MAX_SEATS, STATUSES, WALL, Board, zeros
from .network import Network

CELL: Final = 32
"""The value of one cell, held for good."""
WON: Final = 100_000
"""Added to the lead in a finished game."""

# One integer holds a sum for each of the four colours and for gray, so a cell costs one addition.
LANE: Final = 12
LANE_MASK: Final = (1 << LANE) - 1

STAGES: Final = 6
"""How finely the odds follow the share of the empty cells that there are still turns to fill."""
_SPARE_TURNS: Final = 4
"""Not every turn fills a cell."""
_GRAY_EIGHTHS: Final = 3
"""What it costs a seat, in eighths of a cell, that gray outnumbers it by one more."""
_RESERVE: Final = 3 * CELL
"""The value of each blow, drop or bomb left in a ration. Kept to the end, it can win the last placement."""
_GRAY_HALVING: Final = 4 * CELL
"""In analysis, a lead counts half when gray outnumbers the leader by this much."""
_SCORE_SHIFT: Final = 12
"""Ranks a score above any number of move points."""


@final
class Odds:
    """Tables by `Evaluation.page` plus a cell's status. `ai.odds` explains and fills them."""

    def __init__(
        self,
        *,
        shares: list[int],
        doubts: list[int],
        stakes: list[int],
        gains: list[int],
        lines: list[int],
    ) -> None:
        self.shares: Final = vec[i64](shares)
        self.doubts: Final = vec[i64](doubts)
        self.stakes: Final = vec[i64](stakes)
        self.gains: Final = vec[i64](gains)
        self.lines: Final = vec[i64](lines)  # by a line's total doubt


@final
class Evaluation:
    def __init__(self, board: Board, odds: Odds, draw: int) -> None:
        """`draw` is the value of a game that nobody wins."""
        self.board: Final = board
        self._draw: i64 = draw
        self.odds: Final = odds
        self._scores: Final = zeros(MAX_SEATS)
        self.network: Network | None = None
        self._impartial = False
        self._edge: i64 = 0
        # After `estimate`: what each row, then each column, promises the mover, less what it promises rivals.
        self.line_values: Final = zeros(2 * board.setup.size)
        self._doubts: Final = zeros(2 * board.setup.size)

    def make_impartial(self, edge: int) -> None:
        """For analysis: let two seats' estimates mirror each other, and count the edge of the last placement.

        `edge` goes to the seat that is due to make it, and twice that once no ration is left to change this.
        """
        self._impartial = True
        self._edge = edge

    def odds_offset(self) -> i64:
        """Where the odds begin for this stage of the game and the seat to move."""
        board = self.board
        stage = board.turns_left() * (STAGES - 1) // (board.counts[EMPTY] + _SPARE_TURNS)
        if stage >= STAGES:
            stage = STAGES - 1
        return (stage * MAX_SEATS + board.mover) * STATUSES

    def result(self, seat: i64) -> i64:
        """The value for `seat` of a finished game."""
        board = self.board
        best: i64 = -1
        second: i64 = -1
        own: i64 = 0
        for other in range(board.setup.seats):
            rank = board.score(other) << _SCORE_SHIFT | board.points(other)
            if other == seat:
                own = rank
            if rank > best:
                best, second = rank, best
            elif rank > second:
                second = rank
        top = best >> _SCORE_SHIFT
        if best == second or (top <= board.counts[GRAY] and not board.setup.tie_break):
            return self._draw
        if own == best:
            return WON + (top - (second >> _SCORE_SHIFT)) * CELL
        return -WON + ((own >> _SCORE_SHIFT) - top) * CELL

    def estimate(self, seat: i64) -> i64:
        """The lead that `seat` can expect, in a game that goes on."""
        board = self.board
        size, odds_offset = board.setup.size, self.odds_offset()
        status, shares, doubts, lines = board.status, self.odds.shares, self.odds.doubts, self._doubts
        for column in range(size):
            lines[size + column] = 0
        total: i64 = 0
        for row in range(size):
            across: i64 = 0
            for column in range(size):
                at = odds_offset + status[row * size + column]
                total += shares[at]
                doubt = doubts[at]
                across += doubt
                lines[size + column] += doubt
            lines[row] = across
        bombed = board.bombs() > 0
        # What lies in a bomb's line of fire counts for half.
        doomed = self._in_line_of_fire(odds_offset) if bombed else i64(0)
        for other in range(board.setup.seats):
            shift = other * LANE
            self._scores[other] = (total >> shift & LANE_MASK) - (doomed >> shift & LANE_MASK) // 2
        self._add_lines(bombed)
        setup = board.setup
        if setup.rationed:
            for other in range(setup.seats):
                self._scores[other] += board.ration(other) * _RESERVE
        if self.network is not None:
            lead = self.lead(board.mover)
            lead += self.network.correction(board, lead)
            return lead if seat == board.mover else -lead
        if self._impartial:
            return self._impartial_lead(seat, total >> GRAY * LANE & LANE_MASK)
        if setup.tie_break:
            return self.lead(seat)
        # A lead wins nothing while gray outnumbers it.
        excess = (total >> GRAY * LANE & LANE_MASK) - self._scores[seat]
        return self.lead(seat) - (excess * _GRAY_EIGHTHS >> 3 if excess > 0 else i64(0))

    def _impartial_lead(self, seat: i64, gray: i64) -> i64:
        setup, scores, last = self.board.setup, self._scores, self._last_to_place()
        scores[last] += self._edge if self.board.ration(last) else 2 * self._edge
        top: i64 = 0
        for other in range(setup.seats):
            # The edge of the last placement replaces this half.
            scores[other] -= self.board.ration(other) * _RESERVE // 2
            if scores[other] > top:
                top = scores[other]
        lead = self.lead(seat)
        if setup.tie_break or gray <= top:
            return lead
        return lead * _GRAY_HALVING // (_GRAY_HALVING + gray - top)

    def _last_to_place(self) -> i64:
        """The seat that can expect the last placement: the one with most left of its ration, if there is one."""
        board = self.board
        seats, turns = board.setup.seats, board.turns_left()
        if board.setup.rationed and board.counts[EMPTY] < turns:
            turns = board.counts[EMPTY]
        last = (board.mover + turns - 1) % seats
        for seat in range(seats):
            if board.ration(seat) > board.ration(last):
                last = seat
        return last

    def _in_line_of_fire(self, odds_offset: i64) -> i64:
        """The shares in the cells that the bombs will empty, unless the game or a blow comes first."""
        board = self.board
        rays = board.setup.rays
        total: i64 = 0
        for bomb in range(board.setup.area):
            if board.kind(bomb) >= FIRST_BOMB:
                for ray in range(bomb * DIRECTIONS, (bomb + 1) * DIRECTIONS):
                    for at in range(rays.starts[ray], rays.starts[ray + 1]):
                        if board.kind(rays.cells[at]) >= WALL:
                            break
                        total += self.odds.shares[odds_offset + board.status[rays.cells[at]]]
        return total

    def _add_lines(self, bombed: bool) -> None:
        board = self.board
        for line in range(2 * board.setup.size):
            doubts = self._doubts[line]
            line_value: i64 = 0
            for seat in range(board.setup.seats):
                value = self.odds.lines[doubts >> seat * LANE & LANE_MASK]
                if bombed:  # a bomb's row and column cross every line
                    value >>= 2
                self._scores[seat] += value
                line_value += value if seat == board.mover else -value
            self.line_values[line] = line_value

    def lead(self, seat: i64) -> i64:
        """After `estimate`: the lead by the odds alone."""
        seats, scores = self.board.setup.seats, self._scores
        own = scores[seat]
        best: i64 = 0
        rivals: i64 = 0
        for other in range(seats):
            if other != seat:
                rivals += scores[other]
                if scores[other] > best:
                    best = scores[other]
        # The leading rival counts most, but any of them may lead by the end.
        return own - (best + rivals // (seats - 1)) // 2
