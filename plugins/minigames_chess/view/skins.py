"""The board's colours, and its other looks."""

from minigames import Skin, lazy


def _squares(**colours: str) -> dict[str, str]:
    """Each colour as a square's background, and as the ink of the half blocks at its edge."""
    fills = {f"chess.{name}": f"bg:{colour}" for name, colour in colours.items()}
    return fills | {f"chess.{name}-edge": colour for name, colour in colours.items()}


# All are middle tones from the 256-colour palette, on which white and black both have a contrast of 3 to 1.
STYLES = {
    "chess.white": "#ffffff bold",
    "chess.black": "#000000",
    "chess.mark": "#ffff87 bold",
    **_squares(
        light="#949494",
        dark="#00875f",
        lastlight="#af8700",
        lastdark="#875f00",
        picked="#5f5fd7",
        cursor="#0087d7",
        capture="#d75f00",
        check="#d70000",
    ),
}

SKINS = [
    Skin(id="letters", title="Letters", view=lazy("minigames_chess.view.view:LetterView")),
    Skin(
        id="walnut",
        title="Walnut",
        styles=_squares(light="#af875f", dark="#875f5f", lastlight="#5f8700", lastdark="#5f5f00"),
    ),
    Skin(id="figurines", title="Figurines", view=lazy("minigames_chess.view.view:FigurineView")),
    Skin(id="marble", title="Marble", styles=_squares(light="#949494", dark="#5f5f87"), min_prestige=10),
    Skin(id="royal", title="Royal", styles=_squares(light="#8787d7", dark="#8700d7"), min_prestige=80),
]
