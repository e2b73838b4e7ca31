"""Nine Men's Morris's skins."""

from minigames import Skin

SKINS = [
    Skin(
        id=id,
        title=id.title(),
        styles={"morris.board": f"bg:{ground} {ink}", "morris.point": ink},
        min_prestige=prestige,
    )
    for id, ground, ink, prestige in (("slate", "#87879f", "#303030", 4), ("turf", "#5f9f5f", "#003700", 55))
]
