"""Designs a model for a game, from nothing but its rules and its view."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from random import Random
from statistics import fmean, pstdev
from typing import Any

import numpy as np
from attrs import asdict

from ..game import can_sample
from ..kit import BoardRules, DiceRules
from ..rules.dice import RandomDice, drawing_from
from ..rules.rules import Rules, defines, teams_of
from ..rules.simultaneous import SealedMoves
from ..rules.values import field_names
from ..search.objective import objective_of
from ..views.view import View
from .design import Design, DiceMode, Layout, Method
from .game import HIGHEST_BITS, LOWEST_BITS, FixedDice, undisturbed, viewpoint_of
from .geometry import find_layout
from .inputs import Array, as_rows
from .kernel.readers import Encoder
from .model import SPREAD, Model
from .moves import MoveParts
from .networks import network_for
from .probe import ProbeGame, Step, all_steps, probe_games, some_steps
from .ranks import rank_order
from .schema import NOTHING, Reading, SchemaFinder, Slot
from .screen import FoundBoard, board_on_screen

WIDE = 14
"""With more moves than this to choose from, a policy is cheaper than judging the position after each."""
LEAST_TOLD_APART, LEAST_CHANGED = 0.6, 0.7
MOST_WORDS = 512
MOST_INPUTS = 2000
FIRST_STEPS = {"number": 3, "count": 1, "rank": 255}
FIRST_SPREAD = 0.1


def new_model(rules: Rules[Any], view: View[Any]) -> Model:
    """An untrained model. It raises ValueError if there is nothing to learn from."""
    with undisturbed():
        design = _Study(rules, view).design()
    random = np.random.default_rng(0)
    weights = {
        name: (
            deviation * random.standard_normal(shape, np.float32)
            if deviation
            else np.zeros(shape, np.float32)
        )
        for name, (shape, deviation) in network_for(design).shapes().items()
    }
    return Model(asdict(design), weights | {SPREAD: np.full(1, FIRST_SPREAD, np.float32)})


class _Study:
    def __init__(self, rules: Rules[Any], view: View[Any]) -> None:
        self.rules, self.view, self.objective = rules, view, objective_of(rules)
        self.games = probe_games(rules)
        self.steps = list(all_steps(self.games))
        if all(step.choices == 1 for step in self.steps):
            raise ValueError("its players never have a choice")
        self.has_secrets = isinstance(rules, SealedMoves) or can_sample(rules)
        self.moves_roll = any(self._draws(step, rules.moves) for step in some_steps(self.games, 100))
        rolls = self.moves_roll or any(
            len(game.steps[-1].draws) > len(game.steps[0].draws) for game in self.games
        )
        self.has_dice = not self.has_secrets and (rolls or self.objective.has_open_dice)
        self.score_field = (
            _score_field(self.games) if len(rules.seats) == 1 and self.objective.is_unbounded else ""
        )
        self.viewpoint_field = _viewpoint_field(self.steps) if self.has_dice else ""
        self.viewpoint = viewpoint_of(rules, self.viewpoint_field)
        self.fixed_dice = FixedDice()

    def design(self) -> Design:
        rules, seats = self.rules, len(self.rules.seats)
        examples = [(step.state, step.seat) for step in self.steps]
        if self.has_dice and isinstance(rules, DiceRules):
            examples += self._afterstates("thrown")
        observed = [(rules.observe(state, seat), seat) for state, seat in examples]
        observed += [
            (rules.observe(game.steps[-1].after, 0), 0) for game in self.games if not self.has_secrets
        ]
        move_lists = list(map(self._moves, some_steps(self.games, 1500)))
        ranks = rank_order(move_lists) if self.has_secrets else ""
        finder = SchemaFinder(seats, [f".{self.score_field}"], ranks)
        reading, extra = finder.reading([state for state, _ in observed]), NOTHING
        found = self._board(reading)
        reading = found.reading if found else reading
        if features := rules.features if defines(rules, "features") else None:
            extra = SchemaFinder(1).reading([tuple(map(float, features(*each))) for each in observed])
        encoder = Encoder(reading.schema, extra.schema, rules.observe, features)
        unobserving = Encoder(reading.schema, extra.schema, None, features)
        observes = self.has_secrets or any(encoder.row(*each) != unobserving.row(*each) for each in examples)
        slots = [Slot("category"), *reading.slots, *extra.slots]
        moves = list(dict.fromkeys(move for own in move_lists for move in own))
        method = self._method(found, encoder, move_lists)
        layout = found and self._layout(found, encoder, slots, method)
        if method == "tree" and not layout:
            method = "afterstates"
        dice = self._dice_mode(encoder, slots, layout) if self.has_dice else "none"
        if dice in ("thrown", "fixed"):
            examples = self._afterstates(dice)
        flags, ramps = _inputs(
            as_rows(b"".join(encoder.row(*each) for each in examples), encoder.width), slots, layout
        )
        if not (flags or ramps or layout):
            raise ValueError("its states hold nothing that can be read")
        splitter = MoveParts(layout.names if layout else (), 0, ())
        parts = [splitter.split(move) for move in moves] if method != "afterstates" else []
        words = Counter(word for _, own in parts for word in own).most_common(MOST_WORDS)
        outcomes = [game.outcome for game in self.games if game.outcome]
        teams = teams_of(rules)
        is_duel = len(teams) == 2 and all(
            abs(sum(outcome.payoffs[team[0]] for team in teams) - 1) < 1e-6 for outcome in outcomes
        )
        is_bounded = not self.objective.is_unbounded and method != "secrets"
        return Design(
            method=method,
            seats=seats,
            outputs=1 if is_duel or len(teams) == 1 or method == "secrets" else seats,
            is_bounded=is_bounded,
            unit=self._unit() if method == "secrets" else 1.0,
            dice=dice,
            moves_roll=self.moves_roll,
            schema=reading.schema,
            feature_schema=extra.schema,
            observes=observes,
            score_field=self.score_field,
            viewpoint_field=self.viewpoint_field,
            flags=flags,
            ramps=ramps,
            layout=layout,
            words=[word for word, _ in words],
            ranks=ranks,
            roles=min(3, max((len(cells) for cells, _ in parts), default=0)),
            usual_game=len(self.steps) // len(self.games),
            longest_game=(50 if len(teams) == 1 else 2) * max(50, *(len(game.steps) for game in self.games)),
        )

    def _draws(self, step: Step, ask: Any) -> bool:
        with drawing_from(dice := RandomDice({}, Random(0))):
            ask(step.state)
        return bool(dice.draws)

    def _moves(self, step: Step) -> Sequence[str]:
        with drawing_from(RandomDice(step.draws, Random(0))):
            return self.rules.moves(step.state)

    def _board(self, reading: Reading) -> FoundBoard | None:
        rules = self.rules
        pieces = [[index] for index, slot in enumerate(reading.slots, 1) if slot.is_pieces]
        if isinstance(rules, BoardRules) and len(pieces) >= len(rules.board.cells):
            return FoundBoard(rules.board, pieces[: len(rules.board.cells)], reading)
        return board_on_screen(rules, self.view, self.steps, reading)

    def _layout(
        self, found: FoundBoard, encoder: Encoder, slots: Sequence[Slot], method: Method
    ) -> Layout | None:
        first, *others = (slots[index] for index in found.slots[0])
        return find_layout(
            self.rules,
            self.games,
            encoder,
            found,
            with_tuples=method == "afterstates",
            may_grow=not others and (first.is_pieces or first.kind == "number"),
        )

    def _method(
        self, found: FoundBoard | None, encoder: Encoder, move_lists: Sequence[Sequence[str]]
    ) -> Method:
        """A policy over cells suits a wide game whose moves are told apart by the cells that they name and change."""
        if self.has_secrets:
            return "secrets"
        is_wide = fmean(step.choices for step in self.steps) > WIDE
        if found is None or self.has_dice or self.objective.is_unbounded or not is_wide:
            return "afterstates"
        cells = {move: tuple(found.board.cells_in(move)) for move in set[str]().union(*move_lists)}
        told_apart = sum(len({cells[move] for move in own}) for own in move_lists) / sum(map(len, move_lists))
        suits = told_apart > LEAST_TOLD_APART and self._share_changed(found, encoder) > LEAST_CHANGED
        return "tree" if suits else "afterstates"

    def _share_changed(self, found: FoundBoard, encoder: Encoder) -> float:
        """Of the cells that moves name. It is low if pieces move that were not found on the board."""
        slots, changed = dict(zip(found.board.cells, found.slots, strict=True)), []
        for step in some_steps(self.games, 300):
            old, new = encoder.row(step.state, 0), encoder.row(step.after, 0)
            changed += [
                any(old[slot] != new[slot] for slot in slots[cell])
                for cell in found.board.cells_in(step.move)
            ]
        return fmean(changed or [0])

    def _after(self, step: Step, bits: int) -> Any:
        self.fixed_dice.known = step.draws
        with drawing_from(self.fixed_dice):
            return self.fixed_dice.play(self.rules, step.state, step.move, bits)

    def _afterstates(self, mode: DiceMode) -> list[tuple[Any, int]]:
        rules = self.rules
        states = [
            rules.apply(step.state, step.move)
            if isinstance(rules, DiceRules)
            else self._after(step, LOWEST_BITS)
            for game in self.games
            for step in game.steps[:-1]
        ]
        return [(state, self.viewpoint(state) % len(rules.seats)) for state in states]

    def _dice_mode(self, encoder: Encoder, slots: Sequence[Slot], layout: Layout | None) -> DiceMode:
        """Play the same moves with three fixed rolls, and see which bytes the roll decides."""
        rules = self.rules
        if isinstance(rules, DiceRules):
            return "thrown"
        rolled: list[list[bytes]] = []
        for step in some_steps(self.games, 300):
            afters = [self._after(step, bits) for bits in (LOWEST_BITS, HIGHEST_BITS // 2, HIGHEST_BITS)]
            with drawing_from(self.fixed_dice):
                is_going_on = not any(map(rules.outcome, afters))
            if self.fixed_dice.fresh and is_going_on:
                rolled.append([encoder.row(after, self.viewpoint(after)) for after in afters])
        if not rolled:
            return "fixed" if self.moves_roll else "averaged"
        rows = as_rows(b"".join(row for own in rolled for row in own), encoder.width).reshape(
            len(rolled), 3, -1
        )
        differs = (rows != rows[:, :1]).any(axis=1)
        decided = np.flatnonzero(differs.any(axis=0))
        # A field for each seat is written from the looking one, so a fixed roll is constant only for each seat.
        by_seat = [rows[rows[:, 0, 0] == seat][:, :, decided] for seat in set(rows[:, 0, 0].tolist())]
        if 0 not in decided and all((own == own[0]).all() for own in by_seat):
            return "fixed"
        # The two rolls agree on the dice that were kept.
        if all(slots[slot].may_be_dice for slot in decided.tolist()):
            return "agreed"
        on_board = {slot for own in layout.slots for slot in own} if layout else set()
        return (
            "agreed" if set(decided.tolist()) <= on_board and differs.sum(axis=1).max() <= 3 else "averaged"
        )

    def _unit(self) -> float:
        """How much the first seat's value typically changes in a deal, or else in a game."""
        objective, changes = self.objective, []
        for step in self.steps:
            if objective.deal_end and (values := objective.deal_end(step.state, step.move, step.after)):
                changes.append(values[0] - objective.standing_values(step.state)[0])
        changes = changes or [objective.playout_values(game.steps[-1].after)[0] for game in self.games]
        return pstdev(changes) or 0.5


