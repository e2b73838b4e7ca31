"""The rule sets that people play."""

from minigames import Preset

from ..rules.options import RENJU_SIZE

WOOD = "wood"

PRESETS = (
    Preset(
        id="freestyle",
        title="Freestyle",
        summary="Five or more in a row wins.",
        options={"rule": "freestyle", "opening": "free"},
    ),
    Preset(
        id="swap2",
        title="Swap2",
        summary="Exactly five wins. One opens with three stones, and the other picks a colour.",
        options={"rule": "exact", "opening": "swap2"},
        skin=WOOD,
    ),
    Preset(
        id="renju",
        title="Renju",
        summary="Black starts, but may not make two open threes, two fours or six in a row.",
        options={"size": RENJU_SIZE, "rule": "renju", "opening": "free"},
        skin=WOOD,
    ),
    Preset(
        id="renju-swap2",
        title="Renju with Swap2",
        summary="Renju's forbidden points, and a choice of colour after three stones.",
        options={"size": RENJU_SIZE, "rule": "renju", "opening": "swap2"},
        skin=WOOD,
    ),
)
