"""Stored games, their annotations and statistics as lines of text."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from minigames import Annotation, Variation, plural
from minigames.contract import position_of
from minigames.game import GIVES_WAY_MARK
from minigames.views.canvas import cells

from ...errors import printable
from ...plugins.registry import Registry
from ...plugins.strength import strength_in
from ...storage.annotations import LONGEST_COMMENT, without_commands
from ...storage.games import GameSummary
from ...storage.listings import ordinal
from ...storage.players import Player, Tally
from .labels import capitalised, label_for, opponent_label, scoreboard_title

if TYPE_CHECKING:
    from ...play.match import Match

_RATING = re.compile(r" \(\d[^()]*\)\Z")
_FIRST_NAMES = re.compile(rf",.*?(?={_RATING.pattern}|\Z)", re.DOTALL)

IMPORT_ADVICE = "To import a PGN or other file, run: minigames import FILE"
LONGEST_VARIATION = 16
MOVE_MARKS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
MARK_MEANINGS = {
    1: "a good move",
    2: "a mistake",
    3: "a brilliant move",
    4: "a blunder",
    5: "an interesting move",
    6: "a dubious move",
    7: "a forced move",
    10: "an equal position",
    13: "an unclear position",
    14: "the first player is slightly better",
    15: "the second player is slightly better",
    16: "the first player is better",
    17: "the second player is better",
    18: "the first player is winning",
    19: "the second player is winning",
}
"""The common numeric annotation glyphs. Any other is shown by its number."""


def title_of(registry: Registry, game: str) -> str:
    installed = registry.games.get(game)
    return installed.game.title if installed else f"{game} (missing)"


def _title_by_key(registry: Registry, key: str) -> str:
    installed = registry.by_progress_key.get(key)
    return installed.game.title if installed else f"{key.removesuffix(GIVES_WAY_MARK)} (missing)"


def remarks(summary: GameSummary) -> str:
    marks = {
        f"{summary.points or 0:+} points": abs(summary.points or 0) > 1,
        f"score {summary.score}": summary.score is not None and summary.standing == "won",
        f"+{summary.reward} prestige": summary.reward,
        "challenge": summary.stake and not summary.reward,
        "practice": summary.practice,
        "assisted": summary.assisted and not summary.practice,
        "imported": summary.imported,
    }
    return ", ".join(mark for mark, applies in marks.items() if applies)


def players_of(summary: GameSummary) -> list[str]:
    """A name for each seat. It is empty where nobody knows who sat there."""
    seats = summary.caption.seats
    is_alone = not summary.imported and sum(seat.opponent is None for seat in seats) == 1
    return [seat.name or opponent_label(seat.opponent or ("you" if is_alone else "")) for seat in seats]


def opponent_of(summary: GameSummary) -> str:
    """The rival's name with the level, or a campaign's level, or else the level alone."""
    rivals = [seat.name for seat in summary.caption.seats if seat.opponent and seat.name]
    return ", ".join(filter(None, [*rivals[:1], summary.caption.event or label_for(summary.level)]))


def date_of(summary: GameSummary) -> str:
    """When the game was played. Empty if it came from a file that did not say."""
    return summary.caption.date or ("" if summary.imported else summary.day)


def result_of(summary: GameSummary) -> str:
    """The score of a game that the player has no side in, or else how the game stands for them."""
    if summary.place and summary.standing == "placed":
        return ordinal(summary.place)
    return summary.caption.result or (
        str(summary.score) if summary.standing == "scored" else summary.standing
    )


def standing_for_you(summary: GameSummary) -> str:
    """As `result_of`, except that an imported game of the player's own is won, drawn or lost."""
    own = summary.facts.own_standing
    return own if summary.imported and own in ("won", "drawn", "lost") else result_of(summary)


def rated_players(summary: GameSummary) -> list[str]:
    """Each name, with its rating in brackets where that is known."""
    pairs = zip_longest(players_of(summary), summary.facts.ratings[: len(summary.caption.seats)])
    return [f"{name or '?'} ({rating})" if rating else name for name, rating in pairs]


def history_json(summary: GameSummary) -> dict[str, Any]:
    return {
        "id": summary.id,
        "game": summary.game,
        "players": players_of(summary),
        "result": result_of(summary),
        "place": summary.place,
        "points": summary.points,
        "score": summary.score,
        "event": summary.caption.event,
        "date": date_of(summary),
        "moves": summary.plies,
        "finished": summary.standing != "playing",
        "imported": bool(summary.imported),
        "full_moves": summary.full_moves,
        "seat": summary.facts.own_seat,
        "standing": summary.facts.own_standing,
        "opening": summary.facts.opening or "",
        "ratings": [int(one) if one.isdecimal() else one or None for one in summary.facts.ratings],
        "study": summary.facts.study,
    }


