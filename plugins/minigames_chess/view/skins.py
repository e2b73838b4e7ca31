"""The board's colours, and its other looks."""

from minigames import Skin, lazy


def _squares(**colours: str) -> dict[str, str]:
    """Each colour as a square's background, and as the ink of the half blocks at its edge."""
    fills = {f"chess.{name}": f"bg:{colour}" for name, colour in colours.items()}
    return fills | {f"chess.{name}-edge": colour for name, colour in colours.items()}


# All are middle tones from the 256-colour palette, on which both white and black pieces stand out.
STYLES = {
    "chess.white": "#ffffff bold",
    "chess.black": "#000000",
    "chess.mark": "#000087 bold",
    **_squares(
        light="#afaf87",
        dark="#5f875f",
        lastlight="#d7af5f",
        lastdark="#af8700",
        picked="#5f87d7",
        cursor="#5fafd7",
        capture="#d7875f",
        check="#d75f5f",
    ),
}

SKINS = [
    Skin(id="letters", title="Letters", view=lazy("minigames_chess.view.view:LetterView")),
    Skin(
        id="walnut",
        title="Walnut",
        styles=_squares(light="#d7af87", dark="#af875f", lastlight="#afaf5f", lastdark="#878700"),
    ),
    Skin(id="marble", title="Marble", styles=_squares(light="#b2b2b2", dark="#5f8787"), min_prestige=10),
    Skin(id="royal", title="Royal", styles=_squares(light="#afafd7", dark="#875faf"), min_prestige=80),
]
