"""Importing a file of puzzles, in a format that a game offers."""

from collections.abc import Callable, Iterator
from itertools import islice

from minigames import Challenge, plural
from minigames.contract import require

from ..config.text_source import TextSource
from ..plugins.registry import Registry
from ..plugins.series import check_challenge
from ..storage.imported_puzzles import ImportedPuzzles
from .formats import GameFormat

MOST_BAD_IN_A_ROW = 1000
GUARDED_TOGETHER = 2000
"""The puzzles that are read in one call to the plugin."""


class PuzzleFile(ValueError):
    """A file that was opened for its games holds puzzles. Only `import` can go on with it."""

    def __init__(self, format: GameFormat, text: TextSource) -> None:
        super().__init__("it holds puzzles, not games; `minigames import` adds them to the puzzle run")
        self._format, self._text, self._refusal = format, text, ""

    def store(
        self,
        say: Callable[[str], object],
        skip: Callable[[str], object] | None,
        progress: Callable[[int], object],
    ) -> None:
        """`skip` is told of each bad puzzle. Without it, the first raises ValueError, and those before it are kept.

        `progress` is told now and then how many have been read.
        """
        game = self._format.installed.game
        imported = ImportedPuzzles(game.progress_key)
        try:
            imported.add(self._good_puzzles(skip, progress))
        finally:
            known = f" Left out {imported.known:,} that you already have." if imported.known else ""
            if imported.added or imported.known:
                added = plural(imported.added, f"{game.title} puzzle")
                say(f"Imported {added}.{known} To solve them: minigames puzzle {game.id} --run")
        if self._refusal:
            raise ValueError(self._refusal)
        if not (imported.added or imported.known):
            raise ValueError("it holds no puzzles that can be read")

    def _good_puzzles(
        self, skip: Callable[[str], object] | None, progress: Callable[[int], object]
    ) -> Iterator[Challenge]:
        """They end early if there is a `_refusal`, so that the last batch is still stored."""
        bad, count, puzzles = 0, 0, self._read()
        while True:
            with self._format.installed.plugin.guard(
                f"its format {self._format.format.id}", allow=ValueError
            ):
                some = list(islice(puzzles, GUARDED_TOGETHER))
            if not some:
                return
            for puzzle in some:
                bad = bad + 1 if isinstance(puzzle, str) else 0
                if not isinstance(puzzle, str):
                    yield puzzle
                elif skip and bad < MOST_BAD_IN_A_ROW:
                    skip(puzzle)
                else:
                    why = f"{bad} puzzles in a row are bad" if skip else "--skip-bad passes over bad puzzles"
                    self._refusal = f"{puzzle}. The rest was not read: {why}"
                    return
            progress(count := count + len(some))

    def _read(self) -> Iterator[Challenge | str]:
        """Each puzzle, or the message that refuses it."""
        assert self._format.format.read_puzzles
        puzzles = iter(self._format.format.read_puzzles(self._text.stream))
        while True:
            try:
                puzzle = next(puzzles)
            except StopIteration:
                return
            except ValueError as error:
                if self._text.failure:
                    self._refusal = str(self._text.failure)
                    return
                yield str(error)
            else:
                require(
                    isinstance(puzzle, Challenge) and puzzle.series == "puzzles",
                    "it must yield puzzles",
                    puzzle,
                )
                check_challenge(puzzle)
                yield puzzle


def refuse_puzzles(registry: Registry, text: TextSource) -> None:
    """Raises PuzzleFile if the text has the marker of a format for puzzles."""
    for installed in registry.games.values():
        for format in installed.game.formats:
            if format.read_puzzles and (found := GameFormat(installed, format)).marks(text.head):
                raise PuzzleFile(found, text)
