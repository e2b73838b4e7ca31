"""A game between people on a server, in line mode. Unlike a local one, it takes input between turns."""

import time
from contextlib import ExitStack

from ...lobby.chat import TableChat
from ...lobby.lobby import Lobby
from ...lobby.news import AnnouncementNews, GameNews, News
from ...lobby.seating import Place
from ...play.controller import Controller
from ...play.match import Match
from ...plugins.registry import SkinChoice
from ..actions.typed_commands import read_command
from ..text.lobby import news_text, rematch_notice
from ..text.messages import actor_name, speaker
from .console import Console
from .game import SCRIPT_PATIENCE, LineGame

HELP = (
    "Type a move, or one of: moves, say TEXT, mute, takeback, draw, resign, abort, claim, flip, premove MOVE, "
    "help, quit. Quitting keeps the game."
)
SPECTATOR_HELP = "You are watching. Type one of: say TEXT, mute NAME, flip, help, quit."


class SharedLineGame(LineGame):
    def __init__(
        self, console: Console, controller: Controller, skin: SkinChoice | None, lobby: Lobby
    ) -> None:
        super().__init__(console, controller, skin, offer_more=True)
        assert controller.saved
        self._lobby, self._saved = lobby, controller.saved
        self._chat = self.actions.chat = TableChat(lobby, self._saved)
        self._news = News(lobby)
        self._rematch_is_offered = self._introduced = False
        self._last_heard = time.monotonic()
        self.help = HELP if self.match.own_seats else SPECTATOR_HELP
        controller.wake = console.wake

    def run(self) -> Match | Place | None:
        with ExitStack() as subscriptions:
            subscriptions.callback(self._chat.follow(self.console.wake))
            subscriptions.callback(self._lobby.follow_own(self.console.wake))
            return super().run()

    def ask_for_rematch(self) -> None:
        self._next = self._lobby.seating.rematch(self._saved)

    def _warn_of_time(self) -> None:
        super()._warn_of_time()
        self.console.ring(self._lobby)

    def _next_line(self) -> str | None:
        controller, match = self.controller, self.match
        if not self._introduced:
            self._introduced = True
            sides = enumerate(match.rules.seats)
            self.console.say(", ".join(f"{side}: {actor_name(match, seat)}" for seat, side in sides) + ".")
            if ratings := self._lobby.ratings_at(self._saved):
                rated = (f"{actor_name(match, seat)} {rating}" for seat, rating in ratings.items())
                self.console.say(f"Ratings: {', '.join(rated)}.")
        controller.poll()
        if controller.failure:
            raise controller.failure
        if self._board_is_stale:
            self._show_position()
            if match.moves and match.turn in match.own_seats and match.mover(-2) != match.turn:
                self.console.ring(self._lobby)
            self._last_heard = time.monotonic()
        self._show_chat_news()
        if match.outcome:
            return self._ask_after_game()
        return self._ask_for_move() if match.turn in match.own_seats else self._ask_between_turns()

    def _show_chat_news(self) -> None:
        chat, away = self._chat, self._chat.away
        self.console.say(*(f"{speaker(message)} {message.text}" for message in chat.refresh()))
        for news in self._news.fresh():
            if isinstance(news, AnnouncementNews) or (
                isinstance(news, GameNews) and news.kind == "begun" and news.game.tournament
            ):
                self.console.say(news_text(self._lobby, news))
                self.console.ring(self._lobby)
        for seat in sorted(away ^ chat.away):
            self.console.say(f"{actor_name(self.match, seat)} is {'away' if seat in chat.away else 'back'}.")

    def _ask_between_turns(self) -> str | None:
        controller, match, console = self.controller, self.match, self.console
        prompt = f"Waiting for {actor_name(match, match.mover())}"
        if controller.offers.seat_to_answer is not None:
            prompt += " (accept or decline the draw)"
        elif controller.offers.seat_to_allow_takeback is not None:
            prompt += " (accept or decline the takeback)"
        text = console.ask_while_waiting(prompt, controller.seconds_until_due())
        if text and match.own_seats and not console.interactive and not read_command(text.removeprefix("/")):
            console.say(f"It is {actor_name(match, match.mover())}'s turn, so that move waits for yours.")
            console.unread(text)
            return None
        return text or None

    def _ask_after_game(self) -> str | None:
        console = self.console
        if not self.match.own_seats or self.match.header.is_in_tournament:
            raise EOFError
        offer = self._lobby.seating.invitations.rematch_of(self._saved.id)
        if offer and not self._rematch_is_offered:
            console.say(rematch_notice(offer))
        self._rematch_is_offered = offer is not None
        patience = (
            None if console.interactive or offer else self._last_heard + SCRIPT_PATIENCE - time.monotonic()
        )
        if patience is not None and patience <= 0:
            console.say("")
            raise EOFError
        text = console.ask_within("Type rematch, say TEXT or quit", patience, wakeable=True)
        if text and not (console.interactive or read_command(text.removeprefix("/"))):
            raise EOFError
        if text:
            self._last_heard = time.monotonic()
        return text or None
