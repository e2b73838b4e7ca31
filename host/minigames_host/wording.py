"""Phrases that the shell, the line mode and the commands share."""

import time

from .match import Match
from .registry import Registry
from .store import Listing, standing_of


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def spoken(id: str) -> str:
    """An identifier as a label."""
    return capitalised(id.replace("_", " "))


def player(match: Match, seat: int) -> str:
    """Who sits in a seat. Empty for one of several unnamed people."""
    header = match.header
    alone = header.people == (seat,) and not header.imported
    return header.seats[seat].name or spoken(header.seats[seat].opponent or ("you" if alone else ""))


def headline(match: Match) -> str:
    """Who won a finished game."""
    assert match.outcome
    payoffs, seats = match.outcome.payoffs, match.rules.seats
    standing = "finished" if match.header.imported else standing_of(match.header, match.outcome)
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
    day = time.strftime("%Y-%m-%d", time.localtime(listing.updated))
    title, level = title_of(registry, listing.game), "" if listing.imported else spoken(listing.level)
    result = f"{listing.standing:<8} {listing.plies:>4}  {remarks(listing)}"
    return f"{listing.id:>4}  {day}  {title:<17.17} {level:<11.11} {result}"


LISTING_HEADING = f"{'No.':>4}  {'Date':<10}  {'Game':<17} {'Level':<11} {'Result':<7} Moves"
