"""Printing and prompting in plain lines."""

import os
import shutil
import sys
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from minigames.data import spelling
from minigames.views.canvas import cells, fragments

from ...plugins.registry import InstalledGame, Registry
from ..actions.typed_commands import read_command
from ..text.labels import sentence
from ..text.transliteration import ascii_cell
from ..views.guarded_view import GuardedView
from .line_reader import LineReader

if TYPE_CHECKING:
    from ...lobby.lobby import Lobby

T = TypeVar("T")


class Console:
    """Any method that reads raises EOFError at the end of the input, or when the player quits."""

    def __init__(self, registry: Registry, *, ascii: bool) -> None:
        self._registry = registry
        self._ascii = ascii
        self._reader = LineReader()
        self._unread: str | None = None
        self._at_prompt = False
        self._prompt = ""

    @property
    def interactive(self) -> bool:
        return sys.stdin.isatty()

    def say(self, *lines: str) -> None:
        """Print some lines, after any plugin fault that has not yet been reported."""
        faults = map(sentence, self._registry.unreported_faults())
        for text in dict.fromkeys([*faults, "\n".join(lines)] if lines else faults):
            self._end_prompt()
            for line in text.split("\n"):
                print(self._plain(line).rstrip(), flush=True)

    def ring(self, lobby: "Lobby") -> None:
        """Ring a terminal's bell, unless the player has turned that off."""
        if sys.stdout.isatty() and lobby.rings:
            print("\a", end="", flush=True)

    def clear(self) -> None:
        """Take what one player has seen off a terminal, with its scrollback, before the next sits down."""
        if sys.stdout.isatty():
            is_dumb = os.environ.get("TERM") in ("dumb", "unknown")
            print(
                "\n" * shutil.get_terminal_size().lines if is_dumb else "\x1b[H\x1b[2J\x1b[3J",
                end="",
                flush=True,
            )

    def show_board(self, view: GuardedView, ply: int, seat: int | None) -> None:
        frame = view.draw(view.scene(ply, seat, color=False, ascii=self._ascii, coordinates=True))
        texts = (
            "".join(part for _, part in fragments(text)).strip("\n") for text in (frame.text, frame.panel)
        )
        self.say("", *filter(None, texts))

    def ask(self, prompt: str) -> str:
        line = self.ask_within(prompt, None)
        assert line is not None
        return line

    def ask_while_waiting(self, prompt: str, seconds: float | None) -> str | None:
        """Like `ask_within`, for use while it is someone else's turn.

        A script's lines are meant for its own turn. So once one has been put back with `unread`, and at the end of
        a script, this only waits.
        """
        if self._unread is None:
            try:
                return self.ask_within(prompt, seconds, wakeable=True)
            except EOFError:
                if self.interactive:
                    raise
                self._unread = ""
        self._reader.sleep(seconds)
        return None

    def wake(self) -> None:
        """From any thread, have a wakeable question return None now."""
        self._reader.wake()

    def close(self) -> None:
        self._reader.close()

    def ask_within(self, prompt: str, seconds: float | None, *, wakeable: bool = False) -> str | None:
        """None if no line comes in time. Asking again then goes on waiting at the same prompt."""
        if not self._at_prompt or prompt != self._prompt:
            self._end_prompt()
            print(self._plain(prompt), end="> ", flush=True)
            self._at_prompt, self._prompt = True, prompt
        line = self._reader.read(seconds, wakeable=wakeable) if self._unread is None else self._unread
        self._unread = None
        if line is None:
            return None
        self._at_prompt = not (line and self.interactive)  # a terminal has echoed the line's end
        self._end_prompt()
        if not line:
            raise EOFError
        return line.removeprefix("\N{BYTE ORDER MARK}").strip()

    def unread(self, line: str) -> None:
        """Have the next prompt take this line."""
        self._unread = f"{line}\n"

    def choose(self, what: str, choices: Mapping[str, T]) -> T:
        """One of `choices`, by its number or the start of its name."""
        self.show_choices(choices)
        while (name := self.chosen(self.ask(what), choices)) is None:
            pass
        return choices[name]

    def choose_preset(self, installed: InstalledGame) -> Mapping[str, Any]:
        """The options of one of a game's presets."""
        presets = {f"{one.title}. {one.summary}".strip(): one.options for one in installed.game.presets}
        return self.choose("Rules", presets) if len(presets) > 1 else installed.preset_options()

    def show_choices(self, choices: Collection[str]) -> None:
        self.say(*(f"{number:>3}. {name}" for number, name in enumerate(choices, 1)))

    def chosen(self, text: str, choices: Collection[str]) -> str | None:
        """The choice that `text` names. If it names none, this says what to type."""
        by_name = [name for name in choices if spelling(name).startswith(spelling(text))]
        found = [name for number, name in enumerate(choices, 1) if text == str(number)] or by_name
        if text and len(found) == 1:
            return found[0]
        if read_command(text) == ("quit", ""):
            raise EOFError
        self.say(f"Give a number from 1 to {len(choices)}, or quit.")
        return None

    def _plain(self, line: str) -> str:
        return "".join(map(ascii_cell, cells(line)) if self._ascii else cells(line))

    def _end_prompt(self) -> None:
        if self._at_prompt:
            self._at_prompt = False
            print(flush=True)
