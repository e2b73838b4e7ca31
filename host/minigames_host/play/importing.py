"""Reading the games in a file, whether it holds native records or is in any game's own format."""

import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ..config.text_files import reported_under
from ..config.text_source import TextSource
from ..errors import Fault, HostError, shorten
from ..plugins.registry import Registry
from .formats import HEAD, GameFormat, choose_format, formats_of
from .match import Match
from .readers import BadGame, FormatReader, NativeReader, Reader, ReadGame, place_of

TRIAL_GAMES = 3
"""Where a file could be in several formats, each tries to read this many of its games."""
MAX_REFUSALS_IN_ONE_PLACE = 1000
"""A format that refuses this many games in a row without reading on is taken to be stuck."""


class GameFile:
    """The games in an open file or pipe. Anything that is wrong with it as a whole raises ValueError."""

    def __init__(
        self,
        registry: Registry,
        raw: io.BufferedIOBase,
        suffix: str,
        format: str | None = None,
        encoding: str | None = None,
    ) -> None:
        self.source = TextSource(raw, encoding)
        head = self.source.head(HEAD)
        if not head.strip() and len(head) < HEAD:
            raise ValueError("the file is empty")
        if "\0" in head.rstrip("\0\x1a\n"):
            raise ValueError(
                "it is not text. Unpack it if it is compressed, or name its encoding with --encoding"
            )
        chosen = choose_format(registry, format, suffix.lower(), head, lambda one: _trial(one, head))
        self._reader: Reader = FormatReader(chosen) if chosen else NativeReader(registry)

    def encoding_note(self) -> str:
        """What to tell the user, after the games have been read, if the text was not plain UTF-8."""
        remark = self.source.remark()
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
        stream, refusal = self.source.open(), ""
        refused_at, refusals = 0, 0
        while True:
            fresh = games is None
            try:
                games = games or self._reader.games(stream, number)
                game = next(games, None)
            except ValueError as error:
                position = self.source.position
                refused_at, refusals = position, refusals + 1 if refusal and position == refused_at else 1
                if (fresh and str(error) == refusal) or refusals > MAX_REFUSALS_IN_ONE_PLACE:
                    raise ValueError(f"nothing after game {number} can be read") from None
                number, refusal = number + 1, str(error)
                yield number, place_of(number, error.line if isinstance(error, BadGame) else None, refusal)
                continue
            if game:
                number, refusal = number + 1, ""
                yield number, game
            elif fresh or not refusal:
                return
            elif self.source.can_reopen:
                games, stream = None, self.source.open()
            elif stream.read(HEAD).strip():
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
    """A file's games, up to `most` of them, or only game `number`. Each is replayed, and a bad one refuses the file."""
    matches = []
    with reported_under(path), path.open("rb") as raw:
        file = GameFile(registry, raw, path.suffix, format, encoding)
        for _, game in islice(file.games(number), most):
            if isinstance(game, str):
                raise ValueError(game)
            matches.append(_match_of(game))
            for notice in game.notices:
                notify(notice)
        if note := file.encoding_note():
            notify(f"{path}: {note}")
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
            return _match_of(games[0])
        except ValueError as error:
            refusals.append(f"the text cannot be read as {one.format.id}: {shorten(error)}")
    if refusals:
        raise HostError(refusals[0])
    return None


def _match_of(game: ReadGame) -> Match:
    return game.match or Match(game.installed, game.record)


def _trial(candidate: GameFormat, head: str) -> tuple[int, int]:
    """How many of the first games in `head` a format can read: those with moves, and those without."""
    lengths = []
    with suppress(ValueError, Fault):  # a faulty plugin must not keep other games' files from being read
        games = FormatReader(candidate).games(io.StringIO(head), 0)
        for _ in range(TRIAL_GAMES):
            with suppress(ValueError):
                lengths += [len(game.record.moves) for game in islice(games, 1)]
    return len(lengths) - lengths.count(0), lengths.count(0)
