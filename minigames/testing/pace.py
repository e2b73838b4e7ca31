"""The warnings about rules that are too slow, or games that are too long, for the free opponent."""

import cProfile
import inspect
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from ..game import FREE_LEVELS, Game
from ..rules.rules import Rules, defines
from ..rules.simultaneous import authors_rules
from ..search.survey import LONGEST_PLAYOUT
from .random_games import random_game

GAMES = 9
MEASURING_SECONDS = 1.0
"""All times here are the processor's, so that a busy machine does not change the verdict."""
FEWEST_PLAYOUTS = 10
"""In a second. With fewer, the opponent cannot try each of its moves even once in the time that it has."""
FEWEST_POSITIONS = 1000
"""In a second. With fewer, no search sees more than about two plies of an ordinary game."""
PROFILED_PLIES = 100


class Playout(NamedTuple):
    plies: int
    seconds: float


def pace_warnings(game: Game, rules: Rules[Any]) -> Iterator[str]:
    free = [level.opponent.think for level in FREE_LEVELS if level.opponent]
    if not any(level.opponent and level.opponent.think in free for level in game.levels):
        return
    evaluates = defines(rules, "evaluate")
    playouts: list[Playout] = []
    while len(playouts) < GAMES and sum(one.seconds for one in playouts) < MEASURING_SECONDS:
        playouts.append(_playout(rules, len(playouts), LONGEST_PLAYOUT, evaluates))
    plies, seconds = sum(one.plies for one in playouts), sum(one.seconds for one in playouts)
    if not evaluates and 2 * sum(one.plies == LONGEST_PLAYOUT for one in playouts) > len(playouts):
        yield (
            f"the game is too long for the free opponent, which gives up on a random game after {LONGEST_PLAYOUT} "
            "moves, and most last longer. Make the first preset shorter, or define evaluate() or round_end()"
        )
    needs = [(plies, FEWEST_POSITIONS, "positions")]
    if not evaluates:
        needs.append((len(playouts), FEWEST_PLAYOUTS, "random games"))
    for count, needed, unit in needs:
        if count < needed * seconds:
            yield (
                f"the rules are too slow for the free opponent: they manage {count / seconds:.3g} {unit} a second, "
                f"and it needs {needed:,}. {_hottest_function(rules, evaluates)}"
            )
            return


def _playout(rules: Rules[Any], seed: int, longest: int, evaluates: bool) -> Playout:
    """A random game, as far as the end of its first deal."""
    plies, began = 0, time.thread_time()
    for ply in random_game(rules, seed, longest):
        plies += 1
        if evaluates and not rules.outcome(ply.after):
            rules.evaluate(ply.after, 0)
        end = rules.round_end(ply.state, ply.move, ply.after)
        if end and end.kind == "deal":
            break
    return Playout(plies, time.thread_time() - began)


def _hottest_function(rules: Rules[Any], evaluates: bool) -> str:
    """The time in a comprehension, or in a library, counts for the author's function that it serves."""
    with cProfile.Profile(time.thread_time, builtins=False) as profile:
        _playout(rules, 0, PROFILED_PLIES, evaluates)
    module = inspect.getmodule(authors_rules(rules).start)
    folder = Path(getattr(module, "__file__", None) or "").parent

    def is_authors(code: CodeType | str) -> bool:
        return isinstance(code, CodeType) and Path(code.co_filename).parent == folder

    times: Counter[str] = Counter()
    total = 0
    for entry in profile.getstats():
        total += round(1e6 * entry.inlinetime)
        if isinstance(entry.code, CodeType) and is_authors(entry.code):
            called = sum(call.totaltime for call in entry.calls or () if not is_authors(call.code))
            function = re.sub(r"\.<\w+>", "", entry.code.co_qualname)
            name = f"{function}() in {Path(entry.code.co_filename).name}"
            times[name] += round(1e6 * (entry.inlinetime + called))
    return "".join(
        f"The hottest function is {name}, with {min(1, spent / max(1, total)):.0%} of the time"
        for name, spent in times.most_common(1)
    )
