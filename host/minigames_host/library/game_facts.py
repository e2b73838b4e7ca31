"""Works out what the index holds of one game."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from minigames import Outcome
from minigames.rules.numbering import begins_row

from ..errors import HostError
from ..play.match import Match
from ..play.results import standing_at
from ..play.score_sheet import move_rows
from ..plugins.registry import InstalledGame
from ..storage.facts import GameFacts, Side, person_key
from ..storage.games import StoredGame
from ..storage.listings import LONGEST_FIELD, Caption, score_text
from ..storage.positions import DRAWN, UNDECIDED, GamePositions
from ..storage.queries import field_name, player_field, rating_field, search_fields
from ..storage.records import Record
from ..storage.store import Store
from .chapters import is_only_a_chapter, titles_of
from .tracing import MOST_PLIES, TracedLine, Tracer, why_no_positions

FIRST_PLIES = 2
"""Where openings have no names, games are grouped by their position after this many plies."""
REMEMBERED = 64
RATING_TAGS = ("Elo", "Rating", "Rank")
"""Each follows the name of a seat."""
_RATING = re.compile(r"[1-9][0-9]{0,3}[a-zA-Z ]{0,5}")


class Indexed(NamedTuple):
    facts: GameFacts
    positions: GamePositions | None = None


def family_of(opening: str) -> str:
    """An opening's name without its variation."""
    return re.split("[:,]", opening, maxsplit=1)[0].strip()


class _Rules:
    """What all games under one set of options share."""

    def __init__(self, installed: InstalledGame, record: Record) -> None:
        self.match = Match.new(installed, record.options, 0, imported=True)
        self.has_positions = not why_no_positions(self.match)
        self._standings: dict[Outcome, list[str]] = {}

    @cached_property
    def tracer(self) -> Tracer:
        return Tracer(self.match)

    def standings(self, outcome: Outcome | None) -> list[str]:
        seats = range(len(self.match.rules.seats))
        if outcome is None or outcome.termination == "abort":
            return ["finished" if outcome else "playing" for _ in seats]
        if outcome not in self._standings:
            self.match.verdict = outcome
            self._standings[outcome] = [standing_at(self.match, seat) for seat in seats]
        return self._standings[outcome]


class FactFinder:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._rules: dict[tuple[str, str], _Rules] = {}

    def of_import(
        self, id: int, installed: InstalledGame, record: Record, outcome: Outcome | None
    ) -> Indexed:
        """An imported game whose moves have been checked. Its own seat is left for the indexer to claim."""
        with suppress(HostError):  # a game that its rules fail on is still found by its players and its tags
            if record.revision == installed.game.revision:
                return self._traced(id, installed, record, outcome, None, record.date)
        return Indexed(_facts(id, record, record.date))

    def of_stored(self, installed: InstalledGame, stored: StoredGame) -> Indexed:
        record, summary = stored.state.record, stored.summary
        if record.imported and (record.verdict or not stored.state.finished):
            return self.of_import(summary.id, installed, record, record.verdict)
        day = record.date or ("" if record.imported else summary.day)
        seats = [seat for seat, player in enumerate(stored.players) if player == self._store.player.id]
        own = seats[0] if len(seats) == 1 and not (record.imported or record.practice) else None
        try:
            match = Match(installed, record)
            ratings = self._ratings(summary.id, match, own)
            facts, positions = self._traced(summary.id, installed, record, match.outcome, match, day, ratings)
        except HostError:
            return Indexed(_facts(summary.id, record, day))
        standing = None if own is None else summary.standing
        return Indexed(facts._replace(own_seat=own, own_standing=standing), positions)

    def _traced(
        self,
        id: int,
        installed: InstalledGame,
        record: Record,
        outcome: Outcome | None,
        match: Match | None,
        day: str,
        ratings: Sequence[str] = (),
    ) -> Indexed:
        rules, line = self._rules_of(installed, record), None
        if len(record.seats) != len(rules.match.rules.seats):
            raise HostError("it has other seats than its rules")
        if rules.has_positions:
            line = rules.tracer.trace(rules.tracer.start(record.seed), record.moves)
        if line and not match:
            rows = bool(line.turns) + sum(
                begins_row(*pair, len(record.seats)) for pair in pairwise(line.turns)
            )
        else:
            rows = len(move_rows(match or Match(installed, record), len(record.moves)))
        standings = rules.standings(outcome)
        facts = _facts(id, record, day, rules.match, standings, ratings, outcome, line)._replace(
            full_moves=rows
        )
        if line is None or not facts.is_game:
            return Indexed(facts)
        result = (
            str(standings.index("won"))
            if "won" in standings
            else DRAWN
            if "drawn" in standings
            else UNDECIDED
        )
        return Indexed(facts, GamePositions(id, result, line.keys[:MOST_PLIES], line.labels[:MOST_PLIES]))

    def _rules_of(self, installed: InstalledGame, record: Record) -> _Rules:
        key = record.game, json.dumps(dict(record.options))
        if key not in self._rules:
            if len(self._rules) >= REMEMBERED:
                self._rules.clear()
            self._rules[key] = _Rules(installed, record)
        return self._rules[key]

    def _ratings(self, id: int, match: Match, own: int | None) -> list[str]:
        """Those of a rated game between two that was played here, as they stood before it."""
        if own is None or len(match.rules.seats) != 2:
            return []
        ratings = self._store.ratings.before_game(match.installed.rating_pool, id)
        return ["" if one is None else f"{one:.0f}" for one in (ratings[::-1] if own else ratings)]


