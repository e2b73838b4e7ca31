"""Checkers, or English draughts: jumps are compulsory, and a king moves one square either way."""

from attrs import frozen

from minigames import Outcome, Scene, join_words, plural
from minigames.kit import BoardRules, BoardView, Pieces, Position, Symmetry, chequered

BOARD = chequered(8)
KING = 2  # added to a man who is crowned
HOMES = (BOARD.side("n"), BOARD.side("s"))
DIRECTIONS = (("sw", "se"), ("nw", "ne"), BOARD.directions, BOARD.directions)  # of each piece
QUIET_LIMIT = 80


@frozen
class State(Position):
    quiet: tuple[Pieces, ...] = ()  # the earlier positions since a capture or a man's move


def legal_moves(pieces: Pieces, seat: int) -> list[str]:
    own, prey = (seat, seat + KING), pieces.of(1 - seat) | pieces.of(1 - seat + KING)
    captures = ["x".join(path) for piece in own for path in pieces.jumps(piece, DIRECTIONS[piece], over=prey)]
    return captures or ["-".join(step) for piece in own for step in pieces.steps(piece, DIRECTIONS[piece])]


class Checkers(BoardRules[State]):
    seats, board = ("Black", "White"), BOARD

    def start(self, seed: int) -> State:
        return State(BOARD.pieces({0: BOARD.cells[:12], 1: BOARD.cells[-12:]}))

    def moves(self, state: State) -> list[str]:
        is_drawn = len(state.quiet) >= QUIET_LIMIT or self.times_repeated(state) >= 2
        return [] if is_drawn else legal_moves(state.pieces, state.turn)

    def play(self, state: State, move: str) -> State:
        path, seat = move.replace("-", "x").split("x"), state.turn
        pieces = state.pieces.move(path[0], path[-1]).remove(BOARD.between(*path))
        if path[-1] in HOMES[1 - seat]:
            pieces = pieces.place(path[-1], seat + KING)
        is_quiet = "-" in move and state.pieces[path[0]] == seat + KING
        return State(pieces, 1 - seat, (*state.quiet, state.pieces) if is_quiet else ())

    def outcome(self, state: State) -> Outcome | None:
        if not legal_moves(state.pieces, state.turn):
            return Outcome.win(1 - state.turn, f"{self.seats[state.turn]} has no move left")
        if self.times_repeated(state) >= 2:
            return Outcome.draw("the same position three times")
        is_drawn = len(state.quiet) >= QUIET_LIMIT
        return Outcome.draw("forty moves each with no capture and no man moved") if is_drawn else None

    def times_repeated(self, state: State) -> int:
        return state.quiet[-2::-2].count(state.pieces)

    def why_not(self, state: State, cells: tuple[str, ...]) -> str:
        captures = [move for move in self.moves(state) if "x" in move]
        return f"you must jump: {join_words(captures, 'or')}" if captures else ""

    def evaluate(self, state: State, seat: int) -> float:
        """A king is worth a man and a half, and a lead counts for more as pieces are exchanged."""
        worth = [2 * len(state.pieces.of(side)) + 3 * len(state.pieces.of(side + KING)) for side in (0, 1)]
        return 1200 * (worth[seat] - worth[1 - seat]) / sum(worth)

    def symmetries(self) -> tuple[Symmetry, ...]:
        return BOARD.symmetries(sides=HOMES)


class CheckersView(BoardView[State]):
    bottom_seat = 1

    def status(self, scene: Scene[State], seat: int) -> str:
        men, kings = (len(scene.state.pieces.of(piece)) for piece in (seat, seat + KING))
        return plural(men + kings, "piece") + (f", {kings} crowned" if kings else "")
