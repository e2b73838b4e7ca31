"""A move that is being entered: the cursor, the steps picked so far, the menu of steps, and typed text."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from minigames import Frame, IllegalMove
from minigames.rules.dice import play_unless_rolled

from ....errors import Fault
from ....play.match import LONGEST_MOVE
from ...views.picker import Picker
from ..widgets.menu import Item, Menu
from ..widgets.text_input import TextInput
from .board_box import BoardBox
from .cursor import ARROWS, central, neighbour


class MoveEntry:
    def __init__(
        self,
        board: BoardBox,
        submit: Callable[[str], None],
        pick_out_of_turn: Callable[[tuple[str, ...]], None],
    ) -> None:
        """`submit` gets a picked move or typed text. `pick_out_of_turn` gets steps picked on another's turn."""
        self.board = board
        self.submit, self.pick_out_of_turn = submit, pick_out_of_turn
        self.seat: int | None = None
        self.cursor: str | None = None
        self.input: TextInput | None = None
        """The text being typed, if any is."""
        self.picker = Picker({})
        self.menu = Menu()
        self.in_menu = False
        self.show_cursor = True
        self.starts_on_a_move = True
        """Whether the cursor may start where it makes a move. In an exercise, its preview could give the answer."""
        self.coordinates = False
        """Whether coordinates are shown even while nothing is being typed."""
        self._frame = Frame(text="")
        self._drawn_with: object = None
        self._had_only_menu = False
        """After a move that only the menu offered, such as a roll, the cursor starts afresh."""

    @property
    def on_board(self) -> bool:
        """Whether any next step can be picked on the board."""
        return any(step in self._frame.targets for step in self.picker.choices())

    def reset(self, seat: int | None) -> None:
        """Begin afresh in the match's present position, as seen from `seat`."""
        match = self.board.match
        self.seat = seat
        self.picker, self.menu, self.in_menu, self._drawn_with = Picker({}), Menu(), False, None
        if match.turn in match.own_seats:
            self.picker = Picker(self.board.view.routes(len(match.moves)))

    def frame(self, size: tuple[int, int]) -> Frame:
        """The cursor and menu depend on the frame's targets, and the frame on them, so it may take two draws."""
        for _ in range(2):
            cursor = self._step_under_cursor() if self.show_cursor else None
            inputs = (size, cursor, self.picker.picked, self.input is None, self.board.shell.coordinates)
            if inputs != self._drawn_with:
                self._drawn_with = inputs
                self._frame = self._draw(size, cursor)
                self._fit_cursor_and_menu()
        return self._frame

    def key(self, key: str) -> bool:
        """Whether the key had a meaning here."""
        match = self.board.match
        if self.input:
            return self._edit(self.input, key)
        if not match.outcome and (bound := self._frame.keys.get(key)):
            self.pick(bound.steps)
        elif key == "tab" and self.menu.items:
            self.in_menu = not self.in_menu or not self.on_board
        elif key in ("escape", "backspace") and self.picker.picked:
            self.picker.picked, self.in_menu = self.picker.picked[:-1], False
        elif self.in_menu and self.menu.key({"left": "up", "right": "down", "space": "enter"}.get(key, key)):
            pass
        elif key in ARROWS and self.cursor is not None and self.cursor in self._frame.targets:
            self.cursor = neighbour(self._frame.targets, self.cursor, key)
        elif key in ("enter", "space") and self.cursor is not None:
            self.pick((self.cursor,))
        elif key == "/" or (len(key) == 1 and key.isalnum() and (match.outcome or not match.position.timer)):
            # Where any word may be a move, the slash stays, since it marks a command.
            self.type(key if match.rules.unlisted_moves else key.lstrip("/"))
        else:
            return False
        return True

    def type(self, text: str) -> None:
        self.input = self.input or TextInput(longest=LONGEST_MOVE)
        self.input.insert(text)

    def point(self, size: tuple[int, int], step: str, gesture: str) -> None:
        self.cursor = step
        if gesture == "click":
            self.input = None
            self.pick((step,))
        elif gesture == "right-click":
            bound = self.frame(size).keys.get(gesture)  # drawn again, since its steps may name the cursor
            if bound:
                self.pick(bound.steps)
            else:
                self.picker.picked = ()

    def pick(self, steps: tuple[str, ...]) -> None:
        picker, match = self.picker, self.board.match
        if not picker.routes:
            self.pick_out_of_turn(steps)
        elif not picker.pick(steps):
            # In real time, a key that has no effect at the moment is ignored without a message.
            if not match.position.timer:
                raise IllegalMove(
                    self.board.view.refusal(match.observe(-1, self.seat), picker.picked + steps)
                )
        elif move := picker.move:
            picker.picked = ()
            self.submit(move)
        else:
            self.menu, self.in_menu = Menu(), False

    def aim(self, steps: tuple[str, ...]) -> None:
        """Put the cursor on the first of these steps that has a target."""
        self.cursor = next((step for step in steps if step in self._frame.targets), self.cursor)

    def _step_under_cursor(self) -> str | None:
        if self.in_menu and self.menu.current:
            return str(self.menu.current.about) or None
        return None if self.board.match.outcome else self.cursor

    def _edit(self, input: TextInput, key: str) -> bool:
        if key == "enter":
            self.input = None
            if input.text.strip():
                self.submit(input.text)
        elif key == "escape":
            self.input = None
        elif not input.key(key):
            self.input = None
            return self.key(key)
        elif not input.text:
            self.input = None
        return True

    def _draw(self, size: tuple[int, int], cursor: str | None) -> Frame:
        match, picker = self.board.match, self.picker
        preview: Any = None
        if (move := picker.move_at(cursor)) and not match.has_secrets:
            with suppress(Fault), match.installed.plugin.guard("its rules"):
                preview = play_unless_rolled(match.rules, match.observe(-1, self.seat), move)
        return self.board.frame(
            len(match.moves),
            self.seat,
            size,
            coordinates=self.coordinates or self.input is not None,
            cursor=cursor,
            picked=picker.picked,
            choices=frozenset(picker.choices()),
            preview=preview,
        )

    def _starting_steps(self, choices: list[str]) -> list[str]:
        if self.starts_on_a_move or not any(map(self.picker.move_at, choices)):
            return choices
        return [step for step in self._frame.targets if step not in choices]

    def _fit_cursor_and_menu(self) -> None:
        """Put the cursor on a target, and the steps that have no target in the menu."""
        frame, timer, choices = self._frame, self.board.match.position.timer, self.picker.choices()
        on_board = self.on_board
        if self.cursor not in frame.targets or (self._had_only_menu and on_board):
            self.cursor = central(frame.targets, self._starting_steps(choices))
        self._had_only_menu = bool(choices) and not (on_board or self.picker.picked)
        keys_suffice = on_board or timer or len(self.board.match.rules.seats) == 1
        keyed = {key.steps[0] for key in frame.keys.values() if key.steps} if keys_suffice else set()
        listed = [
            step
            for step in choices
            if step not in frame.targets
            and step not in keyed
            and not (timer and self.picker.move_at(step) == timer.move)
        ]
        items = [
            Item(frame.labels.get(step, step), partial(self.pick, (step,)), about=step) for step in listed
        ]
        if items and self.picker.picked:
            items.append(Item("Back", partial(self.key, "escape"), about=""))
        self.menu.fill(items)
        self.in_menu = bool(listed) and (self.in_menu or not on_board)
