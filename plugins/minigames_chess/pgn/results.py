"""What a file's result and Termination tag say of how a game ended."""

import re
from collections.abc import Sequence

from minigames import Outcome

from .splitting import RESULT

STANDARD_RESULTS = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5)}
UNKNOWN_RESULTS = ("*", "?", "")
LONGEST_REASON = 60

ENDING = "(ending)"
"""The key, among a transcript's tags, of `ending_of` the game as it was imported. No PGN tag can have this name."""
ENDING_TAGS = ("Result", "Termination", "PlyCount")
"""These are kept as the file had them, and are true only until the game is played on or taken back."""

_STANDARD = re.compile(RESULT)
_POINTS = {"+": 1, "1": 1, "1/2": 0.5, "½": 0.5, "-": 0, "0": 0}
_SCORE = re.compile(r"(1/2|[-+01½])f? ?[-/:]? ?(1/2|[-+01½]) ?\(?f{0,2}\)?", re.IGNORECASE)
_USUAL = re.compile(r"normal|.*\b(?:resign|agree).*|\??")
_CAUSES = {
    r"\btime(?:out)?\b": "time",
    r"\babandon": "abandonment",
    r"\badjudic": "adjudication",
}


def standard_spelling(result: str) -> str:
    """`1-0` for `1:0`, and so on. Any other text is left as it is."""
    if result == "*" or not _STANDARD.fullmatch(result):
        return result
    return "1/2-1/2" if result.startswith(("1/", "½")) else f"{result[0]}-{result[-1]}"


def standard_result(outcome: Outcome | None) -> str:
    payoffs = outcome and tuple(outcome.payoffs)
    return next((result for result, paid in STANDARD_RESULTS.items() if paid == payoffs), "*")


def ending_of(moves: Sequence[str], outcome: Outcome | None) -> str:
    return f"{len(moves)} {standard_result(outcome)}"


def payoffs_of(result: str) -> tuple[float, float] | None:
    """Each side's points in a standard result, or in a forfeit such as `+/-`, `--+`, `1F-0F` or `0-0`."""
    score = _SCORE.fullmatch(result.replace("–", "-"))
    # A lone `--` is a null move, and `10` a number.
    if not score or result == "--" or result.isdecimal():
        return None
    return _POINTS[score[1]], _POINTS[score[2]]


def stated_outcome(result: str, termination: str) -> Outcome | None:
    """The outcome of a game that did not end on the board."""
    payoffs = payoffs_of(result)
    if payoffs is None:
        return None
    words = termination.lower()
    if not _USUAL.fullmatch(words):
        known = (cause for pattern, cause in _CAUSES.items() if re.search(pattern, words))
        reason = next(known, termination[:LONGEST_REASON])
    elif result not in STANDARD_RESULTS:
        reason = "forfeit" if any(payoffs) else "double forfeit"
    else:
        reason = "agreement" if result == "1/2-1/2" else "resignation"
    return Outcome(payoffs=payoffs, reason=reason)
