"""A server's lobby: the player's own games, invitations, tournaments, games to watch, the chat, and who is here."""

from collections.abc import Callable
from functools import cache, partial
from string import digits

from minigames import Rect, Text, plural

from ....lobby.chat import Chat
from ....lobby.lobby import ALERTS, Lobby
from ....lobby.seating import ANYONE
from ....storage.accounts import UNNAMED, Account
from ....storage.changes import LOBBY
from ....storage.invitations import Invitation
from ....storage.messages import IN_LOBBY
from ....storage.players import LONGEST_NAME
from ....storage.shared_games import SharedGame
from ....storage.tournaments import Tournament
from ...text.lobby import invitation_details, invitation_title, shared_game_details, shared_game_title
from ...text.players import second_key_lines
from ...text.progress import leaderboard_lines
from ...text.qr_code import qr_lines
from ...text.tournaments import rules_lines, state_text, terms_text
from ..app import Shell
from ..page import ACCENT, BOLD, DIM, WARNING, Button, Page, below, clip, wrap
from ..widgets.buttons import key_buttons
from ..widgets.chat_lines import ask_for_message, latest_lines, show_chat
from ..widgets.dialogs import Dialog, TextViewer, do_nothing
from ..widgets.live_screen import LiveScreen
from ..widgets.menu import Item, Menu, in_sections
from ..widgets.player_page import choose_game, show_player
from ..widgets.text_input import TextInput
from ..widgets.text_prompt import TextPrompt

HELP = (
    "Choose with the arrows and Enter, or with the mouse. Esc leads to the home screen, with your challenges, "
    "your history and games against the computer. Ctrl-C disconnects, and loses nothing.\n\n"
    "An invitation can be to one person, to anyone, or to whoever names the same room. One with no clock waits while "
    "you are away, and so does its game.\n\n"
    "Press t to talk to everyone in the lobby, and c to read all of the chat.\n\n"
    "Your SSH key or your browser is who you are here, so come back with the same one, or link another device. "
    "In a browser, that is under Menu."
)
ALERT_LABELS = ("The bell and the window's title", "Only the bell", "Only the window's title", "Neither")
MOST_MESSAGE_ROWS = 3


