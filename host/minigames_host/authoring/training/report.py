"""What a run says of its curve and its result."""

from collections.abc import Iterator

from minigames import FREE_LEVELS, plural

from ...plugins.trained_files import CurvePoint
from .run import Result
from .scale import RANDOM_RATING
from .verdict import score_text


def curve_heading(is_solo: bool) -> str:
    strength = "Mean score" if is_solo else f"Rating (random play has {RANDOM_RATING})"
    return f"{'Minutes':>8} {'Games':>11}  {strength}, without a search"


def curve_line(point: CurvePoint) -> str:
    error = score_text(point.error) if abs(point.strength) < 100 else f"{point.error:,.0f}"
    return f"{point.seconds / 60:8.1f} {point.games:11,}  {score_text(point.strength)} ± {error}"


def result_lines(result: Result, *, is_own: bool) -> Iterator[str]:
    """`is_own` says that the file is in the player's own folder."""
    training, scale = result.training, result.training.scale
    assert training.verdict
    seconds = training.seconds
    learned = f"{seconds / 60:.1f} minutes" if seconds >= 60 else plural(round(seconds), "second")
    yield f"It has learned for {learned} in all, from {training.games:,} games."
    yield training.verdict.text
    if not scale:
        stays = "The earlier training stays in use" if result.kept_earlier else "It will not be used"
        yield f"{stays}. Train again to go on from here."
        return
    if scale.is_measured:
        levels = zip(FREE_LEVELS, scale.levels, strict=True)
        named = ", ".join(f"{level.id.capitalize()} {rating}" for level, rating in levels)
        yield f"Levels: {named} (± {scale.rungs[-1].error} at the top). Random play has {RANDOM_RATING}."
        if scale.is_rough:
            yield "The scale is marked as rough, since it rests on few games. A longer run measures it better."
    if result.puzzles:
        yield f"It has {plural(result.puzzles, 'puzzle')}."
    if is_own:
        yield "The levels, hints and reviews use it from now on."
