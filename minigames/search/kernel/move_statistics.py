"""Playouts that learn: the move-average sampling technique (MAST), and decisive moves that are learned."""

from collections.abc import Callable, Sequence
from typing import Final, final

EXPLORING_SHARE: Final = 0.4
"""The share of a playout's moves that are still made at random."""
TOURNAMENT: Final = 8
"""Where there are twice this many moves or more, a playout chooses the best of about this many."""
PRIOR_VISITS: Final = 2.0
DECAY: Final = 0.8
"""What is kept of the counts from one move of the game to the next."""
MOST_REPEATS: Final = 10
DECISIVE_SHARE: Final = 0.12
"""A move that has ended the game with a win this often is played at once, and the other seats block it."""


@final
class Record:
    """The results of one seat's move, in the games where that move had been played `repeats` times before.

    The third disc in a column of Connect Four is thus told from the first, as it lands on another cell.
    """

    def __init__(self, move: "Move", repeats: int, seat: int, prior: float) -> None:
        self.move: Final = move
        self.repeats: Final = repeats
        self.seat: Final = seat
        self.visits = 0.0
        self.total = 0.0
        self.wins = 0.0  # how often it won immediately
        self.mean = prior
        self.is_counted = False  # lets a pass over a simulation's moves count each of them once


@final
class Move:
    def __init__(self) -> None:
        self.repeats = 0
        """How often it has been played in the game, and then in the present simulation."""
        self.repeats_at_root = 0
        self.records: Final[list[Record]] = []  # by repeats, and then by seat
        self.winners: Final[list[int]] = [-1] * (MOST_REPEATS + 1)
        """By repeats, the seat for which it is decisive, or -1."""


@final
class MoveStatistics:
    """The mean payoff of each seat's moves wherever they were played, and how often each won immediately."""

    def __init__(self, seats: int, prior: float) -> None:
        self._seats: Final = seats
        self._prior: Final = prior
        self._moves: Final[dict[str, Move]] = {}
        self._decisive: list[Move] = []
        self.played: list[Record] = []
        """The moves of the present simulation."""

    def begin(self, history: Sequence[str]) -> None:
        """Prepare to simulate from the position after these moves."""
        self.played = []
        for move in self._moves.values():
            move.repeats = move.repeats_at_root = 0
        for text in history:
            move = self.move(text)
            move.repeats = move.repeats_at_root = min(move.repeats + 1, MOST_REPEATS)

    def move(self, text: str) -> Move:
        move = self._moves.get(text)
        if move is None:
            move = Move()
            self._moves[text] = move
        return move

    def record(self, seat: int, move: Move) -> Record:
        """The record that would count the move if `seat` played it now."""
        records, index = move.records, move.repeats * self._seats + seat
        while len(records) <= index:
            records.append(Record(move, len(records) // self._seats, len(records) % self._seats, self._prior))
        return records[index]

    def play(self, seat: int, move: Move) -> None:
        self.played.append(self.record(seat, move))
        if move.repeats < MOST_REPEATS:
            move.repeats += 1

    def choose(self, seat: int, moves: Sequence[str], random: Callable[[], float]) -> str:
        decisive = self._decisive_among(seat, moves)
        if decisive is not None:
            return decisive
        fraction, count = random(), len(moves)
        if fraction < EXPLORING_SHARE:
            return moves[int(fraction / EXPLORING_SHARE * count)]
        step = max(1, count // TOURNAMENT)
        index = int(random() * step) if step > 1 else 0
        best, highest = index, -1.0
        while index < count:
            record = self.record(seat, self.move(moves[index]))
            value = record.mean if record.visits else 1 + random()  # an untried move comes first
            if value > highest:
                best, highest = index, value
            index += step
        return moves[best]

    def _decisive_among(self, seat: int, moves: Sequence[str]) -> str | None:
        """A move that wins for `seat`, or else one that blocks another seat's win."""
        for move in self._decisive:
            if move.winners[move.repeats] >= 0:
                break
        else:
            return None
        block: str | None = None
        for text in moves:
            move = self.move(text)
            winner = move.winners[move.repeats]
            if winner == seat:
                return text
            if winner >= 0:
                block = text
        return block

    def finish(self, payoffs: list[float], last_won: bool) -> None:
        """Count the present simulation, and go back to the root."""
        for record in self.played:
            move = record.move
            if not record.visits:
                record.visits, record.total = PRIOR_VISITS, self._prior * PRIOR_VISITS
            record.visits += 1
            record.total += payoffs[record.seat]
            record.mean = record.total / record.visits
            if move.winners[record.repeats] == record.seat and record.wins < DECISIVE_SHARE * record.visits:
                move.winners[record.repeats] = -1
                if max(move.winners) < 0:
                    self._decisive.remove(move)
            move.repeats = move.repeats_at_root
        if last_won:
            last = self.played[-1]
            last.wins += 1
            if last.wins >= DECISIVE_SHARE * last.visits:
                if max(last.move.winners) < 0:
                    self._decisive.append(last.move)
                last.move.winners[last.repeats] = last.seat
        self.played = []

    def age(self) -> None:
        for move in self._moves.values():
            for record in move.records:
                record.visits *= DECAY
                record.total *= DECAY
                record.wins *= DECAY
