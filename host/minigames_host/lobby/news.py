"""What has happened to a player's invitations and games since they last heard."""

from typing import Literal, NamedTuple

from ..storage.invitations import Invitation
from ..storage.shared_games import SharedGame
from .lobby import Lobby


class InvitationNews(NamedTuple):
    kind: Literal["received", "declined"]
    invitation: Invitation


class GameNews(NamedTuple):
    kind: Literal["begun", "your move"]
    game: SharedGame


class AnnouncementNews(NamedTuple):
    text: str


AnyNews = InvitationNews | GameNews | AnnouncementNews
MOST_ANNOUNCEMENTS = 5


class News:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._invitations, self._games = self._read()
        self._last_announcement = max(lobby.announcements.latest(1), default=0)

    @property
    def games(self) -> list[SharedGame]:
        """The player's unfinished games, as they were last read."""
        return list(self._games.values())

    def fresh(self) -> list[AnyNews]:
        lobby, me, invitations, games = self._lobby, self._lobby.me, self._invitations, self._games
        self._invitations, self._games = self._read()
        news: list[AnyNews] = [
            InvitationNews("received", invitation)
            for id, invitation in self._invitations.items()
            if id not in invitations and not invitation.has_seated(me)
        ]
        news += [
            InvitationNews("declined", invitation)
            for id, invitation in invitations.items()
            if id not in self._invitations
            and invitation.has_seated(me)
            and id not in lobby.seating.given_up
            and lobby.shared_games.begun_from(id) is None
        ]
        for id, game in self._games.items():
            if id not in games:
                news.append(GameNews("begun", game))
            elif game.mover == me and game.plies != games[id].plies:
                news.append(GameNews("your move", game))
        for id, text in lobby.announcements.latest(MOST_ANNOUNCEMENTS).items():
            if id > self._last_announcement:
                self._last_announcement = id
                news.append(AnnouncementNews(text))
        return news

    def _read(self) -> tuple[dict[int, Invitation], dict[int, SharedGame]]:
        lobby = self._lobby
        with lobby.store.transaction(write=False):
            invitations = {invitation.id: invitation for invitation in lobby.invitations(with_open=False)}
            return invitations, {game.id: game for game in lobby.own_games()}
