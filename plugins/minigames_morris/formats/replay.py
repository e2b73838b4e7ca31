"""Playing through a written game, to check each move and to place its annotations."""

from attrs import define, evolve, field

from minigames import Annotation, IllegalMove, IncompleteMove, Variation

from ..board import SEATS, Board
from ..fen import ONLY_THESE
from ..geometry import POINTS
from ..movetext import WrittenLine, WrittenMove
from ..options import LONGEST_GAME
from ..rules import Morris
from ..tokens import fault


@define
class PlayedLine:
    moves: tuple[str, ...]
    annotations: tuple[Annotation, ...]
    end: Board
    play_on: int
    """The last ply at which the rules would have called a draw that the players passed, or 0."""


@define
class Replay:
    """One game's replay. It gathers what the user should be told."""

    rules: Morris
    notices: list[str] = field(factory=list)
    moves_played: int = 0
    """How many moves were legal so far, in variations too."""

    def play(self, written: WrittenLine, board: Board) -> PlayedLine:
        """A line and all of its variations, from `board`."""
        if len(written.moves) > LONGEST_GAME:
            raise fault(written.line, f"the game is longer than the limit of {LONGEST_GAME:,} half-moves")
        moves: list[str] = []
        comments, play_on = list(written.comments), 0
        annotations = [Annotation(ply=0, comments=tuple(comments))] if comments else []
        waiting: list[WrittenLine] = []
        for turn in written.moves:
            if self.rules.outcome(board):
                board, play_on = evolve(board, earlier=()), len(moves)
                if outcome := self.rules.outcome(board):
                    raise fault(turn.line, f"{turn.text}: the game is already over, as {outcome.reason}")
            try:
                move = self._parse(board, turn, last=turn is written.moves[-1])
            except IncompleteMove:
                self._leave_out(turn, waiting, len(moves), annotations)
                waiting = []
                break
            moves.append(move)
            self.moves_played += 1
            if turn.comments or turn.marks or turn.variations or waiting:
                # Inside a variation, Sanmill writes an alternative before the move that it replaces. Its number tells.
                early = [line for line in turn.variations if line.moves[0].numbered_seat == 1 - board.to_move]
                lines = waiting + [line for line in turn.variations if line not in early]
                variations = tuple(filter(None, (self._variation(line, board, move) for line in lines)))
                waiting = early
                if turn.comments or turn.marks or variations:
                    annotations.append(
                        Annotation(
                            ply=len(moves),
                            comments=tuple(turn.comments),
                            marks=tuple(turn.marks),
                            variations=variations,
                        )
                    )
            board = self.rules.play(board, move)
        if waiting:
            raise fault(waiting[0].line, "a variation is numbered for the other side than the move before it")
        return PlayedLine(tuple(moves), tuple(annotations), board, play_on)

    def _parse(self, board: Board, turn: WrittenMove, last: bool) -> str:
        """The legal move. Only the last of a line may stop short of its capture."""
        try:
            return self.rules.parse(board, turn.text)
        except IllegalMove as error:
            if last and isinstance(error, IncompleteMove):
                raise
            reason = _cause(board, turn.text, error)
            raise fault(turn.line, f"{SEATS[board.to_move]}'s {turn.text[:20]}: {reason}") from None

    def _variation(self, written: WrittenLine, board: Board, replaced: str) -> Variation | None:
        first = written.moves[0]
        if first.text.startswith("x"):  # the same mill, with another man taken
            first.text = replaced.partition("x")[0] + first.text
        played = self.play(written, board)
        return Variation(moves=played.moves, annotations=played.annotations) if played.moves else None

    def _leave_out(
        self, turn: WrittenMove, waiting: list[WrittenLine], ply: int, annotations: list[Annotation]
    ) -> None:
        """Sanmill and PlayOK can stop between a mill and its capture. That half of a turn becomes a comment."""
        lost = ", and its variations are left out" if turn.variations or waiting else ""
        self.notices.append(
            f"line {turn.line}: {turn.text} closes a mill but names no man to take, "
            f"so the moves stop before it{lost}"
        )
        last = annotations.pop() if annotations and annotations[-1].ply == ply else Annotation(ply=ply)
        comments = (*last.comments, f"{turn.text} follows, with no man taken.", *turn.comments)
        annotations.append(evolve(last, comments=comments))


def _cause(board: Board, move: str, error: IllegalMove) -> str:
    """Why a file's move is refused, where that needs other words than a player would get."""
    if isinstance(error, IncompleteMove):
        return f"{move} closes a mill but names no man to take"
    if move.count("x") > 1:
        return f"it takes more than one man, as in Da San Qi, and {ONLY_THESE}"
    point = move.partition("x")[0]
    if point in POINTS and board.man(point) is None and not board.in_hand[board.to_move]:
        return f"it places more than the {board.variant.men} men of {board.variant.title}"
    return str(error)
