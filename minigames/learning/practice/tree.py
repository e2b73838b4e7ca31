"""Gumbel AlphaZero, for board games with many moves: a small search improves on the policy, which then imitates it."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..game import LearnedGame
from ..inputs import as_rows
from ..kernel.gumbel import GumbelRoot
from ..kernel.search import Search
from ..moves import Choices
from ..networks import Errors
from .base import ReplayPractice

TABLES = 16
SEARCHED_SHARE = 0.2
"""The other moves are drawn from the bare policy, since the values need many games (playout cap randomisation)."""
CONSIDERED, CONSIDERED_WHEN_DECIDED = 6, 2
"""How many moves a search compares."""
DECIDED = 0.45
"""A game is decided once a value is this far from a half."""
VALUE_WEIGHT, RETAINED = 40.0, 0.85
"""A target's logit is the first times the move's value, plus the second times its old logit."""
TRACE_DECAY = 0.9
MEMORY, MEMORY_BYTES = 100_000, 50_000_000
BATCH = 32
WINDOW = 4
"""Examples are drawn from the newest one in so many."""


class Example(NamedTuple):
    row: bytes
    moves: bytes
    policy: bytes
    values: Sequence[float]
    final_row: bytes = b""


class TreePractice(ReplayPractice):
    RATE = 7e-3

    def __init__(self, game: LearnedGame) -> None:
        super().__init__(game)
        self._search = Search(game, game.random)
        self._search.exploration, self._search.reduction = 0.6, 0.1
        self._tables = [self.new_table() for _ in range(TABLES)]
        self._traces: list[list[Example]] = [[] for _ in range(TABLES)]
        self._memory: deque[Example] = deque(maxlen=min(MEMORY, MEMORY_BYTES // game.encoder.width))

    def play(self) -> None:
        game, search = self.game, self._search
        roots = [search.root(table.state, None, table.moves) for table in self._tables]
        game.answer(self.weights, search)
        searches, is_searched = [], game.random.random() < SEARCHED_SHARE
        for root in roots:
            is_decided = abs(root.value(root.seat) - 0.5) > DECIDED
            considered = CONSIDERED_WHEN_DECIDED if is_decided else CONSIDERED
            searches.append(GumbelRoot(root, considered if is_searched else 1, VALUE_WEIGHT, game.random))
        busy = searches
        while busy := [
            each for each in busy if (first := each.next_move()) and search.simulate(each.node, first)
        ]:
            game.answer(self.weights, search)
        for index, each in enumerate(searches):
            self._move(index, each)

    def _move(self, index: int, searched: GumbelRoot) -> None:
        game, table, trace, root = self.game, self._tables[index], self._traces[index], searched.node
        chosen = searched.survivors[0]
        moves = game.parts.packed(child.move for child in searched.sampled)
        policy = np.array(searched.improved_policy(RETAINED), np.float32).tobytes()
        trace.append(Example(game.encoder.row(root.state, root.seat), moves, policy, chosen.all_values()))
        if (reward := table.play(chosen.move)) is not None:
            self._remember(
                trace, reward, [game.encoder.row(table.state, seat) for seat in range(self.design.seats)]
            )
            trace.clear()
        if not table.moves:
            self.games += 1
            self._tables[index] = self.new_table()

    def _remember(
        self, trace: Sequence[Example], target: Sequence[float], final_rows: Sequence[bytes]
    ) -> None:
        """Most positions of a decided game are left out, since there is little to learn from them."""
        for example in reversed(trace):
            seat = example.row[0]
            target = [
                own + TRACE_DECAY * (later - own) for own, later in zip(example.values, target, strict=True)
            ]
            is_foreseen = (
                abs(example.values[seat] - 0.5) > DECIDED and abs(example.values[seat] - target[seat]) < 0.1
            )
            if not is_foreseen or self.game.random.random() < 0.25:
                outputs = self.outputs_for(target, seat, 0.0, 1.0)
                self._memory.append(example._replace(values=outputs, final_row=final_rows[seat]))
                self.stored += 1

    def learn(self) -> None:
        recent = min(len(self._memory), max(2000, self.stored // WINDOW))
        batch = [self._memory[-1 - back] for back in self.random.integers(recent, size=BATCH).tolist()]
        rows, moves, policies, targets, final_rows = zip(*batch, strict=True)
        width, choices = self.game.encoder.width, Choices(moves)
        values, logits = self.network.forward(self.weights, as_rows(b"".join(rows), width), self.random)
        misses = choices.probabilities(logits) - np.frombuffer(b"".join(policies), np.float32)
        errors = Errors(
            values - np.array(targets, np.float32),
            choices.by_part(misses, logits.shape[1]),
            as_rows(b"".join(final_rows), width),
        )
        self.optimiser.step(self.weights, errors, self.rate())
        self.learned += BATCH
