"""The rows that turn the new-game form into a new tournament."""

from collections.abc import Mapping
from typing import Any

from ....play.match import Match
from ....storage.tournaments import Tournament
from ....tournaments.desk import ARENA_MINUTES, MOST_ROUNDS, SYSTEMS, Desk
from ...text.labels import capitalised
from ...text.tournaments import SYSTEM_NAMES
from .form_rows import Row

NAME = Row("tournament name", "Name", "", help="What the lobby will call it.")
SYSTEM = Row(
    "system",
    "System",
    "swiss",
    SYSTEMS,
    "A Swiss pairs equal scores, a round robin pairs everyone, and an arena pairs whoever is free.",
    {system: capitalised(SYSTEM_NAMES[system]) for system in SYSTEMS},
)
ROUNDS = Row(
    "rounds", "Rounds", 0, range(MOST_ROUNDS + 1), "By default, as many as suit the field.", {0: "Automatic"}
)
DOUBLE = Row("double", "Double", False, (False, True), "Whether each pair plays once from each seat.")
MINUTES = Row(
    "minutes", "Minutes", ARENA_MINUTES, (10, 20, 30, 45, 60, 90, 120), "How long games are paired for."
)


def tournament_rows(values: Mapping[str, Any], seats: int) -> list[Row]:
    if seats != 2:
        return [NAME, ROUNDS]
    return [NAME, SYSTEM, {"swiss": ROUNDS, "arena": MINUTES}.get(SYSTEM.value(values), DOUBLE)]


def create_tournament(desk: Desk, values: Mapping[str, Any], match: Match) -> Tournament:
    rows = tournament_rows(values, len(match.rules.seats))
    terms = {row.name: row.value(values) for row in rows if row is not NAME}
    return desk.create(NAME.value(values), match, **terms)
