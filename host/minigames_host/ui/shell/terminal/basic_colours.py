"""Colours for a terminal that has only 16, such as the Linux console.

prompt_toolkit takes the nearest by distance, which turns every middle tone into the same gray, and the console has
no bright backgrounds. Going by hue keeps a board's squares and pieces apart.
"""

from colorsys import rgb_to_hsv

from prompt_toolkit.styles import Attrs, StyleTransformation

HUES = ("ansired", "ansiyellow", "ansigreen", "ansicyan", "ansiblue", "ansimagenta")
DISTINCT_BRIGHTNESS = 0.25
"""Text that differs by this much from its background is meant to be read."""


class BasicColours(StyleTransformation):
    def transform_attrs(self, attrs: Attrs) -> Attrs:
        ink, ground = _hsv(attrs.color), _hsv(attrs.bgcolor)
        color = _basic(*ink) if ink else attrs.color
        bgcolor = _basic(*ground) if ground else attrs.bgcolor
        if bgcolor in ("ansiwhite", "ansibrightblack") and ground:
            bgcolor = "ansigray"
        if ink and ink[2] > 0.9 and color in HUES and bgcolor in ("", "ansiblack"):
            color = str(color).replace("ansi", "ansibright")
        if ink and ground and color == bgcolor and abs(ink[2] - ground[2]) > DISTINCT_BRIGHTNESS:
            color = "ansiwhite" if ink[2] > ground[2] else "ansiblack"
        return attrs._replace(color=color, bgcolor=bgcolor)


def _hsv(colour: str | None) -> tuple[float, float, float] | None:
    if not colour or colour == "default" or colour.startswith("ansi"):
        return None
    return rgb_to_hsv(*(part / 255 for part in bytes.fromhex(colour)))


def _basic(hue: float, saturation: float, brightness: float) -> str:
    is_pale = saturation < 0.25 or (saturation < 0.4 and 0.6 < brightness < 0.9)
    if brightness < 0.3:
        return "ansiblack"
    if is_pale:
        return "ansibrightblack" if brightness < 0.6 else "ansigray" if brightness < 0.9 else "ansiwhite"
    return HUES[int(6 * hue + 0.55) % 6]
