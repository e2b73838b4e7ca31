"""SGF's syntax, which is the same for every game: trees, nodes and properties."""

import re
import reprlib
from collections.abc import Iterable, Iterator

from attrs import Factory, define

Properties = dict[str, list[str]]

_VALUE = r"\[((?>[^\]\\]++|\\.)*+)\]"
_TOKEN = re.compile(rf"\s*+(?:([();])|([A-Za-z0-9]++)\s*+(?=\[)|{_VALUE}|(\S{{1,20}}))", re.DOTALL)
"""A name may have digits, because ORC lists the offered fifth moves under `5A`."""


@define
class Node:
    """One node's properties, each with its values, and the line of the file on which it begins."""

    line: int
    properties: Properties = Factory(dict)

    def place(self, name: str, value: str | None = None) -> str:
        """A property as a message names it, such as `line 3: 'B[hh]'`."""
        return _place(self.line, f"{name}[{self.value(name) if value is None else value}]")

    def value(self, name: str) -> str:
        """The first value of a property, or nothing."""
        return self.properties.get(name, [""])[0].strip()


@define
class Tree:
    """A sequence of nodes, and the trees that go on from its last. The first of those is the main line."""

    nodes: list[Node] = Factory(list)
    children: list["Tree"] = Factory(list)

    def main_line(self) -> Iterator[tuple[Node | None, list["Tree"]]]:
        """Each node, and at each fork the other trees. Some programs nest every move, so this does not recurse."""
        tree = self
        while True:
            yield from ((node, []) for node in tree.nodes)
            if not tree.children:
                return
            if tree.children[1:]:
                yield None, tree.children[1:]
            tree = tree.children[0]


class ParsedGame:
    """One game's tree, apart from any rules. Its parentheses must be balanced."""

    def __init__(self, text: str, line: int = 1) -> None:
        self.line, self.tree = line, _parse(text, line)
        self.nodes = [node for node, _ in self.tree.main_line() if node]
        """Those of the main line."""
        self.root = self.nodes[0]

    def size(self, default: int) -> int:
        """The side of the board, which must be square."""
        if not (match := re.fullmatch(r"([0-9]{1,4})(?:\s*:\s*\1)?", self.root.value("SZ") or str(default))):
            raise ValueError(f"{self.root.place('SZ')} is not the size of a square board")
        return int(match[1])

    def other_game(self, title: str, number: int) -> ValueError:
        """The error for a file whose `GM` is not this game's."""
        return ValueError(
            f"{self.root.place('GM', self.root.value('GM') or '1')} is another game: {title} is GM[{number}]"
        )


def _parse(text: str, line: int) -> Tree:
    collection = Tree()
    stack, counted = [collection], 0
    node: Node | None = None
    values: list[str] | None = None
    for token in _TOKEN.finditer(text):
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
        line, counted = line + text.count("\n", counted, start), start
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
            raise ValueError(f"{_place(line, text[start : start + 12])} is out of place in SGF")
    return collection.children[0]


def _place(line: int, text: str) -> str:
    return f"line {line}: {reprlib.repr(text)}"


def _unescaped(value: str) -> str:
    """A backslash keeps the next character, but takes a line end with it."""
    return re.sub(r"\\(?:\n|(.))", lambda match: match[1] or "", value) if "\\" in value else value


def write_property(name: str, values: Iterable[object]) -> str:
    return name + "".join("[" + re.sub(r"([\]\\])", r"\\\1", str(value)) + "]" for value in values)
