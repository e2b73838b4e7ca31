"""Waiting for a tournament's games in line mode."""

from collections.abc import Callable
from contextlib import ExitStack

from ...errors import HostError
from ...lobby.chat import Chat
from ...lobby.lobby import Lobby
from ...lobby.news import AnnouncementNews, News
from ...play.saved_game import SavedGame
from ...storage.messages import Channel
from ...tournaments.standings import standings
from ..actions.typed_commands import read_command
from ..text import tournaments as text
from ..text.labels import sentence
from ..text.lobby import news_text
from ..text.messages import speaker
from .console import Console

WORDS = "standings, crosstable, boards, watch GAME, say TEXT, join, withdraw, start, quit"


class LineTournament:
    def __init__(self, console: Console, lobby: Lobby, id: int) -> None:
        self._console, self._lobby, self._desk, self._id = console, lobby, lobby.desk, id
        self._chat = Chat(lobby, Channel(tournament=id))
        self._has_played = False
        console.say(text.summary_line(lobby.registry, self._desk.get(id)) + ".")

    def next_game(self) -> SavedGame | None:
        """Hold the dialogue until there is a game to play or watch. None once the tournament is over."""
        console, lobby, shown, news = self._console, self._lobby, "", News(self._lobby)
        with ExitStack() as subscriptions:
            subscriptions.callback(self._desk.follow(self._id, console.wake))
            subscriptions.callback(lobby.follow_own(console.wake))
            while True:
                for game in lobby.own_games():
                    if game.tournament == self._id:
                        self._has_played = True
                        console.ring(lobby)
                        return lobby.open(game.id)
                tournament = self._desk.get(self._id)
                rows = standings(tournament)
                console.say(*(f"{speaker(message)} {message.text}" for message in self._chat.refresh()))
                console.say(
                    *(news_text(lobby, one) for one in news.fresh() if isinstance(one, AnnouncementNews))
                )
                if tournament.is_over:
                    console.say(*text.standings_lines(tournament, rows))
                # A game of their own that is still undecided here has just ended, and is about to be counted.
                if (outlook := text.outlook(tournament, rows, lobby.me)) != shown and not text.own_board(
                    tournament, lobby.me
                ):
                    console.say(shown := outlook)
                if tournament.is_over:
                    return None
                if watched := self._ask(may_play=any(row.expects_game(lobby.me) for row in rows)):
                    return watched

    def _ask(self, *, may_play: bool) -> SavedGame | None:
        """A script's moves wait for its first game. Any that are left over afterwards must not go to the next."""
        console = self._console
        waits = may_play and not self._has_played
        line = (
            console.ask_while_waiting("Tournament", None)
            if waits
            else console.ask_within("Tournament", None, wakeable=True)
        )
        if not line:
            return None
        word, _, rest = " ".join(line.removeprefix("/").split()).partition(" ")
        if read_command(word) == ("quit", ""):
            raise EOFError
        if action := self._actions(rest).get(word.lower()):
            try:
                result = action()
                return result if isinstance(result, SavedGame) else None
            except HostError as error:
                console.say(sentence(str(error)))
        elif console.interactive:
            console.say(f"Type one of: {WORDS}.")
        elif waits:
            console.unread(line)
        else:
            raise EOFError
        return None

    def _actions(self, argument: str) -> dict[str, Callable[[], object]]:
        say, desk, tournament = self._console.say, self._desk, self._desk.get(self._id)
        return {
            "standings": lambda: say(*text.standings_lines(tournament, standings(tournament))),
            "crosstable": lambda: say(*text.crosstable_lines(tournament, standings(tournament))),
            "boards": lambda: say(*text.boards_lines(tournament)),
            "watch": lambda: self._watch(argument),
            "say": lambda: self._chat.say(argument),
            "join": lambda: desk.join(self._id),
            "withdraw": lambda: desk.withdraw(self._id, argument or None),
            "start": lambda: desk.start(self._id),
            "help": lambda: say(f"Type one of: {WORDS}."),
        }

    def _watch(self, number: str) -> SavedGame:
        if not (number.isdecimal() and len(number) < 19):
            raise HostError("type the game's number after the word watch; boards lists them")
        return self._lobby.open(int(number))
