"""What the operator says to everyone: announcements, and the message of the day."""

from ..storage.changes import ANNOUNCEMENTS, LOBBY
from ..storage.database import Database
from ..storage.messages import IN_LOBBY, Messages, checked_message
from ..storage.players import Player
from ..storage.schema import DEFAULT_PLAYER

MESSAGE_OF_THE_DAY = "message of the day"


class Announcements:
    """The operator is the store's default player, who has no account on the server."""

    def __init__(self, database: Database) -> None:
        self._database, self._operator = database, Player(database, DEFAULT_PLAYER)

    def announce(self, text: str) -> None:
        with self._database.transaction():
            Messages(self._database, DEFAULT_PLAYER).add(IN_LOBBY, checked_message(text), spectator=False)
            self._database.announce(ANNOUNCEMENTS)

    def latest(self, limit: int) -> dict[int, str]:
        """By id, from the oldest."""
        find = "SELECT id, text FROM chat WHERE player = ? ORDER BY id DESC LIMIT ?"
        return dict(reversed(self._database.read(find, [DEFAULT_PLAYER, limit])))

    def message_of_the_day(self) -> str:
        return str(self._operator.preference(MESSAGE_OF_THE_DAY) or "")

    def set_message_of_the_day(self, text: str) -> None:
        self._operator.set_preference(MESSAGE_OF_THE_DAY, text.strip() and checked_message(text))
        self._database.announce(LOBBY)
