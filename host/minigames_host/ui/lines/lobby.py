"""A server's lobby in line mode."""

from collections.abc import Callable
from functools import partial

from minigames import plural

from ...errors import HostError
from ...lobby.chat import Chat
from ...lobby.lobby import Lobby
from ...lobby.news import GameNews, News
from ...lobby.seating import ANYONE, Place
from ...play.clocks import parse_time_control
from ...play.new_game import HUMAN, new_match
from ...play.saved_game import SavedGame
from ...storage.invitations import Invitation
from ...storage.messages import IN_LOBBY
from ..actions.typed_commands import read_command
from ..text.labels import sentence
from ..text.lobby import invitation_details, invitation_title, news_text, shared_game_title
from ..text.messages import speaker
from ..text.progress import leaderboard_lines
from ..text.tournaments import summary_line
from .console import Console

Choices = dict[str, Callable[[], Place | int | None]]


class LineLobby:
    def __init__(self, console: Console, lobby: Lobby) -> None:
        self._console, self._lobby = console, lobby

    def choose(self, play_computer: Callable[[], SavedGame]) -> Place | int:
        """Hold the lobby's dialogue until the player has a seat, a game to watch, or the id of a tournament."""
        console, lobby, news = self._console, self._lobby, News(self._lobby)
        stop_following = lobby.follow_own(console.wake)
        choices: Choices = {}
        console.say(*filter(None, [lobby.announcements.message_of_the_day()]))
        try:
            while True:
                for item in news.fresh():
                    console.say(news_text(lobby, item))
                    console.ring(lobby)
                    if isinstance(item, GameNews) and item.kind == "begun":
                        return item.game.tournament or lobby.open(item.game.id)
                    choices = {}
                choices = choices or self._show(play_computer)
                text = console.ask_within("Choice (Enter lists them afresh)", None, wakeable=True)
                if text == "":
                    choices = {}
                elif text and (name := console.chosen(text, choices)):
                    try:
                        if place := choices[name]():
                            return place
                    except HostError as error:
                        console.say(sentence(str(error)))
                    choices = {}
        finally:
            stop_following()

    def wait(self, place: Place) -> SavedGame:
        """Wait at an invitation until its game begins."""
        console, lobby = self._console, self._lobby
        stop_following = lobby.follow_own(console.wake)
        shown = None
        try:
            while isinstance(place, Invitation):
                if place != shown:
                    heading = f"Invitation {place.id}: {invitation_title(lobby, place)}."
                    console.say(heading, *(f"  {line}" for line in invitation_details(lobby, place)))
                    shown = place
                text = console.ask_while_waiting("Waiting for players (start LEVEL, withdraw, quit)", None)
                place = (text and self._obey(place, text)) or lobby.seating.place(place.id)
        finally:
            stop_following()
        return place

    def _obey(self, invitation: Invitation, text: str) -> SavedGame | None:
        console, seating = self._console, self._lobby.seating
        word, _, level = text.removeprefix("/").partition(" ")
        if word.lower() == "withdraw":
            seating.leave(invitation.id)
            raise EOFError
        if read_command(word) == ("quit", ""):
            raise EOFError
        if word.lower() == "start":
            try:
                return seating.fill_with_computer(invitation.id, level.strip())
            except HostError as error:
                console.say(sentence(str(error)))
        elif console.interactive:
            console.say(
                "The game has not begun. To give the open seats to the computer, type start and a level."
            )
        else:
            console.unread(text)
        return None

    def _show(self, play_computer: Callable[[], SavedGame]) -> Choices:
        lobby, choices = self._lobby, Choices()
        for game in lobby.own_games():
            verb = "Your move in" if game.mover == lobby.me else "Go back to"
            choices[f"{verb} game {game.id}: {shared_game_title(lobby, game)}"] = partial(lobby.open, game.id)
        for invitation in lobby.invitations():
            title = f"invitation {invitation.id}: {invitation_title(lobby, invitation)}"
            seated = invitation.has_seated(lobby.me)
            choices[f"{'Wait at' if seated else 'Accept'} {title}"] = partial(
                lobby.seating.accept, invitation.id
            )
            if invitation.seat_of(lobby.me):
                choices[f"{'Withdraw from' if seated else 'Decline'} {title}"] = partial(
                    lobby.seating.leave, invitation.id
                )
        for game in lobby.games_to_watch():
            title = f"{shared_game_title(lobby, game)}, {plural(game.plies, 'move')}"
            choices[f"Watch game {game.id}: {title}"] = partial(lobby.open, game.id)
        for tournament in lobby.desk.unfinished():
            choices[f"Tournament {summary_line(lobby.registry, tournament)}"] = partial(int, tournament.id)
        choices["Invite someone"] = self._invite
        choices["Play the computer, or answer a challenge"] = play_computer
        choices["Talk, or read the chat"] = self._talk
        choices["Change your name"] = self._rename
        choices["Leaderboard"] = lambda: self._console.say(
            *leaderboard_lines(lobby.store, list(lobby.registry.games.values()))
        )
        others = ", ".join(account.name for account in lobby.others())
        self._console.say(
            f"Lobby. You are {lobby.name}. " + (f"Also here: {others}." if others else "Nobody else is here.")
        )
        self._console.show_choices(choices)
        return choices

    def _invite(self) -> Place:
        console, lobby = self._console, self._lobby
        installed = console.choose("Game", {game.game.title: game for game in lobby.registry.games.values()})
        options = console.choose_preset(installed)
        guest = console.ask("Whom to invite (Enter for anyone)") or ANYONE
        clock = console.ask("Clock, such as 5+3 or 3d (Enter for none)")
        match = new_match(
            lobby.registry,
            installed,
            options,
            players=[HUMAN],
            clock=parse_time_control(clock) if clock else None,
        )
        return lobby.seating.invite(match, 0, [guest])

    def _talk(self) -> None:
        chat = Chat(self._lobby, IN_LOBBY)
        self._console.say(*(f"{speaker(message)} {message.text}" for message in chat.refresh()))
        if text := self._console.ask("Your message (Enter for none)"):
            chat.say(text)

    def _rename(self) -> None:
        if name := self._console.ask("Your new name (Enter keeps the old one)"):
            self._lobby.rename(name)
