"""The status line during play."""

from collections.abc import Container

from minigames import Frame, Text

from ....play.controller import Controller
from ...actions.typed_commands import read_command
from ...text.clocks import is_low
from ...text.messages import absence_advice, distinct_name, move_report, question_notice, result_line
from ..page import ACCENT, BOLD, DIM, WARNING
from .move_entry import MoveEntry

INPUT_WIDTH = 40
CHAT_WIDTH = 52


def status_line(
    controller: Controller,
    entry: MoveEntry,
    frame: Frame,
    *,
    spinner: str,
    hint: Text,
    warning: str,
    roomy: bool,
    touched: bool,
    away: Container[int],
) -> Text:
    """`touched` says whether the player has done anything since the last move. The `away` seats have no player here."""
    match = controller.match
    own_turn = match.turn in match.own_seats
    if (
        entry.input
        and match.header.shared
        and (read_command(entry.input.text.removeprefix("/")) or "-")[0] == "say"
    ):
        return [(ACCENT, "Chat: "), *entry.input.fragments(CHAT_WIDTH if roomy else INPUT_WIDTH, BOLD)]
    if entry.input:
        label, words = (
            ("Move", "undo, hint, draw, resign") if match.turn is not None else ("Type", "rematch, next")
        )
        if match.header.shared and not match.own_seats:
            label, words = "Type", "say, mute, flip"
        elif match.header.shared:
            words = "say, takeback, draw, resign" if match.turn is not None else "say, rematch"
        label = "Premove" if match.turn is not None and match.own_seats and not own_turn else label
        return [
            (ACCENT, f"{label}: "),
            *entry.input.fragments(INPUT_WIDTH, BOLD),
            (DIM, f" or {words}" if roomy and not match.rules.unlisted_moves else ""),
        ]
    if match.turn is None:
        return [(BOLD, result_line(match))]
    if hint:
        return hint
    name = distinct_name(match, match.turn)
    if controller.failure:
        trouble = f"{name} has not moved." if match.opponent else "The game has stopped."
        return [(WARNING, trouble), ("", " Enter asks again; Esc leaves the game, kept.")]
    if match.position.timer and controller.deadline.paused:
        return [(WARNING, "Paused."), ("", " Press Space to play.")]
    premove = (
        [(BOLD, f" Premove: {controller.premove.label}."), (DIM, " Esc cancels it.")]
        if controller.premove
        else []
    )
    if not own_turn and (question := question_notice(controller)) and not match.is_local:
        return [(WARNING, question)]
    if not own_turn and match.turn in away:
        return [("", f"{name} is away. {absence_advice(controller)}"), *premove]
    if controller.progress or not own_turn:
        doing = controller.progress or f"{name} is thinking."
        return [(ACCENT, spinner), ("", f" {doing}" if spinner else doing), *premove]
    if controller.searching:
        return [
            (ACCENT, spinner),
            ("", " Waiting for the answer." if match.draw_offer else " Looking for a hint."),
        ]

    turn = [(BOLD, f"{match.mover_name()} to move." if match.own_seat is None else "Your move.")]
    if is_low(controller, match.turn):
        turn.append((WARNING, " Low on time!"))
    warning = question_notice(controller) or warning
    # With no panel, the prompt takes a row from the board, so it is shown only for the first move.
    needs_prompt = not roomy and frame.prompt and not match.all_have_moved
    prompt = [("", f" {frame.prompt}")] if needs_prompt else []
    if warning or premove:
        return [*turn, *premove, (WARNING, f" {warning}"), *prompt]
    if not roomy:
        return [*turn, *prompt, (DIM, " ? help")]
    # Show the computer's reason until the player begins a move, and then show the game's prompt.
    last = len(match.moves) - 1
    is_news = last >= 0 and (match.mover(last) not in match.own_seats or match.revealed_by(last))
    reason = move_report(controller, last) if is_news else ""
    return [*turn, ("", f" {frame.prompt or reason if touched else reason or frame.prompt}")]
