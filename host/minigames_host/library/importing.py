"""Reading the games in a file, whether it holds native records or is in any game's own format."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path, PurePath

from ..config.text_files import reported_under
from ..config.text_source import HEAD, TextSource
from ..errors import Fault, HostError, shorten
from ..play.match import Match
from ..plugins.registry import Registry
from .formats import (
    GameFormat,
    choose_format,
    encoding_marker,
    formats_of,
    is_native,
    looks_native,
    readable_formats,
)
from .puzzle_import import refuse_puzzles
from .readers import BadGame, FormatReader, NativeReader, ReadGame, place_of
from .sources import Source, sources_at

TRIAL_GAMES = 3
"""Where a file could be in several formats, each tries to read this many of its games."""
MAX_REFUSALS_IN_ONE_PLACE = 1000
"""A format that refuses this many games in a row without reading on is taken to be stuck."""
_PROSE_NAME = re.compile(r"read[-_ ]?me|licen[cs]e|copying", re.IGNORECASE)


class OtherFile(ValueError):
    """A file in a folder or a zip file that is not meant to hold games, such as a README."""


class GameFile:
    """The games in one file. Anything that is wrong with it as a whole raises ValueError."""

    def __init__(
        self, registry: Registry, source: Source, format: str | None = None, encoding: str | None = None
    ) -> None:
        self.source = source
        find_marker = partial(encoding_marker, registry, format, source.suffix)
        self._decode = partial(TextSource, encoding=encoding, find_marker=find_marker)
        self._text = self._open()
        head = self._text.head
        if format is None:
            refuse_puzzles(registry, self._text)
        if source.is_member and not _is_meant_for_games(registry, source, format, head):
            raise OtherFile
        if not head.strip() and len(head) < HEAD:
            raise ValueError("the file is empty")
        if _is_binary(head):
            raise ValueError(
                "it is not text, or a zip, gz, bz2, xz or zst file of text. "
                "Unpack it if it is compressed in another way, or name its encoding with --encoding"
            )
        source.check_limits()
        self.format = choose_format(registry, format, source.suffix, head, lambda one: _trial(one, head))
        """None for native records."""
        self.reader = FormatReader(self.format) if self.format else NativeReader(registry)

    def _open(self) -> TextSource:
        """The text from its start. A format may need the file's name, which it finds on the stream."""
        text = self._decode(self.source.blocks())
        text.consumed.name = "" if self.source.size is None else self.source.name
        return text

    def encoding_note(self) -> str:
        """What to tell the user, after the games have been read, if the text was not plain UTF-8."""
        remark = self._text.remark()
        return remark and f"{remark}. If names or comments look wrong, name the encoding with --encoding."

    def games(self, only: int | None = None) -> Iterator[tuple[int, ReadGame | str]]:
        """Each game's number, with the game or with the message that refuses it. With `only`, just that one."""
        games = self._from(only - 1 if only else 0)
        found = False
        for game in islice(games, 1 if only else None):
            found = True
            yield game
        if not found:
            raise ValueError(f"it has no game {only}" if only else "it holds no games")

    def _from(self, number: int) -> Iterator[tuple[int, ReadGame | str]]:
        """A format that stops at a bad game is started again after it."""
        games: Iterator[ReadGame] | None = None
        refusal, refused_at, refusals = "", 0, 0
        while True:
            fresh, game, error = games is None, None, None
            try:
                games = games or self.reader.games(self._text.stream, number)
                game = next(games, None)
            except ValueError as raised:
                error = raised
            if self._text.failure:
                raise self._text.failure
            if error:
                position = self._text.consumed.position
                refused_at, refusals = position, refusals + 1 if refusal and position == refused_at else 1
                if (fresh and str(error) == refusal) or refusals > MAX_REFUSALS_IN_ONE_PLACE:
                    raise ValueError(f"nothing after game {number} can be read")
                number, refusal = number + 1, str(error)
                yield number, place_of(number, error.line if isinstance(error, BadGame) else None, refusal)
            elif game:
                number, refusal = number + 1, ""
                yield number, game
            elif fresh or not refusal:
                return
            elif self.source.size is not None:
                games, self._text = None, self._open()
            elif self._text.stream.read(HEAD).strip():
                raise ValueError(f"this format cannot go on after game {number} in a pipe; save it as a file")
            else:
                return


