"""What the shell and line mode say about the lobby."""

import time
from typing import Any

from minigames import plural

from ...lobby.lobby import Lobby
from ...lobby.news import AnnouncementNews, AnyNews, GameNews
from ...play.forfeits import AWAY_MINUTES
from ...play.match import Match
from ...play.rated_games import rating_terms
from ...plugins.registry import InstalledGame
from ...storage.invitations import Invitation
from ...storage.records import Record
from ...storage.shared_games import SharedGame
from .clocks import clock_text
from .labels import label_for, option_text
from .messages import ANNOUNCEMENT


def game_title(lobby: Lobby, game: str) -> str:
    installed = lobby.registry.games.get(game)
    return installed.game.title if installed else game


def invitation_title(lobby: Lobby, invitation: Invitation) -> str:
    """Such as `Chess 5+3, from alice`."""
    header = invitation.header
    title = " ".join([game_title(lobby, header.game), *([str(header.clock)] if header.clock else [])])
    if invitation.host != lobby.me:
        return f"{title}, {'a rematch with' if invitation.rematch_of else 'from'} {invitation.host_name}"
    if invitation.room:
        return f"{title}, in room {invitation.room}"
    guests = dict.fromkeys(seat.name or "anyone" for seat in invitation.seats if seat.player != lobby.me)
    return f"{title}, to {' and '.join(guests)}"


def invitation_details(lobby: Lobby, invitation: Invitation) -> list[str]:
    """Who sits where, and every term that is not the default."""
    header, installed = invitation.header, lobby.registry.game(invitation.header.game)
    people = {seat.seat: seat for seat in invitation.seats}
    lines = []
    for at, side in enumerate(installed.configure(header.options)[0].seats):
        if (seat := people.get(at)) is None:
            sitter = f"the computer ({label_for(header.seats[at].opponent or '')})"
        elif seat.player is None:
            sitter = "open"
        else:
            sitter = ("you" if seat.player == lobby.me else seat.name) + ("" if seat.taken else " (invited)")
        lines.append(f"{side}: {sitter}")
    lines.append(f"Clock: {header.clock or 'none'}{' for each move' if header.is_slow else ''}")
    lines += option_lines(installed, header)
    if not header.clock:
        lines.append(
            f"The game can be claimed from a player who is away for {AWAY_MINUTES} minutes on their turn."
        )
    return [*lines, "Nobody else may watch."] if invitation.private else lines


def option_lines(installed: InstalledGame, header: Record) -> list[str]:
    """The rules, every option that is not the default, and whether the game is rated."""
    preset = installed.under(header.options).preset
    lines = [f"Rules: {preset.title}"] if preset else []
    for field in installed.option_fields():
        value = header.options.get(field.name, field.default)
        if value != field.default and not (preset and field.name in preset.options):
            lines.append(option_text(field, value))
    return [*lines, *filter(None, [rating_terms(Match(installed, header))])]


def time_left_text(game: SharedGame) -> str:
    """The time for the move that is due. Empty unless a clock is running."""
    return "" if game.deadline is None else f"{clock_text(max(0, game.deadline - time.time()))} left"


def shared_game_title(lobby: Lobby, game: SharedGame) -> str:
    """Such as `Chess with bob`, or for a spectator `Chess: alice, bob`."""
    names = [person.name for person in game.people if person.player != lobby.me]
    if not names and game.tournament:
        return f"{game_title(lobby, game.game)} in a tournament"
    joint = " with " if game.has_seated(lobby.me) else ": "
    return game_title(lobby, game.game) + joint + (", ".join(names) or "the computer")


def status_json(lobby: Lobby, game: SharedGame) -> dict[str, Any]:
    return {
        "id": game.id,
        "game": game.game,
        "opponents": [person.name for person in game.people if person.player != lobby.me],
        "tournament": game.tournament,
        "seconds_left": None if game.deadline is None else max(0, int(game.deadline - time.time())),
    }


def shared_game_details(lobby: Lobby, game: SharedGame) -> list[str]:
    lines = [f"Game {game.id}, after {plural(game.plies, 'move')}."]
    for person in game.people:
        notes = ["to move"] if person.player == game.mover else []
        notes += filter(None, [time_left_text(game)]) if notes and game.slow else []
        notes += [] if person.connected else ["away"]
        name = "You" if person.player == lobby.me else person.name
        lines.append(f"{name} ({', '.join(notes)})" if notes else name)
    return lines


def news_text(lobby: Lobby, news: AnyNews) -> str:
    if isinstance(news, AnnouncementNews):
        return f"{ANNOUNCEMENT} {news.text}"
    if isinstance(news, GameNews):
        title = shared_game_title(lobby, news.game)
        return f"{title} has begun." if news.kind == "begun" else f"It is your move in {title}."
    title = invitation_title(lobby, news.invitation)
    if news.kind == "received":
        return f"An invitation waits in the lobby: {title}."
    return "There will be no rematch." if news.invitation.rematch_of else f"Declined or withdrawn: {title}."


def rematch_notice(invitation: Invitation, way: str = "type rematch") -> str:
    return f"{invitation.host_name} offers a rematch: {way} to accept it."
