"""SGF's syntax, which is the same for every game: collections, trees, nodes and properties."""

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from attrs import Factory, define

from ..reading import MAX_SIZE, TOO_LONG, GameText, place

BLOCK = 1 << 16
LOOKAHEAD = 1000
"""How many characters are enough to tell a game's root from a variation."""

_VALUE = r"\[((?>[^\]\\]++|\\.)*+)\]"
_UP_TO_PARENTHESIS = re.compile(r"(?>[^()\[]++|\[(?>[^\]\\]++|\\.)*+\])*+", re.DOTALL)
_GAME_OR_MOVE = re.compile(r"\(\s{0,99};|;\s{0,99}[BW]\[")
_ROOT = re.compile(r"\(\s*;(?:\s*[A-Z0-9]+\[[^\]]*\])*?\s*(?:GM|FF|SZ)\[")
_TOKEN = re.compile(rf"\s*+(?:([();])|([A-Za-z0-9]++)\s*+(?=\[)|{_VALUE}|(\S{{1,20}}))", re.DOTALL)
"""A name may have digits, because ORC lists the offered fifth moves under `5A`."""


@define
class Node:
    line: int
    properties: dict[str, list[str]] = Factory(dict)

    def value(self, name: str) -> str:
        return self.properties.get(name, [""])[0].strip()


@define
class Tree:
    """A sequence of nodes, and the trees that go on from its last. The first of those is the main line."""

    nodes: list[Node] = Factory(list)
    children: list["Tree"] = Factory(list)


class _Scanner:
    """A window on a file, which holds little more than the game that is being cut out."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._text = ""
        self._start = 0
        """Where the text that is still wanted begins."""
        self._line = 1
        """The line of `_start`."""

    def games(self) -> Iterator[GameText]:
        """Text between games is passed over, as the format asks, unless it holds moves."""
        stray = False
        while True:
            found = _GAME_OR_MOVE.search(self._text, self._start)
            if not found:
                self._drop(max(self._start, len(self._text) - LOOKAHEAD))
                if not self._read_more():
                    return
            elif found[0].startswith("("):
                self._drop(found.start())
                stray = False
                yield self._game()
            else:
                self._drop(found.end())
                if not stray:
                    yield GameText(self._line, "", "there are moves outside any game's parentheses")
                stray = True

    def _game(self) -> GameText:
        line, length, depth, fault = self._line, 1, 1, ""
        while depth:
            scanned = _UP_TO_PARENTHESIS.match(self._text, self._start + length)
            assert scanned
            end = scanned.end()
            length, sign = end - self._start, self._text[end : end + 1]
            if length > MAX_SIZE:
                self._drop(end)
                length, fault = 0, TOO_LONG
            if sign == "[" and len(self._text) - end > MAX_SIZE:  # look for the next game within this value
                self._drop(end + 1)
                return GameText(line, "", TOO_LONG)
            if (sign == "[" or len(self._text) - end < LOOKAHEAD) and self._read_more():
                continue
            if sign in ("", "[") or (sign == "(" and _ROOT.match(self._text, end, end + LOOKAHEAD)):
                self._drop(len(self._text) if sign == "[" else end)
                return GameText(
                    line, "", fault or f"the game is cut short: a {']' if sign == '[' else ')'} is missing"
                )
            depth += 1 if sign == "(" else -1
            length += 1
        text = self._text[self._start : self._start + length]
        self._drop(self._start + length)
        return GameText(line, text, fault)

    def _drop(self, end: int) -> None:
        self._line += self._text.count("\n", self._start, end)
        self._start = end

    def _read_more(self) -> bool:
        if block := self._file.read(BLOCK):
            self._text, self._start = self._text[self._start :] + block, 0
        return bool(block)


def split_collection(file: TextIO) -> Iterator[GameText]:
    return _Scanner(file).games()


def parse_tree(game: GameText) -> Tree:
    """The tree of one game from `split_collection`, whose parentheses are balanced."""
    collection = Tree()
    stack, line, counted = [collection], game.line, 0
    node: Node | None = None
    values: list[str] | None = None
    for token in _TOKEN.finditer(game.text):
        sign, name, value, _ = token.groups()
        if value is not None and values is not None:
            values.append(_unescaped(value))
            continue
        if name and node:
            # Before version 4, a name could be padded with small letters, as in AddBlack.
            short = name if name.isupper() else re.sub("[a-z]", "", name) or name.upper()
            values = node.properties.setdefault(short, [])
            continue
        start = token.end() - len(token[0].lstrip())
        line, counted = line + game.text.count("\n", counted, start), start
        node = values = None
        if sign == "(":
            stack[-1].children.append(Tree())
            stack.append(stack[-1].children[-1])
        elif sign == ")":
            stack.pop()
        elif sign == ";" and not stack[-1].children:
            node = Node(line)
            stack[-1].nodes.append(node)
        else:
            raise ValueError(f"{place(line, game.text[start : start + 12])} is out of place in SGF")
    return collection.children[0]


def _unescaped(value: str) -> str:
    """A backslash keeps the next character, but takes a line end with it."""
    return re.sub(r"\\(?:\n|(.))", lambda match: match[1] or "", value) if "\\" in value else value


def write_property(name: str, values: Iterable[object]) -> str:
    return name + "".join("[" + re.sub(r"([\]\\])", r"\\\1", str(value)) + "]" for value in values)
