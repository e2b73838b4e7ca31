"""Comments, marks and variations, which sit beside a line of moves."""

from attrs import frozen, resolve_types

MAX_VARIATION_DEPTH = 40
"""How deeply variations may be nested."""


@frozen(kw_only=True)
class Annotation:
    """What is said about one move of a line, or about the line's start."""

    ply: int
    """The number of the line's moves that have been made. At ply 0, an annotation can hold only comments."""
    comments: tuple[str, ...] = ()
    """Commands such as `[%clk 0:03:00]` and `[%cal Ge2e4]` stay in the text. The host does not show them."""
    marks: tuple[int, ...] = ()
    """PGN's numeric annotation glyphs, such as 1 for "!" and 4 for "??"."""
    variations: tuple["Variation", ...] = ()
    """Lines that could have been played instead of this move."""


@frozen(kw_only=True)
class Variation:
    """A line of moves that was not played. Variations may be nested 40 deep."""

    moves: tuple[str, ...]
    annotations: tuple[Annotation, ...] = ()


resolve_types(Annotation)
