"""A game's annotations as the store holds them: nested JSON lists, compressed."""

import json
import re
import zlib
from collections.abc import Sequence
from typing import Any

from minigames import MAX_VARIATION_DEPTH, Annotation, Variation

LONGEST_COMMENT = 20_000
"""The most characters that are shown, or can be typed."""
COMMAND = re.compile(r"\[%[^\[\]]*\]")
"""A file's instruction inside a comment, such as a clock's time or an arrow."""


def without_commands(comment: str) -> str:
    return " ".join(COMMAND.sub(" ", comment).split())


def pack_annotations(annotations: Sequence[Annotation], plies: int) -> bytes | None:
    """None if there are none. Raises ValueError if they do not fit a line of `plies` moves."""
    if not annotations:
        return None
    text = json.dumps(_as_lists(annotations, plies, 0), separators=(",", ":"))
    return zlib.compress(text.encode(), level=1)


def unpack_annotations(packed: bytes | None) -> tuple[Annotation, ...]:
    try:
        return _from_lists(json.loads(zlib.decompress(packed))) if packed else ()
    except zlib.error:
        raise ValueError("its annotations are damaged") from None


def _as_lists(annotations: Sequence[Annotation], plies: int, depth: int) -> list[Any]:
    if depth > MAX_VARIATION_DEPTH:
        raise ValueError(f"its variations are nested more than {MAX_VARIATION_DEPTH} deep")
    lists, previous = [], -1
    for annotation in annotations:
        ply = annotation.ply
        if not previous < ply <= plies:
            raise ValueError(f"an annotation at ply {ply} is out of order, or outside its line of {plies}")
        previous = ply
        variations = annotation.variations and [
            (line.moves, _as_lists(line.annotations, len(line.moves), depth + 1))
            for line in annotation.variations
        ]
        lists.append((ply, annotation.comments, annotation.marks, variations))
    return lists


def _from_lists(lists: list[Any]) -> tuple[Annotation, ...]:
    return tuple(
        Annotation(
            ply=int(ply),
            comments=tuple(map(str, comments)),
            marks=tuple(map(int, marks)),
            variations=tuple(
                Variation(moves=tuple(map(str, moves)), annotations=_from_lists(inner))
                for moves, inner in variations
            ),
        )
        for ply, comments, marks, variations in lists
    )