class LobbyScreen(LiveScreen):
    """Each item's `about` is its kind and id, so that the choice stays on it as the lists change."""

    link = "/"

    def __init__(self, shell: Shell, lobby: Lobby) -> None:
        super().__init__(shell)
        self.lobby = lobby
        self.menu = Menu()
        self.name = self.message_of_the_day = ""
        self.chat = Chat(lobby, IN_LOBBY)
        self.others: list[Account] = []
        self._is_wide = True
        self._details: dict[object, Callable[[], list[str]]] = {}

    def refresh(self) -> None:
        lobby = self.lobby
        self.name, self.others, self._details = lobby.name, lobby.others(), {}
        own, muted = lobby.own_games(), lobby.messages.muted()
        self.message_of_the_day = lobby.announcements.message_of_the_day()
        self.chat.refresh()
        tournaments = lobby.desk.listed(over=1)
        sections = {
            "Your move": [self._game_item(game) for game in own if game.mover == lobby.me],
            "Invitations": [self._invitation_item(invitation) for invitation in lobby.invitations()],
            "Tournaments": [self._tournament_item(one) for one in tournaments if not one.is_over],
            "Play": self._commands(has_past=any(one.is_over for one in tournaments)),
            "Their move": [self._game_item(game) for game in own if game.mover != lobby.me],
            "Games to watch": [self._game_item(game) for game in lobby.games_to_watch()],
            f"Also here: {len(self.others)}": [
                self._person_item(one, one.id in muted) for one in self.others
            ],
        }
        self.menu.fill(in_sections(sections))

    def draw(self, page: Page) -> None:
        self.keep_following(LOBBY)
        area = page.centred(96, 32)
        heading = [(ACCENT, "LOBBY  "), ("", clip(f"You are {self.name}", area.width - 8))]
        page.put(area.x + 1, area.y, heading)
        area, wide = below(area, 1), area.width >= 64
        lines = wrap(self.message_of_the_day, area.width - 2, WARNING)[
            : min(MOST_MESSAGE_ROWS, area.height // 6)
        ]
        page.lines(area._replace(x=area.x + 1), lines)
        area = below(area, len(lines))
        left = area.width * 3 // 5 if wide else area.width
        room = page.box(area._replace(width=left))
        self.menu.draw(page, room if wide else self._draw_chat(page, room, room.height // 4))
        self._is_wide = wide
        if wide:
            self._draw_details(page, Rect(area.x + left, area.y, area.width - left, area.height))
        elif page.is_fitted:
            page.buttons(area, self._buttons())

    def status(self) -> Text:
        if self.name.rstrip(digits) == UNNAMED:
            return f'Welcome. Choose "Change your name", or others will know you as {self.name}.'
        others = len(self.others)
        return [(DIM, f"{plural(others, 'other player')} here." if others else "Nobody else is here yet.")]

    def help(self) -> Text:
        return HELP

    def key(self, key: str) -> None:
        if key == "q":
            self.shell.quit()
        elif key == "t":
            ask_for_message(self.shell, self.chat, "Say to everyone in the lobby:")
        elif key == "c":
            show_chat(self.shell, self.chat)
        elif not self.menu.key(key):
            super().key(key)

    def _buttons(self) -> list[Button]:
        labels = {"t": "talk", "c": "read chat", "?": "help", "escape": "home", "q": "quit"}
        return key_buttons(self.shell.key, labels)

    def _draw_details(self, page: Page, area: Rect) -> None:
        assert self.menu.current
        about = self.menu.current.about
        room = page.box(area, self.menu.current.label)
        room = page.buttons(room, [Button("↑↓", "choose"), Button("Enter", "open"), *self._buttons()])
        text = (
            about if isinstance(about, str) else "See their ratings and your score, or invite or mute them."
        )
        room = self._draw_chat(page, room, room.height // 2 - 1)
        room = page.paragraph(room, "\n".join(self._details[about]()) if about in self._details else text)
        if self.others and room.height > 3:
            room = page.paragraph(below(room, 1), "Also here", BOLD)
            page.paragraph(
                room._replace(height=room.height - 1), ", ".join(other.name for other in self.others)
            )

    def _draw_chat(self, page: Page, room: Rect, rows: int) -> Rect:
        """Put the latest messages at the bottom of `room`, and return what is left above them."""
        if not (said := latest_lines(self.chat, room.width, rows)):
            return room
        page.lines(below(room, room.height - len(said) - 1), [[(DIM, "─" * room.width)], *said])
        return room._replace(height=room.height - len(said) - 1)

    def _commands(self, *, has_past: bool) -> list[Item]:
        shell = self.shell
        past = [Item("Past tournaments", self._past_tournaments, about="Their standings and games.")]
        link = Item(
            "Link another device",
            self._add_key,
            about="To play as yourself from another computer or a phone.",
        )
        return [
            Item(
                "Invite to a game",
                partial(choose_game, shell, ANYONE),
                about="One person, anyone, or a room.",
            ),
            Item(
                "Create a tournament",
                partial(choose_game, shell, None),
                about="At any game. You will organise it.",
            ),
            *(past if has_past else []),
            Item(
                "Play the computer",
                shell.open.home,
                about="On the home screen, with puzzles and your history.",
            ),
            Item("Leaderboard", self._leaderboard, about="The best ratings on this server, at each game."),
            Item("Change your name", self._rename, about="Your games stay yours."),
            Item("Alerts", self._choose_alerts, about="The bell and the window's title."),
            *([] if shell.in_browser else [link]),  # the page's menu has it, with a link that can be copied
            Item("Quit", shell.quit, about="Games in progress are kept."),
        ]

    def _game_item(self, game: SharedGame) -> Item:
        about = ("game", game.id)
        self._details[about] = partial(shared_game_details, self.lobby, game)
        title = shared_game_title(self.lobby, game)
        return Item(title, lambda: self.shell.open.play(self.lobby.open(game.id)), f"game {game.id}", about)

    def _invitation_item(self, invitation: Invitation) -> Item:
        lobby, about = self.lobby, ("invitation", invitation.id)
        self._details[about] = cache(partial(invitation_details, lobby, invitation))
        seated = invitation.has_seated(lobby.me)
        action = partial(self._accept if seated else self._ask_about_invitation, invitation)
        aside = "waiting" if seated else "for you" if invitation.seat_of(lobby.me) else ""
        return Item(invitation_title(lobby, invitation), action, aside, about)

    def _tournament_item(self, tournament: Tournament) -> Item:
        about, desk = ("tournament", tournament.id), self.lobby.desk
        self._details[about] = lambda: [
            f"{terms_text(self.shell.registry, tournament)}.",
            *rules_lines(tournament, desk.organiser_name(tournament)),
        ]
        return Item(
            tournament.name, partial(self.shell.open.tournament, tournament.id), state_text(tournament), about
        )

    def _person_item(self, other: Account, muted: bool) -> Item:
        action = partial(show_player, self.shell, self.lobby, other.id)
        return Item(other.name, action, "muted" if muted else "", ("person", other.id))

    def _accept(self, invitation: Invitation) -> None:
        self.shell.open.take_place(self.lobby.seating.accept(invitation.id))

    def _ask_about_invitation(self, invitation: Invitation) -> None:
        lobby = self.lobby
        items = [Item("Accept", partial(self._accept, invitation)), Item("Decide later", do_nothing)]
        if invitation.seat_of(lobby.me):
            items.append(Item("Decline", partial(lobby.seating.leave, invitation.id)))
        text = "\n".join(invitation_details(lobby, invitation))
        self.shell.push(Dialog(self.shell, invitation_title(lobby, invitation), text, items))

    def _past_tournaments(self) -> None:
        over = [tournament for tournament in self.lobby.desk.listed() if tournament.is_over]
        items = [Item(one.name, partial(self.shell.open.tournament, one.id), one.state) for one in over]
        self.shell.push(Dialog(self.shell, "Past tournaments", "", items))

    def _choose_alerts(self) -> None:
        current = self.lobby.alerts
        items = [
            Item(label, partial(self._set_alerts, choice), "now" if choice == current else "")
            for choice, label in zip(ALERTS, ALERT_LABELS, strict=True)
        ]
        text = "How to tell you that a game has begun, that it is your move, or that you are low on time."
        self.shell.push(Dialog(self.shell, "Alerts", text, [Item("Go back", do_nothing), *items]))

    def _set_alerts(self, choice: str) -> None:
        self.lobby.set_alerts(choice)
        self.shell.alerts.show_title()

    def _add_key(self) -> None:
        made = self.lobby.keys.make_code()
        text = [("", "\n".join(second_key_lines(made)))]
        if made.url and not self.shell.ascii:
            text.append(("fg:#ffffff bg:#000000", "\n".join(["\n", *qr_lines(made.url)])))
        self.shell.push(TextViewer(self.shell, "Link another device", text))

    def _leaderboard(self) -> None:
        games = list(self.lobby.registry.games.values())
        lines = leaderboard_lines(self.shell.store, games, brief=not self._is_wide)
        self.shell.push(TextViewer(self.shell, "Leaderboard", "\n".join(lines)))

    def _rename(self) -> None:
        input = TextInput(self.name, longest=LONGEST_NAME)
        self.shell.push(
            TextPrompt(self.shell, "Your name", "What should others call you?", input, self.lobby.rename)
        )
