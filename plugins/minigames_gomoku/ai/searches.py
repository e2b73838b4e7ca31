"""One turn's position, and the searches that share its clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from minigames import Deepening, Turn

from ..rules.rules import Board, Gomoku
from .bridge import after, clock_for, is_playable, legal_cells, network_weights, position_of
from .kernel.clock import NO_LIMIT, Stopped
from .kernel.fours import Fours
from .kernel.geometry import NOWHERE, distance_between
from .kernel.network import Network
from .kernel.search import Search
from .kernel.table import Table
from .kernel.tree import MAX_PLY

NODES_A_SECOND = 300_000
"""About how many positions the search stores in a second. This sets the size of the table."""
TABLE_BITS = range(12, 22)


def table_for(turn: Turn[Board], deepening: Deepening) -> Table:
    """The selective search's table. It is sized to the work, since a large one takes long to clear."""
    bits = TABLE_BITS[:6] if turn.budget.depth else TABLE_BITS
    owner = (cast(Gomoku, turn.rules).rule, turn.state.size)
    return deepening.table(Table, bits, NODES_A_SECOND, owner)


class Searcher:
    def __init__(self, turn: Turn[Board]) -> None:
        self.turn = turn
        self.position = position_of(turn.state, cast(Gomoku, turn.rules).rule)
        self.deepening = Deepening(turn.budget, turn.cores)
        self.clock = clock_for(lambda: False)
        self.fours = Fours(self.position, self.clock)

    @contextmanager
    def limit(self, share: float, nodes: int = NO_LIMIT) -> Iterator[None]:
        """Cut the block short at a share of the turn's time or after some nodes, and restore the position.

        Within another such block, it takes the place of that one's limits.
        """
        turn, clock, spare = self.turn, self.clock, (1 - share) * self.turn.budget.seconds
        outer, ply = (clock.expired, clock.limit), self.position.ply
        clock.expired = lambda: turn.remaining() <= spare or turn.cancelled()
        clock.limit = clock.nodes + nodes
        try:
            yield
        except Stopped:
            pass
        finally:
            self.position.rewind(ply)
            clock.expired, clock.limit = outer

    def selective_search(self) -> Search:
        table, weights = table_for(self.turn, self.deepening), network_weights()
        search = Search(self.position, self.clock, table, weights and Network(self.position, weights))
        search.table.next_generation()
        search.shared = self.deepening.shared
        return search

    def proof(self, search: Search, winner: int, fours: int, nodes: int = NO_LIMIT) -> list[int]:
        """The win that `search` proved, played out from the position to the five, or as far as the limits allow."""
        position = self.position
        line: list[int] = []
        with self.limit(1, nodes):
            while position.ply < MAX_PLY - 1:
                if position.side != winner:
                    move = search.forced_move() or search.best_defence()
                    if not position.can_play(move):
                        move = position.move_beside(move or position.move_ago(1))
                    if move == NOWHERE:  # a side with no legal move has lost already
                        break
                elif finish := self.fours.shortest_win(fours):
                    return line + finish
                else:
                    move = search.forced_move() or search.winning_move()
                line.append(move)
                position.play(move)
        return line

    def ignoring(self, threat: list[int]) -> list[int]:
        """The waiting side's win, after a distant move that ignores it, so that it can be played from here."""
        position = self.position
        others = set(legal_cells(position)).difference(threat)
        for cell in sorted(others, key=lambda cell: distance_between(cell, threat[0]), reverse=True):
            with after(position, [cell]):
                if self.fours.still_wins(threat) and is_playable(position, threat):
                    return [cell, *threat]
        return []
