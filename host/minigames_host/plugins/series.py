"""The requirements that each series has for its challenges."""

from collections.abc import Mapping, Sequence
from typing import get_args

from minigames import Challenge
from minigames.content.challenges import Series
from minigames.contract import require

ALL_SERIES: tuple[Series, ...] = get_args(Series)


def check_challenge(challenge: Challenge) -> None:
    texts = (challenge.id, challenge.challenger, challenge.text, challenge.style, challenge.explanation)
    require(_are(texts, str), "ids, titles and texts must be strings", texts)
    require(challenge.series in ALL_SERIES, f"a series is one of {', '.join(ALL_SERIES)}", challenge.series)
    require(
        isinstance(challenge.options, Mapping), "a challenge's options must be a mapping", challenge.options
    )
    require(isinstance(challenge.min_wins, int), "min_wins must be a whole number", challenge.min_wins)
    require(
        isinstance(challenge.min_prestige, int), "min_prestige must be a whole number", challenge.min_prestige
    )
    require(isinstance(challenge.rating, int), "a puzzle's rating must be a whole number", challenge.rating)
    require(_are(challenge.moves, str), "a challenge's moves must be a list of strings", challenge.moves)
    require(_are(challenge.themes, str), "a puzzle's themes must be a list of names", challenge.themes)
    require(_are(challenge.stars, int), "a challenge's stars must be a list of margins", challenge.stars)
    remarks = challenge.remarks
    sound = isinstance(remarks, Mapping) and _are([*remarks, *remarks.values()], str)
    require(sound, "a rival's remarks must map strings to strings", remarks)
    if challenge.series in ("lessons", "puzzles"):
        lines = challenge.solutions
        sound = bool(lines) and _are(lines, Sequence) and all(line and _are(line, str) for line in lines)
        require(sound, "a lesson or a puzzle needs solutions, each a list of moves", lines)


def _are(items: object, kind: type) -> bool:
    return isinstance(items, list | tuple) and all(isinstance(item, kind) for item in items)
