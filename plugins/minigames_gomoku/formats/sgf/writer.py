"""Transcripts as SGF."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_lowercase

from minigames import Annotation, Transcript

from ...rules.coordinates import column_and_row
from ...rules.rules import Gomoku
from ..game_info import (
    ENDINGS,
    SCORES,
    event_of,
    iso_date,
    known,
    player_names,
    result_to_write,
    rule_named,
)
from ..reading import rules_of
from ..seats import by_colour
from .properties import MARKS, SIDES, TAGS, from_command
from .syntax import write_property

Properties = dict[str, list[str]]

RULE_NAMES = {"freestyle": "Freestyle", "exact": "Standard", "renju": "Renju"}
NODES_PER_LINE = 10

_MARK_PROPERTIES = {mark: key for key, mark in MARKS.items()}
_ENDING_LETTERS: dict[str, str] = {ending.termination: letter for letter, ending in ENDINGS.items()}


def write(transcript: Transcript) -> str:
    transcript = by_colour(transcript)
    rules = rules_of(transcript)
    root = {name: [value] for name, value in _game_info(transcript, rules).items() if value}
    line = _line(transcript.moves, transcript.annotations, rules.size, 0, root, transcript.clocks)
    return f"({line})\n"


def _game_info(transcript: Transcript, rules: Gomoku) -> Mapping[str, str]:
    black, white = player_names(transcript)
    info = {"FF": "4", "GM": "4", "CA": "UTF-8", "SZ": str(rules.size), "PB": black, "PW": white}
    info |= {name: known(transcript.tags.get(tag, "")) for name, tag in TAGS.items()}
    info |= {"EV": event_of(transcript), "RE": _result(transcript)}
    named = rule_named(info["RU"])
    if not info["RU"] or named not in (None, rules.rule):
        info["RU"] = RULE_NAMES[rules.rule]
    elif not named and rules.rule != "freestyle":  # the name alone would be read back as freestyle
        info["RU"] = f"{RULE_NAMES[rules.rule]} ({info['RU']})"
    if re.fullmatch(r"|[0-9?]{4}\.[0-9?]{2}\.[0-9?]{2}", info["DT"]):  # none, or in PGN's form
        info["DT"] = iso_date(info["DT"] or transcript.date)
    if transcript.time_control:
        seconds, increment = transcript.time_control
        info |= {"TM": f"{seconds:g}", "OT": f"{increment:g} fischer" if increment else ""}
    return info


def _result(transcript: Transcript) -> str:
    result = result_to_write(transcript)
    if result not in SCORES:
        return known(result)
    first, second = SCORES[result]
    if first == second:
        return "0"
    letter = _ENDING_LETTERS.get(transcript.outcome.termination, "") if transcript.outcome else ""
    return f"{SIDES[second > first]}+{letter}"


def _line(
    moves: Sequence[str],
    annotations: Sequence[Annotation],
    size: int,
    first_ply: int,
    root: Properties,
    clocks: Sequence[float] = (),
) -> str:
    """A tree's contents. Where a move has variations, the rest of the line comes first among them."""
    by_ply = {annotation.ply: annotation for annotation in annotations}
    parts, endings = [], []
    if root or 0 in by_ply or (1 in by_ply and by_ply[1].variations):  # a tree cannot begin with a branch
        parts.append(_node(root, by_ply.get(0)) + ("\n" if root else ""))
    for index, move in enumerate(moves):
        side, annotation = SIDES[(first_ply + index) % 2], by_ply.get(index + 1)
        if annotation and annotation.variations:
            branches = (
                _line(variation.moves, variation.annotations, size, first_ply + index, {})
                for variation in annotation.variations
                if variation.moves
            )
            parts.append("(" if parts[-1].endswith("\n") else "\n(")
            endings.append(")" + "".join(f"\n({branch})" for branch in branches))
        elif index and index % NODES_PER_LINE == 0:
            parts.append("\n")
        properties = {side: ["".join(ascii_lowercase[number] for number in column_and_row(move, size))]}
        if index < len(clocks):
            properties[f"{side}L"] = [f"{clocks[index]:.1f}"]
        parts.append(_node(properties, annotation))
    return "".join(parts + endings[::-1])


def _node(own: Properties, annotation: Annotation | None) -> str:
    """A node holds each property once, so the values of one that comes again are merged."""
    added: Properties = {}
    texts = []
    for mark in annotation.marks if annotation else ():
        if mark in _MARK_PROPERTIES:
            name, value = _MARK_PROPERTIES[mark]
            added[name] = [value]
    for comment in annotation.comments if annotation else ():
        if command := from_command(comment):
            added.setdefault(command[0], []).extend(command[1])
        else:
            texts.append(comment)
    if texts:
        added["C"] = ["\n\n".join(texts)]
    properties = own | {name: values for name, values in added.items() if name not in own}
    return ";" + "".join(write_property(name, values) for name, values in properties.items())
