"""A replay with the coach's chart and mistakes, from which the player can try again."""

from functools import partial

from minigames import Decision, Frame, Rect, Text, plural

from ....coach.review import Mistake, Review
from ....errors import HostError
from ....play.match import Match
from ....play.new_game import retry
from ...chart import chart, column_of
from ...messages import correction
from ..app import Shell
from ..board.board_box import Mark, marks_of
from ..board.stepping import SteppingScreen
from ..page import ACCENT, BOLD, DIM, WARNING, Button, Page, below
from ..widgets.menu import Item, Menu
from ..widgets.pending_decision import PendingDecision


class ReviewScreen(SteppingScreen):
    title = "Review"

    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell, match)
        self.review = Review(match, shell.registry)
        self.pending = PendingDecision(shell)
        self.menu = Menu()
        self.charted = self.seat or 0

    def shown(self) -> None:
        if not self.review.decisions and not self.pending.busy:
            self._review_next()

    def closed(self) -> None:
        self.pending.cancel()

    def marks(self, frame: Frame) -> dict[str, Mark]:
        mistake = self._mistake()
        return marks_of(frame, self.board.view.trace(self.ply, [mistake.better.move])) if mistake else {}

    def buttons(self) -> list[Button]:
        leave = Button("Esc", "cancel" if self.pending.busy else "close", partial(self.key, "escape"))
        return [Button("←→", "step"), Button("↑↓", "mistakes"), Button("Enter", "retry", self._retry), leave]

    def draw_panel(self, page: Page, room: Rect, frame: Frame) -> None:
        review, match = self.review, self.match
        total, height = len(match.positions), max(2, min(8, room.height // 3))
        room = page.paragraph(room, f"{match.rules.seats[self.charted]}'s chances", BOLD)
        room = page.lines(
            room, [[(ACCENT, row)] for row in chart(review.chart(self.charted), total, room.width, height)]
        )
        axis = [(DIM, "─")] * room.width
        for mistake in review.mistakes:
            axis[column_of(mistake.ply, total, room.width)] = (WARNING, "?")
        axis[column_of(self.ply, total, room.width)] = (BOLD, "▲")
        room = page.lines(room, [axis])
        if self.pending.busy:
            done = room.width * len(review.decisions) // review.total
            room = page.lines(room, [[(ACCENT, "█" * done), (DIM, "░" * (room.width - done))]])
        elif len(review.decisions) < review.total:
            room = page.paragraph(room, f"Stopped after {plural(len(review.decisions), 'move')}.", WARNING)
        else:
            room = page.paragraph(room, f"Done: {plural(len(review.mistakes), 'move')} to look at.")
        self.menu.draw(page, below(room, 1), focused=self._mistake() is not None)

    def status(self) -> Text:
        if self.pending.busy:
            progress = (
                f" Reviewing move {len(self.review.decisions)} of {len(self.match.moves)}. Esc cancels."
            )
            return [(ACCENT, self.pending.spinner), ("", progress)]
        mistake = self._mistake()
        return correction(self.match, mistake) if mistake else super().status()

    def key(self, key: str) -> None:
        plies = [mistake.ply for mistake in self.review.mistakes]
        if key == "escape" and self.pending.busy:
            self.pending.cancel()
        elif key == "enter":
            self._retry()
        elif key == "down" and plies:
            self.ply = next((ply for ply in plies if ply > self.ply), plies[0])
        elif key == "up" and plies:
            self.ply = next((ply for ply in reversed(plies) if ply < self.ply), plies[-1])
        else:
            super().key(key)
        self._go(self.ply)

    def _mistake(self) -> Mistake | None:
        return next((mistake for mistake in self.review.mistakes if mistake.ply == self.ply), None)

    def _go(self, ply: int) -> None:
        self.ply = ply
        if mistake := self._mistake():
            self.menu.select(self.review.mistakes.index(mistake))

    def _review_next(self, decision: Decision | None = None) -> None:
        match, review = self.match, self.review
        if decision:
            review.add(decision)
            self.menu.fill([self._item(mistake) for mistake in review.mistakes])
        if request := review.next_request():
            self.pending.ask(request, self._review_next)
        elif review.mistakes and not self.ply:
            own = [mistake for mistake in review.mistakes if match.mover(mistake.ply) in match.header.people]
            self._go(max(own or review.mistakes, key=lambda mistake: mistake.loss).ply)

    def _item(self, mistake: Mistake) -> Item:
        match, ply = self.match, mistake.ply
        label = f"{len(match.rounds(ply + 1))}. {match.described()[ply]}{'??' if mistake.name == 'blunder' else '?'}"
        return Item(label, partial(self._go, ply), match.mover_name(ply), ply)

    def _retry(self) -> None:
        if self.match.positions[self.ply].outcome:
            raise HostError("the game is over here; step back to retry")
        self.shell.open.begin(retry(self.match, self.ply))
