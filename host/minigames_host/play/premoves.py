"""A move that is given before its turn."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from minigames import IllegalMove, IncompleteMove, UnreadableMove
from minigames.rules.dice import play_unless_rolled

from ..errors import shorten
from .match import LONGEST_MOVE, Match

RECENT_PLIES = 40


class Premove(NamedTuple):
    label: str
    resolve: Callable[[], str]
    """Called when the turn comes. It returns the move as text, or raises IllegalMove."""


def typed_premove(match: Match, text: str, *, is_named: bool) -> Premove:
    """Raises IllegalMove unless the text could be a move.

    Text that `is_named` as a premove is refused only if the rules cannot read it. Other text must be a move
    somewhere nearby, or a word that is no command would wait to be played.
    """
    if len(text) > LONGEST_MOVE:
        raise IllegalMove(f"a move is at most {LONGEST_MOVE} characters long")
    refusal: IllegalMove | None = None
    with match.installed.plugin.guard("its rules"):
        for state in _nearby_states(match):
            try:
                with suppress(IncompleteMove):
                    match.rules.parse(state, text)
                return Premove(text, lambda: text)
            except IllegalMove as reason:
                refusal = reason
    if isinstance(refusal, UnreadableMove):
        raise UnreadableMove(f"'{shorten(text)}' is neither a move nor a command")
    if not is_named:
        raise IllegalMove(
            f"'{shorten(text)}' is no command, and no move here; to queue it, put premove before it"
        )
    return Premove(text, lambda: text)


def _nearby_states(match: Match) -> Iterator[Any]:
    """The states after each reply, and at the player's recent turns. None shows a secret or a roll to come."""
    rules, position = match.rules, match.position
    if not (match.has_secrets or position.outcome):
        for move in position.legal:
            if (after := play_unless_rolled(rules, position.state, move)) is not None and rules.moves(after):
                yield after
    for earlier in reversed(match.positions[-RECENT_PLIES:]):
        if not earlier.outcome and (earlier.turn in match.own_seats or not match.has_secrets):
            yield earlier.state
