"""What the shell and line mode say during a lesson or a puzzle."""

from ...coach.lines import line_from, line_text
from ...progress.exercises import Exercise

REFUTATION_PLIES = 6


def task_text(exercise: Exercise) -> str:
    seats = exercise.match.rules.seats
    return f"You are {seats[exercise.seat]}. {exercise.task}" if seats[1:] else exercise.task


def verdict_text(exercise: Exercise) -> str:
    """What became of the last move. Empty at the start."""
    match = exercise.match
    if exercise.stage == "solved":
        themes = f"Themes: {', '.join(exercise.themes)}." if exercise.themes else ""
        return " ".join(filter(None, ["Solved.", exercise.explanation, themes]))
    if exercise.stage == "wrong":
        return exercise.objection or _refutation(exercise)
    if len(match.moves) == exercise.start:
        return ""
    if exercise.stage == "open" and match.mover(len(match.moves) - 1) != exercise.seat:
        return f"Right. {match.mover_name(len(match.moves) - 1)} plays {exercise.last_move}. Go on."
    return "" if exercise.stage == "checking" else f"{exercise.last_move} is right."


def hint_text(exercise: Exercise, move: str) -> str:
    return f"Play {exercise.match.describe(len(exercise.match.moves), move)}."


def _refutation(exercise: Exercise) -> str:
    if exercise.is_undecided:
        return f"The coach cannot tell how good {exercise.last_move} is."
    if (fault := exercise.fault) is None:
        return f"{exercise.last_move} is not the move. Try again."
    match = exercise.match
    line = line_from(match, len(match.moves) - 1, (fault.move, *fault.refutation)[:REFUTATION_PLIES])
    return f"{exercise.last_move} {fault.reason}." + (
        f" Play might go {line_text(line)}." if line[1:] else ""
    )
