"""How much of a server's store one player may fill."""

from ..errors import HostError
from .database import Database

GRACE = 2
"""What is under way may grow to this many times the quota, so that a game can be finished and its review kept."""

# The numbers are the bytes that a game's and a move's rows take in the file, apart from their text. A tournament's
# games between computers count against its organiser.
_USAGE = """
    SELECT (SELECT total(600 + 32 * plies + length(header) + coalesce(length(annotations), 0))
            FROM games WHERE id IN (SELECT game FROM listings WHERE player = :player))
        + (SELECT total(length(record) + length(review) + 200) FROM mistakes WHERE player = :player)
        + (SELECT total(length(CAST(text AS BLOB)) + 50) FROM chat WHERE player = :player)
        + (SELECT 200 * total(games) FROM tallies WHERE player = :player)
        + (SELECT 1000 * count(*) FROM tournaments WHERE organiser = :player)
        + (SELECT total(600 + 32 * games.plies + length(games.header)) FROM tournaments
            CROSS JOIN boards ON tournament = tournaments.id CROSS JOIN games ON games.id = boards.game
            WHERE organiser = :player AND NOT EXISTS (SELECT 1 FROM seats WHERE seats.game = games.id AND player))
"""


def require_room(database: Database, player: int, factor: int = 1) -> None:
    """Call this inside the transaction that stores something, and after the write."""
    if database.quota is not None:
        [(used,)] = database.read(_USAGE, {"player": player})
        if used > factor * database.quota:
            raise HostError(
                f"your games fill the {database.quota / 1e6:g} MB that this server allows each player; "
                "export some, and delete them in History"
            )
