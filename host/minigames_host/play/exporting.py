"""Writing a game as the native record, or in one of its own formats."""

from minigames import Transcript
from minigames._contract import require

from ..errors import HostError, shorten
from ..plugins.registry import find_by_name
from ..storage.records import NATIVE_FORMAT, record_to_json
from .match import Match


def write_game(match: Match, format: str, date: str = "") -> str:
    formats = {NATIVE_FORMAT: None} | {
        format.id: format.write for format in match.game.formats if format.write
    }
    write = find_by_name(format, formats, f"{match.game.title} format")
    if write is None:
        return record_to_json(match.record, indent=2) + "\n"
    header = match.header
    transcript = Transcript(
        moves=tuple(match.moves),
        options=header.options,
        seed=header.seed,
        players=tuple(
            seat.name or (f"minigames {seat.opponent}" if seat.opponent else "") for seat in header.seats
        ),
        computers=tuple(seat for seat in range(len(header.seats)) if seat not in header.people),
        outcome=match.outcome,
        date="" if header.imported else date,
        tags=header.tags,
    )
    try:
        with match.installed.plugin.guard(f"its {format} format", allow=ValueError):
            text = write(transcript)
            require(isinstance(text, str), "write() must return text", text)
    except ValueError as error:
        raise HostError(f"this game cannot be written as {format}: {shorten(error)}") from None
    return text
