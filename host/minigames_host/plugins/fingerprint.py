"""A checksum that stands for a game's rules, and for the way in which its states are written."""

import json
import zlib
from collections.abc import Iterator, Mapping, Set
from enum import Enum
from typing import Any

from minigames import Chance, Rules
from minigames.rules.simultaneous import Round
from minigames.rules.values import field_names

GAMES, PLIES = 6, 200
STATE_INTERVAL = 7
"""A state is looked into once in this many plies."""
DEEPEST = 8
LARGEST_CODE = 1 << 10
"""A larger number may be a hash, which differs between processes."""


def fingerprint(rules: Rules[Any]) -> str:
    """It rests on a few random games, which most changes to the rules alter."""
    seen: list[object] = []
    terms: set[str] = set()
    plies, chance = 0, Chance(0)
    for seed in range(GAMES):
        state = rules.start(seed)
        while plies < PLIES and (moves := sorted(rules.moves(state))):
            seen.append([seat := rules.turn(state), moves])
            if plies % STATE_INTERVAL == 0:
                terms.update(_terms(rules.observe(state, seat), "", DEEPEST))
            state, plies = rules.play(state, chance.choice(moves)), plies + 1
        if not (outcome := rules.outcome(state)):
            break
        seen.append([[f"{payoff:.3f}" for payoff in outcome.payoffs], outcome.scores, outcome.stake])
    return f"{zlib.crc32(json.dumps([seen, sorted(terms)], default=str).encode()):08x}"


def _terms(value: object, path: str, depth: int) -> Iterator[str]:
    """The author's fields, and the letters and codes that each holds. A trained model reads a state by these."""
    if isinstance(value, Round):
        value = value.state
    if isinstance(value, Enum):
        yield f"{path}={value.name}"
    elif isinstance(value, str):
        yield from (f"{path}={letter}" for letter in set(value))
    elif isinstance(value, int):
        yield f"{path}={value if abs(value) <= LARGEST_CODE else ''}"
    elif depth and not type(value).__module__.startswith("minigames."):
        for name, part in _parts(value):
            yield (inner := f"{path}.{name}")
            yield from _terms(part, inner, depth - 1)


def _parts(value: Any) -> list[tuple[str, object]]:
    if names := field_names(type(value)):  # type: ignore[arg-type]
        return [(name, getattr(value, name, None)) for name in names]
    if isinstance(value, tuple) and len(set(map(type, value))) > 1:
        return [(str(index), item) for index, item in enumerate(value)]
    # Items of one kind have no places, since they may come from a set, whose order differs between processes.
    if isinstance(value, tuple | list | bytes | Set | Mapping):
        return [("*", item) for item in (value.items() if isinstance(value, Mapping) else value)]
    # Any other object may lead to a cache or to the rules, so only its names count.
    own = getattr(value, "__dict__", None) or getattr(value, "__slots__", ())
    return [(name, None) for name in own if not name.startswith("_")]
