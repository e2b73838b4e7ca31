"""Playing through a written game, and the ways in which Sanmill's variations differ from PGN's."""

from minigames import IllegalMove, IncompleteMove
from minigames.pgn import GameText, Line, RulesBoard

from ..rules.board import Board
from ..rules.fen import ONLY_THESE
from ..rules.geometry import POINTS


class Reader(RulesBoard):
    plies = 0
    play_on = 0
    """The last ply at which the rules would have called a draw that the players passed, or 0."""

    def read_move(self, word: str) -> str:
        if self.outcome and (afresh := self.rules.play_on(self.state)):
            self.state, self.outcome, self.play_on = afresh, None, self.plies
        try:
            move = super().read_move(word)
        except IncompleteMove:  # Sanmill and PlayOK can stop between a mill and its capture
            raise IncompleteMove("it closes a mill but names no man to take") from None
        except IllegalMove as error:
            raise IllegalMove(_cause(self.state, word) or str(error)) from None
        self.plies += 1
        return move


def _cause(board: Board, move: str) -> str:
    """Why a file's move is refused, where that needs other words than a player would get."""
    if move.count("x") > 1:
        return f"it takes more than one man, as in Da San Qi, and {ONLY_THESE}"
    point = move.partition("x")[0]
    if point in POINTS and board.man(point) is None and not board.in_hand[board.to_move]:
        return f"it places more than the {board.variant.men} men of {board.variant.title}"
    return ""


def place_variations(source: GameText, line: Line, first_seat: int) -> None:
    """Put each variation with the move that it replaces, and make its first move whole."""
    placed: dict[int, list[Line]] = {}
    for written_at, branches in line.variations.items():
        for branch in branches:
            ply, number = written_at, source.number_before(branch.offsets[0])
            # Inside a variation, Sanmill writes an alternative before the move that it replaces. Its number tells.
            if number.endswith(".") and number.endswith("...") == bool((first_seat + ply) % 2):
                ply += 1
            if ply > len(line.words):
                raise source.error(
                    "a variation is numbered for the other side than the move before it", branch.start
                )
            if ply and branch.words[0].startswith("x"):  # the same mill, with another man taken
                branch.words[0] = line.words[ply - 1].partition("x")[0] + branch.words[0]
            placed.setdefault(ply, []).append(branch)
            place_variations(source, branch, (first_seat + ply - 1) % 2)
    line.variations = placed
