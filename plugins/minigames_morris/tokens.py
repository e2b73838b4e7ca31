"""The words of PGN and of move lists, and where one game ends and the next begins."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TextIO

LONGEST_COMMENT = 100_000
"""In characters."""
MOST_TOKENS = 200_000
"""In one game."""

POINT = r"[a-wyz]?[0-9]{1,2}+"
"""A lettered or a numbered point. One that is off the board is refused later, by its name."""
TAG_NAME = r"[\w+#=:-]{1,99}"
_TAKES = r"[ \t]*+(?:-?/)?[x×:][ \t]*+"
_DASH = r"[ \t]*+[-–—][ \t]*+"
_KINDS = {
    "result": r"(?:[01] ?[-–—:] ?0|0 ?[-–—:] ?1|(?:1/2|½)(?: ?[-–—:] ?(?:1/2|½))?|\+/-|-/[-+])(?![\w/-])|\*",
    "number": r"[0-9]{1,5}+ ?[.…]++(?: ?(?:\.\.++|…))?",
    "move": rf"(?:{_TAKES})?{POINT}(?>(?:{_DASH}|{_TAKES}|(?=[a-z])){POINT}){{0,9}}+(?![^\Wx])",
    # A comment that is never closed ends at the next game, so that it swallows none.
    "comment": rf'\{{(?>(?!\n\[Event ")[^}}]){{0,{LONGEST_COMMENT}}}+\}}?',
    # Some programs do not escape the quotes in a value, and some break a long value over lines.
    "tag": rf"\[\s{{0,9}}{TAG_NAME}\s{{0,99}}"
    r'"(?:(?>[^"\\\n]|\\.|\n(?!\[)){0,2000}+"|[^\n]{0,2000}?")\s{0,9}\]',
    "mark": r"\$[0-9]{1,3}+(?![0-9])|[!?]{1,2}",
    "open": r"\(",
    "close": r"\)",
    # PlayOK's page has a link called TXT below the moves, which is often copied with them.
    "blank": r"TXT\b|(?<![^\n])%[^\n]{0,2000}|[.…]",
}
# Files that were joined end to end keep their byte-order marks and end-of-file marks.
_BLANKS = r"[\s\ufeff\x1a,]{0,2000}+"
_REST = rf"(?P<remark>;[^\n]{{0,{LONGEST_COMMENT}}})|(?P<word>[^\s(){{;]{{1,40}})|"
_NAMED = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items())
_PGN_TOKEN = re.compile(f"{_BLANKS}(?:{_NAMED}|{_REST})", re.IGNORECASE)
# In PGN a semicolon begins a comment. In a list with no tags it may also divide two moves.
_LIST_TOKEN = re.compile(rf"{_BLANKS}(?:{_NAMED}|;(?=[ \t]*+(?:x?{POINT}|[*\n]|\Z))|{_REST})", re.IGNORECASE)
_LOOKAHEAD = LONGEST_COMMENT + 4096
_ONCE_A_GAME = {"event", "site", "date", "round", "white", "black", "result", "fen"}


class Token(NamedTuple):
    kind: str
    text: str
    line: int


def fault(line: int, reason: object) -> ValueError:
    return ValueError(f"line {line}: {reason}")


def read_tokens(stream: TextIO) -> Iterator[Token]:
    """Each word, with little of the text in memory at a time, however long its lines are."""
    pattern, text, start, counted, line, more = _LIST_TOKEN, "", 0, 0, 1, True
    while more or start < len(text):
        if more and len(text) - start < _LOOKAHEAD:
            # The character before `start` stays, to tell whether a line begins there.
            cut, chunk = max(start - 1, 0), stream.read(2 * _LOOKAHEAD)
            line += text.count("\n", counted, start)
            text, start, counted, more = text[cut:] + chunk, start - cut, start - cut, bool(chunk)
            continue
        match = pattern.match(text, start)
        assert match  # the last alternative is empty
        kind, start = match.lastgroup, match.end()
        if kind and kind != "blank":
            line += text.count("\n", counted, match.start(kind))
            counted = match.start(kind)
            if kind == "tag":
                pattern = _PGN_TOKEN
            yield Token(kind, match[kind], line)


def read_tag(token: Token) -> tuple[str, str]:
    """A tag's name and value."""
    name, quoted = token.text[1:-1].split('"', 1)
    value = re.sub(r"\s*\n\s*", " ", quoted.rstrip()[:-1])
    return name.strip(), re.sub(r'\\(["\\])', r"\1", value)


def split_games(stream: TextIO) -> Iterator[list[Token]]:
    """Each game's words. A game that is too long is handed over at once, with one more than MOST_TOKENS."""
    game: list[Token] = []
    names: set[str] = set()
    moved = ended = False
    depth = 0
    for token in read_tokens(stream):
        kind, name = token.kind, ""
        if kind == "tag":
            name = read_tag(token)[0].lower()
            after_gap = name == "event" and bool(names) and token.line > game[-1].line + 1
            begins = moved or ended or after_gap or (name in names and name in _ONCE_A_GAME)
        elif kind == "number":
            begins = token.text == "1." and (ended or (moved and not depth and not names))
        else:
            # After tags, a move that follows the result is a fault in that game.
            begins = ended and kind in ("move", "result") and not names
        if begins:
            if len(game) <= MOST_TOKENS:
                yield game
            game, names, moved, ended, depth = [], set(), False, False, 0
        if len(game) <= MOST_TOKENS:
            game.append(token)
            if name:
                names.add(name)
            if len(game) > MOST_TOKENS:
                yield game
        moved = moved or kind == "move"
        ended = ended or (kind == "result" and not depth)
        depth = max(depth + (kind == "open") - (kind == "close"), 0)
    if 0 < len(game) <= MOST_TOKENS:
        yield game
