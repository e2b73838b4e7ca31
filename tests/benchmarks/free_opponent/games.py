"""Reversi and checkers as an author would write them, with and without an evaluation. The file is also a plugin."""

import runpy
from pathlib import Path
from typing import NamedTuple

from minigames import Game, Outcome, Rules, cell_name, hookimpl

NAMES = [cell_name(square % 8, square // 8) for square in range(64)]
SQUARES = {name: square for square, name in enumerate(NAMES)}
FULL, NOT_A, NOT_H = (1 << 64) - 1, 0xFEFEFEFEFEFEFEFE, 0x7F7F7F7F7F7F7F7F
SHIFTS = ((1, NOT_A), (9, NOT_A), (8, FULL), (7, NOT_H))
CORNERS = 0x8100000000000081


class Discs(NamedTuple):
    own: int
    other: int
    to_move: int = 0


def placements(own, other):
    found, inner = 0, other & NOT_A & NOT_H
    for shift, between in ((1, inner), (9, inner), (7, inner), (8, other)):
        up, down = own << shift & between, own >> shift & between
        for _ in range(5):
            up |= up << shift & between
            down |= down >> shift & between
        found |= up << shift | down >> shift
    return found & FULL & ~(own | other)


class Reversi(Rules[Discs]):
    def start(self, seed):
        return Discs(1 << 28 | 1 << 35, 1 << 27 | 1 << 36)

    def turn(self, state):
        return state.to_move

    def moves(self, state):
        found, moves = placements(state.own, state.other), []
        while found:
            moves.append(NAMES[found.bit_length() - 1])
            found ^= 1 << found.bit_length() - 1
        return moves or (["pass"] if placements(state.other, state.own) else [])

    def play(self, state, move):
        own, other = state.own, state.other
        if move != "pass":
            disc, flips, inner = 1 << SQUARES[move], 0, other & NOT_A & NOT_H
            for shift, between in ((1, inner), (9, inner), (7, inner), (8, other)):
                for step in (lambda bits, by=shift: bits << by, lambda bits, by=shift: bits >> by):
                    run, at = 0, step(disc)
                    while at & between:
                        run, at = run | at, step(at)
                    flips |= run if at & own else 0
            own, other = own | disc | flips, other ^ flips
        return Discs(other, own, 1 - state.to_move)

    def outcome(self, state):
        if placements(state.own, state.other) or placements(state.other, state.own):
            return None
        lead = state.own.bit_count() - state.other.bit_count()
        return Outcome.win(state.to_move ^ (lead < 0), "more discs") if lead else Outcome.draw("equal discs")


class EvaluatedReversi(Reversi):
    def evaluate(self, state, seat):
        corners = (state.own & CORNERS).bit_count() - (state.other & CORNERS).bit_count()
        mobility = (
            placements(state.own, state.other).bit_count() - placements(state.other, state.own).bit_count()
        )
        return (40 * corners + 4 * mobility) * (1 if seat == state.to_move else -1)


def diagonals(square, ways):
    """Each neighbour in these directions, with the square beyond it or None."""
    x, y = square % 8, square // 8

    def at(dx, dy):
        return (y + dy) * 8 + x + dx if 0 <= x + dx < 8 and 0 <= y + dy < 8 else None

    return [(at(dx, dy), at(2 * dx, 2 * dy)) for dx in (-1, 1) for dy in ways if at(dx, dy) is not None]


PIECES = ("xX", "oO")
STEPS = {
    piece: [diagonals(square, ways) for square in range(64)]
    for piece, ways in {"x": (1,), "o": (-1,), "X": (1, -1), "O": (1, -1)}.items()
}
DARK = [square for square in range(64) if (square % 8 + square // 8) % 2 == 0]


class Men(NamedTuple):
    board: str
    to_move: int = 0
    jumper: int | None = None
    quiet: int = 0


class Checkers(Rules[Men]):
    """Captures are forced, and each jump is a move. Twenty-five moves each by kings alone draw."""

    def start(self, seed):
        men = ("x" if square < 24 else "o" if square >= 40 else "." for square in range(64))
        return Men("".join(man if square in DARK else "." for square, man in enumerate(men)))

    def turn(self, state):
        return state.to_move

    def moves(self, state):
        board, own, steps, jumps = state.board, PIECES[state.to_move], [], []
        for square in DARK if state.jumper is None else [state.jumper]:
            if board[square] in own:
                for near, far in STEPS[board[square]][square]:
                    if board[near] == ".":
                        steps.append(f"{NAMES[square]}-{NAMES[near]}")
                    elif board[near] not in own and far is not None and board[far] == ".":
                        jumps.append(f"{NAMES[square]}x{NAMES[far]}")
        return [] if state.quiet >= 50 else jumps if jumps or state.jumper is not None else steps

    def play(self, state, move):
        source, target, board = SQUARES[move[:2]], SQUARES[move[3:]], list(state.board)
        piece = board[source]
        board[source], board[target] = ".", piece.upper() if target // 8 in (0, 7) else piece
        if move[2] == "x":
            board[(source + target) // 2] = "."
            again = Men("".join(board), state.to_move, target)
            if board[target] == piece and self.moves(again):
                return again
        return Men(
            "".join(board),
            1 - state.to_move,
            None,
            state.quiet + 1 if piece.isupper() and move[2] == "-" else 0,
        )

    def outcome(self, state):
        if state.quiet >= 50:
            return Outcome.draw("no progress")
        return None if self.moves(state) else Outcome.win(1 - state.to_move, "no move is left")


class EvaluatedCheckers(Checkers):
    def evaluate(self, state, seat):
        count = state.board.count
        return (50 * (count("x") - count("o")) + 70 * (count("X") - count("O"))) * (-1 if seat else 1)


ConnectFour = runpy.run_path(str(Path(__file__).parents[3] / "examples/connect-four/connect_four.py"))[
    "ConnectFour"
]


class EvaluatedConnectFour(ConnectFour):
    def evaluate(self, state, seat):
        worth = dict(zip("abcdefg", (0, 5, 10, 20, 10, 5, 0), strict=True))
        own, other = (sum(worth[cell[0]] for cell in state.pieces.of(side)) for side in (seat, 1 - seat))
        return own - other


RULES = {
    "connect-four": ConnectFour,
    "reversi": Reversi,
    "checkers": Checkers,
    "evaluated-connect-four": EvaluatedConnectFour,
    "evaluated-reversi": EvaluatedReversi,
    "evaluated-checkers": EvaluatedCheckers,
}


@hookimpl
def minigames_games():
    return [Game(id=id, title=id, rules=rules) for id, rules in RULES.items()]
