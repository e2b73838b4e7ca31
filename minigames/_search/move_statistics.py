"""Playouts that learn: the move-average sampling technique (MAST), with replies to the last move (NST)."""

from collections.abc import Sequence
from random import Random

EXPLORING_SHARE = 0.4
"""The share of a playout's moves that are still made at random."""
PRIOR_VISITS = 2
REPLY_PRIOR_VISITS = 8
DECAY = 0.5
"""What is kept of the counts from one move of the game to the next."""
MOST_REPEATS = 10
LARGEST_TABLE = 200_000
REPLIES = True


class MoveNames(dict[str, str]):
    """The name under which each move's statistics are kept. It changes each time that the move is played.

    The third disc in a column of Connect Four is thus told from the first, as it lands on another cell.
    """

    def __missing__(self, move: str) -> str:
        self[move] = move
        return move

    def play(self, move: str) -> str:
        """Count the move as played, and return the name that it had."""
        name = self[move]
        if len(name) < len(move) + MOST_REPEATS:
            self[move] = name + "\n"
        return name


class MoveStatistics:
    """The mean payoff of each seat's moves wherever they were played, and after each move that they answered."""

    def __init__(self, seats: int, prior: float) -> None:
        self._prior = prior
        self._moves: list[dict[str, list[float]]] = [{} for _ in range(seats)]
        self._replies: dict[tuple[int, str], dict[str, list[float]]] = {}

    def mean(self, seat: int, move: str) -> float:
        visits, total = self._moves[seat].get(move, (0, 0))
        return (total + self._prior * PRIOR_VISITS) / (visits + PRIOR_VISITS)

    def choose(self, seat: int, last: str, moves: Sequence[str], names: MoveNames, random: Random) -> str:
        fraction = random.random()
        if fraction < EXPLORING_SHARE:
            return moves[int(fraction / EXPLORING_SHARE * len(moves))]
        own, replies = self._moves[seat], self._replies.get((seat, last), {})
        best, highest = moves[0], -1.0
        for move in moves:
            if entry := own.get(name := names[move]):
                value = (entry[1] + self._prior * PRIOR_VISITS) / (entry[0] + PRIOR_VISITS)
                if reply := replies.get(name):
                    value = (reply[1] + value * REPLY_PRIOR_VISITS) / (reply[0] + REPLY_PRIOR_VISITS)
            else:
                value = 1 + random.random()  # a move that has never been tried comes first
            if value > highest:
                best, highest = move, value
        return best

    def record(self, played: Sequence[tuple[int, str]], payoffs: Sequence[float]) -> None:
        last = ""
        for seat, move in played:
            for table in (self._moves[seat], self._replies.setdefault((seat, last), {}))[: 1 + REPLIES]:
                if entry := table.get(move):
                    entry[0] += 1
                    entry[1] += payoffs[seat]
                else:
                    table[move] = [1, payoffs[seat]]
            last = move

    def age(self) -> None:
        if sum(map(len, self._replies.values())) > LARGEST_TABLE:
            self._replies.clear()
        for table in (*self._moves, *self._replies.values()):
            for entry in table.values():
                entry[0] *= DECAY
                entry[1] *= DECAY
