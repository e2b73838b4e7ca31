"""Choosing among all the legal moves, with the kernel's search below each."""

from collections.abc import Iterator
from functools import reduce

from minigames import Chance, Decision, Deepening, Finding, Note, Turn, expected_payoff

from ...board import COLOURS, EMPTY, GRAY, Board, cell_index
from ...rules.explosions import blast
from ...rules.rules import BOMB, DROP, PLACE, DualClash, split
from ..bridge import decode, encode
from ..kernel.evaluation import CELL, WON
from ..kernel.search import INFINITE, MAX_DEPTH
from ..networks import network_for
from ..searches import FULL_WIDTH_DEPTH, final_lead, is_final, new_search
from ..settings import Settings, settings_for
from ..words import search_note, summary

# Any move but a placement makes the game longer, and is called a delay here.
DELAY_COST = CELL // 2
"""The amount by which a delay must score above the best placement to be played."""
NETWORK_DELAY_COST = CELL // 16
"""The same margin when a network evaluates, since the network has learned the real value of a delay."""
REOPENING_COST = CELL // 8
"""With a ration, what it must also gain for each cell that it reopens beyond those of a blow, for each rival."""
BLOWN_CELLS = 5
RATIONED_PATIENCE = 2
"""A ration cannot drag a game out for long, so with one a level gives up only at this many times the deficit."""
DECISIVE_LEAD = 15 * CELL
"""With such a lead to be had by placing, no delay is worth while."""
HOPELESS_SHARE = 1 / 3
"""A deficit of this share of the board cannot be made up."""

LONGEST_LINE = 6
MOST_STRIKING = 8
"""No greater gain than this makes a move easier to notice."""


def play(rules: DualClash, turn: Turn[Board]) -> Iterator[Decision]:
    """Search ever deeper. The first depth is always finished, whatever the budget."""
    turn, settings = settings_for(turn, rules.options)
    state, root = turn.state, _Root(rules, turn, settings)
    earlier = None
    for depth, value in enumerate(root.deepening.results(root.deepen, min(MAX_DEPTH, state.turns_left)), 1):
        line = tuple(decode(code, state.size) for code in root.search.line(root.moves[0], depth))
        drawn = value == root.draw and reduce(rules.play, line, state).is_over
        if drawn:
            lead, payoff = 0.0, 1 / len(rules.seats)
        elif is_final(value):
            lead, payoff = final_lead(value), float(value > 0)
        else:
            # The evaluation favours whoever moved last, so the mean of two depths is more accurate than either.
            lead = (value if earlier is None or depth == state.turns_left else (value + earlier) / 2) / CELL
            payoff = _payoff(state, lead)
        best = Finding(line=line[:LONGEST_LINE], score=lead, payoff=payoff, depth=depth)
        notes = [search_note(best, root.search.nodes)]
        if value < root.give_up_value:
            notes.append(
                Note(label="hopeless", text="It is too far behind to drag the game out with explosions.")
            )
        yield Decision(
            move=best.move, score=payoff, summary=summary(rules, state, best.move), notes=tuple(notes)
        )
        # Only a win with this move is certain. The search is selective, so a later win is not proved.
        if root.search.stopped or (depth == 1 and value >= WON):
            return
        earlier = None if drawn or is_final(value) else value


