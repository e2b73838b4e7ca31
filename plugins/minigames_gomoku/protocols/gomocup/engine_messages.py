"""Scores and lines in a Gomocup engine's MESSAGE output.

The protocol leaves that text free. These are Rapfi's three modes, the last of which resembles UCI:

    Depth 9-14 | Eval 120 | Time 12ms | H8 I9        and, for one of several lines,  (2) -35 | 9-12 | G7 I9
    Speed 480K | Depth 9-14 | Eval +M7 | Node 5K     and then  Bestline H8 I9
    depth 9-14 multipv 2 ev -35 n 5K tm 12 pv G7 I9
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from attrs import frozen

from ...rules.coordinates import point_at

_RANK = re.compile(r"(?i)(?:^\(|\bmultipv )([0-9]{1,3})\b")
_DEPTH = re.compile(r"(?i)(?:\bdepth[ :=]+|\| (?=[0-9]+-[0-9]+ \|))([0-9]{1,3})\b")
_SCORE = re.compile(r"(?i)(?:\bev(?:al)?[ :=]+|^\([0-9]+\) )([-+]?M?[0-9]{1,9})(?![\w.%])")
_POINT = re.compile(r"(?i)([a-z])([0-9]{1,2})")

Orientation = Callable[[int, int, int], str | None]
"""From a point's letter and number, both counted from 0, and the board's size, to its name here."""
ORIENTATIONS: tuple[Orientation, ...] = (
    point_at,
    lambda letter, number, size: point_at(letter, size - 1 - number, size),
    lambda letter, number, size: point_at(size - 1 - number, letter, size),
)
"""Those that Rapfi's `coord_conversion_mode` can give."""


@frozen(kw_only=True)
class Finding:
    """What an engine said of one move."""

    depth: int | None = None
    score: str = ""
    """For the side to move: a number, or `+M7` for a five on the seventh ply."""
    line: tuple[tuple[int, int], ...] = ()
    """Each point's letter and number, counted from 0."""

    def points(self, orientation: Orientation, size: int) -> list[str | None]:
        return [orientation(letter, number, size) for letter, number in self.line]


def final_finding(messages: Iterable[str]) -> Finding:
    """The final depth, score and line for the best move, which may come in different messages."""
    last = Finding()
    for message in messages:
        if not (rank := _RANK.search(message)) or rank[1] == "1":
            found = _finding(message)
            # A search that is cut short may give only the beginning of its line.
            line = last.line if last.line[: len(found.line)] == found.line else found.line
            last = Finding(depth=found.depth or last.depth, score=found.score or last.score, line=line)
    return last


def ranked_lines(messages: Iterable[str]) -> list[Finding]:
    """The numbered lines of the last depth that has them all."""
    depths: defaultdict[int, dict[str, Finding]] = defaultdict(dict)
    for message in messages:
        if (rank := _RANK.search(message)) and (found := _finding(message)).score and found.line:
            depths[found.depth or 0][rank[1]] = found
    fullest = max(depths, key=lambda depth: (len(depths[depth]), depth), default=0)
    return list(depths[fullest].values())


def _finding(message: str) -> Finding:
    depth, score = _DEPTH.search(message), _SCORE.search(message)
    words = [] if message.startswith("REALTIME") else message.split()
    line: list[tuple[int, int]] = []
    while words and (point := _POINT.fullmatch(words.pop())):
        line.insert(0, (ord(point[1].lower()) - ord("a"), int(point[2]) - 1))
    return Finding(depth=int(depth[1]) if depth else None, score=score[1] if score else "", line=tuple(line))
