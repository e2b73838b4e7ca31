"""Playouts that learn: the move-average sampling technique (MAST), and decisive moves that are learned."""

from collections.abc import Sequence
from random import Random

EXPLORING_SHARE = 0.4
"""The share of a playout's moves that are still made at random."""
TOURNAMENT = 8
"""Where there are twice this many moves or more, a playout chooses the best of about this many."""
PRIOR_VISITS = 2
DECAY = 0.8
"""What is kept of the counts from one move of the game to the next."""
MOST_REPEATS = 10
DECISIVE_SHARE = 0.12
"""A move that has ended the game with a win this often is played at once, and the other seats block it."""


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
    """The mean payoff of each seat's moves wherever they were played, and how often each won immediately."""

    def __init__(self, seats: int, prior: float) -> None:
        self._prior = prior
        # By seat and name: the visits, the total payoff, and the immediate wins.
        self._moves: list[dict[str, list[float]]] = [{} for _ in range(seats)]
        self._means: list[dict[str, float]] = [{} for _ in range(seats)]
        self._decisive: dict[str, int] = {}
        """The seat that each decisive move wins for."""

    def mean(self, seat: int, name: str) -> float:
        return self._means[seat].get(name, self._prior)

    def choose(self, seat: int, moves: Sequence[str], names: MoveNames, random: Random) -> str:
        if self._decisive and not self._decisive.keys().isdisjoint(map(names.__getitem__, moves)):
            block = None
            for move in moves:
                winner = self._decisive.get(names[move])
                if winner == seat:
                    return move
                if winner is not None:
                    block = move
            if block:
                return block
        fraction = random.random()
        if fraction < EXPLORING_SHARE:
            return moves[int(fraction / EXPLORING_SHARE * len(moves))]
        if (step := len(moves) // TOURNAMENT) > 1:
            moves = moves[int(random.random() * step) :: step]
        means, best, highest = self._means[seat], moves[0], -1.0
        for move in moves:
            # A move that has never been tried comes first.
            value = means.get(names[move]) or 1 + random.random()
            if value > highest:
                best, highest = move, value
        return best

    def record(self, played: Sequence[tuple[int, str]], payoffs: Sequence[float], last_won: bool) -> None:
        for seat, name in played:
            entry = self._moves[seat].get(name)
            if entry is None:
                entry = self._moves[seat][name] = [PRIOR_VISITS, self._prior * PRIOR_VISITS, 0]
            entry[0] += 1
            entry[1] += payoffs[seat]
            self._means[seat][name] = entry[1] / entry[0]
            if self._decisive.get(name) == seat and entry[2] < DECISIVE_SHARE * entry[0]:
                del self._decisive[name]
        if last_won:
            seat, name = played[-1]
            entry = self._moves[seat][name]
            entry[2] += 1
            if entry[2] >= DECISIVE_SHARE * entry[0]:
                self._decisive[name] = seat

    def age(self) -> None:
        for table in self._moves:
            for entry in table.values():
                entry[:] = [DECAY * count for count in entry]
