"""Transcripts as SGF."""

from collections.abc import Sequence

from ..annotations import Annotation
from ..format import Transcript
from .board import Board
from .game_info import game_info_of
from .properties import MARKS, SET_UP, SIDES, from_command
from .syntax import Properties, write_property

NODES_PER_LINE = 10

_MARK_PROPERTIES = {mark: key for key, mark in MARKS.items()}


def write_game(number: int, transcript: Transcript, board: Board, own: Properties) -> str:
    """One game of `GM[number]`, from where `board` stands. Its `own` properties go in the root, over any tags."""
    count = _plies_set_up(transcript)
    notes = {note.ply - count: note for note in transcript.annotations if note.ply >= count}
    if count:
        nodes = [board.write_move(move) for move in transcript.moves[:count]]
        stones = {
            f"A{side}": [value for node in nodes for value in node.get(side, ()) if value] for side in SIDES
        }
        own = own | stones | {"PL": [SIDES[board.turn()]]}
    moves = _moves(transcript.moves[count:], notes, board, transcript.clocks[count:])
    outcome = board.outcome()
    info = {"FF": "4", "GM": str(number), "CA": "UTF-8", "SZ": str(board.size or "")}
    info |= game_info_of(transcript, board.margin(outcome) if outcome else "")
    properties = {name: [value] for name, value in info.items()} | own
    root = {name: values for name, values in properties.items() if any(values)}
    return f"({_node(root, notes.get(0))}\n{moves.removeprefix(chr(10))})\n"


def _plies_set_up(transcript: Transcript) -> int:
    """They are written as moves once they have been changed, or have been given notes that the root cannot hold."""
    moves = tuple(transcript.tags.get(SET_UP, "").split())
    has_notes = any(note.ply < len(moves) + bool(note.variations) for note in transcript.annotations)
    return len(moves) if tuple(transcript.moves[: len(moves)]) == moves and not has_notes else 0


def _moves(
    moves: Sequence[str], notes: dict[int, Annotation], board: Board, clocks: Sequence[float] = ()
) -> str:
    """Where a move has variations, the rest of the line comes first among them."""
    parts, endings = [], []
    for index, move in enumerate(moves):
        note = notes.get(index + 1)
        if note and note.variations:
            others = (
                _branch(other.moves, other.annotations, board) for other in note.variations if other.moves
            )
            parts.append("\n(")
            endings.append(")" + "".join(f"\n({other})" for other in others))
        elif index and index % NODES_PER_LINE == 0:
            parts.append("\n")
        clock = {f"{SIDES[board.turn()]}L": [f"{left:.1f}"] for left in clocks[index : index + 1]}
        parts.append(_node(board.write_move(move) | clock, note))
    return "".join(parts + endings[::-1])


def _branch(moves: Sequence[str], annotations: Sequence[Annotation], board: Board) -> str:
    notes = {note.ply: note for note in annotations}
    text = _moves(moves, notes, board.branch())
    return (
        _node({}, notes.get(0)) + text if 0 in notes or text.startswith("\n(") else text
    )  # a tree begins with a node


def _node(own: Properties, annotation: Annotation | None) -> str:
    """A node holds each property once, so the values of one that comes again are merged."""
    added: Properties = {}
    texts = []
    for mark in annotation.marks if annotation else ():
        if mark in _MARK_PROPERTIES:
            name, value = _MARK_PROPERTIES[mark]
            added[name] = [value]
    for comment in annotation.comments if annotation else ():
        if command := from_command(comment):
            added.setdefault(command[0], []).extend(command[1])
        else:
            texts.append(comment)
    if texts:
        added["C"] = ["\n\n".join(texts)]
    properties = own | {name: values for name, values in added.items() if name not in own}
    return ";" + "".join(write_property(name, values) for name, values in properties.items())
