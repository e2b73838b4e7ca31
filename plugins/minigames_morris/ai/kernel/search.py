"""Alpha-beta search, with a table of the positions that it has seen."""

from collections.abc import Callable
from math import log
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from .board import (
    ALL,
    FEWEST_MEN,
    MOST_MOVES,
    TAKEN,
    RuleSet,
    count,
    gaps,
    generate,
    goes_anywhere,
    neighbours,
    threats,
)
from .endings import DRAWN, MOST_MEN, Endings
from .evaluation import evaluate
from .network import Network
from .table import EXACT, LOWER_BOUND, PROVEN, UPPER_BOUND, WIN, Table, depth_of, entry_of, move_of, score_of

MAX_DEPTH: Final = 60
QUIET_LIMIT: Final = 100
CONTEMPT: Final = 15
"""What a draw costs the searching side in play, so that it plays on in a level position."""
FADE: Final = 256
"""A lead shrinks by one part in this many for each ply without a capture, so that the leader tries to make progress."""
POLL_MASK: Final = 511
LINE: Final = MAX_DEPTH + 1
"""The room for each ply's principal variation, which ends with a 0."""

SAFE_LEAD_PER_PLY: Final = 70
PRUNING_DEPTH: Final = 4
_LOGS: Final = vec[i64]([round(100 * log(max(number, 1))) for number in range(MOST_MOVES)])

# Moves are tried in order of these ranks, and then of how often they have cut a search short.
TABLE_RANK: Final = 1 << 50
CAPTURE_RANK: Final = 1 << 46
BLOCK_RANK: Final = 1 << 42
HISTORY_BITS: Final = 12


def key_of(own: i64, other: i64, hand: i64, other_hand: i64) -> i64:
    """A whole position in one number, so that the table never mistakes one for another."""
    return own | other << 24 | hand << 48 | other_hand << 52


