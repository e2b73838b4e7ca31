"""One rule set's endgame tables in the cache, with a compressed file for each ending."""

import os
import zlib
from contextlib import suppress
from functools import cache

from minigames import cache_folder

from ..kernel.board import FEWEST_MEN
from ..kernel.endings import MOST_MEN, Endings, Layout, table_size

FORMAT = 1

Ending = tuple[int, int]
"""The men of the two sides, the greater number first."""

ENDINGS: tuple[Ending, ...] = tuple(
    (total - fewer, fewer)
    for total in range(2 * FEWEST_MEN, MOST_MEN + 1)
    for fewer in range(total // 2, FEWEST_MEN - 1, -1)
)
"""Each comes after those that it can turn into."""

layout = cache(Layout)


def reachable(men: int, other_men: int) -> list[Ending]:
    """The endings that sides with so many men can come to."""
    more, fewer = max(men, other_men), min(men, other_men)
    return [ending for ending in ENDINGS if ending[0] <= more and ending[1] <= fewer]


def halves(ending: Ending) -> list[Ending]:
    """Its tables: the mover's men and the other side's."""
    return list(dict.fromkeys([ending, ending[::-1]]))


def positions_in(ending: Ending) -> int:
    return sum(table_size(layout(), *half) for half in halves(ending))


class TableFiles:
    def __init__(self, spokes: int, flying: bool) -> None:
        self.folder = (
            cache_folder("morris") / f"endings-{FORMAT}-{spokes:06x}-{'flying' if flying else 'sliding'}"
        )
        self.tables = Endings(layout())
        self._loaded: set[Ending] = set()

    def load(self, ending: Ending) -> bool:
        """Whether the ending is at hand. A file that fails its checksum counts as missing."""
        if ending not in self._loaded:
            with suppress(OSError, zlib.error, ValueError):
                entries = zlib.decompress((self.folder / _name(ending)).read_bytes())
                for half in halves(ending):
                    size = table_size(layout(), *half)
                    self.tables.add(*half, entries[:size])
                    entries = entries[size:]
                self._loaded.add(ending)
        return ending in self._loaded

    def save(self, ending: Ending) -> None:
        entries = b"".join(memoryview(self.tables.table(*half)) for half in halves(ending))
        self._replace(_name(ending), zlib.compress(entries))
        self._loaded.add(ending)

    def percent_solved(self) -> int:
        try:
            return int((self.folder / "progress").read_bytes())
        except (OSError, ValueError):
            return 0

    def report(self, percent: int) -> None:
        self._replace("progress", b"%d" % percent)

    def _replace(self, name: str, content: bytes) -> None:
        """A reader sees the whole file or none of it, whenever the writer is killed."""
        unfinished = self.folder / f"{name}.part"
        unfinished.write_bytes(content)
        os.replace(unfinished, self.folder / name)


def _name(ending: Ending) -> str:
    return f"{ending[0]}-{ending[1]}.zlib"
