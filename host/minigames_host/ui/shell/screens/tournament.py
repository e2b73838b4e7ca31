"""One tournament, kept up to date: its standings, crosstable, boards and chat."""

from functools import partial

from minigames import Rect, Text

from ....errors import HostError
from ....lobby.chat import Chat
from ....lobby.lobby import Lobby
from ....storage.changes import tournament_topic
from ....storage.messages import Channel
from ....storage.tournaments import Board
from ....tournaments.standings import Standing, standings
from ...text import tournaments as text
from ...text.lobby import option_lines
from ..app import Shell
from ..page import BOLD, DIM, SELECTED, Page, below, clickable, clip, key_help
from ..widgets.buttons import key_buttons
from ..widgets.chat_lines import ask_for_message, latest_lines, show_chat
from ..widgets.dialogs import Dialog, do_nothing
from ..widgets.live_screen import LiveScreen
from ..widgets.menu import Item, Menu
from ..widgets.organiser_menu import OrganiserMenu
from ..widgets.player_page import show_player

STANDINGS, CROSSTABLE, BOARDS, CHAT = TABS = ("Standings", "Crosstable", "Boards", "Chat")
MARKER_WIDTH = 2
"""The columns before each row of a menu."""
COUNTDOWN_INTERVAL = 15.0
"""The seconds between redraws of the time that an arena has left."""


