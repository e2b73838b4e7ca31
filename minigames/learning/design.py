"""What the learner found out about a game, which decides its inputs and its network. It is stored as JSON."""

from typing import Any, Literal

from attrs import frozen

Method = Literal["afterstates", "tree", "secrets"]
DiceMode = Literal["none", "thrown", "fixed", "agreed", "averaged"]
"""How to get a move's afterstate, which must not show the next roll:

- `thrown`: the kit stops with the dice in the air.
- `fixed`: the roll only sets some fields, so one fixed roll stands for all.
- `agreed`: the roll adds a piece to the board, or dice to those kept, and is left out by comparing two rolls.
- `averaged`: there is no afterstate, so the outcomes are averaged.
"""


@frozen(kw_only=True)
class Layout:
    """A board, and where its cells are in a row."""

    names: list[str]
    slots: list[list[int]]
    """For each cell, the bytes of a row that hold it."""
    radices: list[int]
    codes: list[list[int]]
    """For each looking seat, the code of each sum of a cell's bytes times `radices`. Code 0 is an empty cell."""
    owners: list[int]
    """For each code: 0 if it is the looking seat's piece, 1 if another's, and 2 if nobody's."""
    neighbours: list[list[int]]
    taps: list[list[int]]
    """For each direction that a convolution looks in, the cell next to each cell, or -1."""
    orientations: list[list[int]]
    """For each seat, the cells in the order in which it sees them."""
    symmetries: list[list[int]]
    is_augmented: bool
    """Whether the rest of a row stays the same under the symmetries, so that examples may be turned."""
    unread_slots: list[int]
    """The bytes of a row that are left out to make that so."""
    seats_are_alike: bool
    sides: list[list[int]]
    """In a game of connection, the two sides that the looking seat must join, and then the other seat's."""
    tuples: list[list[list[int]]]
    """The n-tuples, in sets that share a table."""


@frozen(kw_only=True)
class Design:
    method: Method
    seats: int
    outputs: int
    is_bounded: bool
    """Whether the outputs are payoffs from 0 to 1."""
    unit: float
    """Otherwise, the value for which an output of 1 stands."""
    dice: DiceMode
    moves_roll: bool
    """Whether the rules draw from `Chance` as they list the moves."""
    schema: list[Any]
    feature_schema: list[Any]
    observes: bool
    """Whether `Rules.observe` makes any difference to a row."""
    score_field: str
    """In a solo game, the dotted name of the score so far. The network then foresees only what is to come."""
    viewpoint_field: str
    """The field that says whose turn it is even while another seat answers, as to a double, if there is one."""
    flags: list[tuple[int, int]]
    """Inputs that are 1 if a byte of the row has some value."""
    ramps: list[tuple[int, int, int]]
    """Inputs that climb from 0 to 1 as a byte of the row goes from one value to another."""
    layout: Layout | None
    words: list[str]
    """With a policy, the words in moves that are not cells."""
    ranks: str
    """Characters of those words that have an order, as the ranks of cards do."""
    roles: int
    """With a policy, how many parts a cell can have in a move: the last named, the first, or one between."""
    usual_game: int
    """The plies in a typical random game."""
    longest_game: int
    """A game of practice is stopped after this many plies."""

    @property
    def has_policy(self) -> bool:
        return self.method != "afterstates"

    @property
    def cells(self) -> int:
        return len(self.layout.names) if self.layout else 0
