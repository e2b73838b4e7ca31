"""Temporal-difference learning of afterstates, TD(λ), for games that have few moves or have dice."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...rules.dice import drawing_from
from ..game import LearnedGame
from ..kernel.nodes import Node
from ..kernel.search import Pending, Search
from ..networks import Errors
from .base import ReplayPractice, Table

TABLES = 24
FIRST_TRACE_DECAY, LAST_TRACE_DECAY, SETTLING_GAMES, SETTLING_EXAMPLES = 0.95, 0.5, 2000, 100_000
"""λ starts high, while the values are still worthless, and is halfway down after so many games or examples."""
EXPLORATION, EXPLORATION_WITH_DICE = 0.1, 0.003
"""The share of moves that are made at random. Dice bring variety by themselves."""
LONGEST_TRACE = 100
MEMORY = 50_000
MEMORY_BYTES = 100_000_000
BATCH = 256
WINDOW = 12
"""Examples are drawn from the newest one in so many."""
OPENING_SHARE = 0.6
"""Without dice, a game opens with random moves, for up to this share of its usual length."""
HASTE = 0.3
"""In a duel without dice, a result is discounted by about this share over a game of the usual length.

Otherwise every move in a won position has the same value, and nothing leads towards the win.
"""


class Move(NamedTuple):
    best: Sequence[float]
    """The values of the best move in the position."""
    chosen: Sequence[float]
    row: bytes | None
    """The afterstate, unless the game ended there."""
    frame: tuple[int, float, float]


class AfterstatePractice(ReplayPractice):
    RATE = 1e-3

    def __init__(self, game: LearnedGame) -> None:
        super().__init__(game)
        self._search = Search(game, game.random)
        self._search.greed = 1.0
        self._tables = [self.new_table() for _ in range(TABLES)]
        self._traces: list[list[Move]] = [[] for _ in range(TABLES)]
        size = min(MEMORY, MEMORY_BYTES // game.encoder.width)
        self._rows = np.zeros((size, game.encoder.width), np.uint8)
        design = self.design
        is_duel = design.is_bounded and design.outputs == 1 and len(set(game.sides)) == 2
        self._discount = 1 - HASTE / design.usual_game if is_duel and design.dice == "none" else 1.0
        self._targets = np.zeros((size, self.design.outputs), np.float32)

    def new_table(self) -> Table:
        table = super().new_table()
        if self.design.dice == "none":
            table.opening = int(self.game.random.random() ** 2 * OPENING_SHARE * self.design.usual_game)
        return table

    def play(self) -> None:
        game, search = self.game, self._search
        with drawing_from(game.fixed_dice):
            roots = [search.root(table.state, table.dice.draws, table.moves) for table in self._tables]
        rows, pending = search.waiting_rows(), search.pending
        game.answer(self.weights, search)
        changes = [
            root.value(0) - trace[-1].chosen[0]
            for root, trace in zip(roots, self._traces, strict=True)
            if trace
        ]
        self.note_spread(changes or [0])
        for index, root in enumerate(roots):
            self._move(index, root, rows, pending)

    def _move(self, index: int, root: Node, rows: bytes, pending: list[Pending]) -> None:
        game, table, trace = self.game, self._tables[index], self._traces[index]
        best = chosen = root.greediest()
        exploration = EXPLORATION if self.design.dice == "none" else EXPLORATION_WITH_DICE
        if table.plies < table.opening or game.random.random() < exploration:
            chosen = game.random.choice(root.children)
        reward = table.play(chosen.move)
        row, frame, values = None, (0, 0.0, 1.0), chosen.all_values()
        if chosen.row >= 0:
            asked, width = pending[chosen.row], game.encoder.width
            row, frame = (
                rows[chosen.row * width : (chosen.row + 1) * width],
                (asked.seat, asked.base, asked.scale),
            )
            if (
                asked.weight < 1
            ):  # there was no afterstate, so the outcome of the roll is learned in its place
                row = None
                if reward is None:
                    seat = game.viewpoint(table.state) % self.design.seats
                    row = game.encoder.row(table.state, seat)
                    frame = (seat, *(game.frame(table.state) if game.frame else (0.0, 1.0)))
        trace.append(Move(best.all_values(), values, row, frame))
        if reward is not None:
            self._remember(trace, reward)
            trace.clear()
        elif len(trace) > LONGEST_TRACE:
            self._remember(trace[:-1], trace[-1].best)
            del trace[:-1]
        if not table.moves:
            self.games += 1
            self._tables[index] = self.new_table()

    def _remember(self, trace: Sequence[Move], target: Sequence[float]) -> None:
        """A move's target is the best value after it, plus a share of the next move's surprise.

        So a random move counts only for what it brought beyond its own estimate, and does not spoil the earlier ones.
        """
        rows, outputs = [], []
        age = max(self.games / SETTLING_GAMES, self.stored / SETTLING_EXAMPLES)
        decay = LAST_TRACE_DECAY + (FIRST_TRACE_DECAY - LAST_TRACE_DECAY) / (1 + age)
        for at, (best, chosen, row, frame) in reversed(list(enumerate(trace))):
            if row is not None:
                rows.append(row)
                outputs.append(self.outputs_for(target, *frame))
            # Where the stake has risen, a surprise is scaled down, or a few high stakes would drown all the rest.
            share = 1.0 if row is None else decay * min(1, trace[at - 1].frame[2] / frame[2] if at else 1)
            target = [
                0.5 + self._discount * (top + share * (real - own) - 0.5)
                for top, real, own in zip(best, target, chosen, strict=True)
            ]
        if rows:
            places = np.arange(self.stored, self.stored + len(rows)) % len(self._rows)
            self._rows[places] = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
            self._targets[places] = np.clip(outputs, 0, 1) if self.design.is_bounded else outputs
            self.stored += len(rows)

    def learn(self) -> None:
        """Early on, only the newest examples are used, since the older come from much weaker play."""
        recent = min(len(self._rows), self.stored, max(4 * BATCH, self.stored // WINDOW))
        places = (self.stored - 1 - self.random.integers(recent, size=BATCH)) % len(self._rows)
        values, _ = self.network.forward(self.weights, self._rows[places], self.random)
        self.optimiser.step(self.weights, Errors(values - self._targets[places]), self.rate())
        self.learned += BATCH
