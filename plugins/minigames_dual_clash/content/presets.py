"""Dual Clash's rule sets. Neither names a mode, so each goes with all four."""

from minigames import Preset

from ..ai.levels import CLASSIC_LEVELS
from ..rules.options import RULE_SETS

PRESETS = (
    Preset(
        id="balanced",
        title="Balanced",
        summary="One blow, drop or bomb each, compensation for not moving last, and a tie-break.",
        options=RULE_SETS["balanced"],
    ),
    Preset(
        id="classic",
        title="Classic",
        summary="Explosions without limit. Close games run until no turns are left.",
        options=RULE_SETS["classic"],
        levels=CLASSIC_LEVELS,
    ),
)
