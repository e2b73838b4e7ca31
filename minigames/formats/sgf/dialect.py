"""How one game is written in SGF."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TextIO

from attrs import evolve, fields_dict

from ...game import Game
from ...options import configure
from ...rules.rules import Rules
from ..format import Transcript
from .board import Board
from .game_info import AS_RECORDED, stated_outcome, take_tags, transcript_of
from .properties import OWN_OPTIONS
from .reading import replay
from .splitting import read_games
from .syntax import Node, ParsedGame, Properties
from .writing import write_game


class Dialect:
    """SGF for a game of two seats without chance, from the same `rules` and `options` as its `Game`.

    A game of points gives `size`, the side of the board in a file without `SZ`. Its option `size`, if it has one,
    is then `SZ`. Options that `read_options` does not find again are written in the private property `XO`.
    """

    def __init__(
        self,
        title: str,
        rules: Callable[..., Any],
        options: type[Any] | None = None,
        *,
        size: int = 0,
        board: Callable[[Rules[Any], int], Board] = Board,
    ) -> None:
        self._game = Game(id="sgf", title=title, rules=rules, options=options)
        self._size, self._board = size, board
        self._has_sizes = bool(size and options and "size" in fields_dict(options))

    def read(self, number: int, stream: TextIO, skip: int) -> Iterator[Transcript]:
        """As `Format.read`, for `GM[number]`."""
        return read_games(stream, skip, partial(self.read_game, number))

    def read_game(self, number: int, game: ParsedGame) -> Transcript:
        """One game. A subclass may first mend the tree that some program has written."""
        if game.root.value("GM") not in ("", str(number)):
            raise game.other_game(self._game.title, number)
        size = self._size and game.size(self._size)
        if size != self._size and not self._has_sizes:
            raise ValueError(
                f"{game.root.place('SZ')} is not {self._game.title}'s board, which is SZ[{self._size}]"
            )
        values = self._options_in(game.root, size)
        try:
            rules, options = configure(self._game, values)
        except ValueError as error:
            raise ValueError(f"line {game.root.line}: {error}") from None
        tags, players = take_tags(game)
        board = self._board(rules, size)
        played = replay(game, board)
        result = tags.get("Result", "")
        if played.result and played.result.startswith(result.upper()):
            tags["Result"] = played.result
        transcript = transcript_of(
            evolve(played, options=options, outcome=board.outcome()), {**tags, **played.tags}, players
        )
        outcome, margin = (
            transcript.outcome,
            re.fullmatch(r"[BWbw] ?\+ ?([0-9]{1,4}(?:[.,][0-9]{1,2})?)", result),
        )
        if outcome and margin and outcome == stated_outcome(result):
            return evolve(transcript, outcome=evolve(outcome, reason=f"by {margin[1]}, {AS_RECORDED}"))
        return transcript

    def write(self, number: int, transcript: Transcript) -> str:
        """As `Format.write`, for `GM[number]`."""
        rules, options = configure(self._game, transcript.options)
        size = options["size"] if self._has_sizes else self._size
        own = self.write_options(options)
        _, found = configure(self._game, self._options_in(Node(0, dict(own)), size))
        own[OWN_OPTIONS] = [
            f"{key}:{json.dumps(value)}" for key, value in options.items() if found[key] != value
        ]
        return self.write_game(number, transcript, self._board(rules, size), own)

    def write_game(self, number: int, transcript: Transcript, board: Board, own: Properties) -> str:
        """One game, with its `own` properties in the root. A subclass may first add to them."""
        return write_game(number, transcript, board, own)

    def read_options(self, root: Node) -> dict[str, Any]:
        """Remove the properties that are options, such as Go's `KM`, from the root, and return those options."""
        return {}

    def write_options(self, options: Mapping[str, Any]) -> Properties:
        """The inverse of `read_options`."""
        return {}

    def _options_in(self, root: Node, size: int) -> dict[str, Any]:
        options = self.read_options(root)
        for text in root.properties.get(OWN_OPTIONS, ()):
            key, _, value = text.partition(":")
            options[key] = value
            with suppress(ValueError, RecursionError):
                options[key] = json.loads(value)
        return options | ({"size": size} if self._has_sizes else {})
