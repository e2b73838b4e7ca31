"""Before Python 3.11.5, `(?:...)*+` can match text that its group does not (CPython's gh-106052).

Debian 12 has 3.11.2. An atomic group, as in `(?>...)*+`, means the same and works in every version.
"""

import pkgutil
import re
from importlib import import_module
from re import _parser

from minigames.formats.pgn.syntax import Notation, _token_pattern
from minigames_chess.rules.movetext import NOTATION
from minigames_host.config.settings import Settings
from minigames_host.plugins.registry import Registry
from minigames_morris.rules.movetext import _BARE_NUMBER, _FILLER, _SEMICOLON, _notation

SAFE_BODIES = (_parser.ATOMIC_GROUP, _parser.ANY, _parser.IN, _parser.LITERAL, _parser.NOT_LITERAL)


def has_unsafe_repeat(node):
    if not isinstance(node, (tuple, list, _parser.SubPattern)):
        return False
    if len(node) == 2 and node[0] is _parser.POSSESSIVE_REPEAT:
        body = node[1][2]
        if len(body) != 1 or body[0][0] not in SAFE_BODIES:
            return True
    return any(map(has_unsafe_repeat, node))


def patterns():
    for installed in Registry(Settings()).games.values():
        yield from (re.compile(format.marker) for format in installed.game.formats if format.marker)
    yield from map(_token_pattern, (NOTATION, Notation(), _notation(_FILLER + _SEMICOLON + _BARE_NUMBER)))
    for package in (
        "minigames.formats.pgn",
        "minigames_chess",
        "minigames_dual_clash",
        "minigames_gomoku",
        "minigames_morris",
    ):
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            values = vars(import_module(module.name)).values()
            yield from (value for value in values if isinstance(value, re.Pattern))


def test_the_check_finds_an_unsafe_repeat_at_any_depth():
    assert has_unsafe_repeat(_parser.parse("x|(?=((?:ab?c)*+))"))
    assert not has_unsafe_repeat(_parser.parse("x|(?=((?>ab?c)*+))[ab]++"))


def test_a_possessive_repeat_holds_one_character_or_an_atomic_group():
    found = list(patterns())
    assert len(found) > 30
    assert [one.pattern for one in found if has_unsafe_repeat(_parser.parse(one.pattern, one.flags))] == []