def _score_field(games: Sequence[ProbeGame]) -> str:
    """The field that holds the score at the end of every game, and that has changed on the way."""
    ends = [
        (game.steps[-1].after, game.outcome.scores[0])
        for game in games
        if game.outcome and game.outcome.scores
    ]
    for name in _number_fields(games[0].steps[0].state, 3):
        try:
            if ends and all(attrgetter(name)(state) == score for state, score in ends):
                return name
        except AttributeError:  # not every state has this field
            continue
    return ""


def _viewpoint_field(steps: Sequence[Step]) -> str:
    """A field that is always a seat, and usually but not always the one to move."""
    seats = {step.seat for step in steps}
    for name in _number_fields(steps[0].state, 1):
        values = [getattr(step.state, name, None) for step in steps]
        agreement = fmean(value == step.seat for value, step in zip(values, steps, strict=True))
        if len(seats) > 1 and 0.7 < agreement < 1 and all(type(v) is int and v in seats for v in values):
            return name
    return ""


def _number_fields(value: Any, depth: int) -> Iterator[str]:
    for name in field_names(type(value)):  # type: ignore[arg-type]
        if isinstance(part := getattr(value, name), int):
            yield name
        elif depth > 1:
            yield from (f"{name}.{rest}" for rest in _number_fields(part, depth - 1))


