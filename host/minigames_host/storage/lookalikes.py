"""Names that pass for one another, by the table of confusable characters in Unicode's security standard, UTS #39."""

import re
from functools import cache
from unicodedata import category, normalize

from .players import BLANK_LETTERS

RATING = re.compile(r"(?i:co(?:rn|m)puter)?[lO2-9]{3,4}")
"""Such as 1500 or Computer 1500, in prototypes: those of 1, 0 and m are l, O and rn."""


def skeletons(name: str) -> set[str]:
    """Two names look alike if they share a skeleton.

    There are several, because case matters to how a letter looks and not to a name: I passes for l, and is also i.
    """
    name = "".join(letter for letter in normalize("NFC", name) if not category(letter).startswith("M"))
    foreign = "".join(letter if letter.isascii() else _prototypes(letter) for letter in name)
    forms = (name, _prototypes(name), foreign)
    return {_letters(_prototypes(normalize("NFKC", form).casefold())).casefold() for form in forms} - {""}


def passes_for_rating(name: str) -> bool:
    is_numeric = any(map(str.isdigit, name))
    return is_numeric and bool(RATING.fullmatch(_letters(_prototypes(normalize("NFKC", name)))))


def _letters(text: str) -> str:
    """Marks are kept, so that Søren does not pass for Soren."""
    return "".join(one for one in text if category(one)[0] in "LMN" and one not in BLANK_LETTERS)


def _prototypes(text: str) -> str:
    return normalize("NFD", normalize("NFD", text).translate(_table()))


@cache
def _table() -> dict[int, str]:
    """Each character's prototype. The library lists a prototype with all its lookalikes, and each of them with it.

    It reads a megabyte of JSON, so it is imported only when a name is chosen.
    """
    from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

    table = {}
    for listed, others in confusables_data.items():
        prototype = others[0]["c"]
        character, bare = (text.strip("\N{LEFT-TO-RIGHT MARK}") for text in (listed, prototype))
        if len(character) == len(others) == 1 and (
            len(confusables_data[prototype]) > 1 or len(bare) > 1 or bare < character
        ):
            table[ord(character)] = bare
    return table