class TournamentScreen(LiveScreen):
    def __init__(self, shell: Shell, lobby: Lobby, id: int) -> None:
        super().__init__(shell)
        self.lobby, self.desk = lobby, lobby.desk
        self.tournament, self.link = self.desk.get(id), f"/tournament/{id}"
        self.rows: list[Standing] = []
        self.chat = Chat(lobby, Channel(tournament=id))
        self.tab, self.heading, self.menu = STANDINGS, "", Menu()
        self._skipped_columns = 0
        self._row_width: int | None = None
        self._is_counting_down = False

    def refresh(self) -> None:
        self.tournament = self.desk.get(self.tournament.id)
        self.rows = standings(self.tournament)
        self.chat.refresh()
        self._fill()

    def draw(self, page: Page) -> None:
        shell = self.shell
        self.keep_following(tournament_topic(self.tournament.id))
        tournament = self.tournament
        if tournament.ends and not (tournament.is_over or self._is_counting_down):
            self._is_counting_down = True
            shell.later(COUNTDOWN_INTERVAL, lambda: setattr(self, "_is_counting_down", False))
        room = page.box(page.centred(110, 50), f"{tournament.name}: {text.state_text(tournament)}")
        if self._row_width != room.width - MARKER_WIDTH:
            self._row_width = room.width - MARKER_WIDTH
            self._fill()
        if room.height >= 10:
            room = page.buttons(room, key_buttons(shell.key, self._keys()))
            room = page.lines(room, [[(DIM, clip(text.terms_text(shell.registry, tournament), room.width))]])
        room = below(self._draw_tabs(page, room), room.height >= 10)
        if self.tab == CHAT:
            page.lines(
                room, latest_lines(self.chat, room.width, room.height) or [[(DIM, "Press t to talk.")]]
            )
            return
        footer = latest_lines(self.chat, room.width, room.height // 6)
        if self.tab == CROSSTABLE and room.height >= 8:
            footer = [[(DIM, clip(text.crosstable_key(tournament), room.width))]]
        page.lines(below(room, room.height - len(footer)), footer)
        room = room._replace(height=room.height - len(footer))
        if self.heading:
            room = page.lines(room, [[(BOLD, clip(f"  {self.heading}", room.width))]])
        self.menu.draw(page, room)

    def status(self) -> Text:
        return text.outlook(self.tournament, self.rows, self.lobby.me)

    def help(self) -> Text:
        tournament = self.tournament
        lines = [
            f"{text.terms_text(self.shell.registry, tournament)}.",
            *text.rules_lines(tournament, self.desk.organiser_name(tournament)),
            *option_lines(self.desk.installed(tournament), tournament.header),
        ]
        return key_help(
            "\n".join(lines),
            ("Left, Right", "change the tab"),
            ("Up, Down", "choose a player or a board"),
            ("Enter", "open that player's page, or watch that board"),
            ("< >", "scroll a wide crosstable"),
            ("j, w", "join, or withdraw"),
            ("p", "go to your game"),
            ("t", "talk"),
            ("s, o", "start it, or organise it, if it is yours"),
            ("Esc", "go to the lobby; you stay in the tournament"),
        )

    def key(self, key: str) -> None:
        shell, desk, tournament = self.shell, self.desk, self.tournament
        if key in ("left", "right", "tab"):
            self._show(TABS[(TABS.index(self.tab) + (-1 if key == "left" else 1)) % len(TABS)])
        elif key in ("<", ">"):
            columns = max([len(self.rows), tournament.round])
            self._skipped_columns = max(
                0, min(self._skipped_columns + (1 if key == ">" else -1), columns - 1)
            )
            self._fill()
        elif key == "j":
            desk.join(tournament.id)
            self.refresh()
        elif key == "t":
            ask_for_message(shell, self.chat, f"Say to everyone at {tournament.name}:")
        elif key in ("w", "p", "s", "o") and self._keys()[key]:
            organiser = OrganiserMenu(shell, desk, tournament)
            {"w": self._ask_to_withdraw, "p": self._play, "s": organiser.ask_to_start, "o": organiser.open}[
                key
            ]()
        elif self.tab == CHAT and key in ("up", "pageup", "enter"):
            show_chat(shell, self.chat)
        elif not self.menu.key(key):
            super().key(key)

    def _keys(self) -> dict[str, str]:
        tournament, entrant = self.tournament, self.tournament.entrant_of(self.lobby.me)
        is_in, manages = entrant and not entrant.withdrawn, self.desk.may_manage(tournament)
        offered = {
            "p": ("play", text.own_board(tournament, self.lobby.me)),
            "j": ("join", not (is_in or tournament.is_over)),
            "w": ("withdraw", is_in and not tournament.is_over),
            "s": ("start", manages and tournament.state == "open"),
            "o": ("organise", manages and tournament.state != "cancelled"),
            "right": ("next tab", True),
            ">": ("scroll", self.tab == CROSSTABLE),
            "t": ("talk", True),
            "?": ("help", True),
            "escape": ("lobby", True),
        }
        return {key: label if applies else "" for key, (label, applies) in offered.items()}

    def _draw_tabs(self, page: Page, room: Rect) -> Rect:
        x = room.x
        for tab in TABS if room.width >= sum(len(tab) + 2 for tab in TABS) else [self.tab]:
            page.put(
                x, room.y, f"[{tab}]" if tab == self.tab else f" {tab} ", SELECTED if tab == self.tab else ""
            )
            page.mouse_areas.append(clickable(Rect(x, room.y, len(tab) + 2, 1), partial(self._show, tab)))
            x += len(tab) + 2
        return below(room, 1)

    def _show(self, tab: str) -> None:
        self.tab, self.menu = tab, Menu()
        self._fill()

    def _fill(self) -> None:
        tournament, rows = self.tournament, self.rows
        if self.tab == BOARDS:
            self.heading = "" if tournament.boards else "No game has been paired yet."
            self.menu.fill(self._board_items())
        elif self.tab != CHAT:
            self.heading, *lines = (
                text.standings_lines(tournament, rows, self._row_width)
                if self.tab == STANDINGS
                else text.crosstable_lines(tournament, rows, self._skipped_columns)
            )
            is_new = not self.menu.items
            self.menu.fill([self._player_item(row, line) for row, line in zip(rows, lines, strict=True)])
            if is_new:  # a long list opens at the player's own row
                self.menu.select(
                    next((at for at, row in enumerate(rows) if row.entrant.player == self.lobby.me), 0)
                )

    def _player_item(self, row: Standing, line: str) -> Item:
        player = row.entrant.player
        action = partial(show_player, self.shell, self.lobby, player) if player else do_nothing
        return Item(line, action, "you" if player == self.lobby.me else "", row.entrant.id)

    def _board_items(self) -> list[Item]:
        """The latest round comes first."""
        tournament, names = self.tournament, text.entrant_names(self.tournament)
        items, round = [], 0
        for board in sorted(tournament.boards, key=lambda board: -board.round):
            if board.round != round and tournament.terms.system != "arena":
                items.append(Item(f"Round {(round := board.round)}"))
            line, aside = (
                text.board_line(tournament, board, names),
                f"game {board.game}" if board.game else "",
            )
            items.append(
                Item(line, partial(self._watch, board), aside, (board.round, board.number, board.leg))
            )
        return items

    def _watch(self, board: Board) -> None:
        if board.game is None:
            raise HostError("no game was played at that board")
        self.shell.open.play(self.lobby.open(board.game))

    def _play(self) -> None:
        if board := text.own_board(self.tournament, self.lobby.me):
            self._watch(board)

    def _ask_to_withdraw(self) -> None:
        items = [
            Item("Stay in", do_nothing),
            Item("Withdraw", partial(self.desk.withdraw, self.tournament.id)),
        ]
        question = "You will not be paired again unless you rejoin. A game that you have begun goes on."
        self.shell.push(Dialog(self.shell, "Withdraw?", question, items))
