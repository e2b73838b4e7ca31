"""Gomoku's skins."""

from minigames import Skin, lazy

from .presets import WOOD

WOODEN_VIEW = lazy("minigames_gomoku.view.wood:WoodenView")
SKINS = [
    Skin(id=WOOD, title="Wooden board", view=WOODEN_VIEW),
    Skin(
        id="jade",
        title="Jade",
        view=WOODEN_VIEW,
        styles={"gomoku.board": "#005f5f bg:#5faf87"},
        min_prestige=20,
    ),
]