def _facts(
    id: int,
    record: Record,
    day: str,
    like: Match | None = None,
    standings: Sequence[str] = (),
    ratings: Sequence[str] = (),
    outcome: Outcome | None = None,
    line: TracedLine | None = None,
) -> GameFacts:
    """Without a match `like` it, these are only what the record itself says."""
    seat_names = like.rules.seats if like else [str(seat + 1) for seat in range(len(record.seats))]
    names = [seat.name[:LONGEST_FIELD] for seat in record.seats]
    sides = [
        Side(
            seat_name,
            person_key(names[seat]),
            standings[seat] if standings else "finished",
            ratings[seat] if ratings else _tagged_rating(record, seat_name),
        )
        for seat, seat_name in enumerate(seat_names)
    ]
    named = line.opening if line else ""
    opening = named or record.tags.get("Opening", "").strip("? ")
    opening = opening[:LONGEST_FIELD].encode(errors="replace").decode()
    study, chapter = titles_of(record) or (None, None)

    def fields() -> Iterator[tuple[str, str]]:
        for number, (side, seat) in enumerate(zip(sides, record.first_seats, strict=True)):
            name = seat.name or seat.opponent or ""
            yield from ((field_name(side.seat_name), name), (player_field(number), name))
            yield rating_field(number), side.rating
        yield from (("date", day), ("event", record.event or Caption.of(record).event))
        yield "result", record.result or (score_text(outcome) if outcome else "*")
        yield from (("_opening", named), ("family", family_of(opening)))
        yield from (("study", study or ""), ("chapter", chapter or ""))
        yield "game", record.game
        yield "preset", like.installed.preset.id if like and like.installed.preset else ""
        for tag, value in record.tags.items():
            name = field_name(tag[:LONGEST_FIELD])
            yield name, value.replace(".", "-") if name.endswith("date") else value

    return GameFacts(
        game=id,
        kind=record.game,
        is_game=not is_only_a_chapter(record),
        is_imported=record.imported,
        day=day,
        full_moves=-(-len(record.moves) // max(1, len(sides))),
        opening=opening,
        first_position=line.keys[FIRST_PLIES] if line and len(line.keys) > FIRST_PLIES else None,
        study=study,
        chapter=study and (chapter or opening or f"Chapter {id}"),
        sides=sides,
        fields=search_fields(fields()),
    )


def _tagged_rating(record: Record, seat_name: str) -> str:
    for ending in RATING_TAGS:
        if (rating := record.tags.get(seat_name + ending)) and _RATING.fullmatch(rating := rating.strip()):
            return rating
    return ""
