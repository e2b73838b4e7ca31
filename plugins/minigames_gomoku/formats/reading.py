"""What every reader needs: a file cut into games, and a game's moves played through."""

import reprlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple, TextIO

from attrs import frozen

from minigames import IllegalMove, Outcome, Transcript, UnreadableMove, cell_name, parse_cell, structure

from ..rules.notation import split_words
from ..rules.options import Options
from ..rules.rules import Board, Gomoku

MAX_SIZE = 1 << 20
"""The characters in one game. A full 19x19 game takes about 50,000 as JSON."""
MAX_WORDS = 1000
"""In a list of moves. The largest board has 400 points."""
TOO_LONG = "the game is over 1 MB, which is too long for a game of Gomoku"
TOO_MANY_MOVES = "there are more moves than any board has points"

PlacedMove = tuple[str, str]
"""A point, and its place in the file, by which it is named if it is impossible."""


class Line(NamedTuple):
    number: int
    text: str
    """Stripped, and never empty."""


@frozen
class GameText:
    """The part of a file that holds one game."""

    line: int
    text: str
    fault: str = ""
    """Why it cannot be read, if that was already plain when it was cut out."""

    def lines(self) -> list[Line]:
        numbered = enumerate(self.text.split("\n"), self.line)
        return [Line(number, stripped) for number, text in numbered if (stripped := text.strip())]


def read_games(
    games: Iterable[GameText], skip: int, read_game: Callable[[GameText], Transcript]
) -> Iterator[Transcript]:
    """An iterator that goes on with the next game after it has refused one."""

    def read(game: GameText) -> Transcript:
        if game.fault:
            raise ValueError(f"line {game.line}: {game.fault}")
        return read_game(game)

    return map(read, islice(games, skip, None))


def split_at_lines(file: TextIO, begins_game: Callable[[Line, Line, Line], bool]) -> Iterator[GameText]:
    """A file's games. `begins_game` is given the first and the last line of a game so far, and the next line."""
    first = last = None
    parts: list[str] = []
    size = 0
    for number, text in _bounded_lines(file):
        if stripped := text.strip():
            line = Line(number, stripped)
            if first and last and begins_game(first, last, line):
                yield _game_text(first, parts, size)
                first, parts, size = None, [], 0
            first, last = first or line, line
        if first:
            size += len(text)
            if size <= MAX_SIZE:
                parts.append(text)
    if first:
        yield _game_text(first, parts, size)


def _game_text(first: Line, parts: list[str], size: int) -> GameText:
    return GameText(first.number, "".join(parts), TOO_LONG if size > MAX_SIZE else "")


def _bounded_lines(file: TextIO) -> Iterator[tuple[int, str]]:
    """Each line with its number.

    A line that is too long for any game is replaced by a placeholder that is also too long.
    """
    for number in count(1):
        text = rest = file.readline(MAX_SIZE + 1)
        if not text:
            return
        if len(text) > MAX_SIZE:
            while rest and not rest.endswith("\n"):
                rest = file.readline(MAX_SIZE)
            text = text.strip()[:80].ljust(MAX_SIZE + 1, "?")
        yield number, text.removeprefix("\ufeff")  # files that were joined keep their byte order marks


def words_of(line: Line, earlier: int) -> list[str]:
    """The words on a line of a list of moves that has had `earlier` words before it."""
    words = split_words(line.text)
    if earlier + len(words) > MAX_WORDS:
        raise ValueError(f"line {line.number}: {TOO_MANY_MOVES}")
    return words


def place(number: int, text: str) -> str:
    """Something in a file, as a message names it."""
    return f"line {number}: {reprlib.repr(text)}"


def placed_point(number: int, word: str, size: int) -> PlacedMove:
    """The point that a word such as `h8` on line `number` names."""
    where = place(number, word)
    try:
        return cell_name(*parse_cell(word, size, size)), where
    except UnreadableMove:
        raise ValueError(f"{where} is not a move, which is written like h8") from None
    except IllegalMove:
        raise ValueError(f"{where} is off the {size}x{size} board") from None


def board_size(size: int, number: int) -> int:
    """The size that line `number` gives, if the game allows it."""
    try:
        return structure({"size": size}, Options).size
    except ValueError as error:
        raise ValueError(f"line {number}: {error}") from None


def rules_of(transcript: Transcript) -> Gomoku:
    return Gomoku(structure(transcript.options, Options))


def play(rules: Gomoku, board: Board, move: str, where: str) -> Board:
    if board.winning_line:
        raise ValueError(f"{where} comes after the game was won")
    if not board.is_free(move):
        raise ValueError(f"{where} is on a point that is already taken")
    if foul := rules.foul(board, move):
        raise ValueError(f"{where} is forbidden in Renju: Black may not make {foul}")
    return rules.play(board, move)


def replay(rules: Gomoku, moves: Iterable[PlacedMove]) -> Board:
    board = rules.start(0)
    for move, where in moves:
        board = play(rules, board, move, where)
    return board


class Ending(NamedTuple):
    board: Board
    outcome: Outcome | None
    foul: str = ""
    """The forbidden point that the last stone is on, if it is."""


def play_out(rules: Gomoku, moves: Sequence[PlacedMove]) -> Ending:
    """Like `replay`, but the last stone may be on a forbidden point, which loses."""
    board = replay(rules, moves[:-1])
    for move, where in moves[-1:]:
        if not board.winning_line and board.is_free(move) and (foul := rules.foul(board, move)):
            outcome = rules.outcome(board) or Outcome.win(1, f"Black's {move} is a foul: it makes {foul}")
            return Ending(rules.play(board, move), outcome, move)
        board = play(rules, board, move, where)
    return Ending(board, rules.outcome(board))
