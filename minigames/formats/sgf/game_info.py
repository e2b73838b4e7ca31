"""What a record says besides its moves: the players, the date and the result. Tags have PGN's names."""

import re
from collections.abc import Mapping, Sequence

from attrs import evolve

from ...rules.rules import Outcome, Termination
from ..dates import iso_date
from ..format import Transcript
from .properties import SIDES, TAGS
from .syntax import ParsedGame

RESULT_PLY = "result ply"
"""The tag that says after how many moves the Result tag was given, since the game may be played on."""
AS_RECORDED = "as recorded"
PLAYERS = ("PB", "PW")

_ENDINGS: dict[str, tuple[str, Termination]] = {
    "R": ("resignation", "resignation"),
    "T": ("on time", "time"),
    "F": ("forfeit", "abandonment"),
}
_DRAWS = ("0", "DRAW", "JIGO", "1/2", "1/2-1/2", "½-½", "0.5-0.5", "B+DRAW", "W+DRAW")
"""The ORC Game Center puts a side before the word."""
_WINS = {"1-0": "B+", "0-1": "W+", "B": "B+", "W": "W+"}
"""Black's score comes first. Little Golem gives only the winner."""
_UNKNOWN = ("?", "*", "-")


def stated_outcome(result: str) -> Outcome | None:
    """The outcome that a result such as `B+R`, `W+2.5`, `Draw` or `1-0` stands for."""
    result = "".join(result.upper().split())
    if result in _DRAWS:
        return Outcome.draw(AS_RECORDED)
    if not (match := re.match(r"([BW])\+(.?)", _WINS.get(result, result))):
        return None
    reason, termination = _ENDINGS.get(match[2], (AS_RECORDED, "normal"))
    return evolve(Outcome.win(SIDES.index(match[1]), reason), termination=termination)


def take_tags(game: ParsedGame) -> tuple[dict[str, str], tuple[str, ...]]:
    """Remove the tags and the players from a game's main line, and return them. They need not be in its root."""
    info: dict[str, str] = {}
    for node in game.nodes:
        for name in [name for name in node.properties if name in TAGS or name in PLAYERS]:
            info.setdefault(name, " ".join(" ".join(node.properties.pop(name)).split()))
    tags = {tag: info[name] for name, tag in TAGS.items() if name in info}
    return tags, tuple(info.get(name, "") for name in PLAYERS)


def transcript_of(played: Transcript, tags: Mapping[str, str], players: Sequence[str]) -> Transcript:
    """Add the players, event, date and result to a game whose moves are legal. It then counts as `verified`.

    The `outcome` of `played` is the one that its moves have reached, if any.
    """
    tags, reached, notices = dict(tags), played.outcome, played.notices
    result = _known(tags.pop("Result", ""))
    stated = stated_outcome(result)
    contradicted = bool(stated and reached and stated.payoffs != reached.payoffs)
    if contradicted:
        score = {"B": "1-0", "W": "0-1"}.get(_winner(reached), "1/2-1/2")
        notices = (*notices, f"The file gives the result as {result[:20]}, but the moves give {score}.")
    return evolve(
        played,
        players=tuple(map(_known, players)),
        outcome=reached or stated,
        result=result if contradicted or not stated else "",
        event=_known(tags.get("Event", "")),
        date=iso_date(tags.get("Date", "")),
        tags=tags | ({"Result": result, RESULT_PLY: str(len(played.moves))} if result else {}),
        notices=notices,
        verified=True,
    )


def kept_result(transcript: Transcript) -> str:
    """The result in the words of the file that the game came from. It is empty if the game has gone on since."""
    result, outcome = transcript.tags.get("Result", ""), transcript.outcome
    if transcript.tags.get(RESULT_PLY) != str(len(transcript.moves)):
        return ""
    ended_since = (
        outcome and outcome.termination != "normal" and _winner(outcome) != _winner(stated_outcome(result))
    )
    return "" if ended_since else result


def game_info_of(transcript: Transcript, margin: str) -> dict[str, str]:
    """The root's properties for the players, the tags, the result and the clock."""
    info = {name: " ".join(player.split()) for name, player in zip(PLAYERS, transcript.players, strict=False)}
    info |= {name: _known(transcript.tags.get(tag, "")) for name, tag in TAGS.items()}
    info |= {"EV": _known(transcript.event) or info["EV"], "RE": _result(transcript, margin)}
    if re.fullmatch(r"|[0-9?]{4}\.[0-9?]{2}\.[0-9?]{2}", info["DT"]):  # none, or in PGN's form
        info["DT"] = iso_date(info["DT"] or transcript.date)
    if transcript.time_control:
        seconds, increment = transcript.time_control
        info |= {"TM": f"{seconds:g}", "OT": f"{increment:g} fischer" if increment else ""}
    return info


def _result(transcript: Transcript, margin: str) -> str:
    kept, outcome = kept_result(transcript), transcript.outcome
    if kept and kept not in (*_WINS, "1/2-1/2"):
        return kept
    winner = _winner(stated_outcome(kept) if kept else outcome)
    letters = (letter for letter, (_, kind) in _ENDINGS.items() if outcome and outcome.termination == kind)
    return f"{winner}+{next(letters, margin)}" if winner in SIDES else winner


def _winner(outcome: Outcome | None) -> str:
    """`B`, `W`, `0` for a draw, or nothing."""
    if not outcome or outcome.termination == "abort":
        return ""
    black, white = outcome.payoffs
    return "0" if black == white else SIDES[white > black]


def _known(text: str) -> str:
    return "" if text.strip() in _UNKNOWN else " ".join(text.split())
