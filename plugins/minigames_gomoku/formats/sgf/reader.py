"""SGF's trees as transcripts: the main line gives the moves, and all the rest becomes annotations."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product, zip_longest
from typing import TextIO

from attrs import Factory, define, evolve

from minigames import MAX_VARIATION_DEPTH, Annotation, Transcript, Variation

from ...rules.coordinates import point_at
from ...rules.rules import Board, Gomoku
from ..game_info import ENDINGS, checked_game, one_line, outcome_on_the_board
from ..reading import GameText, PlacedMove, board_size, place, play, read_games, rules_of
from ..seats import FOUL, by_seat
from .properties import MARKS, SETUP, SIDES, STRUCTURAL, TAGS, as_command
from .syntax import Node, Tree, parse_tree, split_collection

USUAL_SIZE = 15
MAX_NOTICES = 5


class _Pass(ValueError):
    """A turn without a stone, which the rules here do not have."""


@define
class _Line:
    """A tree's main line. The other fields are by the number of its moves that have been made."""

    moves: list[PlacedMove] = Factory(list)
    nodes: defaultdict[int, list[Node]] = Factory(lambda: defaultdict(list))
    branches: defaultdict[int, list[Tree]] = Factory(lambda: defaultdict(list))
    fault: ValueError | None = None
    """Why it stops short of the tree's end."""


def read(file: TextIO, skip: int) -> Iterator[Transcript]:
    return read_games(split_collection(file), skip, _read_game)


def _read_game(game: GameText) -> Transcript:
    tree = parse_tree(game)
    root = tree.nodes[0]
    kind, size = root.value("GM"), _size(root)
    not_gomoku = ValueError(f"{place(root.line, f'GM[{kind or 1}]')} is another game: Gomoku is GM[4]")
    from_orc = kind == "5" and size == USUAL_SIZE  # the ORC Game Center gives Renju the number of Morris
    if kind not in ("", "1", "4") and not from_orc:
        raise not_gomoku
    line = _follow(tree, size, first_ply=0, setup=True)
    notices = []
    if any(name in node.properties for nodes in line.nodes.values() for node in nodes for name in SETUP):
        notices.append("The stones that were set up were read as moves, in turn.")
    if isinstance(line.fault, _Pass):
        notices.append(f"The game was read only up to {line.fault}.")
    info = _take_game_info(line)
    tags = {tag: info[name] for name, tag in TAGS.items() if name in info}
    if "RU" not in info and (named := re.search(r": ([^:]{1,40}) rule$", info.get("GN", ""))):
        tags["Rule"] = named[1]
    # Many programs leave GM at its default of Go. Believe that unless the board or the ending says otherwise.
    doubtful = kind != "4" and size != USUAL_SIZE
    try:
        transcript = checked_game(
            line.moves,
            line=game.line,
            size=size,
            tags=tags,
            rule_name=tags.get("Rule", ""),
            usual_rule="renju" if from_orc else None,
            players=(info.get("PB", ""), info.get("PW", "")),
        )
        if line.fault and not isinstance(line.fault, _Pass):
            raise line.fault
    except ValueError as error:
        raise (not_gomoku if doubtful else error) from None
    if doubtful and not outcome_on_the_board(transcript):
        raise not_gomoku
    rules = rules_of(transcript)
    if FOUL in transcript.tags:
        _drop_last_move(line)
    annotations = _annotations(line, rules, rules.start(0), 0, notices)
    if len(notices) > MAX_NOTICES:
        notices[MAX_NOTICES:] = [
            f"{len(notices) - MAX_NOTICES:,} more variations were cut short or left out."
        ]
    outcome = transcript.outcome
    if outcome and root.value("TE").endswith("win by time forfeit"):  # as c-gomoku-cli gives the ending
        outcome = evolve(ENDINGS["T"], payoffs=outcome.payoffs)
    return by_seat(
        evolve(transcript, outcome=outcome, annotations=annotations, notices=(*notices, *transcript.notices))
    )


def _drop_last_move(line: _Line) -> None:
    """Its comments go to the move before it."""
    for node in line.nodes.pop(len(line.moves), []):
        node.properties = {name: values for name, values in node.properties.items() if name == "C"}
        line.nodes[len(line.moves) - 1].append(node)
    line.moves.pop()


def _size(root: Node) -> int:
    match = re.fullmatch(r"([0-9]{1,4})(?:\s*:\s*\1)?", root.value("SZ") or str(USUAL_SIZE))
    if not match:
        raise ValueError(f"{place(root.line, root.value('SZ'))} is not the size of a square board")
    return board_size(int(match[1]), root.line)


def _take_game_info(line: _Line) -> dict[str, str]:
    """Removes the players and the tags from the line's nodes. They need not be in the first."""
    info: dict[str, str] = {}
    for node in (node for nodes in line.nodes.values() for node in nodes):
        for name in [name for name in node.properties if name in TAGS or name in ("PB", "PW")]:
            info.setdefault(name, one_line(" ".join(node.properties.pop(name))))
    return info


