"""A replay with the coach's chart, accuracies and judgements."""

from collections.abc import Iterator
from functools import partial

from minigames import Frame, Rect, Text

from ....coach.review import GameReview
from ....coach.searches import Coach
from ....coach.summary import chances, faulty_plies, turning_points
from ....errors import HostError
from ....play.match import Match
from ....play.new_game import retry
from ....storage.reviews import MoveReview
from ...text.chart import chart, column_of, gauge, index_at
from ...text.review import PLURALS, SYMBOLS, accuracy_text, correction, judged_move, judgement_counts
from ..app import Shell
from ..board.board_box import THREAT_MARK, Mark, lit
from ..board.stepping import STEPPING_KEYS, SteppingScreen
from ..page import ACCENT, BOLD, DIM, WARNING, Button, Line, MouseArea, Page, below, clip, key_help
from ..widgets.buttons import key_buttons
from ..widgets.menu import Item, Menu
from ..widgets.pending_decision import Pending

TURNING_POINT = "turning point"


class ReviewScreen(SteppingScreen):
    title = "Review"

    def __init__(self, shell: Shell, match: Match, coach: str | None) -> None:
        super().__init__(shell, match)
        self.review = GameReview(Coach(match, shell.registry, coach))
        self.pending = Pending(shell)
        self.menu = Menu()
        self.charted = self.seat or 0
        self._started = False
        self._summarised_at = -1
        self._chances: list[float | None] = []
        self._accuracies: list[str] = []

    def shown(self) -> None:
        if not self._started:
            self._started = True
            self.pending.start(self.review, self._finish)

    def closed(self) -> None:
        self.pending.cancel()

    def marks(self, frame: Frame) -> dict[str, Mark]:
        """The move that was made is marked here only in colour, which tells it from the better one."""
        if (faulty := self._faulty()) is None:
            return {}
        view = self.board.view
        played = lit(view.steps_of(self.ply, faulty.move), THREAT_MARK) if self.shell.color else {}
        return played | lit(view.steps_of(self.ply, faulty.better[0]))

    def buttons(self) -> list[Button]:
        leave = "cancel" if self.pending.busy else "close"
        labels = {"w": "why", "b": "better", "enter": "retry", "a": "analyse", "escape": leave}
        return [Button("←→", "step"), self.button("↑↓", "mistakes", "down"), *key_buttons(self.key, labels)]

    def draw_panel(self, page: Page, room: Rect, frame: Frame) -> None:
        review, total = self.review, len(self.match.moves)
        self._summarise()
        room = self._draw_chart(page, room._replace(height=room.height + 1))
        if self.pending.busy:
            filled, rest = gauge(1 - review.unjudged / total, room.width)
            room = page.lines(room, [[(ACCENT, filled), (DIM, rest)]])
        elif review.done:
            room = page.lines(room, [[("", clip(line, room.width))] for line in self._accuracies])
        else:
            room = page.paragraph(
                room, f"Stopped after {1 - review.unjudged / total:.0%} of the game.", WARNING
            )
        if review.done and not self.menu.items:
            page.paragraph(below(room, 1), "Done: the coach found no fault.")
        self.menu.draw(page, below(room, int(room.height > 6)), focused=self._faulty() is not None)

    def status(self) -> Text:
        if faulty := self._faulty():
            return correction(self.match, self.ply, faulty)
        if self.pending.busy:
            total = len(self.match.moves)
            progress = f"Reviewed {1 - self.review.unjudged / total:.0%} of the game."
            return self.pending.status(f"{progress} Esc cancels.")
        return super().status()

    def help(self) -> Text:
        return key_help(
            "The coach has judged each move by the winning chances that it lost. "
            "?! marks an inaccuracy, ? a mistake and ?? a blunder.",
            ("Up, Down", "go to the mistake before or after this move"),
            ("w", "show why the move is bad"),
            ("b", "show the better line"),
            ("Enter", "try the position again"),
            *STEPPING_KEYS,
        )

    def key(self, key: str) -> None:
        plies = faulty_plies(self.review.moves)
        if key == "escape" and self.pending.busy:
            self.pending.cancel()
        elif key == "enter":
            self._retry()
        elif key in ("w", "b"):
            self._show_line(better=key == "b")
        elif key == "down" and plies:
            self.ply = next((ply for ply in plies if ply > self.ply), plies[0])
        elif key == "up" and plies:
            self.ply = next((ply for ply in reversed(plies) if ply < self.ply), plies[-1])
        elif key == "a":
            self.shell.open.analyse(self.match, self.ply, self.review.coach.id)
        else:
            super().key(key)
        self._go(self.ply)

    def _faulty(self) -> MoveReview | None:
        """The review of the move that is about to be made, if it has a judgement."""
        reviewed = self.review.moves[self.ply] if self.ply < len(self.review.moves) else None
        return reviewed if reviewed and reviewed.judgement else None

    def _go(self, ply: int) -> None:
        self.ply = ply
        self._summarise()
        if self._faulty():
            self.menu.select(faulty_plies(self.review.moves).index(ply))

    def _finish(self) -> None:
        match, moves = self.match, self.review.moves
        self.review.keep(self.shell.store)
        losses = {ply: one.loss or 0 for ply, one in enumerate(moves) if one and one.judgement}
        if losses and not self.ply:
            seats = match.own_seats if match.shown_seat is None else [match.shown_seat]
            own = [ply for ply in losses if match.mover(ply) in seats]
            self._go(max(own or losses, key=lambda ply: losses[ply]))

    def _summarise(self) -> None:
        match, moves = self.match, self.review.moves
        if self._summarised_at == self.review.unjudged:
            return
        self._summarised_at, self._chances = self.review.unjudged, chances(match, moves, self.charted)
        turning, items = turning_points(match, moves), []
        for ply, reviewed in enumerate(moves):
            if reviewed and reviewed.judgement:
                aside = TURNING_POINT if ply in turning else match.mover_name(ply)
                items.append(Item(judged_move(match, ply, reviewed), partial(self._go, ply), aside, ply))
        self.menu.fill(items)
        if self.review.done:
            self._accuracies = list(self._accuracy_table())

    def _accuracy_table(self) -> Iterator[str]:
        match, moves = self.match, self.review.moves
        width = min(10, max(map(len, match.rules.seats)))
        yield "Accuracy".ljust(width + 5) + "".join(f"{SYMBOLS[one]:>4}" for one in PLURALS)
        for seat, name in enumerate(match.rules.seats):
            counts = judgement_counts(match, moves, seat)
            row = "".join(f"{counts[one]:>4}" for one in PLURALS)
            yield f"{clip(name, width):<{width}} {accuracy_text(match, moves, seat):>4}{row}"

    def _draw_chart(self, page: Page, room: Rect) -> Rect:
        total, height = len(self._chances), max(2, min(10, room.height // 4))
        heading = f"{self.match.rules.seats[self.charted]}'s chances"
        room = page.lines(room, [[(BOLD, clip(heading, room.width))]])
        area = room._replace(height=min(height + 1, room.height))
        page.mouse_areas.append(MouseArea(area, partial(self._point_at_chart, area)))
        rows: list[Line] = [[(ACCENT, row)] for row in chart(self._chances, room.width, height)]
        axis = [(DIM, "─")] * room.width
        for ply in faulty_plies(self.review.moves):
            axis[column_of(ply, total, room.width)] = (WARNING, "?")
        axis[column_of(self.ply, total, room.width)] = (BOLD, "▲")
        return page.lines(room, [*rows, axis])

    def _point_at_chart(self, area: Rect, x: int, _y: int, gesture: str) -> None:
        """A column may stand for several moves. If one of them has a judgement, that is the one meant."""
        total, column, width = len(self._chances), x - area.x, area.width
        if gesture == "click":
            here = (ply for ply in faulty_plies(self.review.moves) if column_of(ply, total, width) == column)
            self._go(next(here, index_at(column, total, width)))

    def _show_line(self, *, better: bool) -> None:
        if (faulty := self._faulty()) is None:
            raise HostError("this move has no judgement; Up and Down go to those that have")
        played = judged_move(self.match, self.ply, faulty)
        if better:
            self.shell.open.line(self.board.view, self.ply, faulty.better, f"This was better than {played}")
        else:
            line = (faulty.move, *faulty.refutation)
            self.shell.open.line(self.board.view, self.ply, line, f"{played} {faulty.reason}.")

    def _retry(self) -> None:
        if faulty := self._faulty():
            self.shell.open.retry(self.board.view, self.review.coach, self.ply, faulty)
        elif self.match.positions[self.ply].outcome:
            raise HostError("the game is over here; step back to retry")
        else:
            self.shell.open.begin(retry(self.match, self.ply))
