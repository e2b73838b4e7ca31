"""The question put to another person at this keyboard when a draw is offered."""

from collections.abc import Callable
from functools import partial

from ...actions.typed_commands import WORDS_BY_KEY
from ..app import Shell
from ..widgets.dialogs import Dialog
from ..widgets.menu import Item

DECLINE, ACCEPT = range(2)


class DrawOfferDialog(Dialog):
    """The key that offers a draw also accepts one, and a typed answer selects its item.

    The typing stays in the dialog, because the board below may hold the other side's secrets.
    """

    def __init__(self, shell: Shell, text: str, run: Callable[[str], object]) -> None:
        self._accept, self._typed = partial(run, "accept"), ""
        items = [Item("Decline", partial(run, "decline")), Item("Accept", self._accept, "Ctrl-O")]
        super().__init__(shell, "A draw?", text, items)

    def key(self, key: str) -> None:
        if WORDS_BY_KEY.get(key) == "draw":
            self._answer(self._accept)
        elif len(key) == 1 or key == "backspace":
            self._typed = self._typed[:-1] if key == "backspace" else self._typed + key.lower()
            accepts = self._typed.removeprefix("/").startswith("accept")
            self.menu.index = ACCEPT if accepts else DECLINE
        else:
            super().key(key)
