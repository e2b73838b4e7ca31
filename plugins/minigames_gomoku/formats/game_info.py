"""What a record says besides its moves: the rule, the result and the date, in reading and in writing.

Tags have PGN's names, such as Event and BlackElo, in every format, so that they pass from one to another.
As everywhere outside this program, Black is the side that moves first. A tag with a space in its name is a note
for the writers here.
"""

import re
from collections.abc import Mapping, Sequence

from attrs import evolve

from minigames import Outcome, Transcript
from minigames.sgf import kept_result, stated_outcome, transcript_of

from ..rules.options import RENJU_SIZE, Options, Rule
from ..rules.rules import Gomoku
from .reading import Ending, PlacedMove, play_out, rules_of
from .seats import FOUL

AS_RECORDED = "as recorded"

_RULE_NAMES: dict[Rule, str] = {
    "renju": r"^[45]$|renju|\brif\b|yamaguchi|sakata|tarann?ikov|taraguchi|soosyrv|jonsson|[連连]珠|рэндзю|렌주",
    "freestyle": r"^0$|^free$|free.?style|fastgame",
    "exact": r"^1$|standard|exact|swap|\b(long)?pro\b",
}
"""The first match counts. An opening rule stands for its game, and the numbers are the Gomocup protocol's."""
_UNKNOWN = ("", "?", "*", "-")


def rule_named(name: str) -> Rule | None:
    """The nearest rule to one that a file names, if the name is known."""
    name = name.strip().lower()
    return next((rule for rule, names in _RULE_NAMES.items() if re.search(names, name)), None)


def rule_on_board(rule: Rule | None, size: int) -> tuple[Rule | None, tuple[str, ...]]:
    """The nearest rule that can be played at this size, and a notice if that is another."""
    if rule != "renju" or size == RENJU_SIZE:
        return rule, ()
    return "exact", (f"Renju needs a board of size {RENJU_SIZE}, so the game was read as exactly five.",)


def score(outcome: Outcome | None) -> str:
    """An outcome as PGN writes it."""
    if outcome is None:
        return "*"
    first, second = outcome.payoffs
    return "1/2-1/2" if first == second else "1-0" if first > second else "0-1"


def known(text: str) -> str:
    """A tag's value, or nothing if it is one of the signs for an unknown value."""
    return "" if text.strip() in _UNKNOWN else text.strip()


def checked_game(
    moves: Sequence[PlacedMove],
    *,
    line: int,
    size: int,
    tags: Mapping[str, str],
    rule_name: str = "",
    usual_rule: Rule | None = None,
    players: Sequence[str] = (),
    notices: Sequence[str] = (),
) -> Transcript:
    """A transcript by colour whose moves have been played through, with the event, date and result from its tags.

    Without a known `rule_name` the rule is the format's usual one, or else is taken from the play.
    """
    stated, named = stated_outcome(tags.get("Result", "")), rule_named(rule_name)
    rule, changed = rule_on_board(named or usual_rule, size)
    unknown = "" if named or rule_name.strip().lower() == "gomoku" else known(rule_name)
    try:
        rule, (_, reached, foul) = _play_through(moves, size, rule, stated)
    except ValueError as error:
        raise (
            ValueError(f"{error}, and the rule {unknown[:30]!r} is not known") if unknown else error
        ) from None
    notices = (*notices, *changed)
    if unknown:
        notices = (*notices, f"The rule {unknown[:30]!r} is not known, so the game was read as {rule}.")
    game = Transcript(
        moves=tuple(move for move, _ in moves),
        options={"size": size, "rule": rule},
        outcome=reached,
        notices=tuple(notices),
        line=line,
    )
    game = transcript_of(game, tags, players)
    return evolve(game, moves=game.moves[:-1], tags={**game.tags, FOUL: foul}) if foul else game


def _play_through(
    moves: Sequence[PlacedMove], size: int, rule: Rule | None, stated: Outcome | None
) -> tuple[Rule, Ending]:
    """Where no rule is named, six in a row wins unless play goes on after it, or the result says otherwise."""
    rules = Gomoku(Options(size=size, rule=rule or "freestyle"))
    try:
        ending = play_out(rules, moves)
    except ValueError:
        if rule:
            raise
        return _play_through(moves, size, "exact", stated)
    if not rule and len(ending.board.winning_line) > 5 and stated and score(stated) != score(ending.outcome):
        return _play_through(moves, size, "exact", stated)
    return rule or "freestyle", ending


def outcome_on_the_board(transcript: Transcript) -> Outcome | None:
    return play_out(rules_of(transcript), [(move, move) for move in transcript.moves]).outcome


def result_to_write(transcript: Transcript) -> str:
    """The result in the words of the file that the game came from, unless it has changed since; else its score."""
    return kept_result(transcript) or score(transcript.outcome)


def player_names(transcript: Transcript) -> tuple[str, str]:
    first, second, *_ = [*map(one_line, transcript.players), "", ""]
    return first, second


def event_of(transcript: Transcript) -> str:
    return one_line(known(transcript.event or transcript.tags.get("Event", "")))


def one_line(text: str) -> str:
    return " ".join(text.split())
