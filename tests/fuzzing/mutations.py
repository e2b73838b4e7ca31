"""Seeded damage to bytes, to JSON values and to a command's words."""

import json
import re
from copy import deepcopy
from random import Random
from typing import Any

NUMBERS = [
    *["0", "-0", "-1", "1", "2", "19", "26", "52", "255", "256", "0.5", "1,5", "1e3", "1e999", "nan", "inf"],
    *[
        "2147483648",
        "9223372036854775808",
        "9" * 30,
        "9" * 5000,
        "٣",
        "²",
        "１",
        "1_0",
        "0x10",
        "+1",
        "1e-320",
    ],
]
TEXTS = [
    *["", " ", "\n", "\r", "\t", "\0", "\x1a", "\x1b[31m", "\ufeff", "\u202e", "\u2028", "\xa0", "é漢", "İß"],
    *[
        "👨‍👩‍👧",
        "%s",
        "%",
        "{0}",
        "'",
        '"',
        "\\",
        "/",
        ":",
        "..",
        "-",
        "=",
        "*",
        "_",
        "&#0;",
        "\\ud800",
        "x" * 300,
    ],
]
VALUES: list[Any] = [
    *[None, True, False, 0, -1, 1, 2, 255, 256, 10**5, 2**31, 2**63, -(2**63), 10**400, 0.5, -0.5, 1e300],
    *[float("nan"), float("inf"), "", "a1", "\x1b[31m", "\ud800", [], [[]], [0], [""], {}, {"": {}}],
]

_TOKEN = re.compile(rb"[0-9]+|[A-Za-z]+|.", re.DOTALL)


def mutated(random: Random, content: bytes) -> bytes:
    """One to four changes, most of them to whole words, so that much of the rest can still be read."""
    for _ in range(random.choice([1, 1, 2, 4])):
        tokens = _TOKEN.findall(content) or [b""]
        at, other = random.randrange(len(tokens)), random.randrange(len(tokens))
        span = slice(at, at + random.choice([1, 1, 2, 4, 12]))
        match random.randrange(12):
            case 0:
                del tokens[span]
            case 1:
                tokens[span] *= random.choice([2, 2, 3, 40, 1500])
            case 2:
                tokens[at:at] = tokens[other : other + random.randrange(1, 12)]
            case 3:
                tokens[at], tokens[other] = tokens[other], tokens[at]
            case 4:
                tokens[at] = random.randbytes(len(tokens[at]))
            case 5:
                del tokens[at:]
            case 6:
                tokens[span] = [token.swapcase() for token in tokens[span]]
            case 7:
                tokens[at : at + random.randrange(2)] = [random.choice(TEXTS).encode()]
            case 8 | 9:
                numbers = [place for place, token in enumerate(tokens) if token.isdigit()]
                tokens[random.choice(numbers or [at])] = random.choice(NUMBERS).encode()
            case _:
                words = [place for place, token in enumerate(tokens) if token.isalnum()] or [at]
                tokens[random.choice(words)] = tokens[random.choice(words)]
        content = b"".join(tokens)
    return content


def mutated_text(random: Random, text: str) -> str:
    """As a program's arguments are decoded. They can hold any byte but zero."""
    return mutated(random, text.encode()).replace(b"\0", b"").decode(errors="surrogateescape")


def bit_rot(random: Random, content: bytes) -> bytes:
    """Damage to a binary file. Its headers are at its ends, so those get the most."""
    damaged = bytearray(content)
    for _ in range(random.choice([1, 1, 3])):
        at = random.choice([random.randrange(len(content)), random.randrange(64), -random.randrange(1, 160)])
        at %= len(content)
        match random.randrange(6):
            case 0:
                del damaged[at:]
            case 1:
                damaged[at : at + 4] = random.choice([b"\0", b"\xff", b"\x7f"]) * 4
            case 2:
                damaged[at : at + random.randrange(9)] = random.randbytes(random.randrange(9))
            case _:
                damaged[at : at + 1] = [content[at] ^ 1 << random.randrange(8)]
    return bytes(damaged)


def mutated_value(random: Random, value: Any) -> Any:
    """A copy of a JSON value in which one part is missing, repeated, of another type or out of range."""
    if not (isinstance(value, dict | list) and value) or random.random() < 0.1:
        if type(value) is int and random.random() < 0.5:
            return random.choice([value + 1, value - 1, -value, value * 1000])
        if isinstance(value, str) and random.random() < 0.5:
            return mutated_text(random, value.encode(errors="replace").decode())
        return deepcopy(random.choice(VALUES))
    changed = value.copy()
    key = random.choice(list(value)) if isinstance(value, dict) else random.randrange(len(value))
    if (roll := random.random()) < 0.07:
        del changed[key]
    elif roll < 0.14 and isinstance(changed, list):
        changed.append(changed[key])
    else:
        changed[key] = mutated_value(random, value[key])
    return changed


def mutated_json(random: Random, content: bytes) -> bytes:
    if random.random() < 0.15:
        return mutated(random, content)
    return json.dumps(mutated_value(random, json.loads(content))).encode()
