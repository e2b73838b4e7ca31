"""How a record says that it is a chapter of a study. The tags are those that lichess writes."""

import re

from attrs import evolve

from ..errors import HostError
from ..storage.listings import LONGEST_FIELD
from ..storage.records import Record

STUDY_TAG, CHAPTER_TAG = "StudyName", "ChapterName"
UNTITLED = "Analysis"
_STUDY_PAGE = re.compile(r"https?://[^/]+/study/")


def titles_of(record: Record) -> tuple[str, str] | None:
    """The titles of its study and its chapter, of which the second may be empty. None if it is in no study."""
    tags = record.tags
    study, chapter = _tidied(tags.get(STUDY_TAG, "")), _tidied(tags.get(CHAPTER_TAG, ""))
    # Older exports have only the address of the chapter's page, and both titles in the event.
    if not study and ": " in record.event and _STUDY_PAGE.match(tags.get("Site", "")):
        study, chapter = map(_tidied, record.event.split(": ", 1))
    return (study or UNTITLED, chapter) if study or record.study else None


def is_only_a_chapter(record: Record) -> bool:
    """A chapter that has players and a result is a game too, and its moves never change."""
    was_played = record.verdict and all(seat.name for seat in record.seats)
    return record.study or (not was_played and bool(titles_of(record)))


def with_titles(record: Record, study: str, chapter: str) -> Record:
    """The event holds the titles too, unless it names something else, such as a tournament."""
    tags = {**record.tags, STUDY_TAG: study, CHAPTER_TAG: chapter}
    old_study, _ = titles_of(record) or ("", "")
    if not (record.study and (record.event in ("", old_study) or record.event.startswith(f"{old_study}: "))):
        return evolve(record, tags=tags)
    event = f"{study}: {chapter}" if chapter else study
    return evolve(record, event=event, tags={**tags, "Event": event} if "Event" in tags else tags)


def checked_title(text: str) -> str:
    title = " ".join(text.split())
    if not (title and title.isprintable() and len(title) <= LONGEST_FIELD):
        raise HostError(f"a title has from 1 to {LONGEST_FIELD} printable characters")
    return title


def _tidied(title: str) -> str:
    return " ".join(title[:LONGEST_FIELD].encode(errors="replace").decode().split())
