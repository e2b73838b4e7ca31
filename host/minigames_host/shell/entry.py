"""A move on its way in: the cursor, the steps picked so far, the menu of steps, and typed text."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from minigames import Frame, IllegalMove

from ..errors import Fault
from .board import Board
from .menu import Item, Menu
from .picker import ARROWS, Picker, central, neighbour

LONGEST_TEXT = 60


class MoveEntry:
    def __init__(self, board: Board, submit: Callable[[str], None], refuse: Callable[[], None]) -> None:
        """`submit` gets a move or typed text. `refuse` is called for a pick while no person is to move."""
        self.board = board
        self.submit, self.refuse = submit, refuse
        self.seat: int | None = None
        self.cursor: str | None = None
        self.text: str | None = None
        self.picker = Picker({})
        self.menu = Menu()
        self.in_menu = False
        self._frame = Frame(text="")
        self._drawn_with: object = None

    def reset(self, seat: int | None) -> None:
        """Begin afresh in the match's present position, as seen from `seat`."""
        match = self.board.match
        self.seat = seat
        self.picker, self.menu, self.in_menu, self._drawn_with = Picker({}), Menu(), False, None
        if match.turn in match.header.people:
            self.picker = Picker(self.board.display.routes(len(match.moves)))

    def frame(self, size: tuple[int, int]) -> Frame:
        """The cursor and menu depend on the frame's targets, and the frame on them, so it may take two draws."""
        for _ in range(2):
            current = self.menu.current if self.in_menu else None
            cursor = (
                (str(current.about) or None) if current else None if self.board.match.outcome else self.cursor
            )
            inputs = (size, cursor, self.picker.picked, self.text is not None, self.board.shell.coordinates)
            if inputs != self._drawn_with:
                self._drawn_with = inputs
                self._frame = self._draw(size, cursor)
                self._fit()
        return self._frame

    def key(self, key: str) -> bool:
        """Whether the key had a meaning here."""
        if self.text is not None:
            return self._edit(key)
        if bound := self._frame.keys.get(key):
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
        elif len(key) == 1 and (key.isalnum() or key == "/") and not self.board.match.position.timer:
            self.text = key.lstrip("/")
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        self.text = ((self.text or "") + text)[:LONGEST_TEXT]

    def point(self, size: tuple[int, int], step: str, gesture: str) -> None:
        self.cursor = step
        if gesture == "click":
            self.text = None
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
            self.refuse()
        elif not picker.pick(steps):
            if not match.position.timer:  # in real time, a key that does nothing just now needs no comment
                raise IllegalMove(
                    self.board.display.refusal(match.observe(-1, self.seat), picker.picked + steps)
                )
        elif move := picker.move:
            picker.picked = ()
            self.submit(move)
        else:
            self.menu, self.in_menu = Menu(), False

    def aim(self, steps: tuple[str, ...]) -> None:
        """Put the cursor on the first of these steps that has a place."""
        self.cursor = next((step for step in steps if step in self._frame.targets), self.cursor)

    def _edit(self, key: str) -> bool:
        text = self.text or ""
        if key == "enter":
            self.text = None
            if text.strip():
                self.submit(text)
        elif key in ("escape", "c-u") or (key == "backspace" and len(text) < 2):
            self.text = None
        elif key == "backspace":
            self.text = text[:-1]
        elif len(key) == 1 or key == "space":
            self.paste(" " if key == "space" else key)
        else:
            self.text = None
            return self.key(key)
        return True

    def _draw(self, size: tuple[int, int], cursor: str | None) -> Frame:
        match, picker = self.board.match, self.picker
        preview: Any = None
        if (move := picker.move_at(cursor)) and not match.game.hidden_information:
            with suppress(Fault), match.entry.plugin.guard("its rules"):
                preview = match.rules.play(match.observe(-1, self.seat), move)
        return self.board.frame(
            len(match.moves),
            self.seat,
            size,
            coordinates=self.text is not None,
            cursor=cursor,
            picked=picker.picked,
            choices=frozenset(picker.choices()),
            preview=preview,
        )

    @property
    def on_board(self) -> bool:
        """Whether any next step can be picked on the board."""
        return any(step in self._frame.targets for step in self.picker.choices())

    def _fit(self) -> None:
        """Put the cursor on a target, and the steps that have none in the menu."""
        frame, timer, choices = self._frame, self.board.match.position.timer, self.picker.choices()
        if self.cursor not in frame.targets:
            self.cursor = central(frame.targets, choices)
        on_board = self.on_board
        keyed = {key.steps[0] for key in frame.keys.values() if key.steps} if on_board or timer else set()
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
        back = [Item("Back", partial(self.key, "escape"), about="")] if items and self.picker.picked else []
        self.menu.fill(items + back)
        self.in_menu = bool(listed) and (self.in_menu or not on_board)
