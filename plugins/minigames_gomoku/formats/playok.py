"""PlayOK's records, which have PGN's syntax.

The players fill the slots of the move text in turn, and the Black tag names the one who began. After the opening
stones one of them chooses a colour, and `--` fills a slot that is skipped: `1. d4 d5 2. e5 white 3. -- f6`. So the
tags and the result are by seat, and the player named Black may have ended up with the white stones.
"""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import TextIO

from attrs import evolve

from minigames import Transcript
from minigames.pgn import GameText, Notation, ParsedGame, read_games
from minigames.sgf import iso_date, stated_outcome

from ..rules.notation import CHOICES, NOT_STONES, is_result
from ..rules.rules import FIRST_OFFER, SECOND_OFFER
from .game_info import checked_game, event_of, known, one_line, player_names, result_to_write, score
from .reading import MAX_SIZE, MAX_WORDS, TOO_LONG, TOO_MANY_MOVES, board_size, place, placed_point, rules_of
from .seats import OPENING, Swap2, by_colour, by_seat, swap2_of

GAME_TYPES = ("60", "61")
OPENING_SLOTS = "opening slots"
"""The tag that keeps the move text up to the last slot that holds no stone."""
LINE_WIDTH = 79

_NOTATION = Notation(move=r"(?i:[a-z][ \t,-]{0,3}[0-9]{1,4})|--", filler=r"[,;]|-(?=[A-Za-z])|[0-9]++\)")
_OWN_TAGS = {name.lower(): name for name in ("GameType", "Rule", OPENING)}


def read(file: TextIO, skip: int) -> Iterator[Transcript]:
    return read_games(file, skip, _read_game)


def _read_game(source: GameText) -> Transcript:
    if len(source.text) > MAX_SIZE:
        raise source.error(TOO_LONG)
    source = evolve(source, text=re.sub(r"(?<!\S)0\.5-0\.5", "1/2-1/2", source.text))  # it is no move number
    game, line = ParsedGame(source, _NOTATION), source.line_at()
    tags = {_OWN_TAGS.get(name.lower(), name): value for name, value in game.tags.items()}
    kind, _, size_text = tags.get("GameType", "61,15").replace(" ", "").partition(",")
    if kind not in GAME_TYPES or not re.fullmatch("[0-9]{0,4}(,.*)?", size_text):
        raise ValueError(f"{place(line, tags['GameType'])} is not a GameType of Gomoku, such as '61,15'")
    size = board_size(int(size_text.partition(",")[0] or 15), line)
    words = [word.lower() for word in game.main_line.words]
    if len(words) > MAX_WORDS:
        raise source.error(TOO_MANY_MOVES)
    slots = zip(map(source.line_at, game.main_line.offsets), words, strict=True)
    moves = [placed_point(number, word, size) for number, word in slots if word not in NOT_STONES]
    if game.main_line.comments or game.main_line.marks or game.main_line.variations:
        game.notices.append("PlayOK's records have no annotations, so this one's were left out.")
    tags["Result"] = known(game.result())
    if _colours_swapped(words):
        tags = _with_sides_swapped(tags)
    if others := [index for index, word in enumerate(words) if word in NOT_STONES]:
        tags[OPENING_SLOTS] = " ".join(words[: others[-1] + 1])
    if swap2 := _swap2_in(words):
        tags[OPENING] = str(swap2)
    players, rule = (tags.pop("Black", ""), tags.pop("White", "")), tags.pop("Rule", "")
    transcript = checked_game(
        moves, line=line, size=size, tags=tags, rule_name=rule, usual_rule="exact", players=players
    )
    return by_seat(evolve(transcript, notices=(*game.notices, *transcript.notices)))


def _swap2_in(slots: Sequence[str]) -> Swap2 | None:
    """The opening, if it has the one choice that Swap2 allows. Who took which colour is read from the slots."""
    filled = [word for word in slots if word != "--"]
    choices = [stones for stones, word in enumerate(filled) if word in CHOICES]
    if choices not in ([FIRST_OFFER], [SECOND_OFFER]):
        return None
    openings = (Swap2(choices[0], colour) for colour in CHOICES)
    return next(swap2 for swap2 in openings if swap2.swapped == _colours_swapped(slots))


