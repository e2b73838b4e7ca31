"""Playing SGF's trees on a board: the main line gives the moves, and all the rest becomes annotations."""

from collections import defaultdict

from attrs import Factory, define

from ...words import plural
from ..annotations import MAX_VARIATION_DEPTH, Annotation, Variation
from ..format import Transcript
from .board import Board, NullMove
from .properties import MARKS, OWN_MOVE, SET_UP, SETUP, SIDES, STRUCTURAL, as_command
from .syntax import Node, ParsedGame, Tree

MAX_NOTICES = 5
GIVING_UP = {"resign": "R", "forfeit": "F"}
"""Words that stand in place of a last move, and their letters in a result."""


@define
class _Line:
    """A tree's main line. `nodes` and `forks` are by the number of its moves that have been made."""

    moves: list[str]
    nodes: defaultdict[int, list[Node]] = Factory(lambda: defaultdict(list))
    forks: defaultdict[int, list[tuple[Board, Tree]]] = Factory(lambda: defaultdict(list))
    set_up: str = ""
    result: str = ""
    fault: ValueError | None = None
    """Why it stops short of the tree's end."""
    unplayed: list[str] = Factory(list)


def replay(game: ParsedGame, board: Board) -> Transcript:
    """Play the main line on `board`, and return its moves, annotations and notices. An illegal move raises ValueError.

    A variation is kept as far as it can be played. `result` is set if the line ends with a word such as `resign`.
    """
    line = _follow(game.tree, board, is_main=True)
    if line.fault:
        if not isinstance(line.fault, NullMove):
            raise line.fault
        rest = f"{plural(len(line.unplayed), 'move')} from there on"
        board.notices.append(f"The game was read only up to {line.fault}. A comment keeps the {rest}.")
        line.nodes[len(line.moves)].append(Node(0, {"C": [f"Not played: {' '.join(line.unplayed)}"]}))
    annotations, notices = _annotations(line, 0, board.notices), board.notices
    if len(notices) > MAX_NOTICES:
        notices[MAX_NOTICES:] = [
            f"{len(notices) - MAX_NOTICES:,} more lines were changed, cut short or left out."
        ]
    return Transcript(
        moves=tuple(line.moves),
        annotations=annotations,
        notices=tuple(notices),
        result=line.result,
        tags={SET_UP: line.set_up} if line.set_up else {},
        line=game.line,
    )


def _follow(tree: Tree, board: Board, *, is_main: bool = False) -> _Line:
    line = _Line(board.moves)
    for node, others in tree.main_line():
        if not line.fault:
            try:
                if node:
                    _read_node(node, board, line, at_start=is_main and not line.moves)
                else:
                    line.forks[len(line.moves)] += [(board.branch(), other) for other in others]
            except ValueError as error:
                line.fault = error
        if line.fault and node:
            line.unplayed += [f"{side}[{node.value(side)}]" for side in SIDES if side in node.properties]
    return line


def _read_node(node: Node, board: Board, line: _Line, *, at_start: bool) -> None:
    if any(name in node.properties for name in SETUP):
        board.read_setup(node, at_start=at_start)
        line.set_up = " ".join(line.moves)
    before = len(line.moves)
    moves = [(name, value.strip()) for name in (*SIDES, OWN_MOVE) for value in node.properties.get(name, ())]
    for name, value in moves:
        where = node.place(name, value)
        if len(moves) > 1:
            raise ValueError(f"{where} shares its node with another move: a semicolon is missing")
        if line.result:
            raise NullMove(f"{where}, which comes after a side gave up")
        if name == OWN_MOVE:
            board.play(value, where)
        elif value.lower() in GIVING_UP:
            line.result = f"{SIDES[1 - board.seat(name)]}+{GIVING_UP[value.lower()]}"
        else:
            board.read_move(name, value, where)
    if moves and len(line.moves) == before:  # its marks and its clock are not those of the move before
        node = Node(node.line, {"C": node.properties.get("C", [])})
    line.nodes[len(line.moves)].append(node)


def _annotations(line: _Line, depth: int, notices: list[str]) -> tuple[Annotation, ...]:
    variations: dict[int, tuple[Variation, ...]] = {}
    for ply, forks in line.forks.items():
        if ply < len(line.moves):
            found = (_variation(tree, board, depth + 1) for board, tree in forks)
            variations[ply + 1] = tuple(variation for variation in found if variation)
        elif first := next((tree.nodes[0].line for _, tree in forks if tree.nodes), None):
            notices.append(f"A variation at line {first} was left out: it replaces no move.")
    annotations = []
    for ply in range(len(line.moves) + 1):
        comments, marks = _remarks(line.nodes.get(ply, []), marks_allowed=ply > 0)
        if comments or marks or variations.get(ply):
            annotations.append(
                Annotation(ply=ply, comments=comments, marks=marks, variations=variations.get(ply, ()))
            )
    return tuple(annotations)


def _variation(tree: Tree, board: Board, depth: int) -> Variation | None:
    start = next((node.line for node, _ in tree.main_line() if node), 0)
    if depth > MAX_VARIATION_DEPTH:
        raise ValueError(f"line {start}: variations are nested more than {MAX_VARIATION_DEPTH} deep")
    line = _follow(tree, board)
    if line.fault:
        board.notices.append(f"A variation was cut short at {line.fault}.")
    elif not line.moves:
        board.notices.append(f"A variation at line {start} was left out: it has no moves.")
    if not line.moves:
        return None
    return Variation(moves=tuple(line.moves), annotations=_annotations(line, depth, board.notices))


def _remarks(nodes: list[Node], *, marks_allowed: bool) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The comments and the marks of a move's node, and of those without a move that follow it."""
    texts, commands, marks = [], [], []
    for node in nodes:
        for name, values in node.properties.items():
            if name == "C":
                texts += [text.strip() for text in values if text.strip()]
            elif name not in STRUCTURAL:
                strength = node.value(name)
                mark = MARKS.get((name, strength)) or MARKS.get((name, strength or "1"))
                if mark and marks_allowed:
                    marks.append(mark)
                else:
                    commands.append(as_command(name, values))
    comments = ["\n\n".join(texts), *commands] if texts else commands
    return tuple(comments), tuple(dict.fromkeys(marks))
