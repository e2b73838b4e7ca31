"""How a process hears that another has committed something that it shows."""

from collections.abc import Callable

LOBBY = "lobby"
"""The topic for who is connected, the invitations, and the list of games under way."""
ANNOUNCEMENTS = "announcements"
"""The topic for what the operator says to everyone."""
TROUBLE = "trouble"
"""The topic for a process that the store has failed, as on a full disk."""


def game_topic(game: int) -> str:
    return f"game {game}"


def chat_topic(game: int) -> str:
    return f"chat {game}"


def tournament_topic(tournament: int) -> str:
    return f"tournament {tournament}"


def is_crowded(topic: str) -> bool:
    """Whether many screens may follow a topic, so that its news should be spread out."""
    return topic == LOBBY or topic.startswith("tournament ")


def player_topic(player: int) -> str:
    """For the invitations and turns that wait for a player."""
    return f"player {player}"


def presence_topic(player: int) -> str:
    return f"presence {player}"


class Changes:
    """A message names only a topic, and whoever hears it reads the store again.

    Without a server nothing carries the messages, so a follower must look in the store at intervals.
    """

    poll_interval: float | None = 0.25
    """The seconds between looks. None if every change is announced."""

    def publish(self, topic: str) -> None:
        """Call this after the commit."""

    def subscribe(self, topic: str, listener: Callable[[], object]) -> Callable[[], None]:
        """Returns the function that ends the subscription.

        `listener` is called from another thread: once when the subscription takes effect, and after each change.
        """
        return lambda: None