def _opening_slots(moves: Sequence[str], swap2: Swap2) -> list[str]:
    """Up to White's move after the choice. A slot is skipped wherever the same player goes on."""
    slots = list(moves[: swap2.stones])
    if len(slots) % 2 != swap2.chooser:
        slots.append("--")
    slots.append(swap2.colour)
    return [*slots, "--"] if swap2.colour == "white" and len(moves) > swap2.stones else slots


def _colours_swapped(slots: Sequence[str]) -> bool:
    """Whether the player who began has the white stones at the end."""
    swapped, stones = False, 0
    for index, word in enumerate(slots):
        if word in CHOICES:
            swapped = index % 2 != CHOICES.index(word)
        elif word not in NOT_STONES:
            swapped = index % 2 != stones % 2
            stones += 1
    return swapped


def _with_sides_swapped(tags: Mapping[str, str]) -> dict[str, str]:
    other = {"Black": "White", "White": "Black"}
    swapped = {re.sub("^(Black|White)", lambda side: other[side[0]], name): tags[name] for name in tags}
    if tags["Result"] in ("1-0", "0-1", "+/-", "-/+"):
        swapped["Result"] = tags["Result"][::-1]
    return {name: swapped[name] for name in (*tags, *swapped) if name in swapped}


def write(transcript: Transcript) -> str:
    transcript = by_colour(transcript)
    slots, tags = _slots(transcript), _tags(transcript)
    if _swap2_in(slots):
        del tags[OPENING]
    if _colours_swapped(slots):
        tags = _with_sides_swapped(tags)
    head = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    words = [slot if index % 2 else f"{index // 2 + 1}. {slot}" for index, slot in enumerate(slots)]
    words.append(tags["Result"] if is_result(tags["Result"]) else "*")
    return f"{head}\n{textwrap.fill(' '.join(words), LINE_WIDTH, break_on_hyphens=False)}\n\n"


def _slots(transcript: Transcript) -> list[str]:
    """With the opening as the imported record had it, if that still fits the game."""
    moves, swap2 = transcript.moves, swap2_of(transcript)
    choice = swap2 if swap2 and swap2.colour else None

    def completed(opening: list[str]) -> list[str]:
        return [*opening, *moves[sum(word not in NOT_STONES for word in opening) :]]

    kept = completed(transcript.tags.get(OPENING_SLOTS, "").split())
    if tuple(word for word in kept if word not in NOT_STONES) == moves and _swap2_in(kept) == choice:
        return kept
    return completed(_opening_slots(moves, choice) if choice else [])


def _tags(transcript: Transcript) -> dict[str, str]:
    rules, result = rules_of(transcript), result_to_write(transcript)
    kept = {
        name: value for name, value in transcript.tags.items() if re.fullmatch("[A-Z][A-Za-z0-9_]*", name)
    }
    date = iso_date(kept.get("Date") or transcript.date).split("-")
    black, white = player_names(transcript)
    outcome, kind = stated_outcome(result), kept.get("GameType", "").partition(",")[0]
    tags = {
        "Event": event_of(transcript) or "?",
        "Site": kept.get("Site", "?"),
        "Date": ".".join([date[0] or "????", *date[1:], "??", "??"][:3]),
        "Round": kept.get("Round", "-"),
        "Black": black or "?",
        "White": white or "?",
        "Result": score(outcome) if outcome else result,
        "GameType": f"{kind if kind in GAME_TYPES else GAME_TYPES[-1]},{rules.size}",
    }
    kept.pop("Rule", None)
    if rules.rule != "exact":
        tags["Rule"] = rules.rule
    return tags | {name: value for name, value in kept.items() if name not in tags}


def _escaped(value: str) -> str:
    return re.sub(r'([\\"])', r"\\\1", one_line(value))
