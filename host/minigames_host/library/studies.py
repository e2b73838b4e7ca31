"""Finding, naming, marking, exporting and deleting studies."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from minigames.contract import PLAY_ON
from minigames.data import spelling

from ..errors import HostError, shorten
from ..play.match import Match
from ..play.new_game import seat_named
from ..play.saved_game import SavedGame
from ..plugins.registry import InstalledGame, Registry
from ..storage.library import Library
from ..storage.listings import searchable
from ..storage.store import Store
from ..storage.studies import Chapter, StoredStudy, Studies
from .chapters import checked_title, titles_of, with_titles
from .exporting import export_games
from .formats import formats_of
from .indexing import Indexer
from .search import searchable_library
from .tracing import default_match, why_no_positions


class Shelf:
    """A player's studies."""

    def __init__(self, registry: Registry, store: Store) -> None:
        self._registry, self._store = registry, store
        self._studies = Studies(store.database, store.player.id)

    def all(self, search: str = "") -> list[StoredStudy]:
        """With a search, those that have it in their titles, or a chapter that it finds."""
        Indexer(self._registry, self._store).try_to_catch_up()
        studies = self._studies.all()
        if not (search.strip() and studies):
            return studies
        found, words = (
            set(searchable_library(self._registry, self._store).ids(search)),
            searchable(search).split(),
        )
        return [
            study
            for study in studies
            if any(
                id in found or all(word in searchable(f"{study.title} {name}") for word in words)
                for id, name in study.chapters
            )
        ]

    def named(self, name: str, *, whole: bool = False) -> StoredStudy:
        """The study that a person means by its title, by any chapter's number or, unless `whole`, by a part."""
        studies, wanted = self.all(), searchable(" ".join(name.split()))
        found = (
            [one for one in studies if one.title == name]
            or [one for one in studies if searchable(one.title) == wanted]
            or [one for one in studies if name.strip() in (str(chapter.id) for chapter in one.chapters)]
            or [one for one in studies if wanted and not whole and wanted in searchable(one.title)]
        )
        if not found:
            raise HostError(f"there is no study called '{shorten(name)}'; the command `study` lists them")
        if found[1:]:
            choices = ", ".join(f"{one.number} ({one.title}, {one.kind})" for one in found)
            raise HostError(f"'{shorten(name)}' could be several studies; give a number: {shorten(choices)}")
        return found[0]

    def open(self, study: StoredStudy, chapter: Chapter) -> Match:
        """It is seen from the repertoire's seat, or else from the one that its file names."""
        match = SavedGame.open(self._registry, self._store, chapter.id).match
        seats, facing = (
            list(map(spelling, match.rules.seats)),
            spelling(match.header.tags.get("Orientation", "")),
        )
        if study.seat is not None and study.seat < len(seats):
            match.claimed_seat = study.seat
        elif facing in seats:
            match.claimed_seat = seats.index(facing)
        return match

    def new_chapter(self, installed: InstalledGame, title: str, name: str = "") -> Match:
        """An empty board that joins the study of this title, or begins it, when it is saved."""
        title = checked_title(title)
        study = next((one for one in self.all() if _is_called(one, installed.game.id, title)), None)
        match = default_match(installed)
        if study:
            first = self.open(study, study.chapters[0])
            options = {**first.header.options, **_usual_start(match)}
            match = Match.new(installed, options, first.header.seed, imported=True)
            match.claimed_seat, title = first.claimed_seat, study.title
        name = checked_title(name or f"Chapter {len(study.chapters) + 1 if study else 1}")
        match.header = with_titles(evolve(match.header, study=True), title, name)
        return match

    def rename(self, study: StoredStudy, title: str) -> None:
        """A title that another study has joins the two."""
        title = checked_title(title)
        other = next((one for one in self.all() if one != study and _is_called(one, study.kind, title)), None)
        with self._store.transaction():
            for chapter in study.chapters:
                self._retitle(chapter.id, other.title if other else title, chapter.name)
            self._studies.set_seat(study.kind, study.title, None)
            if not other:
                self._studies.set_seat(study.kind, title, study.seat)

    def rename_chapter(self, study: StoredStudy, chapter: Chapter, name: str) -> None:
        with self._store.transaction():
            self._retitle(chapter.id, study.title, checked_title(name))

    def seats(self, study: StoredStudy) -> Sequence[str]:
        return self._start(study).rules.seats

    def set_repertoire(self, study: StoredStudy, seat: str | None) -> None:
        """`seat` is a name or a number. None makes the study no repertoire."""
        number = None
        if seat is not None:
            start = self._start(study)
            if reason := why_no_positions(start):
                raise HostError(reason)
            number = seat_named(start.rules.seats, seat)
        self._studies.set_seat(study.kind, study.title, number)

    def delete(self, study: StoredStudy, only: Chapter | None = None) -> None:
        chapters = [only] if only else study.chapters
        Library(self._store).delete([chapter.id for chapter in chapters])
        if chapters == study.chapters:
            self._studies.set_seat(study.kind, study.title, None)

    def export(self, study: StoredStudy, format: str | None) -> Iterator[str]:
        """By default as PGN, which holds the titles, or else as native records."""
        formats = formats_of([self._registry.game(study.kind)], writing=True)
        format = format or next((one.format.id for one in formats if one.has_suffix(".pgn")), None)
        if not self._store.database.problem:
            with self._store.transaction():  # release 0.2 gave a study no titles
                for id, name in study.chapters:
                    if not (titles_of(self._store.games.load(id).state.record) or ("", ""))[1]:
                        self._retitle(id, study.title, name)
        ids = [chapter.id for chapter in study.chapters]
        return export_games(self._registry, self._store, study.kind, ids, format)

    def _start(self, study: StoredStudy) -> Match:
        record = self._store.games.load(study.number).state.record
        return Match.new(self._registry.game(study.kind), record.options, record.seed)

    def _retitle(self, id: int, title: str, name: str) -> None:
        games = self._store.games
        stored = games.load(id)
        record = with_titles(stored.state.record, title, name)
        games.annotate(id, record)
        if record.study:
            games.relist(id, stored.state._replace(record=record), None, "")
        self._store.player.facts.outdate(id)


def chapter_named(study: StoredStudy, name: str) -> Chapter:
    """The chapter that a person means by its place from 1, or by a part of its name."""
    wanted = searchable(name.strip())
    found = (
        [one for place, one in enumerate(study.chapters, 1) if str(place) == name.strip()]
        or [one for one in study.chapters if searchable(one.name) == wanted]
        or [one for one in study.chapters if wanted in searchable(one.name)]
    )
    if len(found) != 1:
        raise HostError(f"give a chapter's name, or its place from 1 to {len(study.chapters)}")
    return found[0]


def _is_called(study: StoredStudy, kind: str, title: str) -> bool:
    return study.kind == kind and searchable(study.title) == searchable(title)


def _usual_start(match: Match) -> dict[str, object]:
    return {name: value for name, value in match.header.options.items() if name in ("position", PLAY_ON)}