def _follow(tree: Tree, size: int, *, first_ply: int, setup: bool = False) -> _Line:
    """Some programs nest every move in the one before, so this does not recurse."""
    line = _Line()
    while True:
        for node in tree.nodes:
            try:
                if any(name in node.properties for name in SETUP):
                    line.moves += _set_up(node, size, allowed=setup and not line.moves)
                if move := _move(node, size, SIDES[(first_ply + len(line.moves)) % 2]):
                    line.moves.append(move)
            except ValueError as error:
                line.fault = error
                return line
            line.nodes[len(line.moves)].append(node)
        if not tree.children:
            return line
        line.branches[len(line.moves)] += tree.children[1:]
        tree = tree.children[0]


def _move(node: Node, size: int, due: str) -> PlacedMove | None:
    moves = [(side, value.strip()) for side in SIDES for value in node.properties.get(side, ())]
    if not moves:
        return None
    side, value = moves[0]
    where = place(node.line, f"{side}[{value}]")
    if len(moves) > 1:
        raise ValueError(f"{where} shares its node with another move: a semicolon is missing")
    if value in ("", "pass", "resign") or (value == "tt" and size < 20):
        raise _Pass(f"{where}, which places no stone")
    if side != due:
        raise ValueError(f"{where} is out of turn: {due} is to move")
    return _point(value, size, where), where


def _point(value: str, size: int, where: str) -> str:
    if not re.fullmatch("[a-zA-Z]{2}", value):
        raise ValueError(f"{where} is not a point, which is written as two letters, like hh")
    column, row = (ord(letter) - ord("a") for letter in value.lower())
    if point := point_at(column, row, size):
        return point
    raise ValueError(f"{where} is off the {size}x{size} board")


def _set_up(node: Node, size: int, *, allowed: bool) -> list[PlacedMove]:
    """A position as the moves that reach it."""
    if not allowed or "AE" in node.properties:
        raise ValueError(
            f"line {node.line}: stones can be set up only before the first move, and not removed"
        )
    black, white = (_stones(node, name, size) for name in ("AB", "AW"))
    due = SIDES[(len(black) + len(white)) % 2]
    if len(black) - len(white) not in (0, 1) or node.value("PL").upper() not in ("", due):
        raise ValueError(
            f"line {node.line}: moves in turn cannot set up {len(black)} black and {len(white)} white stones "
            "with that side to move"
        )
    return [stone for pair in zip_longest(black, white) for stone in pair if stone]


def _stones(node: Node, name: str, size: int) -> list[PlacedMove]:
    """The points of a list, in which `aa:bc` stands for a rectangle."""
    stones = []
    for value in node.properties.get(name, [])[: size * size + 1]:
        where = place(node.line, f"{name}[{value}]")
        first, _, last = value.strip().lower().partition(":")
        corners = (first, last or first)
        for corner in corners:
            _point(corner, size, where)
        spans = (range(ord(min(pair)), ord(max(pair)) + 1) for pair in zip(*corners, strict=True))
        stones += [(_point("".join(map(chr, letters)), size, where), where) for letters in product(*spans)]
    return stones


def _annotations(
    line: _Line, rules: Gomoku, board: Board, depth: int, notices: list[str]
) -> tuple[Annotation, ...]:
    """The annotations of a line whose moves are legal from `board`."""
    variations: dict[int, tuple[Variation, ...]] = {}
    played = 0
    for ply, trees in line.branches.items():
        if trees and ply >= len(line.moves):
            first = next((tree.nodes[0].line for tree in trees if tree.nodes), None)
            notices += [f"A variation at line {first} was left out: it replaces no move."] if first else []
        elif trees:
            for move, _ in line.moves[played:ply]:
                board = rules.play(board, move)
            played = ply
            found = (_variation(tree, rules, board, depth + 1, notices) for tree in trees)
            variations[ply + 1] = tuple(variation for variation in found if variation)
    annotations = []
    for ply in range(len(line.moves) + 1):
        comments, marks = _remarks(line.nodes.get(ply, []), marks_allowed=ply > 0)
        if comments or marks or variations.get(ply):
            annotations.append(
                Annotation(ply=ply, comments=comments, marks=marks, variations=variations.get(ply, ()))
            )
    return tuple(annotations)


def _variation(tree: Tree, rules: Gomoku, board: Board, depth: int, notices: list[str]) -> Variation | None:
    """A variation is kept as far as it can be played. That it goes no further is no reason to refuse the game."""
    line = _follow(tree, rules.size, first_ply=board.to_move)
    start = (
        tree.nodes[0].line
        if tree.nodes
        else min((n.line for ns in line.nodes.values() for n in ns), default=0)
    )
    if depth > MAX_VARIATION_DEPTH:
        raise ValueError(f"line {start}: variations are nested more than {MAX_VARIATION_DEPTH} deep")
    end = board
    for ply, (move, where) in enumerate(line.moves):
        try:
            end = play(rules, end, move, where)
        except ValueError as error:
            line.moves, line.fault = line.moves[:ply], error
            break
    if line.fault:
        notices.append(f"A variation was cut short at {line.fault}.")
    elif not line.moves:
        notices.append(f"A variation at line {start} was left out: it has no moves.")
    if not line.moves:
        return None
    annotations = _annotations(line, rules, board, depth, notices)
    return Variation(moves=tuple(move for move, _ in line.moves), annotations=annotations)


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
