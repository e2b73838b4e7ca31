"""Dual Clash's skins."""

from minigames import Skin

from .look import PASTEL_STYLES

SKINS = [Skin(id="pastel", title="Pastel", styles=PASTEL_STYLES, min_prestige=35)]
