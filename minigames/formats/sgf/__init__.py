"""SGF for any game. Only this module is imported at the start, since the others' patterns take time to compile."""

from collections.abc import Callable
from typing import Any

from ..format import Format

GO = 1

_FIRST_ROOT = r"\A(?>[^(]++|\((?!\s*;))*+\(\s*;(?=[\s;]*+[A-Za-z]++\s*+\[)"
_UP_TO_GM = r"(?>\s*+\w*+\s*+\[(?>[^\]\\]++|\\[\s\S])*+\])*?\s*+(?:G[a-z]*M[a-z]*|gm)\s*+\[\s*+"
_ENCODING = r"[;\]]\s{0,99}CA\s{0,9}\[\s{0,9}([\w.:-]+)\s{0,9}\]"


def sgf_format(number: int, dialect: Callable[[], Any], *, also: str = "", unless: str = "") -> Format:
    """The format `sgf` for the game that SGF calls `GM[number]`. Calling `dialect` gives a `minigames.sgf.Dialect`.

    A file is the game's if its first `GM` says so, and one without `GM` is Go's. For programs that give a wrong number
    or none, `also` claims more files and `unless` gives some up. Both are matched after the file's first `(;`.
    """
    claims = [rf"{_UP_TO_GM}{number}\s*+\]", rf"(?!{_UP_TO_GM}\d)" if number == GO else "", also]
    return Format(
        id="sgf",
        suffix=".sgf",
        marker=_FIRST_ROOT + (f"(?!{unless})" if unless else "") + f"(?:{'|'.join(filter(None, claims))})",
        encoding_marker=_ENCODING,
        read=lambda stream, skip: dialect().read(number, stream, skip),
        write=lambda transcript: dialect().write(number, transcript),
    )
