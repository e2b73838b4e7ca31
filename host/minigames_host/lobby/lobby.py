"""The lobby as one connected player sees it. Everything in it is in the store, so a restart loses nothing."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack

from ..errors import HostError
from ..play.saved_game import SavedGame
from ..plugins.registry import Registry, find_by_name
from ..storage.accounts import Account, Accounts
from ..storage.changes import ANNOUNCEMENTS, LOBBY, game_topic, player_topic
from ..storage.invitations import Invitation
from ..storage.messages import Messages
from ..storage.ratings import Ratings
from ..storage.shared_games import SharedGame, SharedGames
from ..storage.store import Store
from ..tournaments.desk import Desk
from .announcements import Announcements
from .own_keys import OwnKeys
from .seating import Seating

MOST_LISTED = 50
"""How many open invitations, and how many games under way, are listed."""
ALERTS = ("on", "bell", "title", "off")
"""Whether the bell, the window's title, both or neither tell a player that they are needed."""


class Lobby:
    def __init__(
        self,
        registry: Registry,
        store: Store,
        most_invitations: int,
        fingerprint: str = "",
        *,
        in_browser: bool = False,
    ) -> None:
        """`fingerprint` is that of the key that the player came with."""
        self.registry, self.store, self.me = registry, store, store.player.id
        self.in_browser = in_browser
        self.accounts = Accounts(store.database)
        self.messages = Messages(store.database, self.me)
        self.shared_games = SharedGames(store.database)
        self.seating = Seating(registry, store, most_invitations)
        self.desk = Desk(registry, store, self.me)
        self.announcements = Announcements(store.database)
        self.keys = OwnKeys(store, fingerprint)

    @property
    def name(self) -> str:
        return self.accounts.get(self.me).name

    @property
    def alerts(self) -> str:
        return str(self.store.player.preference("alerts") or ALERTS[0])

    @property
    def rings(self) -> bool:
        return self.alerts in ("on", "bell")

    def set_alerts(self, choice: str) -> None:
        self.store.player.set_preference(
            "alerts", find_by_name(choice, {one: one for one in ALERTS}, "setting")
        )

    def follow_own(self, listener: Callable[[], object]) -> Callable[[], None]:
        """Be notified of this player's own invitations and turns, and of the operator's announcements."""
        return self.follow_topics([player_topic(self.me), ANNOUNCEMENTS], listener)

    def follow_topics(self, topics: Iterable[str], listener: Callable[[], object]) -> Callable[[], None]:
        """Returns the function that ends the subscriptions."""
        subscriptions = ExitStack()
        for topic in topics:
            subscriptions.callback(self.store.database.changes.subscribe(topic, listener))
        return subscriptions.close

    def others(self) -> list[Account]:
        """The other players who are connected."""
        return [account for account in self.accounts.all(connected=True) if account.id != self.me]

    def invitations(self, *, with_open: bool = True) -> list[Invitation]:
        """This player's own, then those that are open to anyone. None comes from a muted player."""
        stored, muted = self.seating.invitations, self.messages.muted()
        found = [*stored.involving(self.me), *(stored.open_to_anyone(MOST_LISTED) if with_open else ())]
        return [
            invitation
            for invitation in {invitation.id: invitation for invitation in found}.values()
            if invitation.header.game in self.registry.games
            and (invitation.host not in muted or invitation.has_seated(self.me))
        ]

    def own_games(self) -> list[SharedGame]:
        return self.shared_games.of_player(self.me)

    def games_to_watch(self) -> list[SharedGame]:
        return [game for game in self.shared_games.public(MOST_LISTED) if not game.has_seated(self.me)]

    def ratings_at(self, saved: SavedGame) -> dict[int, str]:
        """The rating of each seat's person, if they have one at this game."""
        database, pool = self.store.database, saved.match.installed.rating_pool
        found = (Ratings(database, player).current(pool) if player else None for player in saved.players)
        return {seat: str(rating) for seat, rating in enumerate(found) if rating}

    def open(self, id: int) -> SavedGame:
        """One of this player's games to go on with, or another's to watch."""
        if (
            (game := self.shared_games.get(id))
            and game.tournament
            and game.private
            and not game.has_seated(self.me)
        ):
            raise HostError(
                "everyone in a contest has the same seed, so its boards are hidden until the round is over"
            )
        return SavedGame.open(self.registry, self.store, id, watching=True)

    def discard(self, id: int) -> None:
        """Delete one of this player's games, and tell anyone else who sits at it."""
        with self.store.transaction():
            shared = self.shared_games.get(id)
            self.store.games.delete(id)
            if shared:
                players = (player_topic(person.player) for person in shared.people)
                self.store.database.announce(LOBBY, game_topic(id), *players)

    def rename(self, name: str) -> str:
        return self.accounts.rename(self.me, name)

    def set_muted(self, name: str, muted: bool) -> str:
        """Hide a player's chat and invitations, or show them again. Returns the player's name."""
        other = self.accounts.named(name)
        if other.id == self.me:
            raise HostError("you cannot mute yourself")
        self.messages.set_muted(other.id, muted)
        return other.name
