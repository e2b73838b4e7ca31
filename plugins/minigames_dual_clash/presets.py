"""Dual Clash's rule sets. Neither names a mode, so each goes with all four."""

from minigames import Preset

from .levels import CLASSIC_LEVELS

PRESETS = (
    Preset(
        id="balanced",
        title="Balanced",
        summary="One blow, drop or bomb each, compensation for not moving last, and a tie-break.",
        options={"ration": 1, "compensation": True, "tie_break": True},
    ),
    Preset(
        id="classic",
        title="Classic",
        summary="Explosions without limit. Close games run until no turns are left.",
        options={"ration": 0, "compensation": False, "tie_break": False},
        levels=CLASSIC_LEVELS,
    ),
)