@final
class Search:
    """Scores the moves of one position.

    `path` holds the keys of the positions since the last capture or placement, with that position last.
    A `selective` search looks less far down unpromising moves, and so further down the rest. No depth may
    be more than `deepest`. The attributes that are None may be set before the search.
    """

    def __init__(
        self,
        path: list[int],
        rules: RuleSet,
        deepest: i64,
        table: Table,
        selective: bool,
        expired: Callable[[], bool],
    ) -> None:
        self.rules = rules
        self.table = table
        self.endings: Endings | None = None
        self.network: Network | None = None
        self.selective = selective
        self.expired = expired
        self.contempt: i64 = CONTEMPT
        self.stopped = False
        self.nodes: i64 = 0
        self.root: i64 = len(path) - 1
        self.path = vec[i64](path + [0] * (deepest + 1))
        self.moves = vec[i64]([0] * (MOST_MOVES * (deepest + 1)))
        self.ranks = vec[i64]([0] * (MOST_MOVES * (deepest + 1)))
        self.lines = vec[i64]([0] * (LINE * (deepest + 1)))
        self.history = vec[i64]([0] * (2 << HISTORY_BITS))

    def score(self, move: i64, depth: i64, floor: i64) -> i64:
        """The worth of `move`, exact if it is above `floor`. It means nothing once `stopped` is set."""
        key = self.path[self.root]
        if floor > -WIN:
            score = self._after(key, move, self.root, 0, depth, floor, floor + 1)
            if score <= floor:
                return score
        self.lines[LINE] = 0
        return self._after(key, move, self.root, 0, depth, floor, WIN)

    def line(self, move: i64) -> list[int]:
        """The principal variation of `move`, which has just been given an exact score."""
        line: list[int] = []
        index: i64 = LINE
        while move:
            line.append(move)
            move = self.lines[index]
            index += 1
        return line

    def _after(self, key: i64, move: i64, quiet: i64, ply: i64, depth: i64, alpha: i64, beta: i64) -> i64:
        irreversible = move > ALL or not move & key
        return -self._search(
            play(key, move), 0 if irreversible else quiet + 1, ply + 1, depth - 1, -beta, -alpha
        )

    def _search(self, key: i64, quiet: i64, ply: i64, depth: i64, alpha: i64, beta: i64) -> i64:
        if self.stopped:
            return 0
        self.nodes += 1
        if not self.nodes & POLL_MASK and self.expired():
            self.stopped = True
        own, other, hand, other_hand = key & ALL, (key >> 24) & ALL, (key >> 48) & 15, key >> 52
        empty = ALL & ~(own | other)
        men = count(own) + hand
        spokes, flying = self.rules.spokes, self.rules.flying
        anywhere = hand > 0 or (flying and men == FEWEST_MEN)
        if men < FEWEST_MEN or not (anywhere or neighbours(own, spokes) & empty):
            return ply - WIN if empty else self._draw(ply)
        if quiet >= QUIET_LIMIT or self._repeats(key, quiet, ply):
            return self._draw(ply)
        if other and count(other) + other_hand == FEWEST_MEN and threats(own, empty, anywhere, spokes):
            return WIN - ply - 1
        if self.endings is not None and not key >> 48 and count(key) <= MOST_MEN:
            result = self.endings.probe(own, other)
            if result == DRAWN:
                return self._draw(ply)
            # The tables know nothing of the limit on quiet moves, so a long win may come too late.
            if result > DRAWN and quiet + result - 1 <= QUIET_LIMIT:
                return ply + result - 1 - WIN if result & 1 else WIN - ply - result + 1
        if depth <= 0:
            return self._evaluate(own, other, hand, other_hand, quiet)
        if alpha >= WIN - ply - 1:
            return alpha  # a win at least as quick is already known

        entry = self.table.probe(key)
        best_move, score = move_of(entry), score_of(entry, ply)
        narrow = beta - alpha == 1
        if narrow and entry & (LOWER_BOUND if score >= beta else UPPER_BOUND) and depth_of(entry) >= depth:
            return score
        danger = threats(other, empty, goes_anywhere(other, other_hand, flying), spokes)
        if self.network is not None and narrow and depth <= PRUNING_DEPTH and abs(beta) < PROVEN:
            # Reverse futility pruning: such a lead will last for the few plies that are left.
            score = self._evaluate(own, other, hand, other_hand, quiet)
            if score - SAFE_LEAD_PER_PLY * depth >= beta:
                return score
        if self.selective and depth > 3 and not entry:
            depth -= 1  # with no good guess, a shallower search is the cheapest way to get one

        self.path[self.root + ply] = key
        first = ply * MOST_MOVES
        end = generate(self.moves, first, own, other, hand, self.rules)
        self._rank(first, end, best_move, other, danger, ply)
        best: i64 = -WIN
        bound: i64 = UPPER_BOUND
        for index in range(first, end):
            move = self._pick(index, end)
            tried = index - first
            # A move after the first is expected to fail, which a narrow or shallow search shows cheaply.
            score = WIN
            if self.selective and tried >= 2 and depth >= 3 and self.ranks[index] < BLOCK_RANK:
                reduction = min(1 + _LOGS[depth] * _LOGS[tried] // (20_000 if narrow else 40_000), depth - 2)
                score = self._after(key, move, quiet, ply, depth - reduction, alpha, alpha + 1)
            if score > alpha and tried and beta - alpha > 1:
                score = self._after(key, move, quiet, ply, depth, alpha, alpha + 1)
            if score > alpha:
                if beta - alpha > 1:
                    self.lines[(ply + 1) * LINE] = 0
                score = self._after(key, move, quiet, ply, depth, alpha, beta)
            if self.stopped:
                return 0
            best = max(best, score)
            if score > alpha:
                alpha, best_move, bound = score, move, EXACT
                if score >= beta:
                    bound = LOWER_BOUND
                    self.history[_history_slot(move, ply)] += depth * depth
                    break
                self._extend_line(move, ply)

        self.table.store(key, entry_of(best_move, best, bound, depth, ply))
        return best

    def _evaluate(self, own: i64, other: i64, hand: i64, other_hand: i64, quiet: i64) -> i64:
        if self.network is None:
            score = evaluate(own, other, hand, other_hand, self.rules)
        else:
            score = self.network.score(own, other, hand, other_hand)
        return score - score * quiet // FADE

    def _extend_line(self, move: i64, ply: i64) -> None:
        """Make this ply's principal variation of `move` and the next ply's."""
        index = ply * LINE
        while move:
            self.lines[index] = move
            move = self.lines[index + LINE]
            index += 1
        self.lines[index] = 0

    def _draw(self, ply: i64) -> i64:
        return self.contempt if ply & 1 else -self.contempt

    def _repeats(self, key: i64, quiet: i64, ply: i64) -> bool:
        """Whether this is a third occurrence, or a second within the search, where a third could follow."""
        seen = False
        back: i64 = 4
        while back <= quiet:
            if self.path[self.root + ply - back] == key:
                if seen or back <= ply:
                    return True
                seen = True
            back += 2
        return False

    def _rank(self, first: i64, end: i64, table_move: i64, other: i64, danger: i64, ply: i64) -> None:
        for index in range(first, end):
            move = self.moves[index]
            rank = self.history[_history_slot(move, ply)]
            if move == table_move:
                rank = TABLE_RANK
            elif move > ALL:
                disarms = danger & ~gaps(other ^ (move >> TAKEN), self.rules.spokes)
                rank += CAPTURE_RANK + BLOCK_RANK if disarms else CAPTURE_RANK
            elif move & danger:
                rank += BLOCK_RANK
            self.ranks[index] = rank

    def _pick(self, first: i64, end: i64) -> i64:
        """Bring the best of the untried moves to `first`. A cut-off usually spares sorting the rest."""
        moves, ranks = self.moves, self.ranks
        best = first
        for index in range(first + 1, end):
            if ranks[index] > ranks[best]:
                best = index
        moves[first], moves[best] = moves[best], moves[first]
        ranks[first], ranks[best] = ranks[best], ranks[first]
        return moves[first]


def play(key: i64, move: i64) -> i64:
    hand = (key >> 48) & 15
    if not move & key & ALL:  # no man leaves a point, so one comes from the hand
        hand -= 1
    key ^= move
    return key_of((key >> 24) & ALL, key & ALL, key >> 52, hand)


def _history_slot(move: i64, ply: i64) -> i64:
    return i64((u64(move) * 0x9E37_79B9_7F4A_7C15 & 0xFFFF_FFFF_FFFF_FFFF) >> 64 - HISTORY_BITS) * 2 + (
        ply & 1
    )
