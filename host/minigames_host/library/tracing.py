"""Keys for positions and labels for moves, which are the same for transpositions and for mirror images."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from hashlib import blake2b
from operator import itemgetter
from typing import Any, NamedTuple
from zlib import crc32

from minigames import Scene, Trace
from minigames.contract import Position, require
from minigames.rules.dice import play_unless_rolled
from minigames.rules.rules import defines
from minigames.views.canvas import fragments

from ..play.match import Match
from ..plugins.registry import InstalledGame
from ..storage.positions import KEY_BYTES, KEY_MASK, LABEL_MASK, NO_MOVE

VERSION = 1
"""Raise it when this module makes keys in another way. The games are then indexed again."""
MOST_PLIES = 1000
"""A game's later positions are not indexed."""
SIGNED_PLIES = 6


class TracedLine(NamedTuple):
    keys: Sequence[int]
    """Of the start, and of the position after each move."""
    labels: Sequence[int]
    """Of the move that follows each of those positions. The last is NO_MOVE."""
    turns: Sequence[int]
    """The seat that made each move."""
    opening: str


def why_no_positions(match: Match) -> str:
    """Empty if this game's positions can be looked up."""
    if match.has_secrets:
        return f"{match.game.title} hides information, so its positions cannot be looked up"
    if match.positions[0].timer:
        return f"{match.game.title} is played in real time, so its positions cannot be looked up"
    return ""


def default_match(installed: InstalledGame) -> Match:
    return Match.new(installed, installed.preset_options(), 0, imported=True)


def signature_of(installed: InstalledGame) -> int:
    """A number that changes when the plugin's keys do. It comes from the keys of a few positions."""
    match = default_match(installed)
    while len(match.moves) < SIGNED_PLIES and (legal := match.position.legal):
        match.play(legal[len(legal) // 3])
    line = Tracer(match).trace(match.positions[0].state, match.moves)
    return _hashed(repr((VERSION, installed.game.revision, line.keys, line.labels)).encode())


class Tracer:
    """It serves every game under the options of `match`. Its methods raise Fault if the plugin fails."""

    def __init__(self, match: Match) -> None:
        self._match, self._rules, self._analyst = match, match.rules, match.analyst.unguarded
        self._guard = match.installed.plugin.guard
        self._has_shortcut = defines(self._analyst, "trace")

    def start(self, seed: int) -> Any:
        with self._guard("its rules"):
            return self._rules.start(seed)

    def key(self, state: Any) -> int:
        return self.trace(state, ()).keys[0]

    def trace(self, start: Any, moves: Sequence[str], *, is_legal: bool = True) -> TracedLine:
        """Unless the line `is_legal` for certain, it is checked, and ends before its first illegal move."""
        with self._guard("its analyst"):
            if self._has_shortcut:
                trace, is_symmetric = self._analyst.trace(start, moves), False
                fits = len(trace.keys) - 1 == len(trace.turns) <= len(moves)
                require(
                    fits, "trace() must give a key for the start, and a key and a turn for each move", trace
                )
            else:
                trace, is_symmetric = self._play(start, moves, is_legal)
            keys = [key & KEY_MASK for key in trace.keys]
            opening = str(trace.opening)
        # A mirror image of a move has another name, but leads to a position with the same key.
        labels = map(_label_of_key, keys[1:]) if is_symmetric else map(_label_of_move, moves[: len(keys) - 1])
        return TracedLine(keys, [*labels, NO_MOVE], trace.turns, opening)

    def label(self, state: Any, move: str) -> int:
        return self.trace(state, [move]).labels[0]

    def moves_with(self, position: Position, labels: Collection[int]) -> dict[int, list[str]]:
        """The listed moves that have each of these labels. Several are mirror images of one another."""
        found: dict[int, list[str]] = {}
        with self._guard("its analyst"):
            state = position.state
            is_symmetric = not self._has_shortcut and bool(labels) and self._is_symmetric(state)
            for move in position.legal:
                if is_symmetric:
                    label = _label_of_key(self._key(self._rules.play(state, move)))
                else:
                    label = _label_of_move(move)
                if label in labels:
                    found.setdefault(label, []).append(move)
        return found

    def _play(self, state: Any, moves: Sequence[str], is_legal: bool) -> tuple[Trace, bool]:
        rules, analyst, is_symmetric = self._rules, self._analyst, self._is_symmetric(state)
        keys, turns, opening = [self._key(state)], [], analyst.opening(state)
        for move in moves:
            if not (is_legal or move in rules.moves(state)):
                break
            turns.append(rules.turn(state))
            state = rules.play(state, move)
            keys.append(self._key(state))
            opening = analyst.opening(state) or opening
        return Trace(keys=keys, turns=turns, opening=opening), is_symmetric

    def _is_symmetric(self, state: Any) -> bool:
        return len(self._images(state)) > 1 and not self._has_dice

    @cached_property
    def _has_dice(self) -> bool:
        """Where a roll follows a move, the next position does not tell which move was made."""
        start = self._match.positions[0]
        return any(play_unless_rolled(self._rules, start.state, move) is None for move in start.legal[:1])

    def _key(self, state: Any) -> int:
        images = self._images(state)
        return _hashed(images[0] if self._has_dice else min(images))

    @cached_property
    def _images(self) -> Callable[[Any], Sequence[bytes]]:
        """A position as bytes, and then its mirror images."""
        if defines(self._analyst, "position_keys"):
            return lambda state: [key.encode() for key in self._analyst.position_keys(state)]
        from minigames.kit.board_rules import BoardRules  # most games' rules do not import the kit

        if isinstance(self._rules, BoardRules):
            return _board_images(one.cells for one in self._rules.symmetries() if not one.swaps_sides)
        return self._drawn_images()

    def _drawn_images(self) -> Callable[[Any], Sequence[bytes]]:
        """A state may hold its history, a counter or a seed. So it is known by what a player sees and may do."""
        rules, view = self._rules, self._match.game.view(self._rules)

        def images(state: Any) -> list[bytes]:
            moves = sorted(rules.moves(state))
            frame = view.draw(Scene(state=state, seat=0, color=False))
            board = "".join(part for _, part in fragments(frame.text))
            return [repr((board, moves, rules.turn(state) if moves else None)).encode()]

        return images


def _board_images(symmetries: Iterable[Sequence[int]]) -> Callable[[Any], Sequence[bytes]]:
    permutations = [itemgetter(*cells) for cells in symmetries if list(cells) != sorted(cells)]

    def images(state: Any) -> list[bytes]:
        codes, turn = state.pieces.codes(), bytes([state.turn])
        return [codes + turn, *(bytes(permute(codes)) + turn for permute in permutations)]

    return images


def _hashed(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=KEY_BYTES).digest())


@lru_cache(maxsize=8192)
def _label_of_move(move: str) -> int:
    return crc32(move.encode(errors="replace")) or 1


def _label_of_key(key: int) -> int:
    return key & LABEL_MASK or 1
