"""One turn's position, and the searches that share its clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from minigames import Turn

from ..rules import Board, Gomoku
from .bridge import clock_for, is_playable, legal_cells, position_of
from .kernel.clock import UNLIMITED, Stopped
from .kernel.fours import Fours
from .kernel.geometry import NOWHERE, distance_between
from .kernel.search import Search
from .kernel.tree import MAX_PLY

NODES_A_SECOND = 1_000_000
FEWEST_BITS, MOST_BITS = 12, 21


class Analysis:
    def __init__(self, turn: Turn[Board]) -> None:
        self.turn = turn
        self.position = position_of(turn.state, cast(Gomoku, turn.rules).rule)
        self.clock = clock_for(turn.expired)
        self.fours = Fours(self.position, self.clock)
        self._untimed()

    @contextmanager
    def limit(self, share: float, nodes: int = UNLIMITED) -> Iterator[None]:
        """Cut the block short at a share of the turn's time or after some nodes, and restore the position."""
        turn, spare = self.turn, (1 - share) * self.turn.budget.seconds
        self.clock.expired = lambda: turn.remaining() <= spare or turn.cancelled()
        self.clock.limit = self.clock.nodes + nodes
        try:
            yield
        except Stopped:
            pass
        finally:
            self.position.rewind(0)
            self._untimed()

    def selective_search(self, nodes: int) -> Search:
        """Its table is sized to the work, since clearing a large one would eat a short search's time."""
        expected = int(min(nodes, NODES_A_SECOND * self.turn.budget.seconds))
        return Search(self.position, self.clock, min(max(expected.bit_length() - 1, FEWEST_BITS), MOST_BITS))

    def proof(self, search: Search, fours: int) -> list[int]:
        """The win that `search` proved, played out to the five, or as far as time allows."""
        position, line = self.position, [search.roots[0]]
        winner = position.side
        with self.limit(1):
            while len(line) < MAX_PLY:
                position.play(line[-1])
                if position.side != winner:
                    reply = search.evident_move() or search.best_defence()
                    reply = reply if position.can_play(reply) else position.move_beside(reply or line[-1])
                    if reply == NOWHERE:  # a side with no legal move has lost already
                        break
                    line.append(reply)
                elif finish := self.fours.shortest_win(fours):
                    return line + finish
                else:
                    line.append(search.evident_move() or search.winning_move())
        return line

    def ignoring(self, threat: list[int]) -> list[int]:
        """The waiting side's win, after a distant move that ignores it, so that it can be played from here."""
        position = self.position
        others = set(legal_cells(position)).difference(threat)
        for cell in sorted(others, key=lambda cell: distance_between(cell, threat[0]), reverse=True):
            position.play(cell)
            ignores = self.fours.still_wins(threat) and is_playable(position, threat)
            position.undo()
            if ignores:
                return [cell, *threat]
        return []

    def _untimed(self) -> None:
        self.clock.expired, self.clock.limit = lambda: False, UNLIMITED
