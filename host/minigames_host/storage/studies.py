"""A player's studies, which of them are repertoires, and the schedule of their drill."""

from typing import NamedTuple

from .database import Database


class Chapter(NamedTuple):
    id: int
    """The stored game that holds it."""
    name: str


class StoredStudy(NamedTuple):
    """The chapters of one kind of game that have the same title."""

    kind: str
    title: str
    chapters: list[Chapter]
    seat: int | None
    """Set if it is the player's repertoire for that seat."""

    @property
    def number(self) -> int:
        return self.chapters[0].id


class Card(NamedTuple):
    state: str
    """The JSON of an FSRS card."""
    due: float


class Studies:
    def __init__(self, database: Database, player: int) -> None:
        self._database, self._player = database, player

    def all(self) -> list[StoredStudy]:
        """In the order in which they were made."""
        studies: dict[tuple[str, str], StoredStudy] = {}
        for kind, title, id, name, seat in self._database.read(
            "SELECT kind, study, game, chapter, seat FROM facts LEFT JOIN repertoires USING (player, kind, study) "
            "WHERE player = ? AND study IS NOT NULL ORDER BY +game",
            [self._player],
        ):
            study = studies.setdefault((kind, title), StoredStudy(kind, title, [], seat))
            study.chapters.append(Chapter(id, name))
        return list(studies.values())

    def has_repertoire(self, kind: str) -> bool:
        find = "SELECT 1 FROM repertoires WHERE player = ? AND kind = ?"
        return bool(self._database.read(find, [self._player, kind]))

    def set_seat(self, kind: str, title: str, seat: int | None) -> None:
        """Mark a study as the repertoire for a seat, or with None as no repertoire."""
        study = [self._player, kind, title]
        if seat is None:
            self._database.write("DELETE FROM repertoires WHERE player = ? AND kind = ? AND study = ?", study)
        else:
            self._database.write("REPLACE INTO repertoires VALUES (?, ?, ?, ?)", [*study, seat])

    def cards(self, kind: str) -> dict[int, Card]:
        """By the key of its position."""
        find = "SELECT position, card, due FROM drills WHERE player = ? AND kind = ?"
        return {key: Card(*card) for key, *card in self._database.read(find, [self._player, kind])}

    def schedule(self, kind: str, position: int, card: Card) -> None:
        self._database.write(
            "REPLACE INTO drills VALUES (?, ?, ?, ?, ?)", [self._player, kind, position, *card]
        )
