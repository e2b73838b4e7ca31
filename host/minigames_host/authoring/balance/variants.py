"""A game under one set of options: what its rules show before any game is played, and the games played so far."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from minigames import Chance
from minigames.kit import BoardRules
from minigames.rules.simultaneous import SealedMoves

from ...arena.games import has_chance
from ...play.match import Match
from ...plugins.registry import InstalledGame
from .games import Played

STARTS, LEGAL_STARTS = 20, 14
"""In a game with chance, a first move is tried only if it is legal in most of some starts."""


class Variant:
    def __init__(self, installed: InstalledGame, options: Mapping[str, Any], label: str = "") -> None:
        """`label` says what sets it apart from the other variants, such as `komi=6.5`."""
        match = Match.new(installed, options, 1)
        self.installed, self.options, self.label = match.installed, match.header.options, label
        self.seats, self.teams = tuple(match.rules.seats), match.teams
        self.has_chance, self.is_simultaneous = has_chance(match), isinstance(match.rules, SealedMoves)
        self.first_moves = self._common_first_moves() if self.has_chance else _unlike_first_moves(match)
        """The moves to try, each with those that mirror it."""
        self.equals: list[Played] = []
        self.steps: dict[tuple[str, str], list[Played]] = {}
        """The games of each level against the one below it."""
        self.forced: list[Played] = []
        """The games between equals in which the first move was set."""

    def match(self, seed: int) -> Match:
        return Match.new(self.installed, self.options, seed)

    def _common_first_moves(self) -> dict[str, list[str]]:
        chance = Chance(0)
        starts = (self.match(chance.below(1 << 53)) for _ in range(STARTS))
        counts = Counter(move for start in starts for move in start.position.legal)
        return {move: [] for move, count in counts.items() if count >= LEGAL_STARTS}


def _unlike_first_moves(match: Match) -> dict[str, list[str]]:
    rules, legal = match.rules, match.position.legal
    if not isinstance(rules, BoardRules):
        return {move: [] for move in legal}
    groups: dict[object, list[str]] = {}
    with match.installed.plugin.guard("its rules"):
        board, codes = rules.board, match.position.state.pieces.codes()
        kept = [one.cells for one in rules.symmetries() if not one.swaps_sides and one.apply(codes) == codes]
        for move in legal:
            cells = board.cells_in(move)
            words = re.sub("|".join(map(re.escape, cells)), "", move)
            # What else a move says may be a direction, which a symmetry would change.
            is_plain = cells and kept and not re.search(r"[^\W_x]", words)
            images = (tuple(image[board.cells.index(cell)] for cell in cells) for image in kept)
            groups.setdefault((words, min(images)) if is_plain else move, []).append(move)
    return {first: others for first, *others in groups.values()}
