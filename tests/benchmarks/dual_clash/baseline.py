"""A plugin with the opponent `baseline`, which plays as the strongest search of yvolokitin/dual_clash does.

That is alpha-beta, four plies deep, over the ten placements that gain most cells at once, scored by the
difference in cells. It is for two players, and shares no code with the levels that it measures.
"""

from minigames import Chance, Decision, Opponent, hookimpl
from minigames_dual_clash.board import COLOURS, EMPTY, GRAY, cell_names
from minigames_dual_clash.rules.axes import neighbours

DEPTH = 4
WIDTH = 10
INFINITE = 1000


def think(turn):
    state, has_gray = turn.state, turn.rules.has_gray
    around = [
        sum(1 << cell for cell in cells) for cells in neighbours(turn.rules.options.adjacency, state.size)
    ]

    def bits(content):
        return sum(1 << cell for cell, held in enumerate(state.cells) if held == content)

    def search(own, rival, gray, empty, depth, alpha, beta):
        """The value and the best cell. Each of the first three arguments has a bit for each cell."""
        if not depth or not empty:
            return own.bit_count() - rival.bit_count(), None
        gained = gray if has_gray else rival
        best = None
        for cell in sorted(empty, key=lambda cell: -(around[cell] & gained).bit_count())[:WIDTH]:
            hit = around[cell]
            grown = own | 1 << cell | gained & hit
            grayed = gray & ~hit | rival & hit if has_gray else 0
            rest = [other for other in empty if other != cell] if depth > 1 else ()
            value = -search(rival & ~hit, grown, grayed, rest, depth - 1, -beta, -alpha)[0]
            if value > alpha:
                alpha, best = value, cell
            if alpha >= beta:
                break
        return alpha, best

    # The seed breaks ties, so that games differ.
    empty = Chance(turn.seed).shuffled(cell for cell, held in enumerate(state.cells) if held == EMPTY)
    own, rival = bits(COLOURS[state.to_move]), bits(COLOURS[1 - state.to_move])
    _, cell = search(own, rival, bits(GRAY), empty, DEPTH, -INFINITE, INFINITE)
    yield Decision(move=cell_names(state.size)[cell])


@hookimpl
def minigames_opponents(game):
    return [Opponent(id="baseline", think=think)] if game.id == "dual-clash" else []