def read_games(
    registry: Registry,
    path: Path,
    format: str | None = None,
    number: int | None = None,
    *,
    encoding: str | None = None,
    most: int | None = None,
    notify: Callable[[str], object] = lambda _: None,
) -> list[Match]:
    """The games at a path, up to `most` of them, or only game `number`. Each is replayed, and a bad one is an error.

    The games in a folder or a zip file are numbered through all of its files.
    """
    matches: list[Match] = []
    most, skip = (1, number - 1) if number else (most, 0)
    with reported_under(path):
        for source in sources_at(path):
            with reported_under(source.name), suppress(OtherFile):
                file = GameFile(registry, source, format, encoding)
                count = len(matches)
                for _, game in file.games(None if source.is_member else number):
                    if skip and source.is_member:
                        skip -= 1
                        continue
                    if isinstance(game, str):
                        raise ValueError(game)
                    matches.append(_match_of(game))
                    for notice in game.notices:
                        notify(notice)
                    if len(matches) == most:
                        break
                if len(matches) > count and (note := file.encoding_note()):
                    notify(f"{source.name}: {note}")
            if len(matches) == most:
                break
        if not matches:
            raise ValueError(f"it has no game {number}" if number else "it holds no games")
    return matches


def read_text_as(registry: Registry, game_id: str, text: str) -> Match | None:
    """The position or game in a pasted text. None if no marker of that game's formats is in it."""
    text = io.StringIO(text.removeprefix("\ufeff"), newline=None).read()
    marked = [one for one in formats_of([registry.game(game_id)]) if one.marks(text)]
    refusals = []
    for one in marked:
        try:
            games = list(islice(FormatReader(one).games(io.StringIO(text), 0), 2))
            if len(games) != 1:
                raise ValueError("it holds several games; paste one" if games else "it holds no game")
            if games[0].notices:  # a paste has no place to show them
                raise ValueError(f"{games[0].notices[0]} Import it as a file instead")
            return _match_of(games[0])
        except ValueError as error:
            refusals.append(f"the text cannot be read as {one.format.id}: {shorten(error)}")
    if refusals:
        raise HostError(refusals[0])
    return None


def _match_of(game: ReadGame) -> Match:
    return game.match or Match(game.installed, game.record)


def _is_binary(head: str) -> bool:
    """Some programs pad the end of a text with zeros."""
    return "\0" in (head.rstrip("\0\x1a\n") or head)


def _is_meant_for_games(registry: Registry, source: Source, format: str | None, head: str) -> bool:
    """A suffix such as .pgn settles it, so that a damaged file is reported. One such as .txt does not."""
    if is_native(format) or not head.strip():
        return looks_native(head)
    formats = readable_formats(registry, format)
    if any(one.is_named_after_suffix and one.has_suffix(source.suffix) for one in formats):
        return True
    if _is_binary(head) or _PROSE_NAME.match(PurePath(source.name).name):
        return False
    is_marked = (not format and looks_native(head)) or any(one.marks(head) for one in formats)
    return is_marked or any(_trial(one, head)[0] for one in formats)


def _trial(candidate: GameFormat, head: str) -> tuple[int, int]:
    """How many of the first games in `head` a format can read: those with moves, and those without."""
    lengths = []
    with suppress(ValueError, Fault):  # a faulty plugin must not keep other games' files from being read
        games = FormatReader(candidate).games(io.StringIO(head), 0)
        for _ in range(TRIAL_GAMES):
            with suppress(ValueError):
                lengths += [len(game.record.moves) for game in islice(games, 1)]
    return len(lengths) - lengths.count(0), lengths.count(0)
