"""The insights: what is most worth working on, and the charts behind it. A row opens its games or its puzzles."""

from collections.abc import Iterator, Sequence
from functools import partial

from minigames import Text, plural

from ....coach.bulk_review import BulkReview
from ....coach.insights import Insights, Place, most_played
from ....coach.review import GameReview
from ....errors import HostError
from ...text.insights import overview, report_rows, why_no_priorities
from ..app import Screen, Shell
from ..page import BOLD, DIM, SELECTED, Action, Line, Page, clickable, clip, key_help, wrap
from ..widgets.background_index import index_for_screen
from ..widgets.buttons import key_buttons
from ..widgets.pending_decision import Pending

NO_GAMES = "there are no insights until you have finished a game, or imported some that have your name"
PAGE_KEYS = {"pageup": -1, "pagedown": 1, "home": -1000, "end": 1000}


class InsightsScreen(Screen):
    uses_index = True

    def __init__(self, shell: Shell, insights: Insights | None) -> None:
        super().__init__(shell)
        index_for_screen(shell)
        self._games = most_played(shell.registry, shell.store)
        if not (insights or self._games):
            raise HostError(NO_GAMES)
        self._insights = insights or Insights(shell.registry, shell.store, self._games[0])
        self._pending = Pending(shell)
        self._bulk: BulkReview | None = None
        self._rows: list[tuple[Line, Action | None]] = []
        self._laid_out_for: tuple[Insights, int] | None = None
        self._chosen = self._top = self._height = 0

    def refresh(self) -> None:
        self._games = most_played(self.shell.registry, self.shell.store)
        self._insights = Insights(self.shell.registry, self.shell.store, self._insights.installed)

    def closed(self) -> None:
        self._stop_reviewing()

    def draw(self, page: Page) -> None:
        room = page.box(page.centred(96, 60), "Insights")
        if room.height > 8:
            labels = {
                "enter": "open" if self._choices() or not self._rows else "",
                "r": "review more games" if self._insights.unreviewed and not self._bulk else "",
                "tab": "other game" if self._games[1:] else "",
                "escape": "stop" if self._bulk else "back",
            }
            room = page.buttons(room, key_buttons(self.key, labels))
        if self._laid_out_for != (self._insights, room.width):
            self._laid_out_for, self._rows = (self._insights, room.width), list(self._lay_out(room.width))
            self._chosen = min(self._choices(), key=lambda row: abs(row - self._chosen), default=0)
        self._height = room.height
        self._top = max(0, min(self._top, len(self._rows) - room.height))
        for y, (line, action) in enumerate(self._rows[self._top : self._top + room.height]):
            is_chosen = bool(action) and self._top + y == self._chosen
            page.put(
                room.x, room.y + y, [("", "▸ " if is_chosen else "  "), *line], SELECTED if is_chosen else ""
            )
            if action:
                page.mouse_areas.append(clickable(room._replace(y=room.y + y, height=1), action))
        if self._top:
            page.put(room.x + room.width, room.y, "▲", DIM)
        if self._top + room.height < len(self._rows):
            page.put(room.x + room.width, room.y + room.height - 1, "▼", DIM)

    def status(self) -> Text:
        if bulk := self._bulk:
            return self._pending.status(
                f"Reviewed {bulk.done:,} of {plural(len(bulk.waiting), 'game')}. Esc stops."
            )
        return [(DIM, "Results open their games, and mistakes open as puzzles.")]

    def help(self) -> Text:
        return key_help(
            "What your own games show. Nothing is claimed from too few games, or that chance could explain.",
            ("Arrows, Enter", "choose a row, and open its games or its puzzles"),
            ("PgUp, PgDn", "scroll"),
            ("r", "review the games that have no review, the newest first"),
            ("Tab", "go to another kind of game"),
            ("Esc", "stop reviewing, or go back"),
        )

    def key(self, key: str) -> None:
        if key in ("up", "down"):
            self._move(1 if key == "down" else -1)
        elif key in PAGE_KEYS:
            self._scroll(PAGE_KEYS[key] * max(1, self._height - 1))
        elif key == "enter" and self._chosen in self._choices_in_sight():
            _, action = self._rows[self._chosen]
            assert action
            action()
        elif key == "r" and not self._bulk:
            self._bulk = BulkReview(
                self.shell.registry, self.shell.store, self.shell.worker, self._insights.unreviewed
            )
            self._review_next(self._bulk, self._bulk.reviews(), None)
        elif key == "tab" and self._games and not self._bulk:
            ids = [one.game.id for one in self._games]
            place = (
                ids.index(self._insights.installed.game.id) if self._insights.installed.game.id in ids else -1
            )
            self._insights = Insights(
                self.shell.registry, self.shell.store, self._games[(place + 1) % len(ids)]
            )
            self._chosen = self._top = 0
        elif key == "escape" and self._bulk:
            self._finish_reviewing()
        else:
            super().key(key)

    def _choices(self) -> list[int]:
        return [row for row, (_, action) in enumerate(self._rows) if action]

    def _choices_in_sight(self) -> list[int]:
        return [row for row in self._choices() if self._top <= row < self._top + self._height]

    def _move(self, way: int) -> None:
        """Go to the next row that opens, or else scroll towards it, so that no chart is passed unseen."""
        for _ in range(2):
            if ahead := [row for row in self._choices_in_sight()[::way] if (row - self._chosen) * way > 0]:
                self._chosen = ahead[0]
                return
            self._top = max(0, min(self._top + 3 * way, len(self._rows) - self._height))

    def _scroll(self, rows: int) -> None:
        self._top = max(0, min(self._top + rows, len(self._rows) - self._height))
        self._chosen = next(iter(self._choices_in_sight()), self._top)

    def _lay_out(self, width: int) -> Iterator[tuple[Line, Action | None]]:
        insights, width = self._insights, max(2, width - 2)
        yield from ((line, None) for line in wrap(overview(insights), width))
        yield from (([], None), ([(BOLD, clip("Most worth working on", width))], None))
        for number, priority in enumerate(insights.priorities, 1):
            yield (
                [("", clip(f"{number}. {priority.title}", width))],
                self._opener(priority.search, priority.mistakes),
            )
            yield from (([("", "   "), *line], None) for line in wrap(priority.evidence, width - 3, DIM))
        if not insights.priorities:
            yield from ((line, None) for line in wrap(why_no_priorities(insights), width))
        for row in report_rows(insights, width):
            yield (
                [(BOLD if row.is_heading else "", clip(row.text, width))],
                self._opener(row.search, row.mistakes),
            )

    def _opener(self, search: str, mistakes: Sequence[Place]) -> Action | None:
        if search:
            return partial(self.shell.open.history, search)
        return partial(self._solve, mistakes) if mistakes else None

    def _solve(self, mistakes: Sequence[Place]) -> None:
        from ....progress.mistakes import chosen_mistakes  # fsrs is slow to import

        if self._bulk:
            self._finish_reviewing()
        self.shell.open.solve(chosen_mistakes(self.shell.registry, self.shell.store, mistakes))

    def _review_next(
        self, bulk: BulkReview, reviews: Iterator[GameReview], finished: GameReview | None
    ) -> None:
        try:
            if finished:
                bulk.keep(finished)
            review = next(reviews, None)
        except HostError:
            self._finish_reviewing()
            raise
        if review is None:
            self._finish_reviewing()
        else:
            go_on = partial(self._review_next, bulk, reviews, review)
            self._pending.start(review, go_on, helpers=bulk.helpers, when_failed=self._finish_reviewing)

    def _finish_reviewing(self) -> None:
        if bulk := self._bulk:
            self._stop_reviewing()
            self.refresh()
            skipped = f" {plural(len(bulk.skipped), 'game')} could not be reviewed." if bulk.skipped else ""
            self.shell.notice = f"Reviewed {plural(len(bulk.reviewed), 'game')}.{skipped}"

    def _stop_reviewing(self) -> None:
        self._pending.cancel()
        if self._bulk:
            self._bulk.close()
        self._bulk = None
