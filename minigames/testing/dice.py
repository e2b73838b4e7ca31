"""The check that the dice are rolled afresh, and do not repeat from one turn to the next."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from traceback import walk_stack
from typing import Any, NamedTuple

from ..game import Game
from ..rules.dice import RealDice, drawing_from
from ..rules.rules import Rules
from ..rules.values import leaves
from .random_games import BreachInGame, Ply, random_game

FEWEST_GAMES, MOST_GAMES = 2, 10
LONGEST_GAME = 400
ENOUGH_REPEATS = 8
MOST_DICE = 6
"""More draws than this in one roll are a shuffle or a layout."""
KIT = "DiceRules"

Draw = tuple[tuple[int, ...], int]
"""The numbers that a `Chance` was made from, and the place of the draw in its sequence."""


class Roll(NamedTuple):
    """What one line of the rules drew in one ply, with the limit of each draw."""

    ply: int
    draws: dict[Draw, int]


class _Recorder(RealDice):
    def __init__(self) -> None:
        super().__init__()
        self.by_line: defaultdict[str, dict[Draw, int]] = defaultdict(dict)

    def draw(self, key: tuple[int, ...], index: int, limit: int) -> int:
        self.by_line[_drawing_line()][key, index] = limit
        return self.draws.get((key, index)) or super().draw(key, index, limit)


def _drawing_line() -> str:
    """The plugin's line that is drawing from `Chance`, unless the kit rolls with none of them running."""
    for frame, line in walk_stack(sys._getframe(2)):
        module = frame.f_globals.get("__name__", "")
        if module.startswith("minigames.testing."):
            break
        if not module.startswith("minigames."):
            return f"{Path(frame.f_code.co_filename).name}, line {line}"
    return KIT


class _OtherDice(RealDice):
    """The real draws, apart from those of one roll."""

    def __init__(self, roll: Roll) -> None:
        super().__init__()
        self._roll = roll

    def draw(self, key: tuple[int, ...], index: int, limit: int) -> int:
        bits = super().draw(key, index, limit)
        return bits ^ (1 << 63) if (key, index) in self._roll.draws else bits


def check_dice_change(game: Game, rules: Rules[Any], seed: int) -> None:
    """Name a line of the rules that, in every game, ends up making only draws that it has made before."""
    repeats: Counter[str] = Counter()
    cleared: set[str] = set()
    for number in range(MOST_GAMES):
        plies, rolls_by_line = _rolls(rules, seed + number)
        for line, rolls in rolls_by_line.items():
            if line in cleared or len(rolls) < 2:
                continue
            if not _is_stuck(game, rules, plies, rolls):
                cleared.add(line)
                continue
            repeats[line] += len(rolls) // 2
            if repeats[line] >= ENOUGH_REPEATS and number + 1 >= FEWEST_GAMES:
                numbers = ", ".join(map(str, next(iter(rolls[-1].draws))[0]))
                advice = (
                    "Make Dice only in start(), and then throw the state's own, as in state.dice.throw(6)"
                    if line == KIT
                    else "Give each roll a number of its own, as in Chance(state.seed, state.rolls)"
                )
                raise BreachInGame(
                    f"the dice are the same every turn: {line} draws from Chance({numbers}) again and again. {advice}",
                    seed + number,
                    plies[: rolls[min(len(rolls) - 1, 2)].ply + 1],
                )
        if number + 1 >= FEWEST_GAMES and not repeats.keys() - cleared:
            return


def _rolls(rules: Rules[Any], seed: int) -> tuple[list[Ply], dict[str, list[Roll]]]:
    recorder, game = _Recorder(), random_game(rules, seed, LONGEST_GAME)
    plies: list[Ply] = []
    rolls = defaultdict(list)
    with drawing_from(recorder):
        for ply in game:
            for line, draws in recorder.by_line.items():
                rolls[line].append(Roll(len(plies), draws))
            recorder.by_line.clear()
            plies.append(ply)
    return plies, rolls


def _is_stuck(game: Game, rules: Rules[Any], plies: list[Ply], rolls: list[Roll]) -> bool:
    """Rules may also repeat their draws on purpose, to work out one deck or one secret again when they need it."""
    half = (len(rolls) + 1) // 2
    early = {draw: limit for roll in rolls[:half] for draw, limit in roll.draws.items()}
    late = [pair for roll in rolls[half:] for pair in roll.draws.items()]
    if any(draw not in early for draw, _ in late):
        return False
    if any(early[draw] != limit for draw, limit in late):
        return True  # a secret would be drawn from the same choices each time
    if not game.hidden_information and all(len(roll.draws) <= MOST_DICE for roll in rolls):
        return True
    alike = [roll for roll in rolls if roll.ply and roll.draws.keys() >= rolls[-1].draws.keys()]
    results = [Counter(_left_to_chance(rules, plies[roll.ply], roll)) for roll in alike]
    fullest = max(results, key=Counter.total)
    return len(results) > 1 and all(result and result <= fullest for result in results)


def _left_to_chance(rules: Rules[Any], ply: Ply, roll: Roll) -> Iterator[str]:
    """The values in the state after `ply` that other dice would have changed."""
    with drawing_from(_OtherDice(roll)):
        other = rules.play(ply.state, ply.move) if ply.move in rules.moves(ply.state) else ply.after
    pairs = zip(leaves(ply.after), leaves(other), strict=False)
    return (repr(real) for real, instead in pairs if real != instead)
