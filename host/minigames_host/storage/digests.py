"""Which games have a review, and what the insights have taken from each."""

from collections.abc import Sequence

from .database import Database
from .facts import listed

_BATCH = 2000


class Digests:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_reviewed(self, ids: Sequence[int]) -> dict[int, str | None]:
        """The digest of each of these games that has a review. It is None until it has been made."""
        found: dict[int, str | None] = {}
        for first in range(0, len(ids), _BATCH):
            # Inside any of the header's strings, these quotes would be escaped.
            found |= self._database.read(
                "SELECT id, digest FROM games LEFT JOIN digests ON digests.game = id "
                f"""WHERE id IN ({listed(ids[first : first + _BATCH])}) AND instr(header, '"review": {{')"""
            )
        return found

    def keep(self, id: int, digest: str) -> None:
        self._database.write("REPLACE INTO digests SELECT id, ? FROM games WHERE id = ?", [digest, id])
