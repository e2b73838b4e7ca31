"""Lessons and puzzles in line mode."""

from minigames import IllegalMove

from ...coach.runner import Runner
from ...errors import HostError
from ...progress.exercises import Exercise, Session
from ...worker.searches import SearchService
from ..actions.typed_commands import read_command
from ..text.exercises import hint_text, task_text, verdict_text
from ..text.labels import sentence
from ..views.guarded_view import GuardedView
from .console import Console

HELP = "Type a move, or one of: hint, moves, next, quit."
DROP_HELP = "Type forget if this one should never come back."


def solve_in_lines(console: Console, searches: SearchService, session: Session) -> None:
    for number, exercise in enumerate(session.exercises):
        if not number:
            console.say(f"{HELP} {DROP_HELP if exercise.drop else ''}")
        _solve(console, searches, exercise)
    console.say(session.ending)


def _solve(console: Console, searches: SearchService, exercise: Exercise) -> None:
    match, view, shown = exercise.match, GuardedView(exercise.match), -1
    console.say(
        "", f"{match.game.title}: {exercise.title}", task_text(exercise), *filter(None, [exercise.footnote])
    )
    while exercise.stage != "solved":
        if shown != len(match.moves):
            shown = len(match.moves)
            console.show_board(view, shown, exercise.seat)
        text = console.ask(match.mover_name())
        try:
            exercise.play(match.parse(text))
        except IllegalMove as reason:
            if not _obey(console, exercise, text, reason):
                return
        else:
            _follow_move(console, searches, exercise)
    console.say(*filter(None, [exercise.footnote, exercise.share_line]))


def _follow_move(console: Console, searches: SearchService, exercise: Exercise) -> None:
    if exercise.check:
        try:
            Runner(exercise.check, searches).wait()
        except HostError as error:
            console.say(sentence(str(error)))
        exercise.checked()
    while exercise.stage == "reply":
        exercise.reply()
    console.say(verdict_text(exercise))
    if exercise.stage == "wrong":
        exercise.again()


def _obey(console: Console, exercise: Exercise, text: str, refusal: IllegalMove) -> bool:
    """Returns whether to stay with this exercise."""
    match, (word, _) = exercise.match, read_command(text.removeprefix("/")) or (text.lower(), "")
    if word in ("quit", "home"):
        raise EOFError
    if word == "forget" and exercise.drop:
        exercise.drop()
        return False
    if word == "hint":
        console.say(hint_text(exercise, exercise.hint()))
    elif word == "moves":
        console.say(", ".join(match.describe(-1, move) for move in match.position.legal))
    elif word != "next":
        console.say(HELP if word in ("help", "") else sentence(str(refusal)))
    return word != "next"
