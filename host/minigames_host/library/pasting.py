"""What a pasted text means: more moves for the game under way, or a position or game of its own."""

from attrs import evolve

from minigames import IllegalMove

from ..errors import HostError, shorten
from ..play.match import Match
from ..play.new_game import default_opponent
from ..plugins.registry import Registry
from ..storage.records import Seat
from .secrecy import record_is_secret

LONGEST_PASTE = 200_000


def read_paste(
    match: Match, registry: Registry, text: str, *, whole: bool = False
) -> list[str] | Match | None:
    """The moves that go on from `match`, or else a new game like it. None if the text is neither.

    With `whole`, a game keeps its own players and annotations. Raises HostError if the text has a fault, and then
    none of it is used.
    """
    from .importing import read_text_as

    _require_short(text)
    # Trying the moves would show the cards or the dice to come.
    if match.positions[0].timer or record_is_secret(match):
        return None
    with match.installed.plugin.guard("its rules"):
        words = [str(word) for word in match.rules.split_moves(text)]
    words = words if len(words) > 1 else []
    onward, refusal = _played(match, match.moves, words)
    try:
        other = read_text_as(registry, match.game.id, text)
    except HostError:
        if not onward:
            raise
        other = None
    if other and other.header.annotations:  # only a new game can keep them
        return other if whole else game_from(other, like=match)
    if onward and not refusal:
        return onward.moves[len(match.moves) :]
    afresh, fresh_refusal = _played(match, [], words)
    other = afresh if afresh and not fresh_refusal else other
    if other is None:
        if onward or afresh:
            raise HostError(f"nothing was played: {refusal if onward else fresh_refusal}")
        return None
    if whole:
        return other
    goes_on = other.header.options == match.header.options and other.moves[: len(match.moves)] == match.moves
    if goes_on and len(other.moves) > len(match.moves) and not match.outcome:
        return other.moves[len(match.moves) :]
    return game_from(other, like=match)


def read_any_game(registry: Registry, text: str) -> Match:
    """The position or game in a text, of whichever installed game can read it."""
    from .importing import read_text_as

    _require_short(text)
    found: list[Match] = []
    refusals = []
    for game in registry.games:
        try:
            if match := read_text_as(registry, game, text):
                found.append(match)
        except HostError as error:
            refusals.append(error)
    if len(found) > 1:
        titles = " or ".join(match.game.title for match in found)
        raise HostError(f"that could be {titles}; start the game, and paste it there")
    if not found:
        raise next(iter(refusals), HostError("that is not a position or a game that any plugin can read"))
    return found[0]


def game_from(pasted: Match, like: Match | None = None) -> Match:
    """A new game that goes on from a pasted one, with the players of `like`. A lone person takes the side to move."""
    sides = range(len(pasted.rules.seats))
    if like and like.header.lone_person is None and len(like.header.seats) == len(sides):
        level, seats = None, [Seat(opponent=seat.opponent) for seat in like.header.seats]
    else:
        rivals = [seat.opponent for seat in like.header.seats if seat.opponent] if like else []
        level = rivals[0] if rivals else default_opponent(pasted.installed)
        seats = [Seat(opponent=None if side == pasted.mover() else level) for side in sides]
    header, clock = pasted.header, like.header.clock if like else None
    fresh = Match.new(
        pasted.installed, header.options, header.seed, seats, level=level, clock=clock, assisted=True
    )
    fresh.replay(pasted.moves)
    fresh.header = evolve(fresh.header, annotations=header.annotations)
    return fresh


def _played(match: Match, before: list[str], words: list[str]) -> tuple[Match | None, str]:
    """A copy after `before` and as many of `words` as are legal, or None if not even one is, and why it stopped."""
    if not words:
        return None, ""
    copy = Match(match.installed, evolve(match.header, moves=tuple(before), annotations=()))
    for number, word in enumerate(words, 1):
        try:
            copy.play(word)
        except IllegalMove as reason:
            refusal = f"move {number} of the list, {shorten(word[:40])}: {shorten(reason)}"
            return copy if number > 1 else None, refusal
    return copy, ""


def _require_short(text: str) -> None:
    if len(text) > LONGEST_PASTE:
        raise HostError(f"a paste is at most {LONGEST_PASTE:,} characters long; import the file instead")
