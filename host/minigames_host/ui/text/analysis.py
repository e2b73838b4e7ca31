"""The analysis board in words: the engine's lines, and the tree of moves."""

from collections.abc import Iterator
from typing import NamedTuple

from ...coach.engine import Engine
from ...coach.searches import Weighed
from ...coach.study import Study
from ...coach.summary import score_for
from ...coach.tree import Node
from ...play.match import Match
from .history import MOVE_MARKS
from .review import SYMBOLS


class Word(NamedTuple):
    """A move of the tree as it is written, with any brackets that it opens or closes."""

    text: str
    node: Node
    depth: int
    """0 on the main line."""


def standing(match: Match, engine: Engine, line: Weighed) -> tuple[int, float] | None:
    """A seat and its chances. That is the first seat, wherever its chances follow from the mover's."""
    mover = engine.position.turn or 0
    if line.score is None:
        return None
    first = score_for(match, 0, mover, line.score)
    return (mover, line.score) if first is None else (0, first)


def evaluation_text(match: Match, engine: Engine, line: Weighed) -> str:
    found = standing(match, engine, line)
    return line.evaluation or (f"{found[1]:.0%}" if found else "")


def threat_heading(match: Match, engine: Engine) -> str:
    assert engine.threat
    if move := engine.threat.waiting_move:
        return f"If {match.mover_name()} waits with {match.describe(-1, move)}"
    return f"{match.rules.seats[engine.position.turn or 0]} threatens"


def turn_text(match: Match) -> str:
    """Who is to move, in a position that is not over."""
    turn, draw = f"{match.mover_name()} to move.", match.position.waived
    return f"Drawn ({draw.reason}), but you can play on. {turn}" if draw else turn


def marks_text(study: Study, node: Node) -> str:
    reviewed = study.review_of(node)
    own = "".join(MOVE_MARKS.get(mark, "") for mark in node.marks)
    return own or (SYMBOLS[reviewed.judgement] if reviewed else "")


def tree_words(study: Study) -> list[Word]:
    """In PGN's order: each move, then its variations in brackets, then the rest of its line. `*` marks a comment."""
    children = study.tree.root.children
    return list(_line_words(study, children[0], 0)) if children else []


def _line_words(study: Study, first: Node, depth: int) -> Iterator[Word]:
    row = None
    for node in first.line():
        assert node.parent
        number = node.parent.next_number
        text = (node.text if number.row == row else node.numbered) + marks_text(study, node)
        yield Word(text + ("*" if node.remark else ""), node, depth)
        row = number.row
        for other in node.siblings[1:] if node is node.siblings[0] else ():
            words, row = list(_line_words(study, other, depth + 1)), None
            words[0] = words[0]._replace(text=f"({words[0].text}")
            words[-1] = words[-1]._replace(text=f"{words[-1].text})")
            yield from words
