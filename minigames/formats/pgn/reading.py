"""From a parsed game to a transcript: playing its words on a board, and taking the rest from its tags."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol, Self

from ...rules.rules import IllegalMove, IncompleteMove, Outcome
from ..annotations import Annotation, Variation
from ..dates import iso_date
from ..format import Transcript
from .results import ENDING, ENDING_TAGS, STANDARD_RESULTS, UNKNOWN_RESULTS, ending_of, score, standard_result
from .syntax import Line, ParsedGame

SEATS = ("White", "Black")
MOST_NOTICES = 10
"""The most notices about one game's moves. Further broken variations are kept in the same way, but not reported."""


class NullMove(IllegalMove):
    """A pass that the rules do not have. The game is kept up to it, where another illegal move would refuse it."""


class MoveReader(Protocol):
    """A board on which a file's words are played."""

    def branch(self) -> Self:
        """A copy on which to play a variation."""

    def move_number(self) -> str:
        """The number of the next move, such as `12.` or `12...`."""

    def read_move(self, word: str) -> str:
        """Play a word, and return the move as the rules spell it. Raises IllegalMove with the reason."""


def replay(game: ParsedGame, board: MoveReader) -> Variation:
    """Play the main line on `board`, and return it with its annotations. An illegal move in it raises ValueError.

    A variation that cannot be played to its end, or a last move that is incomplete, is kept as a comment. Then
    `game.notices` says so. Nothing else in `game` changes, so it can be tried again on another board.
    """
    played = _Replay(game)
    line = played.play(game.main_line, board)
    game.notices += played.notices
    return line


class _Replay:
    def __init__(self, game: ParsedGame) -> None:
        self._source, self._main_line = game.source, game.main_line
        self.notices: list[str] = []

    def play(self, line: Line, board: MoveReader) -> Variation:
        moves: list[str] = []
        comments, marks, branches = dict(line.comments), dict(line.marks), line.variations
        variations: dict[int, list[Variation]] = {}
        # Before the first move there can only be comments, so marks go to that move and the rest becomes text.
        for branch in branches.get(0, ()):
            comments[0] = [*comments.get(0, ()), self._source.excerpt(branch.start, branch.end)]
            self._notify(branch.start, "follows no move, and is kept as a comment.")
        if 0 in marks and line.words:
            marks[1] = marks.pop(0) + marks.get(1, [])
        elif 0 in marks:
            comments[0] = [*comments.get(0, ()), *(f"${mark}" for mark in marks.pop(0))]
        read_move = board.read_move
        for ply, word in enumerate(line.words, 1):
            before = board.branch() if ply in branches else None
            try:
                moves.append(read_move(word))
            except IllegalMove as error:
                self._stop(line, ply, board, error)
                rest = self._source.excerpt(line.offsets[ply - 1], line.end)
                comments[ply - 1] = [*comments.get(ply - 1, ()), rest]
                break
            if before is not None:
                for branch in branches[ply]:
                    variation = self.play(branch, before.branch())
                    if variation.moves:
                        variations.setdefault(ply, []).append(variation)
                    else:
                        comments[ply] = [*comments.get(ply, ()), *variation.annotations[0].comments]
        annotations = [
            Annotation(
                ply=ply,
                comments=tuple(comments.get(ply, ())),
                marks=tuple(dict.fromkeys(marks[ply])) if ply in marks else (),
                variations=tuple(variations[ply]) if ply in variations else (),
            )
            for ply in sorted({*comments, *marks, *variations})
            if ply <= len(moves)
        ]
        return Variation(moves=tuple(moves), annotations=tuple(annotations))

    def _stop(self, line: Line, ply: int, board: MoveReader, error: IllegalMove) -> None:
        """Say why a line stops before the word at `ply`, or refuse the game."""
        offset, fault = (
            line.offsets[ply - 1],
            f"move {board.move_number()} {line.words[ply - 1][:20]}: {error}",
        )
        if line is not self._main_line:
            self._notify(offset, f"stops before {fault}. Its rest is kept as a comment.")
        elif isinstance(error, NullMove) or (isinstance(error, IncompleteMove) and ply == len(line.words)):
            self.notices.append(f"The game stops before {fault}. The rest is kept as a comment.")
        else:
            raise self._source.error(fault, offset) from None

    def _notify(self, offset: int, fault: str) -> None:
        if len(self.notices) < MOST_NOTICES:
            self.notices.append(f"A variation on line {self._source.line_at(offset)} {fault}")


def transcript_of(
    game: ParsedGame,
    line: Variation,
    on_board: Outcome | None,
    options: Mapping[str, Any],
    *,
    seed: int = 0,
    derived: Collection[str] = (),
    seats: Sequence[str] = SEATS,
) -> Transcript:
    """A game whose main line has been played, and has ended as `on_board` says. It counts as `verified`.

    The `derived` tags are not kept, since they are written afresh. `seats` are the tags that name the players.
    """
    tags, moves, notices = game.tags, line.moves, list(game.notices)
    result, stated = game.result(), game.stated_outcome(len(seats))
    outcome = on_board or stated
    contradicted = bool(on_board and stated and score(on_board) != score(stated))
    if on_board and contradicted:
        notices.append(
            f"Its result is given as {result}, although its moves end otherwise: {on_board.reason}."
        )
    elif stated and moves and not (on_board or game.marker or tags.get("PlyCount") == str(len(moves))):
        notices.append(f"Its moves do not end with the {result} of its Result tag, so some may be missing.")

    computers = [seat for seat, name in enumerate(seats) if tags.get(f"{name}Type", "").lower() == "program"]
    dropped = {*derived, *seats, "Result", *(f"{seats[seat]}Type" for seat in computers)}
    kept = {name: value for name, value in tags.items() if name not in dropped}
    if result and result != standard_result(outcome):
        kept["Result"] = result
    if any(name in kept for name in ENDING_TAGS):
        kept[ENDING] = ending_of(moves, outcome)
    return Transcript(
        moves=moves,
        options=options,
        seed=seed,
        players=tuple(_known(tags, name) for name in seats),
        computers=tuple(computers),
        outcome=outcome,
        result=result if contradicted or result not in (*STANDARD_RESULTS, *UNKNOWN_RESULTS) else "",
        event=_known(tags, "Event"),
        date=_date(tags),
        tags=kept,
        annotations=line.annotations,
        notices=tuple(notices),
        line=game.source.line_at(),
        verified=True,
    )


def _known(tags: Mapping[str, str], name: str) -> str:
    value = tags.get(name, "").strip()
    return "" if value in ("?", "-") else value


def _date(tags: Mapping[str, str]) -> str:
    """As much of the day as is known, such as `1972-07` for `1972.07.??`."""
    return iso_date(tags.get("Date", "")) or iso_date(tags.get("UTCDate", ""))
