"""Phrases that the shell, the line mode and the commands share."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import TYPE_CHECKING

from minigames import Decision

from .match import Match
from .registry import Registry
from .session import Session
from .store import Listing, Store, Tally, standing_of

if TYPE_CHECKING:
    from .review import Mistake

LINE_NUMBERS = "123456789" + ascii_uppercase
"""For the moves of a line of play. Each is one character, to fit the smallest cell."""


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def spoken(id: str) -> str:
    """An identifier as a label."""
    return capitalised(re.sub(r"(?<=[a-z]{4})(?=[0-9])", " ", id.replace("_", " ")))


def player(match: Match, seat: int) -> str:
    """Who sits in a seat. Empty for one of several unnamed people."""
    header = match.header
    alone = header.lone_person == seat and not header.imported
    return header.seats[seat].name or spoken(header.seats[seat].opponent or ("you" if alone else ""))


def headline(match: Match) -> str:
    """Who won a finished game."""
    assert match.outcome
    payoffs, seats = match.outcome.payoffs, match.rules.seats
    standing = standing_of(match.header, match.outcome)
    if standing == "won":
        return "You win"
    if standing == "lost":
        return "You lose" if len(seats) > 1 else "Game over"
    winners = [name for name, payoff in zip(seats, payoffs, strict=True) if payoff == 1]
    if winners:
        return " and ".join(winners) + (" wins" if len(winners) == 1 else " win")
    return "Draw" if any(payoffs) and len(seats) > 1 else "Nobody wins" if len(seats) > 1 else "Game over"


def verdict(match: Match) -> str:
    assert match.outcome
    return f"{headline(match)}: {match.outcome.reason}"


def payout(session: Session) -> str:
    """What a finished game did for the player's prestige, if it could have done anything."""
    header = session.match.header
    if session.reward:
        opened = "" if header.challenge is not None else "\nChallenges are now open."
        return f"★ +{session.reward} prestige.{opened}"
    return "" if header.challenge is None else "No reward: you had help." if header.assisted else "No reward."


def advice(match: Match, ply: int, decision: Decision) -> str:
    """A move with its reason."""
    return match.describe(ply, decision.move) + (f": {decision.summary}" if decision.summary else "")


def correction(match: Match, mistake: "Mistake") -> str:
    ply = mistake.ply
    played = f"{match.mover_name(ply)}'s {match.described()[ply]}"
    return f"{played} was a {mistake.name}. Better was {advice(match, ply, mistake.better)}"


def numbered(moves: Sequence[str]) -> str:
    return "  ".join(f"{number}.{move}" for number, move in zip(LINE_NUMBERS, moves, strict=False))


def statistics(registry: Registry, store: Store) -> Iterator[str]:
    def order(tally: Tally) -> tuple[str, int]:
        levels = list(registry.games[tally.game].levels) if tally.game in registry.games else []
        return tally.game, levels.index(tally.level) if tally.level in levels else len(levels)

    yield f"Prestige {store.profile().prestige}"
    yield ""
    yield f"{'Game':<18} {'Level':<14} {'Won':>5} {'Drawn':>5} {'Lost':>5}  Won with help"
    for tally in sorted(store.tallies(), key=order):
        names = f"{title_of(registry, tally.game):<18.18} {spoken(tally.level):<14.14}"
        yield f"{names} {tally.won:>5} {tally.drawn:>5} {tally.lost:>5}  {tally.assisted:>13}"


def title_of(registry: Registry, game: str) -> str:
    entry = registry.games.get(game)
    return entry.game.title if entry else f"{game} (missing)"


def remarks(listing: Listing) -> str:
    marks = {
        f"+{listing.reward} prestige": listing.reward,
        "challenge": listing.stake and not listing.reward,
        "assisted": listing.assisted,
        "imported": listing.imported,
    }
    return ", ".join(mark for mark, applies in marks.items() if applies)


def listing_line(registry: Registry, listing: Listing) -> str:
    title, level = title_of(registry, listing.game), "" if listing.imported else spoken(listing.level)
    result = f"{listing.standing:<8} {listing.plies:>4}  {remarks(listing)}"
    return f"{listing.id:>4}  {listing.day}  {title:<17.17} {level:<11.11} {result}"


LISTING_HEADING = f"{'No.':>4}  {'Date':<10}  {'Game':<17} {'Level':<11} {'Result':<7} Moves"


def sentence(text: str) -> str:
    """A message with its capital letter, unless it begins with a move, whose case matters."""
    first = text.split(" ", 1)[0]
    return capitalised(text) if first.rstrip(":").isalpha() and (len(first) > 1 or first == "a") else text