def _inputs(
    rows: Array, slots: Sequence[Slot], layout: Layout | None
) -> tuple[list[tuple[int, int]], list[tuple[int, int, int]]]:
    """A flag for each value of a category. A number gets a step for each of its first values, and then ramps."""
    left_out: set[int] = set()
    if layout:
        left_out = {slot for own in layout.slots for slot in own}
        if len(layout.symmetries) == 1:  # a count, as of seeds in a pit, is worth reading as a number too
            left_out -= {
                index for index, slot in enumerate(slots) if slot.kind == "number" and slot.highest > 3
            }
        left_out |= {*layout.unread_slots, *([0] if layout.seats_are_alike else [])}
    flags: list[tuple[int, int]] = []
    ramps: list[tuple[int, int, int]] = []
    for index, slot in enumerate(slots):
        values = np.unique(rows[:, index]).tolist()
        if index in left_out or len(values) < 2 or len(flags) + len(ramps) > MOST_INPUTS:
            continue
        if slot.kind == "category":
            flags += [(index, value) for value in values[1:]]
            continue
        highest = max(slot.highest, values[-1])
        steps = range(values[0], min(highest, values[0] + FIRST_STEPS[slot.kind]))
        bounds = np.linspace(steps.stop, highest, 2 if highest <= 16 else 5).round().astype(int).tolist()
        ramps += [(index, step, step + 1) for step in steps]
        ramps += [(index, low, high) for low, high in pairwise(bounds) if high > low]
    return flags, ramps
