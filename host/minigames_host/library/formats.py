"""Finding a file format: by its name, or by what a file looks like."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from minigames import Format
from minigames.data import spelling

from ..config.text_source import HEAD
from ..errors import HostError, shorten
from ..plugins.registry import InstalledGame, Registry
from ..storage.records import NATIVE_FORMAT

_NATIVE_MARKER = re.compile(r'"format"\s*:\s*"minigames"|"revision"\s*:')


class GameFormat(NamedTuple):
    """One of a game's own formats. Several games may each have a format of one id."""

    installed: InstalledGame
    format: Format

    @property
    def full_name(self) -> str:
        return f"{self.installed.game.id}/{self.format.id}"

    @property
    def is_named_after_suffix(self) -> bool:
        """Whether the format is the default for files with its suffix."""
        return self.has_suffix(f".{self.format.id}")

    def has_suffix(self, suffix: str) -> bool:
        return self.format.suffix.lower() == suffix.lower()

    def marks(self, text: str) -> bool:
        return bool(self.format.marker and re.search(self.format.marker, text[:HEAD]))


def formats_of(games: Iterable[InstalledGame], *, writing: bool = False) -> list[GameFormat]:
    """The formats that can be read or, with `writing`, written."""
    return [
        GameFormat(installed, format)
        for installed in games
        for format in installed.game.formats
        if (format.write if writing else format.read)
    ]


def is_native(name: str | None) -> bool:
    return name is not None and spelling(name) == NATIVE_FORMAT


def formats_named(name: str, among: Sequence[GameFormat], what: str = "format") -> list[GameFormat]:
    """The formats that a person means by an id, or by GAME/ID. There is at least one."""
    found = [one for one in among if spelling(name) in (spelling(one.format.id), spelling(one.full_name))]
    if not found:
        ids = ", ".join(dict.fromkeys([NATIVE_FORMAT, *(one.format.id for one in among)]))
        raise HostError(f"there is no {what} called '{shorten(name)}' (choose from: {ids})")
    return found


def readable_formats(registry: Registry, name: str | None = None) -> list[GameFormat]:
    """The games' own formats that a file may be in: all of them, unless the user has named one."""
    readable = formats_of(registry.games.values())
    return readable if name is None else [] if is_native(name) else formats_named(name, readable)


def choose_format(
    registry: Registry,
    name: str | None,
    suffix: str,
    head: str,
    trial: Callable[[GameFormat], tuple[int, int]],
) -> GameFormat | None:
    """The format of a file that begins with `head`, or None for native records. Raises ValueError if it is unclear.

    Where several could be meant, `trial` tells how many of the first games each can read: with moves, and without.
    """
    if is_native(name) or (name is None and looks_native(head)):
        return None
    among = readable_formats(registry, name)
    marked = [one for one in among if one.marks(head)]
    suffixed = [one for one in among if one.has_suffix(suffix)]
    if name is None and suffix == ".json" and not marked:
        return None
    if len(among if name else marked) == 1:
        return (among if name else marked)[0]

    def likeliest(candidates: Sequence[GameFormat], scores: dict[str, tuple[int, int]]) -> list[GameFormat]:
        def rank(one: GameFormat) -> tuple[tuple[int, int], bool, bool, bool]:
            # Where several markers match, a dialect is preferred to the format that it is based on.
            is_dialect = bool(marked) and not one.is_named_after_suffix
            has_suffix = one in suffixed
            return scores[one.full_name], is_dialect, has_suffix, has_suffix and one.is_named_after_suffix

        best = max(map(rank, candidates), default=None)
        return [one for one in candidates if rank(one) == best]

    scores = {one.full_name: trial(one) for one in marked or suffixed}
    likely = likeliest(marked or suffixed, scores)
    if not marked and not any(map(any, scores.values())):
        # No marker or suffix names a format that can read the file. Any other format must read some moves to be chosen.
        scores |= {one.full_name: trial(one) for one in among if one not in suffixed}
        likely = likeliest([one for one in among if scores[one.full_name][0]], scores) or likely
    if len({one.installed.game.id for one in likely}) == 1:
        return likely[0]
    ids = [one.format.id for one in readable_formats(registry)]
    names = [one.format.id if ids.count(one.format.id) == 1 else one.full_name for one in likely or among]
    raise ValueError(
        "cannot tell its format; give --format with one of: "
        + ", ".join(names if likely or name else [NATIVE_FORMAT, *names])
    )


def encoding_marker(registry: Registry, name: str | None, suffix: str, head: str) -> str:
    """How a file that begins with `head` would declare its encoding. Empty if its format has no way to."""
    among = readable_formats(registry, name)
    marked = among if name else [one for one in among if one.marks(head)]
    likely = marked or [one for one in among if one.has_suffix(suffix)]
    markers = filter(None, (one.format.encoding_marker for one in likely))
    return next((marker for marker in markers if re.search(marker, head)), "")


def looks_native(head: str) -> bool:
    return head.lstrip().startswith("{") and bool(_NATIVE_MARKER.search(head))
