"""Computer players: what they are asked, and what they answer."""

import math
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic

from attrs import field, frozen

from ..rules.rules import Rules, S


class OpponentError(Exception):
    """An opponent cannot move, for a cause outside its code, such as a missing engine. The player reads it."""


@frozen(kw_only=True)
class Budget:
    """How hard to think. `depth` or `nodes` defines a level, so that games repeat; `seconds` caps it."""

    seconds: float = 2.0
    depth: int | None = None
    nodes: int | None = None


@frozen(kw_only=True)
class Turn(Generic[S]):
    """A request for a move, in a state that has one."""

    rules: Rules[S]
    state: S
    """What the seat to move may observe."""
    opponent: str = ""
    """The id of the opponent asked, so that one function can serve every level."""
    strength: int | None = None
    """The rating to play at, if an opponent with `any_strength` was asked for by number. See `at_strength`."""
    budget: Budget = Budget()
    seed: int = 0
    """For every random choice. It differs from move to move and from game to game."""
    history: tuple[str, ...] = ()
    """The moves so far. Empty where information is hidden."""
    lines: int = 0
    """0 in play. In analysis, how many moves to weigh: the best, and the rest as `Decision.alternatives`.

    An analysis uses no book and no chance preference, and with `Budget.nodes` it gives the same answer every time.
    """
    among: tuple[str, ...] = ()
    """In analysis, the only moves to weigh, all equally deeply. Empty for every legal move."""
    terse: bool = False
    """True if nobody will read the answer, as in self-play, so that its summary, notes and idea may be left out."""
    cores: int = 1
    """How many processes the search may keep busy. See `Deepening`."""
    show_progress: Callable[[str], object] = lambda text: None
    """Tells the player what a slow `Opponent.prepare` is doing. Each call allows it 30 seconds more, up to 300."""
    cancelled: Callable[[], bool] = lambda: False
    """Whether the answer is no longer wanted."""
    started: float = field(factory=time.monotonic)

    def remaining(self) -> float:
        """The seconds left of the budget."""
        return self.budget.seconds - (time.monotonic() - self.started)

    def expired(self) -> bool:
        """Whether to stop now. Ask every few milliseconds."""
        return self.remaining() <= 0 or self.cancelled()


@frozen(kw_only=True)
class Note:
    """One step of an opponent's reasoning."""

    label: str
    text: str = ""
    """The step's finding, in words for a player."""
    score: float | None = None
    """In the game's own units."""
    line: tuple[str, ...] = ()
    """Moves that can be played in order from the state that was asked about."""
    decisive: bool = False
    data: Mapping[str, Any] = field(factory=dict)
    """Anything more, as JSON values."""


@frozen(kw_only=True)
class Alternative:
    """A move that an opponent weighed and did not choose."""

    move: str
    score: float
    """The payoff that the mover would expect from it, from 0 to 1."""
    line: tuple[str, ...] = ()
    """The move, and the best play after it."""
    evaluation: str = ""
    """As `Decision.evaluation`."""


@frozen(kw_only=True)
class Decision:
    """An opponent's best move so far."""

    move: str
    score: float | None = None
    """The payoff that the mover expects, from 0 to 1. Reviews take exactly 0 or 1 for a proved result."""
    summary: str = ""
    """The reason in the game's own words, to follow the move: "mate in 3", "closes a mill"."""
    notes: tuple[Note, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    """Other moves, best first. With dice or secrets, a review judges a move only by its score here."""
    line: tuple[str, ...] = ()
    """The move, and the best play after it. By default, the line of a note that begins with the move."""
    evaluation: str = ""
    """The score as the game's players write it, such as "+0.35" for White. By default it is shown as a percentage."""
    depth: int | None = None
    """How many plies ahead the search has looked."""
    idea: str = ""
    """The first step of a hint: a sentence that says what to look for, and does not give the move away."""
    resigns: bool = False
    """True to give the game up in place of `move`, which must still be legal. Hints and reviews ignore it."""


@frozen(kw_only=True)
class PlayingStyle:
    """A rival's taste in moves. Of several moves that its level might play, the rival picks the most appealing."""

    id: str
    description: str
    """Words to follow the rival's name, such as "attacks at every chance"."""
    appeal: Callable[[Any, Any, str], float]
    """Called with the rules, a state and a legal move."""


def expected_payoff(lead: float, scale: float, *, seats: int = 2) -> float:
    """Converts a search's score to a `Decision.score`, on a logistic curve.

    With two seats, a lead of `scale` gives 0.73.
    """
    return 1 / (1 + (seats - 1) * math.exp(-max(-20, min(lead / scale, 20))))


@frozen(kw_only=True)
class Opponent:
    """A computer player. `think` runs in a worker process and yields ever better decisions.

    The last one is played. An opponent that runs well past its budget is stopped.
    """

    id: str
    think: Callable[[Turn[Any]], Iterable[Decision]]
    budget: Budget = Budget()
    title: str = ""
    prepare: Callable[[Turn[Any]], object] | None = None
    """Called before each `think`, off the clock and for at most 30 seconds, to start a program or load a table."""
    review_nodes: int = 0
    """The `Budget.nodes` that take it about a tenth of a second. Reviews ask for a few times this for each position.

    Without it, a review keeps the budget's own `depth` or `nodes`, or else goes by the clock and may not repeat.
    """
    ponders: bool = False
    """True if `think` keeps its table from move to move, so that it gains by thinking on a person's time.

    The host then has it search the position after the reply that it expects, and discards the answer.
    """
    any_strength: bool = False
    """True if `think` plays at whatever `Turn.strength` says.

    Otherwise the host plays a rating between two levels by mixing their moves, and marks the scale as rough.
    """
