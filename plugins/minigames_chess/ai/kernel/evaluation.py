"""What a quiet position is worth, in hundredths of a pawn."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from . import terms
from .bitboards import (
    BIT,
    BLACK,
    DARK_SQUARES,
    DIAGONALS,
    FILES,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    LIGHT_SQUARES,
    LINES,
    WHITE,
    ahead,
    beside,
    bishop_attacks,
    count,
    distance,
    forward,
    lowest,
    pawn_attacks,
    rank_of,
    rook_attacks,
)
from .board import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Board, attacks, scramble
from .endings import FULL_SCALE, can_force_mate, mating_score, winning_chances
from .pawns import add_placement, add_structure, passed_pawns, structure_key
from .tally import Tally

FULL_PHASE: Final = 24
HALVES: Final = vec[u64]([0xFFFF_FFFF, 0xFFFF_FFFF << 32])
CENTRE_FILES: Final[u64] = 0x003C_3C3C_3C3C_3C00

# What goes into the strength of an attack on the king. Its worth is fitted; these are only proportions.
BESIEGER: Final = 2
HOLE: Final = 2
CHECK: Final = 4
OPEN_FILE: Final = 2

_SLOTS: Final = 1 << 12


def phase(board: Board) -> i64:
    """From FULL_PHASE with every piece on the board, down to 0 with kings and pawns alone."""
    minors = count(board.both(KNIGHT) | board.both(BISHOP))
    return min(minors + 2 * count(board.both(ROOK)) + 4 * count(board.both(QUEEN)), FULL_PHASE)


@final
class Evaluator:
    def __init__(self, board: Board, tracing: bool = False) -> None:
        self.board = board
        self.tally = Tally(tracing)
        # By piece, and by side with the king left out, like `Board.pieces`.
        self._attacked = vec[u64]([0] * 14)
        self._twice = vec[u64]([0] * 2)
        self._siege = vec[i64]([0] * 2)
        # Each slot is a key, then what was worked out for it.
        self._scores = vec[i64]([0] * (2 * _SLOTS))
        self._structures = vec[i64]([0] * (2 * _SLOTS))

    def score(self) -> i64:
        """For the side to move."""
        key = self.board.key
        slot = 2 * (key & (_SLOTS - 1))
        if self._scores[slot] != key:
            score = self._fresh_score()
            self._scores[slot] = key
            self._scores[slot + 1] = score
        return self._scores[slot + 1]

    def _fresh_score(self) -> i64:
        board = self.board
        for side in range(i64(2)):
            if board.is_bare(side ^ 1) and can_force_mate(board, side):
                return mating_score(board, side) if side == board.side else -mating_score(board, side)
        self.add_terms()
        weight = phase(board)
        score = self.tally.early() * weight + self.tally.late() * (FULL_PHASE - weight)
        leader: i64 = WHITE if score > 0 else BLACK
        lead = abs(score) * winning_chances(board, leader) // (FULL_PHASE * FULL_SCALE)
        return lead if leader == board.side else -lead

    def add_terms(self) -> None:
        """Fill the tally, from White's side."""
        board, tally = self.board, self.tally
        key = structure_key(board) ^ scramble(board.king(WHITE) * 64 + board.king(BLACK))
        slot = 2 * (key & (_SLOTS - 1))
        if self._structures[slot] != key:
            tally.sum = 0
            for side in range(i64(2)):
                add_structure(tally, board, side)
                tally.change_sides()
            self._structures[slot] = key
            self._structures[slot + 1] = tally.sum
        tally.sum = self._structures[slot + 1]
        for side in range(i64(2)):
            self._pieces(side)
            tally.change_sides()
        # These need to know what both sides attack.
        for side in range(i64(2)):
            self._passers(side)
            self._attack_on_king(side)
            self._threats(side)
            tally.change_sides()

    def _pieces(self, side: i64) -> None:
        board, tally, enemy = self.board, self.tally, side ^ 1
        pawns, their_pawns = board.pieces[PAWN + side], board.pieces[PAWN + enemy]
        king, their_king = board.king(side), board.king(enemy)
        guarded, their_guard = pawn_attacks(pawns, side), pawn_attacks(their_pawns, enemy)
        blocked = pawns & forward(board.occupied(), enemy)
        outposts = guarded & ~(their_guard | ahead(their_guard, enemy))
        safe = ~(their_guard | blocked | BIT[king])
        their_court = KING_ATTACKS[their_king]
        approaches = their_court | forward(their_court, enemy)
        self._attacked[PAWN + side] = guarded
        self._attacked[KING + side] = KING_ATTACKS[king]
        twice: u64 = 0
        siege: i64 = 0
        for number in range(i64(4)):
            kind = KNIGHT + 2 * number
            pieces = board.pieces[kind + side]
            # A piece behind another that moves the same way adds its weight to that one's.
            solid = board.occupied() & ~(pieces | board.pieces[QUEEN + side])
            reach: u64 = 0
            while pieces:
                square = lowest(pieces)
                pieces &= pieces - 1
                attacked = attacks(kind, square, solid)
                reach |= attacked
                twice |= guarded & attacked
                guarded |= attacked
                mobility = count(attacked & safe)
                tally.add(terms.MATERIAL + 1 + number, 1)
                add_placement(tally, kind, square, side, king, their_king)
                tally.add(terms.MOBILITY + number * 16 + (mobility >> 1 if kind == QUEEN else mobility), 1)
                if attacked & approaches:
                    hits = count(attacked & their_court)
                    siege += BESIEGER + hits
                    tally.add(terms.KING_PRESSURE + number, hits)
                if kind <= BISHOP and BIT[square] & outposts and rank_of(square, side) >= 3:
                    tally.add(terms.OUTPOST + number, 1)
                if kind == BISHOP:
                    colour = LIGHT_SQUARES if BIT[square] & LIGHT_SQUARES else DARK_SQUARES
                    tally.add(terms.BAD_BISHOP, count(pawns & colour))
                    tally.add(terms.BAD_BISHOP + 1, count(blocked & colour))
                elif kind == ROOK and not FILES[square & 7] & pawns:
                    tally.add(terms.ROOK_FILE + i64(FILES[square & 7] & their_pawns != 0), 1)
            self._attacked[kind + side] = reach
        self._attacked[side], self._twice[side], self._siege[side] = guarded, twice, siege

        bishops = board.pieces[BISHOP + side]
        if bishops & LIGHT_SQUARES and bishops & DARK_SQUARES:
            tally.add(terms.BISHOP_PAIR, 1)
        if rights := board.castling >> 2 * side & 3:
            tally.add(terms.CASTLING + rights - 1, 1)
        minors = bishops | board.pieces[KNIGHT + side]
        tally.add(terms.BEHIND_PAWN, count(minors & forward(pawns | their_pawns, enemy)))
        tally.add(terms.SPACE, count(ahead(pawns, enemy) & CENTRE_FILES & ~their_guard))
        tally.add(terms.CONTROL, count(guarded & HALVES[enemy]))
        tally.add(terms.CONTROL + 1, count(twice & HALVES[enemy]))

    def _passers(self, side: i64) -> None:
        board, tally, enemy = self.board, self.tally, side ^ 1
        passed = passed_pawns(board, side)
        while passed:
            square = lowest(passed)
            passed &= passed - 1
            rank, stop = rank_of(square, side), forward(BIT[square], side)
            if stop & board.occupied():
                tally.add(terms.BLOCKED_PASSER + rank, 1)
            elif not stop & (self._attacked[enemy] | self._attacked[KING + enemy]):
                tally.add(terms.FREE_PASSER + rank, 1)
            if not board.officers(enemy):
                chase = distance(board.king(enemy), (square & 7) + 56 * enemy) - (board.side ^ side)
                tally.add(terms.UNSTOPPABLE, i64(min(7 - rank, 5) < chase))

    def _attack_on_king(self, side: i64) -> None:
        board, tally, enemy = self.board, self.tally, side ^ 1
        king, occupied, guarded = board.king(enemy), board.occupied(), self._attacked[enemy]
        holes = count(KING_ATTACKS[king] & self._attacked[side] & ~guarded)
        tally.add(terms.KING_HOLES, holes)
        front = BIT[king] | beside(BIT[king])
        wing = KING_ATTACKS[king] | forward(KING_ATTACKS[king], enemy)
        wing |= beside(wing)
        tally.add(terms.KING_FLANK, count(wing & self._attacked[side]))
        tally.add(terms.KING_FLANK + 1, count(wing & self._twice[side]))
        shield = board.pieces[PAWN + enemy]
        open_files = count(front & ~(shield | ahead(shield, side)))
        strength = self._siege[side] + HOLE * holes + OPEN_FILE * open_files

        safe = ~(board.pieces[side] | guarded | KING_ATTACKS[king] & ~self._twice[side])
        diagonals, lines = bishop_attacks(king, occupied), rook_attacks(king, occupied)
        strength += self._safe_check(KNIGHT, side, safe & KNIGHT_ATTACKS[king])
        strength += self._safe_check(BISHOP, side, safe & diagonals)
        strength += self._safe_check(ROOK, side, safe & lines)
        strength += self._safe_check(QUEEN, side, safe & (diagonals | lines))
        queens = board.pieces[QUEEN + side]
        term = terms.KING_DANGER + 2 * i64(queens != 0)
        tally.add(term, strength)
        tally.add(term + 1, strength * strength >> 4)

        screens = board.officers(enemy)
        if screens & diagonals and (pinners := DIAGONALS[king] & (board.pieces[BISHOP + side] | queens)):
            tally.add(terms.PINNED, count(pinners & bishop_attacks(king, occupied ^ screens & diagonals)))
        if screens & lines and (pinners := LINES[king] & (board.pieces[ROOK + side] | queens)):
            tally.add(terms.PINNED, count(pinners & rook_attacks(king, occupied ^ screens & lines)))

    def _safe_check(self, kind: i64, side: i64, squares: u64) -> i64:
        if not squares & self._attacked[kind + side]:
            return 0
        self.tally.add(terms.SAFE_CHECK + ((kind - KNIGHT) >> 1), 1)
        return CHECK

    def _threats(self, side: i64) -> None:
        board, tally, enemy = self.board, self.tally, side ^ 1
        to_move = board.side ^ enemy
        officers, queens = board.officers(enemy), board.pieces[QUEEN + enemy]
        by_minors = self._attacked[KNIGHT + side] | self._attacked[BISHOP + side]
        outranked = by_minors & (board.pieces[ROOK + enemy] | queens) | self._attacked[ROOK + side] & queens
        if by_pawns := self._attacked[PAWN + side] & officers:
            tally.add(terms.THREAT + 2 * to_move, count(by_pawns))
        if outranked:
            tally.add(terms.THREAT + 2 * to_move + 1, count(outranked))
        attacked = self._attacked[side] | self._attacked[KING + side]
        guarded = self._attacked[enemy] | self._attacked[KING + enemy]
        if hanging := board.pieces[enemy] & attacked & ~guarded:
            tally.add(terms.HANGING + 2 * to_move, count(hanging & ~officers))
            tally.add(terms.HANGING + 2 * to_move + 1, count(hanging & officers))
        firm = self._twice[enemy] | self._attacked[PAWN + enemy]
        tally.add(terms.RESTRICTION, count(attacked & guarded & ~firm))
        if pressed := board.pieces[enemy] & self._twice[side] & guarded & ~firm:
            tally.add(terms.PRESSURE, count(pressed))
        pushes = forward(board.pieces[PAWN + side], side) & ~(board.occupied() | self._attacked[PAWN + enemy])
        if harried := pawn_attacks(pushes & (attacked | ~guarded), side) & officers:
            tally.add(terms.PAWN_PUSH_THREAT, count(harried))
        tally.add(terms.TEMPO, to_move)
