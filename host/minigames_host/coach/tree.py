"""A game's moves and variations as a tree, and the conversion between that tree and annotations."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from minigames import MAX_VARIATION_DEPTH, Annotation, Variation
from minigames.contract import LONGEST_PLAY_ON, PLAY_ON, Position, is_legal, played_on, position_of

from ..errors import HostError
from ..play.match import Match
from ..storage.annotations import COMMAND, without_commands
from .lines import MoveNumber, numbers_of


class Node:
    """A position, and the move that led to it. The first of its children continues its line."""

    def __init__(self, position: Position, next_number: MoveNumber, parent: "Node | None" = None) -> None:
        self.position, self.parent = position, parent
        self.next_number = next_number
        """The number of the move that is to be made here."""
        self.ply: int = parent.ply + 1 if parent else 0
        self.move = self.text = ""
        self.children: list[Node] = []
        self.comments: list[str] = []
        self.comments_before: list[str] = []
        self.marks: list[int] = []
        self.unplayable: list[Variation] = []
        """A file's variations on this move that break the rules. They are not shown, but are written back."""

    @property
    def siblings(self) -> list["Node"]:
        """Itself included."""
        return self.parent.children if self.parent else [self]

    @property
    def numbered(self) -> str:
        return self.parent.next_number.before(self.text) if self.parent else ""

    @property
    def remark(self) -> str:
        """Its comments as one text, without a file's commands."""
        return without_commands(" ".join(self.comments_before + self.comments))

    def set_remark(self, text: str) -> None:
        """The commands in the old comments stay."""
        commands = COMMAND.findall(" ".join(self.comments_before + self.comments))
        whole = " ".join([*commands, text]).strip()
        self.comments_before, self.comments = [], [whole] if whole else []

    def path(self) -> list["Node"]:
        """From the root to this node."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def line(self) -> list["Node"]:
        """From this node to the end of its line."""
        nodes = [self]
        while nodes[-1].children:
            nodes.append(nodes[-1].children[0])
        return nodes

    def branches(self) -> list["Node"]:
        """The nodes on its path that begin a variation."""
        return [node for node in self.path() if node is not node.siblings[0]]

    def descendants(self) -> Iterator["Node"]:
        waiting = list(self.children)
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children

    def child(self, move: str) -> "Node | None":
        return next((child for child in self.children if child.move == move), None)


class Tree:
    def __init__(self, match: Match) -> None:
        self._match = match
        numbers = numbers_of(match)
        self.root = Node(self.opened(match.positions[0], 0), numbers[0])
        self.game = [self.root]
        """The nodes of the game's own moves, which need not stay the main line."""
        for ply, move in enumerate(match.moves, 1):
            self.game.append(self._attach(self.game[-1], move, self.opened(match.positions[ply], ply)))
            self.game[-1].next_number = numbers[ply]
        self._annotate(self.game, match.header.annotations)

    def add(self, parent: Node, move: str) -> Node:
        """The child for a legal move, which is made if it is new."""
        if known := parent.child(move):
            return known
        if parent.children and len(parent.branches()) >= MAX_VARIATION_DEPTH - 2:
            raise HostError("variations cannot be nested any deeper; promote this one first")
        return self._attach(parent, move, self._after(parent.position, parent.ply, move))

    def opened(self, position: Position, ply: int) -> Position:
        """The position with its draw waived, where the rules allow that and an option can record it."""
        if PLAY_ON not in self._match.header.options or ply >= LONGEST_PLAY_ON:
            return position
        with self._match.installed.plugin.guard("its rules"):
            return played_on(self._match.rules, position)

    def options_to_pass(self, nodes: Sequence[Node]) -> Mapping[str, Any]:
        """The options under which a game goes on from each of these nodes."""
        options, draws = self._match.header.options, [node.ply for node in nodes if node.position.waived]
        return {**options, PLAY_ON: draws[-1] + 1} if draws else options

    def annotations(self, main_line: Sequence[Node]) -> tuple[Annotation, ...]:
        """All of the tree that is not the moves of `main_line`, which begins at the root and takes first children.

        If the tree goes on after the last of those, that becomes a variation which repeats the last move.
        """
        return self._annotations(main_line[1:], self.root.comments, is_variation=False)

    def _annotations(
        self, line: Sequence[Node], opening: Sequence[str], *, is_variation: bool
    ) -> tuple[Annotation, ...]:
        found = [Annotation(ply=0, comments=tuple(opening))] if opening else []
        for ply, node in enumerate(line, 1):
            others = [] if is_variation and ply == 1 else node.siblings[1:]
            variations = [self._variation(other) for other in others] + node.unplayable
            if ply == len(line) and node.children:
                onward = node.line()[1:]
                annotations = self._annotations(
                    [Node(node.position, node.next_number), *onward], (), is_variation=True
                )
                variations.append(
                    Variation(moves=(node.move, *(one.move for one in onward)), annotations=annotations)
                )
            # Only a variation can have comments before its first move, so a promoted one's go after it.
            comments = node.comments if is_variation and ply == 1 else node.comments_before + node.comments
            if comments or node.marks or variations:
                found.append(
                    Annotation(
                        ply=ply,
                        comments=tuple(comments),
                        marks=tuple(node.marks),
                        variations=tuple(variations),
                    )
                )
        return tuple(found)

    def _variation(self, first: Node) -> Variation:
        line = first.line()
        return Variation(
            moves=tuple(node.move for node in line),
            annotations=self._annotations(line, first.comments_before, is_variation=True),
        )

    def _annotate(self, line: Sequence[Node], annotations: Sequence[Annotation]) -> None:
        """`line` begins with the position before its first move."""
        for annotation in annotations:
            if not 0 <= annotation.ply < len(line):
                continue
            node = line[annotation.ply]
            if annotation.ply == 0:
                (node.comments if line is self.game else line[1].comments_before).extend(annotation.comments)
                continue
            node.comments += annotation.comments
            node.marks += [mark for mark in annotation.marks if mark not in node.marks]
            for variation in annotation.variations:
                if nodes := self._grow(line[annotation.ply - 1], variation.moves):
                    self._annotate(nodes, variation.annotations)
                else:
                    node.unplayable.append(variation)

    def _grow(self, start: Node, moves: Sequence[str]) -> list[Node]:
        """The start and the node of each move. Empty if there is no move, or one is illegal."""
        positions = [start.position]
        for ply, move in enumerate(moves, start.ply):
            with self._match.installed.plugin.guard("its rules"):
                if not is_legal(self._match.rules, positions[-1], move):
                    return []
            positions.append(self._after(positions[-1], ply, move))
        nodes = [start]
        for move, position in zip(moves, positions[1:], strict=True):
            nodes.append(nodes[-1].child(move) or self._attach(nodes[-1], move, position))
        return nodes if moves else []

    def _after(self, position: Position, ply: int, move: str) -> Position:
        rules = self._match.rules
        with self._match.installed.plugin.guard("its rules"):
            after = position_of(rules, rules.play(position.state, move))
        return self.opened(after, ply + 1)

    def _attach(self, parent: Node, move: str, position: Position) -> Node:
        node = Node(
            position, parent.next_number.then(position.turn or 0, len(self._match.rules.seats)), parent
        )
        with self._match.installed.plugin.guard("its rules"):
            node.move, node.text = move, str(self._match.rules.describe(parent.position.state, move))
        parent.children.append(node)
        return node
