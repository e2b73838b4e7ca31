"""Bare lists of moves, such as `h8i9j8`. A list may end with a result, `size=19`, `rule=exact` and `opening=swap2`.

Swap2's choice stands among the moves: `h8i9j8 black k9`. The result is by colour, as in every other format.
"""

import re
from collections.abc import Iterator
from typing import TextIO

from minigames import Transcript

from ..rules.notation import CHOICES, is_result
from ..rules.rules import FIRST_OFFER, SECOND_OFFER
from .game_info import checked_game, outcome_on_the_board, score
from .markers import MOVE_LIST
from .reading import (
    GameText,
    Line,
    board_size,
    place,
    placed_point,
    read_games,
    rules_of,
    split_at_lines,
    words_of,
)
from .seats import OPENING, Swap2, by_colour, by_seat, swap2_of

USUAL_SIZES = (15, 19, 20)

_SETTING = re.compile(
    r"size=([0-9]{1,4})|rule=(freestyle|exact|standard|renju)|opening=(free|swap2)", re.IGNORECASE
)
_RUN_TOGETHER = re.compile(r"[a-z][0-9]{1,2}[a-z][0-9]", re.IGNORECASE)
_POINT = re.compile(r"[a-z][0-9]+")
_NUMBERED = re.compile(r"([0-9]{1,4})[.)]")


def read(file: TextIO, skip: int) -> Iterator[Transcript]:
    return read_games(split_at_lines(file, _begins_game), skip, _read_game)


def _begins_game(first: Line, last: Line, line: Line) -> bool:
    """A list may be wrapped over lines, and a file may hold a list on each line."""
    if number := _NUMBERED.match(line.text):
        return int(number[1]) == 1
    if _RUN_TOGETHER.search(line.text):
        return True
    opening, ending = line.text.split(maxsplit=1)[0], last.text.rsplit(maxsplit=1)[-1]
    if is_result(opening):
        # A game with no moves is written as its result and its size.
        return bool(_SETTING.fullmatch(ending)) and "size=" in line.text
    if is_result(ending) or _SETTING.fullmatch(ending) or _RUN_TOGETHER.search(last.text):
        return True
    return line.number > last.number + 1 or _first_point(line) == _first_point(first)


def _first_point(line: Line) -> str:
    point = _POINT.search(line.text.lower())
    return point[0] if point else line.text


def _read_game(game: GameText) -> Transcript:
    words: list[tuple[int, str]] = []
    size, rule, result, swap2 = None, "", "", None
    for line in game.lines():
        for word in words_of(line, len(words)):
            if setting := _SETTING.fullmatch(word):
                size = board_size(int(setting[1]), line.number) if setting[1] else size
                rule = setting[2] or rule
                if word.lower() == "opening=swap2":
                    swap2 = swap2 or Swap2()
            elif result:
                raise ValueError(f"{place(line.number, word)} comes after the result")
            elif is_result(word):
                result = word
            elif word.lower() in CHOICES:
                if len(words) not in (FIRST_OFFER, SECOND_OFFER) or (swap2 and swap2.colour):
                    where = place(line.number, word)
                    raise ValueError(f"{where}: a colour is chosen once, after the third stone or the fifth")
                swap2 = Swap2(len(words), word.lower())
            else:
                words.append((line.number, word))
    if not words and not size:
        raise ValueError(f"line {game.line}: there are no moves here")
    if swap2 and not swap2.colour and len(words) > SECOND_OFFER:
        raise ValueError(
            f"line {game.line}: Swap2 needs the word black or white after the third stone or the fifth"
        )
    moves = [placed_point(number, word, size or USUAL_SIZES[-1]) for number, word in words]
    notices = []
    if not size:
        extent = max(max(ord(move[0]) - ord("a") + 1, int(move[1:])) for move, _ in moves)
        size = next(usual for usual in USUAL_SIZES if usual >= extent)
        if size != USUAL_SIZES[0]:
            notices.append(
                f"The board was taken to be {size}x{size}. To name another, end the list with size=N."
            )
    tags = {"Result": result} | ({OPENING: str(swap2)} if swap2 else {})
    return by_seat(checked_game(moves, line=game.line, size=size, tags=tags, rule_name=rule, notices=notices))


def write(transcript: Transcript) -> str:
    """One line, which has more than the moves only where they alone would be read as another game."""
    transcript = by_colour(transcript)
    rules, moves, swap2 = rules_of(transcript), list(transcript.moves), swap2_of(transcript)
    if swap2 and swap2.colour:
        moves.insert(swap2.stones, f" {swap2.colour} ")
    words = ["".join(moves).strip()]
    if transcript.outcome and not outcome_on_the_board(transcript):
        words.append(score(transcript.outcome))
    if rules.size != USUAL_SIZES[0] or not re.search(MOVE_LIST, words[0]):
        words.append(f"size={rules.size}")
    if rules.rule != "freestyle":
        words.append(f"rule={rules.rule}")
    if swap2:
        words.append("opening=swap2")
    return " ".join(words).strip() + "\n"
