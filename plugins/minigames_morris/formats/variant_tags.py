"""What a game's tags say about its rules. Their names are given in small letters."""

import re
from collections.abc import Mapping

from minigames.pgn import GameText

from ..rules.fen import ONLY_THESE
from ..rules.variants import LASKER, NINE, TWELVE, VARIANTS, Variant

PLAYOK_MORRIS = "70"
"""PlayOK's number for the game. Its settings follow a comma."""
PLAYOK_GAME_TYPE = f"{PLAYOK_MORRIS},0"

_SPELLINGS = {
    NINE: "ninemensmorris 9mensmorris standard9mm standard nine",
    LASKER: "laskermorris lasker tenmensmorris",
    TWELVE: "twelvemensmorris 12mensmorris twelve",
}
NAMES = {name: variant for variant, names in _SPELLINGS.items() for name in names.split()}
"""Sanmill's names and ids, and what people type, in small letters and with no punctuation."""
CUSTOM = "custom"
"""Sanmill's name for any rules that are not exactly one of its own sets."""


def possible_variants(tags: Mapping[str, str], source: GameText) -> list[Variant]:
    """The variant that is named, or else all of them with the usual one first. Other games are refused."""
    name, game_type = _variant_name(tags), _game_type(tags)
    if name not in (*NAMES, CUSTOM, ""):
        raise source.tag_error("Variant", f"it is a game of {tags['variant'][:40]}, and {ONLY_THESE}")
    if game_type.partition(",")[0] != PLAYOK_MORRIS:
        raise source.tag_error(
            "GameType", f"its GameType is {game_type[:40]}, which is not PlayOK's {NINE.title}"
        )
    if name in NAMES:
        return [NAMES[name]]
    return [NINE] if game_type == PLAYOK_GAME_TYPE else list(VARIANTS.values())


def has_custom_rules(tags: Mapping[str, str]) -> bool:
    """Whether the game was played under rules of its own, which it does not spell out."""
    return _variant_name(tags) == CUSTOM or _game_type(tags) not in (PLAYOK_MORRIS, PLAYOK_GAME_TYPE)


def _variant_name(tags: Mapping[str, str]) -> str:
    return re.sub(r"[\W_]", "", tags.get("variant", "").lower())


def _game_type(tags: Mapping[str, str]) -> str:
    return tags.get("gametype", PLAYOK_MORRIS).replace(" ", "").rstrip(",")
