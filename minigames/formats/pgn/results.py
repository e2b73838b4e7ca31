"""What a file's result and Termination tag say of how a game ended."""

import re
from collections.abc import Sequence

from ...rules.rules import Outcome, Termination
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
_CAUSES: dict[str, tuple[str, Termination]] = {
    r"\btime(?:out)?\b": ("time", "time"),
    r"\babandon": ("abandonment", "abandonment"),
    r"\badjudic": ("adjudication", "normal"),
}
"""Words of the Termination tag, and the reason and the kind of termination that they give."""
_SHARES = {0: "0", 1: "1"} | {1 / seats: f"1/{seats}" for seats in range(2, 9)}
_SHARE = re.compile(r"([01]|0\.[0-9]{1,9})(?:/([1-8]))?")


def standard_spelling(result: str) -> str:
    """`1-0` for `1:0`, and so on. Any other text is left as it is."""
    if result == "*" or not _STANDARD.fullmatch(result):
        return result
    return "1/2-1/2" if result.startswith(("1/", "½")) else f"{result[0]}-{result[-1]}"


def standard_result(outcome: Outcome | None) -> str:
    """One of the four results that PGN allows after the moves."""
    return result if (result := score(outcome)) in STANDARD_RESULTS else "*"


def score(outcome: Outcome | None) -> str:
    """Each seat's payoff, as in `1-0` or `1/2-0-1/2`. A game that was aborted has no result."""
    if not outcome or outcome.termination == "abort":
        return "*"
    return "-".join(_SHARES.get(payoff) or f"{payoff:.6f}".rstrip("0") for payoff in outcome.payoffs)


def ending_of(moves: Sequence[str], outcome: Outcome | None) -> str:
    return f"{len(moves)} {standard_result(outcome)}"


def payoffs_of(result: str) -> tuple[float, float] | None:
    """Each side's points in a standard result, or in a forfeit such as `+/-`, `--+`, `1F-0F` or `0-0`."""
    found = _SCORE.fullmatch(result.replace("–", "-"))
    # A lone `--` is a null move, and `10` a number.
    if not found or result == "--" or result.isdecimal():
        return None
    return _POINTS[found[1]], _POINTS[found[2]]


def stated_outcome(result: str, termination: str, seats: int) -> Outcome | None:
    """The outcome of a game that did not end on the board."""
    points = payoffs_of(result) if seats == 2 else None
    payoffs = points or _read_score(result, seats)
    if payoffs is None:
        return None
    words = termination.lower()
    cause: tuple[str, Termination]
    if not _USUAL.fullmatch(words):
        known = (cause for pattern, cause in _CAUSES.items() if re.search(pattern, words))
        cause = next(known, (termination[:LONGEST_REASON], "normal"))
    elif points and result not in STANDARD_RESULTS:
        cause = ("forfeit" if any(payoffs) else "double forfeit"), "normal"
    else:
        cause = ("agreement", "agreement") if all(payoffs) else ("resignation", "resignation")
    return Outcome(payoffs=payoffs, reason=cause[0], termination=cause[1])


def _read_score(result: str, seats: int) -> tuple[float, ...] | None:
    """The inverse of `score`."""
    shares = [_SHARE.fullmatch(part) for part in result.split("-")]
    payoffs = tuple(float(share[1]) / int(share[2] or 1) for share in shares if share)
    return payoffs if len(payoffs) == len(shares) == seats else None
