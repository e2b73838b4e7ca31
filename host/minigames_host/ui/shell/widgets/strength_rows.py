"""The new-game form's rows for the computer's strength: the level, and a slider along the game's rating scale."""

from collections.abc import Sequence
from typing import Any

from ....plugins.registry import InstalledGame
from ....ratings.matchmaking import MATCH_ME, matched_strength
from ....storage.store import Store
from ...text.progress import level_text
from .form_rows import Row

LEVEL, STRENGTH, BY_RATING = "level", "strength slider", "by rating"
TRACK = 11
MOST_STOPS = 45
"""The slider's step is the least multiple of 50 that gives it no more stops than this."""
ROUGH = " This scale is rough: a number mixes the moves of the two nearest levels."


class StrengthRows:
    """The slider follows the level, and moving it sets the level to a plain number."""

    def __init__(
        self, installed: InstalledGame, store: Store, values: dict[str, Any], levels: Sequence[str]
    ) -> None:
        self._values, self._scale = values, installed.scale
        self._matched = matched_strength(installed, store)
        self.level_row = Row(
            LEVEL, "Level", levels[0] if levels else None, levels, "From the easiest to the hardest."
        )
        self.rows = [self.level_row]
        if scale := self._scale:
            is_numbered = values.get(LEVEL) == BY_RATING
            self.level_row.choices = [*levels, *([BY_RATING] if is_numbered else []), MATCH_ME]
            self.level_row.labels = {id: level_text(installed, id) for id in scale.ratings} | {
                MATCH_ME: "Match me"
            }
            self.level_row.help += " Match me goes by your results, and aims at an even game."
            if (rating := scale.rating_of(self.level)) is not None:
                help = f"Any rating from {scale.lowest} to {scale.highest}.{ROUGH if scale.rough else ''}"
                self.rows.append(
                    Row(STRENGTH, "Strength", rating, [rating], help, {rating: self._track(rating)})
                )

    @property
    def level(self) -> str | None:
        """As `new_match` takes it."""
        chosen = self.level_row.value(self._values) if self.level_row.choices else None
        if chosen == MATCH_ME:
            return str(self._matched)
        if chosen == BY_RATING and self._scale:
            rating = self._values.get(BY_RATING)
            return str(self._scale.clamp(rating if isinstance(rating, int) else 0))
        return chosen

    def slide(self, way: int) -> None:
        """Go to the next stop. Each named level is one."""
        assert self._scale
        scale, now = self._scale, self._scale.rating_of(self.level) or 0
        step = 50 * (1 + (scale.highest - scale.lowest) // (50 * MOST_STOPS))
        stops = {*scale.opponents, *range(-(-scale.lowest // step) * step, scale.highest, step)}
        rating = min(
            (stop for stop in stops if (stop - now) * way > 0), key=lambda stop: abs(stop - now), default=now
        )
        named = {number: id for id, number in scale.ratings.items()}
        self._values |= {LEVEL: named.get(rating, BY_RATING), BY_RATING: rating}

    def _track(self, rating: int) -> str:
        assert self._scale
        scale = self._scale
        place = round((TRACK - 1) * (rating - scale.lowest) / (scale.highest - scale.lowest))
        return f"{'━' * place}█{'─' * (TRACK - 1 - place)} {'~' if scale.rough else ''}{rating:>4}"
