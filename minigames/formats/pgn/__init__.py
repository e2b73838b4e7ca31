"""PGN for any game. Only this module is imported at the start, since the others' patterns take time to compile."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ...game import lazy
from ..format import Format


def pgn_format(name: str, rules: Callable[..., Any], options: type[Any] | None = None) -> Format:
    """The format `pgn` for a game, from the same `rules` and `options` as its `Game`.

    `name`, such as the game's title, is written in the `Variant` tag, and tells its files from other games'.
    """
    return Format(
        id="pgn",
        suffix=".pgn",
        marker=rf'(?i)\[\s*Variant\s*"{re.escape(name)}"',
        read=partial(lazy("minigames.formats.pgn.any_game:read"), name, rules, options),
        write=partial(lazy("minigames.formats.pgn.any_game:write"), name, rules, options),
    )
