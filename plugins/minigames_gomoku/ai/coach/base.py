"""What the analysis of any position needs: a search, its limits, and the play that it expects."""

from minigames import Turn

from ...rules.rules import Board
from ..bridge import after
from ..kernel.board import PROVED
from ..kernel.shapes import DOUBLE_FOUR, FIVE
from ..kernel.table import is_exact, move_of
from ..play.steps import DEEPEST
from ..searches import Searcher
from ..settings import BY_LEVEL, GRANDMASTER

PROOF_NODES = 20_000
"""For playing out each proved line, beyond the budget if need be. Most take under a hundred."""
FOURS_NODES = 3_000
"""For each exhaustive search by fours."""


class Coach:
    def __init__(self, turn: Turn[Board]) -> None:
        self.turn = turn
        self.searcher = Searcher(turn)
        self.position = self.searcher.position
        self.side, self.stones = self.position.side, self.position.stones
        self.nodes = self.searcher.deepening.node_limit
        self.tree = self.searcher.selective_search()
        self.deepest = min(turn.budget.depth or DEEPEST, self.position.area - self.stones)
        self.most_fours = BY_LEVEL.get(turn.opponent, GRANDMASTER).fours

    def nodes_left(self) -> int:
        return self.nodes - self.searcher.clock.nodes

    def win_by_fours(self) -> list[int]:
        """The side to move's shortest, or an empty line."""
        line: list[int] = []
        with self.searcher.limit(1, FOURS_NODES):
            if line := self.searcher.fours.any_win(self.most_fours):
                line = self.searcher.fours.shortest_win(len(line) // 2) or line
        return line

    def expected_play(self, score: int, depth: int) -> list[int]:
        """What follows in a position that has just been searched, and has this score for the side to move."""
        position = self.position
        if abs(score) >= PROVED:
            winner = position.side if score > 0 else 1 - position.side
            return self.searcher.proof(self.tree, winner, GRANDMASTER.fours, PROOF_NODES)
        line: list[int] = []
        with after(position):
            # The table may hold moves from other lines, which must not be followed into a win that was not proved.
            while not position.can_make(position.side, FIVE):
                cell = position.find(1 - position.side, FIVE)
                if not cell and len(line) < depth and not position.can_make(position.side, DOUBLE_FOUR):
                    entry = self.tree.table.probe(position.key)
                    cell = move_of(entry) if is_exact(entry) else cell
                if not position.can_play(cell):
                    break
                line.append(cell)
                position.play(cell)
        return line
