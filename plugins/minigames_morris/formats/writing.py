"""Writing Sanmill's PGN, PlayOK's records and move lists."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrs import evolve

from minigames import Annotation, Transcript

from ..board import SEATS, Board
from ..fen import write_fen
from ..movetext import MARKS, NUMBERED_POINTS
from ..options import Options
from ..rules import Morris
from ..tokens import TAG_NAME
from ..variants import NINE
from .tags import DERIVED, FORFEITS, PAYOFFS, PLAYOK_GAME_TYPE, PLAYOK_MORRIS

ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?"}
LINE_WIDTH = 79

_NUMBERS = {point: number for number, point in NUMBERED_POINTS.items()}
_SYMBOLS = {mark: symbol for symbol, mark in MARKS.items()}


def write_pgn(transcript: Transcript) -> str:
    tags = _tags(transcript)
    tags.pop("GameType", None)
    tags.setdefault("Variant", NINE.title)
    if tags["Site"] == "PlayOK":  # with that exact tag, Sanmill expects numbered points
        tags["Site"] = "playok.com"
    words = _words(transcript.moves, _with_clocks(transcript), _start(transcript).to_move)
    return _record(tags | _setup_tags(transcript), _wrapped([*words, _ending(transcript)]))


def write_playok(transcript: Transcript) -> str:
    start = _start(transcript)
    if start != Board.empty(start.variant):
        raise ValueError("PlayOK's records begin from the empty board")
    tags = _tags(transcript)
    tags.pop("Variant", None)
    tags.setdefault("GameType", PLAYOK_GAME_TYPE if start.variant == NINE else PLAYOK_MORRIS)
    moves = [re.sub("[a-g][1-7]", lambda point: _NUMBERS[point[0]], move) for move in transcript.moves]
    return _record(tags | _setup_tags(transcript), _wrapped([*_words(moves, (), 0), _ending(transcript)]))


def write_moves(transcript: Transcript) -> str:
    """A line for each pair of moves, as Sanmill copies them. Only an unusual start or rule needs tags."""
    text = " ".join([*_words(transcript.moves, (), _start(transcript).to_move), _ending(transcript)])
    tags = _setup_tags(transcript)
    return _record({"Variant": NINE.title} | tags if tags else {}, re.split(r" (?=[0-9]+\.)", text))


def _record(tags: Mapping[str, str], lines: Iterable[str]) -> str:
    header = "".join(
        f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items() if re.fullmatch(TAG_NAME, name)
    )
    movetext = "\n".join(lines)
    return f"{header}\n{movetext}\n\n".lstrip()


def _escaped(value: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in value)
    return re.sub(r'["\\]', r"\\\g<0>", printable)


def _rules(transcript: Transcript) -> Morris:
    return Morris(evolve(Options(**transcript.options), play_on=0))


def _start(transcript: Transcript) -> Board:
    return _rules(transcript).start(transcript.seed)


def _setup_tags(transcript: Transcript) -> dict[str, str]:
    """The tags for whatever is unusual about the rules and the start."""
    rules = _rules(transcript)
    start = rules.start(transcript.seed)
    tags = {} if rules.variant == NINE else {"Variant": rules.variant.title}
    if start != Board.empty(rules.variant):
        tags |= {"FEN": write_fen(start, over=rules.outcome(start) is not None), "SetUp": "1"}
    return tags if rules.flying else tags | {"Flying": "false"}


def _tags(transcript: Transcript) -> dict[str, str]:
    usual = {name.lower(): name for name in (*ROSTER, "Variant", "GameType", "Termination")}
    kept = {
        usual.get(name.lower(), name): value
        for name, value in transcript.tags.items()
        if name.lower() not in {*DERIVED, "result"}
    }
    if transcript.date:
        kept.setdefault("Date", ".".join([*transcript.date.split("-"), "??", "??"][:3]))
    tags = {name: kept.pop(name, unknown) for name, unknown in ROSTER.items()}
    for seat, side in enumerate(SEATS):
        tags[side] = (transcript.players[seat] if seat < len(transcript.players) else "") or "?"
    tags["Result"] = _result(transcript)
    tags |= {f"{SEATS[seat]}Type": "program" for seat in transcript.computers}
    if transcript.time_control:
        tags["TimeControl"] = "{:g}+{:g}".format(*transcript.time_control)
    if transcript.outcome and re.search("^time$|ran out of time", transcript.outcome.reason):
        tags["Termination"] = "time forfeit"
    return tags | kept


def _result(transcript: Transcript) -> str:
    """The file's own result, unless it settled nothing and the game has been played to an end since."""
    own, outcome = transcript.tags.get("Result", ""), transcript.outcome
    if own in PAYOFFS or own in FORFEITS or not outcome:
        return own or "*"
    return next((result for result, payoffs in PAYOFFS.items() if payoffs == tuple(outcome.payoffs)), "*")


def _ending(transcript: Transcript) -> str:
    """The result after the moves, where PGN allows only four."""
    result = _result(transcript)
    payoffs = (PAYOFFS | FORFEITS).get(result)
    return next((ending for ending in PAYOFFS if PAYOFFS[ending] == payoffs), "*")


def _with_clocks(transcript: Transcript) -> list[Annotation]:
    annotations = {annotation.ply: annotation for annotation in transcript.annotations}
    for ply, left in enumerate(transcript.clocks, 1):
        minutes, seconds = divmod(max(round(left), 0), 60)
        annotation = annotations.get(ply, Annotation(ply=ply))
        if not any("[%clk" in comment for comment in annotation.comments):
            clock = f"[%clk {minutes // 60}:{minutes % 60:02}:{seconds:02}]"
            annotations[ply] = evolve(annotation, comments=(clock, *annotation.comments))
    return list(annotations.values())


def _words(moves: Sequence[str], annotations: Iterable[Annotation], first_ply: int) -> Iterator[str]:
    """A line's moves, with their numbers and annotations. `first_ply` is 0 for White's first move."""
    by_ply = {annotation.ply: annotation for annotation in annotations}
    if 0 in by_ply:
        yield from map(_comment, by_ply[0].comments)
    interrupted = True
    for index, move in enumerate(moves):
        number, seat = divmod(first_ply + index, 2)
        label = f"{number + 1}. " if seat == 0 else f"{number + 1}... " if interrupted else ""
        annotation = by_ply.get(index + 1)
        if annotation is None:
            interrupted = False
            yield label + move
            continue
        marks = list(annotation.marks)
        yield label + move + (_SYMBOLS[marks.pop(0)] if marks and marks[0] in _SYMBOLS else "")
        yield from (f"${mark}" for mark in marks)
        yield from map(_comment, annotation.comments)
        for variation in annotation.variations:
            if variation.moves:
                words = list(_words(variation.moves, variation.annotations, first_ply + index))
                words[0] = f"({words[0]}"
                words[-1] += ")"
                yield from words
        interrupted = bool(annotation.comments or annotation.variations)


def _comment(text: str) -> str:
    """PGN has no way to escape a closing brace, and a line that begins with `[` would pass for a tag."""
    return "{" + text.replace("}", ")").replace("\n[", "\n [") + "}"


def _wrapped(words: Iterable[str]) -> list[str]:
    """Lines of whole words. A comment is one word, so that its text stays as it was."""
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + len(word) < LINE_WIDTH:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
