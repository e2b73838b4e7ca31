"""How a game looks, and how its moves are picked from the screen."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from textwrap import fill
from typing import Any, ClassVar, Generic, TypeVar

from attrs import field, frozen

from ..rules.rules import IllegalMove, Rules, S
from .canvas import Rect, Text

T = TypeVar("T")


@frozen(kw_only=True)
class Scene(Generic[S]):
    """Everything that a view draws. Each state in it is only what `seat` may observe."""

    state: S
    seat: int | None = None
    """Whose side the board is seen from; None for an onlooker."""
    cursor: str | None = None
    """The step under the cursor, on the board or in the menu."""
    picked: tuple[str, ...] = ()
    """The steps taken so far towards a move."""
    choices: frozenset[str] = frozenset()
    """The steps that may come next. Empty while the player cannot move."""
    preview: S | None = None
    """The state that picking the cursor's step would lead to, when that completes a move."""
    last_move: str | None = None
    previous: S | None = None
    """The state before `last_move`."""
    size: tuple[int, int] = (46, 21)
    """The columns and rows there is room for; by default those of an 80×24 terminal."""
    color: bool = True
    """False when colours are not shown. Bold, underline and reverse still are."""
    ascii: bool = False
    """True when only ASCII can be shown."""
    coordinates: bool = False
    """True when the player has asked for coordinates, or is typing a move."""
    flipped: bool = False
    """True when the player has turned the board half round. `grid` does that by itself."""

    def largest(self, layouts: Sequence[T], size: Callable[[T], tuple[int, int]]) -> T:
        """The last of `layouts` whose `size`, in columns and rows, fits; or else the first, which will scroll."""
        for layout in reversed(layouts):
            columns, rows = size(layout)
            if columns <= self.size[0] and rows <= self.size[1]:
                return layout
        return layouts[0]


@frozen(kw_only=True)
class Key:
    """A key's meaning: the steps that it picks, and a word or two for the key help."""

    steps: tuple[str, ...]
    label: str


@frozen(kw_only=True)
class Frame:
    """One drawing of a game."""

    text: Text
    targets: Mapping[str, Rect] = field(factory=dict)
    """Where each step is in `text`. The cursor visits them all; a step without one goes in a menu."""
    keys: Mapping[str, Key] = field(factory=dict)
    """By a character, or `up`, `down`, `left`, `right`, `space` or `right-click`."""
    panel: Text = ""
    """Shown beside the board, wrapped to 28 columns or more."""
    labels: Mapping[str, str] = field(factory=dict)
    """What the menu calls each step that has no target."""
    prompt: str = ""
    """What the player should do next, for the status line."""


class View(Generic[S]):
    """Draws a game. It holds no state: the cursor, history and half-entered move are the host's."""

    styles: ClassVar[Mapping[str, str]] = {}
    """prompt_toolkit styles by class name, for fragments styled `class:NAME`. Skins override them."""

    def __init__(self, rules: Rules[S]) -> None:
        self.rules = rules

    def draw(self, scene: Scene[S]) -> Frame:
        """The board, with its cursor. The default is `str(state)`, with the moves in a menu."""
        text = str(scene.state)
        return Frame(
            text=text if "\n" in text or len(text) <= scene.size[0] else fill(text, max(1, scene.size[0]))
        )

    def steps(self, state: S, move: str) -> tuple[str, ...]:
        """What the player picks, in order, to make `move`. No move's steps may begin another's."""
        return (move,)

    def other_steps(self, state: S, move: str) -> Iterable[tuple[str, ...]]:
        """Any other ways to pick the same move."""
        return ()

    def refusal(self, state: S, steps: tuple[str, ...]) -> str:
        """Why the last of `steps` leads to no move. The default asks `parse` about them, joined by spaces."""
        try:
            self.rules.parse(state, " ".join(steps))
        except IllegalMove as reason:
            return str(reason)
        return f"{steps[-1]} cannot be picked now"


@frozen(kw_only=True)
class Skin:
    """Another look for a game: a view, styles, or both."""

    id: str
    title: str
    view: Callable[[Any], View[Any]] | None = None
    styles: Mapping[str, str] = field(factory=dict)
    min_prestige: int = 0
    """The prestige from which it can be chosen."""