class _Root:
    """The mover's own moves, in the kernel's code, best first."""

    def __init__(self, rules: DualClash, turn: Turn[Board], settings: Settings) -> None:
        state, chance = turn.state, Chance(turn.seed)
        self.settings = settings
        # A delay is played only if its value reaches this.
        give_up_deficit = self.settings.give_up_deficit * (RATIONED_PATIENCE if state.rations else 1)
        self.give_up_value = 0 if _is_far_behind(state) else -give_up_deficit * CELL
        self.draw = max(self.give_up_value, -self.settings.contempt * CELL)
        self.deepening = Deepening(turn.budget)
        self.search = new_search(
            rules, turn, placements=settings.placements, others=settings.others, draw=self.draw
        )
        self.search.node_limit = self.deepening.node_limit
        self.search.selective = self.deepening.by_clock and len(rules.seats) == 2
        network = network_for(rules.options) if self.deepening.by_clock else None
        self.search.evaluation.network = network
        legal = {encode(move, state.size): move for move in _noticed(rules, state, settings, chance)}
        self.delays = {code for code, move in legal.items() if split(move)[0] != PLACE}
        self.moves = sorted(legal, key=lambda code: code in self.delays)
        # Noise never favours a delay, or else the weak levels would keep blowing up their own cells.
        noise = round(self.settings.noise * CELL)
        delay_cost = (NETWORK_DELAY_COST if network else DELAY_COST) + noise // 4
        self.penalties = {
            code: delay_cost if code in self.delays else chance.below(noise + 1) for code in legal
        }
        if state.rations:
            cost = REOPENING_COST * (len(rules.seats) - 1)
            for code in self.delays:
                self.penalties[code] += cost * max(0, _reopened(state, legal[code]) - BLOWN_CELLS)

    def deepen(self, depth: int) -> int | None:
        """Sort the moves by a search of this depth, and return the best one's value.

        An unfinished search counts too, since it began with the best move so far. None if it found nothing.
        """
        values: dict[int, int] = {}
        merits: dict[int, int] = {}
        best = -INFINITE
        for code in self.moves:
            floor = best + self.penalties[code] if depth > FULL_WIDTH_DEPTH and values else -INFINITE
            if code in self.delays:
                floor = max(floor, self.give_up_value - 1)
            value: int = self.search.value(code, depth, floor)
            if self.search.stopped and depth > 1:
                break
            if value > floor:
                ample = code in self.delays and value > DECISIVE_LEAD and not is_final(value)
                values[code], merits[code] = value, (DECISIVE_LEAD if ample else value) - self.penalties[code]
                best = max(best, merits[code])
        if not values:
            return None
        self.moves.sort(key=lambda code: -merits.get(code, -INFINITE))
        if depth == FULL_WIDTH_DEPTH:
            kept = [code for code in self.moves if code not in self.delays][: 2 * self.settings.placements]
            kept += [code for code in self.moves if code in self.delays][: 2 * self.settings.others]
            self.moves = [code for code in self.moves if code in kept]
        return values[self.moves[0]]


def _noticed(rules: DualClash, state: Board, settings: Settings, chance: Chance) -> list[str]:
    """The moves that the level considers, shuffled.

    They always include a placement, and on the last turn every move. People see what gains at once, so each point
    that a move gains beyond a bare placement doubles its chances to be noticed.
    """
    moves = chance.shuffled(rules.moves(state))
    if not settings.missed_share or state.turns_left == 1:
        return moves
    surest = next((move for move in moves if split(move)[0] == PLACE), moves[0])
    lead = state.lead(state.to_move)

    def is_noticed(move: str) -> bool:
        gain = rules.play(state, move).lead(state.to_move) - lead
        return chance.fraction() >= settings.missed_share ** (1 << min(max(gain - 1, 0), MOST_STRIKING))

    return [move for move in moves if move == surest or is_noticed(move)]


def _reopened(state: Board, move: str) -> int:
    """How many cells a drop would empty, or a bomb if it went off at once. Other moves count none."""
    action, name = split(move)
    if action == BOMB:
        cells = list(state.cells)
        return sum(cells[hit] != EMPTY for hit in blast(cells, state.size, [cell_index(name, state.size)]))
    return state.cells.count(GRAY) if action == DROP else 0


def _is_far_behind(state: Board) -> bool:
    """Whether the mover is so far behind on the board that a delay must promise at least a draw."""
    counts = [state.cells.count(colour) for colour in COLOURS]
    return max(counts) - counts[state.to_move] > HOPELESS_SHARE * len(state.cells)


def _payoff(state: Board, lead: float) -> float:
    """The curve is flatter while there are more turns to overturn a lead."""
    turns = min(state.turns_left, 80)
    if state.rations:
        turns = min(turns, state.cells.count(EMPTY) + (BLOWN_CELLS + 1) * sum(state.rations))
    return expected_payoff(lead, 3 + turns / 16, seats=len(state.points))