def history_heading(width: int | None = None, digits: int = 4) -> str:
    return _row(width, digits, "No.", "Date", "Game", ["Players"], "Result", "Moves", "Opening, event")


def history_line(registry: Registry, summary: GameSummary, width: int | None = None, digits: int = 4) -> str:
    """A game as one row. With a `width` the row fits it, and without one nothing is cut short."""
    names = rated_players(summary)
    if not any(names):
        names = [] if summary.imported else [label_for(summary.level)]
    event = " · ".join(filter(None, [summary.facts.opening, summary.caption.event or remarks(summary)]))
    title, result = title_of(registry, summary.game), standing_for_you(summary)
    if width is not None and len(title) > _title_width(width):
        title = min(title, label_for(summary.game), key=len)
    return _row(
        width, digits, str(summary.id), date_of(summary), title, names, result, str(summary.full_moves), event
    )


def _row(
    width: int | None,
    digits: int,
    id: str,
    date: str,
    title: str,
    names: Sequence[str],
    result: str,
    plies: str,
    event: str,
) -> str:
    """As the width shrinks, the count of moves goes first, and then the event, the date, the game and the number."""
    if width is None:
        players = " – ".join(name or "?" for name in names)
        columns = [_pad(date, 10), _pad(title, 17), _pad(result, 8), f"{plies:>5}", _pad(players, 44), event]
        return "  ".join([f"{id:>{digits}}", *columns])
    before = [f"{id:>{digits}}"] if width >= 30 else []
    if width >= 56:
        before.append(_fit(date, 10))
    if width >= 44:
        before.append(_fit(title, _title_width(width)))
    after = [_fit(result, 8 if width >= 30 else 7), *([f"{plies:>5}"] if width >= 90 else [])]
    gap = "  " if width >= 90 else " "
    room = width - sum(len(cells(column)) + len(gap) for column in before + after)
    for_players = min(48, room * 3 // 5) if width >= 66 else room
    if width >= 66:
        after.append(_fit(event, room - for_players - len(gap)))
    return gap.join([*before, _fit(_names_within(names, for_players), for_players), *after])


def _title_width(width: int) -> int:
    return 18 if width >= 110 else 10 if width >= 72 else 7


def _names_within(names: Sequence[str], width: int) -> str:
    """Names that are too long lose what follows their comma, then their ratings, and are then cut evenly."""
    names = [name or "?" for name in names]
    if width < 7 * len(names):  # one name says more than the first letter of each
        return f"{names[0]} and {len(names) - 1} more" if names[2:] else names[0]
    room = width - 3 * (len(names) - 1)
    for part in (_FIRST_NAMES, _RATING):
        if sum(len(cells(name)) for name in names) > room:
            names = [part.sub("", name) or name for name in names]
    lengths = [len(cells(name)) for name in names]
    longest = max(lengths, default=0)
    while longest > 2 and sum(min(length, longest) for length in lengths) > room:
        longest -= 1
    return " – ".join(_fit(name, longest).rstrip() for name in names)


def _pad(text: str, width: int) -> str:
    return text + " " * (width - len(cells(text)))


def _fit(text: str, width: int) -> str:
    """Exactly `width` columns. The second cell of a wide character is empty, so no cut falls before one."""
    filled = cells(text)
    if len(filled) <= width:
        return _pad(text, width)
    cut = max(0, width - 1)
    return _pad("".join(filled[: cut if filled[cut] else cut - 1]) + "…", width)


def numbered_ply(match: "Match", numbers: Sequence[int], ply: int, seat: int | None) -> str:
    """The move that led to `ply`, if `seat` may see it. Dots stand before one that does not begin its row."""
    move = match.described()[ply - 1] if match.may_see_move(ply - 1, seat) else "?"
    is_later = numbers[ply] == numbers[ply - 1] or (
        ply == 1 and match.mover(0) and len(match.rules.seats) == 2
    )
    return f"{'...' if is_later else ''}{move}{move_marks(match, ply)}"


def annotation_at(match: "Match", ply: int) -> Annotation | None:
    """What is said about the move that led to `ply`, or at 0 about the game."""
    annotations = match.header.annotations
    index = bisect_left(annotations, ply, key=lambda annotation: annotation.ply)
    return annotations[index] if index < len(annotations) and annotations[index].ply == ply else None


def move_marks(match: "Match", ply: int) -> str:
    """The marks that are written right after the move that led to `ply`, such as "!?"."""
    annotation = annotation_at(match, ply)
    return "".join(MOVE_MARKS.get(mark, "") for mark in annotation.marks) if annotation else ""


def annotation_lines(match: "Match", ply: int) -> list[str]:
    """The marks, comments and variations of the move that led to `ply`, a line each. At 0, the opening comments."""
    annotation = annotation_at(match, ply) or Annotation(ply=ply)
    marks = ", ".join(MARK_MEANINGS.get(mark, f"mark ${mark}") for mark in annotation.marks)
    lines = [f"{move_marks(match, ply)} {capitalised(marks)}.".strip()] if marks else []
    lines += filter(None, map(without_commands, annotation.comments))
    lines += [f"Instead: {_variation_text(match, ply - 1, line)}" for line in annotation.variations if ply]
    if ply == len(match.moves) and match.header.result:
        lines.append(f"The file gives the result as {match.header.result}")
    return [printable(line[:LONGEST_COMMENT]) for line in lines]


def _variation_text(match: "Match", ply: int, variation: Variation) -> str:
    """Its first moves as people write them, with their comments. It branches off after `ply` moves."""
    said = {annotation.ply: annotation for annotation in variation.annotations}
    words: list[str] = []
    position = match.positions[ply]
    for number in range(min(len(variation.moves), LONGEST_VARIATION) + 1):
        annotation = said.get(number, Annotation(ply=number))
        if number:
            move = variation.moves[number - 1]
            if move not in position.legal:  # a file's variations are kept without being checked
                return " ".join([*words, *variation.moves[number - 1 : LONGEST_VARIATION]])
            with match.installed.plugin.guard("its rules"):
                described = match.rules.describe(position.state, move)
                position = position_of(match.rules, match.rules.play(position.state, move))
            words.append(f"{described}{''.join(MOVE_MARKS.get(mark, '') for mark in annotation.marks)}")
        words += [f"({text})" for text in map(without_commands, annotation.comments) if text]
        if annotation.variations:
            words.append(f"[{plural(len(annotation.variations), 'more variation')}]")
    return " ".join(words) + (" …" if len(variation.moves) > LONGEST_VARIATION else "")


def _imported_tallies(registry: Registry, player: Player) -> Iterator[Tally]:
    for kind, standings in player.facts.imported_standings().items():
        key = registry.games[kind].game.progress_key if kind in registry.games else kind
        yield Tally(key, "imported", standings["won"], standings["drawn"], standings["lost"], 0)


def statistics(registry: Registry, player: Player) -> Iterator[str]:
    def order(tally: Tally) -> tuple[str, int, int]:
        installed = registry.by_progress_key.get(tally.game)
        levels = list(installed.levels) if installed else []
        place = levels.index(tally.level) if tally.level in levels else len(levels)
        return tally.game, place, strength_in(tally.level) or 0

    results = player.results
    places, points, scored = results.places(), results.points(), results.scored()
    yield f"Prestige {player.prestige()}"
    yield ""
    yield f"{'Game':<18} {'Level':<14} {'Won':>5} {'Drawn':>5} {'Lost':>5}  Won with help"
    for tally in sorted([*player.tallies(), *_imported_tallies(registry, player)], key=order):
        key = tally.game, tally.level
        names = f"{_title_by_key(registry, tally.game):<18.18} {label_for(tally.level):<14.14}"
        if key in scored and not (tally.won or tally.lost):
            yield f"{names} {plural(scored.pop(key), 'game')} played for a score"
        else:
            yield f"{names} {tally.won:>5} {tally.drawn:>5} {tally.lost:>5}  {tally.assisted:>13}"
        if key in places:
            counts = sorted(places[key].items())
            yield "  Places: " + ", ".join(
                f"{ordinal(place)} in {plural(count, 'game')}" for place, count in counts
            )
        if key in points:
            yield f"  Points won less points lost: {points[key]:+}"
        if key in scored:
            yield f"  {plural(scored[key], 'other game')} played for a score"
    if best_scores := results.best_scores():
        yield from ("", "Best scores")
    for best in best_scores:
        installed = registry.by_progress_key.get(best.game)
        title = (
            scoreboard_title(installed, best.scoreboard) if installed else _title_by_key(registry, best.game)
        )
        yield f"{title}: {best.score:,} in {plural(best.games, 'game')}"
