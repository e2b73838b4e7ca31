"""The inspector of `minigames dev`: the state, its moves, what each seat sees, and the opponent's top choices."""

from collections.abc import Iterator
from pprint import pformat

from minigames import Decision, Text
from minigames.rules.simultaneous import Round

from ....coach.searches import weighed_moves
from ....play.match import Match
from ....play.requests import advice_request
from ..app import Shell
from ..page import BOLD
from ..widgets.dialogs import TextViewer
from ..widgets.pending_decision import Pending

TOP_CHOICES = 5


class InspectorScreen(TextViewer):
    def __init__(self, shell: Shell, match: Match) -> None:
        self._sections = dict(_sections(match))
        super().__init__(shell, f"Inspector, after move {len(match.moves)}", self._text())
        self._pending = Pending(shell)
        if match.installed.coach and not match.outcome:
            request = advice_request(match, shell.registry, len(match.moves), TOP_CHOICES)
            self._pending.ask(request, self._show_choices)

    def status(self) -> Text:
        return self._pending.status("Asking the opponent for its top choices.")

    def key(self, key: str) -> None:
        super().key("escape" if key == "c-t" else key)

    def closed(self) -> None:
        self._pending.cancel()

    def _show_choices(self, decision: Decision) -> None:
        best = weighed_moves(decision)[:TOP_CHOICES]
        choices = [one.move + ("" if one.score is None else f" ({one.score:.0%})") for one in best]
        self._sections = {"The opponent's top choices": ", ".join(choices), **self._sections}
        self.text = self._text()

    def _text(self) -> Text:
        return [
            part
            for title, body in self._sections.items()
            for part in ((BOLD, f"{title}\n"), ("", f"{body}\n\n"))
        ]


def _sections(match: Match) -> Iterator[tuple[str, str]]:
    def shown(state: object) -> str:
        with match.installed.plugin.guard("its state's repr"):
            return pformat(state.state if isinstance(state, Round) else state, width=70, compact=True)

    whole = shown(match.position.state)
    yield "State", whole
    if not match.outcome:
        yield f"Legal moves for {match.mover_name()}", ", ".join(match.position.legal)
    for seat, name in (*enumerate(match.rules.seats), (None, "An onlooker")):
        seen = shown(match.observe(-1, seat))
        yield f"{name} sees", "The whole state." if seen == whole else seen
