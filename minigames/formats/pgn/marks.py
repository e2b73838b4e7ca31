"""The signs that judge a move or a position, as PGN's numeric annotation glyphs."""

import re

SIGNS = "-+=/~!?±∓⩲⩱∞⨀□→↑⇆∆‼⁇⁉⁈−–"

_SPELLINGS = {
    1: "!",
    2: "?",
    3: "!! ‼",
    4: "?? ⁇",
    5: "!? ⁉",
    6: "?! ⁈",
    7: "□",
    10: "=",
    13: "∞ ~",
    14: "⩲ += +/=",
    15: "⩱ =+ =/+",
    16: "± +/-",
    17: "∓ -/+",
    18: "+-",
    19: "-+",
    22: "⨀",
    36: "↑",
    40: "→",
    132: "⇆",
    140: "∆",
    146: "N TN",
}
_GLYPHS = {sign: glyph for glyph, signs in _SPELLINGS.items() for sign in signs.split()}
_SIGN = re.compile("|".join(map(re.escape, sorted(_GLYPHS, key=len, reverse=True))))
_SUFFIX = re.compile(r"(?:(?<=[^-–])|(?<=^--))[!?‼⁇⁉⁈]*+(?:[+=]/?[-–−=+]|[-–−]/?\+|[=±∓⩲⩱∞□])?$")
_PLAIN_DASHES = str.maketrans("−–", "--")


def read_marks(signs: str) -> list[int] | None:
    """The glyphs for some signs, such as `!?` or `+/-`. None if any of them is unknown."""
    signs = signs.translate(_PLAIN_DASHES)
    found = _SIGN.findall(signs)
    return [_GLYPHS[sign] for sign in found] if "".join(found) == signs else None


def split_marks(word: str) -> tuple[str, list[int]]:
    """A move such as `Nf3!?` without its signs, and their glyphs."""
    suffix = _SUFFIX.search(word)
    if not suffix:
        return word, []
    return word[: suffix.start()], read_marks(suffix[0]) or []
