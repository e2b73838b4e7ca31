"""The new-game form, with a picture of the board that its choices give."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import randrange
from typing import Any

from attrs import evolve

from minigames import Rect, Text

from ....errors import HostError
from ....play.clocks import parse_time_control
from ....play.match import Match
from ....play.new_game import HUMAN, level_options, new_match
from ....play.rated_games import why_unrated
from ....plugins.registry import RANDOM, UNTRAINED, InstalledGame
from ....storage.records import TimeControl
from ....tournaments.desk import DEFAULT_CLOCK
from ...text.labels import label_for, sentence
from ...text.training import untrained_note
from ..app import Screen, Shell
from ..board.board_box import BoardBox
from ..page import DIM, WARNING, Button, Line, Page, below, clickable, clip, key_help, wrap
from ..widgets.buttons import key_buttons
from ..widgets.form_rows import AT_RANDOM, Row
from ..widgets.invitation_rows import InvitationRows, preset_for
from ..widgets.menu import Item, Menu
from ..widgets.option_rows import PRESET, OptionRows
from ..widgets.strength_rows import STRENGTH, StrengthRows
from ..widgets.text_input import TextInput
from ..widgets.tournament_rows import create_tournament, tournament_rows
from ..widgets.training_offer import TRAIN, training_items

COMPUTER, PEOPLE, HOT_SEAT, CUSTOM = "the computer", "other people", "hot-seat", "seat by seat"
NO_CLOCK, OTHER_CLOCK = "none", "other"
CLOCKS = (NO_CLOCK, "1+0", "3+2", "5+3", "10+5", "15+10", "30+0", OTHER_CLOCK)
SLOW_CLOCKS = ("1d", "3d", "7d")
CLOCK_HELP = "The minutes for each side, and the seconds added for each move."
SLOW_CLOCK_HELP = f"{CLOCK_HELP} Or 3d, for three days a move."
MODE_HELP = {
    COMPUTER: "Play the computer, or change this to play people.",
    PEOPLE: "Invite people on this server, who each play at their own screen.",
    HOT_SEAT: "In hot-seat, people take turns at this keyboard.",
    CUSTOM: "Choose a person or a level for each seat.",
}
YES_OR_NO = {True: "Yes", False: "No"}
RATED_HELP = "A rated game counts as lost if you leave it unfinished, or use a hint or undo."
RATED, NOT_RATED = Row("rated", "Rated", True, (True, False), RATED_HELP, YES_OR_NO), "not rated"
INPUT_WIDTH = 20
LONGEST_VALUE = 2000
NARROWEST, WIDEST = 40, 49
LEAST_LIST_ROWS, HELP_ROWS = 8, 5
"""A long form scrolls, so as to keep room under it for a row's help, or for why it cannot start."""
ROW_MARGINS = 13
"""The columns that a row needs besides its label and its value."""


class NewGameScreen(Screen):
    def __init__(
        self,
        shell: Shell,
        installed: InstalledGame,
        guest: str | None = None,
        *,
        for_tournament: bool = False,
        preset: str = "",
        hot_seat: bool = False,
    ) -> None:
        super().__init__(shell)
        self.installed, self.for_tournament = installed, for_tournament
        self.opponents: list[str] = []
        self.titles: dict[str, str] = {}
        self.preference = f"{'tournament ' if for_tournament else ''}form {installed.game.progress_key}"
        remembered = shell.store.player.preference(self.preference)
        self.values: dict[str, Any] = remembered if isinstance(remembered, dict) else {}
        if guest:
            self.values |= {"players": PEOPLE, **preset_for(guest)}
        if hot_seat:
            self.values["players"] = HOT_SEAT
        self.option_rows = OptionRows(installed, self.values)
        if preset:
            self.option_rows.choose_preset(preset)
        self.seats: Sequence[str] = ()
        self.rows: list[Row] = []
        self.board: BoardBox | None = None
        self.problem = self.untrained = ""
        self.inputs: dict[str, TextInput] = {}
        self.menu = Menu(aside_style="")
        self._has_help = True
        self._update()

    def draw(self, page: Page) -> None:
        area = page.centred(110, 27)
        width = self._form_width() if area.width >= 70 else area.width
        room = page.box(
            area._replace(width=width),
            f"New {'tournament' if self.for_tournament else 'game'}: {self.installed.game.title}",
        )
        keys = [
            Button("←→", "change"),
            *key_buttons(self.key, {"enter": "create" if self.for_tournament else "start", "escape": "back"}),
        ]
        room = page.buttons(room, keys) if room.height > 8 else room
        notes = self._notes(room.width)
        self._has_help = room.height >= LEAST_LIST_ROWS + HELP_ROWS
        most = (
            max(LEAST_LIST_ROWS, room.height - max(HELP_ROWS, len(notes))) if self._has_help else room.height
        )
        listed = room._replace(height=min(most, len(self.menu.items)))
        self.menu.draw(page, listed)
        if (row := self._row()) and row.choices:  # the left arrow of the chosen row is a button of its own
            arrow = Rect(listed.x + listed.width - len(self._shown(row)) - 2, listed.y + self.menu.row, 3, 1)
            page.mouse_areas.append(clickable(arrow, partial(self.key, "left")))
        elif row and listed.height > 0:
            width_of_box = min(INPUT_WIDTH, max(2, listed.width - len(row.label) - 7))
            x, y = listed.x + listed.width - width_of_box - 3, listed.y + self.menu.row
            page.put(x, y, f"[{' ' * width_of_box}]")
            page.put(x + 1, y, self._input(row).fragments(width_of_box))
        page.lines(below(room, listed.height), notes)
        if width < area.width:
            self._draw_picture(page, Rect(area.x + width, area.y, area.width - width, area.height))

    def shown(self) -> None:
        if self.untrained:  # it may have been trained meanwhile
            self._update()

    def status(self) -> Text:
        if self.problem and not self._has_help:
            return [(WARNING, sentence(self.problem))]
        if self._offers_training():
            return [(DIM, "Enter asks how long to train.")]
        row = self._row()
        done = "opens it for entries" if self.for_tournament else "starts the game"
        typing = row and not row.choices
        return [(DIM, "Type or paste a value; Ctrl-U clears it." if typing else f"Enter {done}.")]

    def help(self) -> Text:
        if (row := self._row()) and not row.choices and self._input(row).text:
            return ""
        about = f"\n\n{row.label.strip()}: {row.help}" if row and row.help else ""
        return key_help(
            f"Choose the opponent and the rules.{about}",
            ("Up, Down", "mark a row"),
            ("Left, Right", "change it; a row with no choices takes typing"),
            ("Enter", "start the game"),
            ("Esc", "go back"),
        )

    def key(self, key: str) -> None:
        row = self._row()
        if key == "enter" and not self._offers_training():
            self._start()
        elif row and row.choices and key in ("left", "right", "space"):
            self._cycle(row, -1 if key == "left" else 1)
        elif row and not row.choices and self._input(row).key(key):
            self._set(row, self._input(row).text)
        elif not self.menu.key("down" if key == "tab" else key):
            super().key(key)

    def wants_text(self) -> bool:
        return bool((row := self._row()) and not row.choices)

    def paste(self, text: str) -> None:
        if (row := self._row()) and not row.choices:
            self._input(row).insert(" ".join(text.split()))
            self._set(row, self._input(row).text)

    def _notes(self, width: int) -> list[Line]:
        """What stands under the rows, each paragraph after a blank line."""
        notices, row = " ".join(self.board.match.rules.notices) if self.board else "", self._row()
        texts = [
            (WARNING, sentence(self.problem or notices)),
            (DIM, row.help if row else ""),
            ("", self.untrained),
        ]
        return [line for style, text in texts if text for line in ([], *wrap(text, width, style))]

    def _offers_training(self) -> bool:
        return bool(self.menu.current and self.menu.current.about == TRAIN)

    def _form_width(self) -> int:
        texts = (row.label + self._value_label(row, value) for row in self.rows for value in row.choices[:50])
        return min(WIDEST, max(NARROWEST, ROW_MARGINS + max(map(len, texts), default=0)))

    def _input(self, row: Row) -> TextInput:
        if row.name not in self.inputs:
            self.inputs[row.name] = TextInput(self._value(row), longest=LONGEST_VALUE)
        return self.inputs[row.name]

    def _draw_picture(self, page: Page, area: Rect) -> None:
        if self.board:
            frame = self.board.frame(0, None, (area.width - 2, area.height - 2))
            self.board.draw(page, area, frame, "")
        else:
            page.box(area)

    def _row(self) -> Row | None:
        return self.rows[self.menu.index] if self.menu.index < len(self.rows) else None

    def _value(self, row: Row) -> Any:
        return row.value(self.values)

    def _shown(self, row: Row) -> str:
        value = self._value(row)
        if not row.choices:
            return f"[{clip(value, INPUT_WIDTH):<{INPUT_WIDTH}}]"
        return f"◂ {clip(self._value_label(row, value), WIDEST - ROW_MARGINS - len(row.label))} ▸"

    def _value_label(self, row: Row, value: object) -> str:
        if value in row.labels:
            return str(row.labels[value])
        if isinstance(value, bool):
            return "On" if value else "Off"
        return self.titles.get(str(value)) or label_for(str(value))

    def _cycle(self, row: Row, way: int) -> None:
        if row.name == STRENGTH:
            self.strength_rows.slide(way)
            self._update()
        elif row.choices:
            self._set(row, row.choices[(row.choices.index(self._value(row)) + way) % len(row.choices)])

    def _set(self, row: Row, value: Any) -> None:
        if row.name == PRESET:
            self.option_rows.choose_preset(value)
            self.inputs.clear()
        else:
            self.values[row.name] = value
        self._update()

    def _update(self) -> None:
        """Rebuild the rows, since the level can fix options, and the options can change the seats and the levels."""
        with suppress(HostError):  # a value that is refused is reported below
            self.installed = self.installed.under(self.option_rows.options())
        opponents = self.shell.registry.opponents(self.installed)
        self.opponents = [id for id in opponents if id not in (RANDOM.id, UNTRAINED)]
        self.titles = {id: opponent.title for id, (opponent, _) in opponents.items() if opponent.title}
        levels = list(dict.fromkeys([*self.installed.levels, *self.opponents]))
        self.strength_rows = StrengthRows(self.installed, self.shell.store, self.values, levels)
        fixed = level_options(self.installed, self.strength_rows.level)
        try:
            match = Match.new(self.installed, {**fixed, **self._options()}, seed=0)
            self.seats, self.board, self.problem = match.rules.seats, BoardBox(self.shell, match), ""
        except HostError as error:
            self.board, self.problem = None, str(error)
        self.player_rows = self._player_rows()
        needs_level = fixed or (len(self.seats) > 1 and self._mode() == COMPUTER)
        self.clock_rows = [self._clock_row()]
        if self._value(self.clock_rows[0]) == OTHER_CLOCK:
            self.clock_rows.append(Row("other clock", "  Time", "2+1", help=self.clock_rows[0].help))
        self.rows = list(self.strength_rows.rows) if needs_level and not self.for_tournament else []
        self.rows += [
            *self.player_rows,
            *self.option_rows.rows(self.installed.preset, fixed),
            *self.clock_rows,
            *self._rated_rows(),
        ]
        items = [
            Item(row.label, partial(self._cycle, row, 1), self._shown(row), row.name) for row in self.rows
        ]
        items += [Item(""), Item("Create" if self.for_tournament else "Start", self._start, about="start")]
        self.untrained = ""
        if self.board:
            options = self.board.match.header.options
            self.untrained = untrained_note(self.installed, options)
            items += training_items(self.shell, self.installed, options)
        self.menu.fill(items)

    def _clock_row(self) -> Row:
        if self._mode() != PEOPLE:
            return Row("clock", "Clock", NO_CLOCK, CLOCKS, CLOCK_HELP)
        clocks = (*CLOCKS[:-1], *SLOW_CLOCKS, OTHER_CLOCK)
        if self.for_tournament:
            return Row("clock", "Clock", str(DEFAULT_CLOCK), clocks[1:], SLOW_CLOCK_HELP)
        return Row("clock", "Clock", NO_CLOCK, clocks, SLOW_CLOCK_HELP)

    def _rated_rows(self) -> list[Row]:
        """The row offers no choice if the other rows rule a rating out, and its help then says why."""
        if len(self.seats) < 2 or self._mode() == HOT_SEAT or self.problem:
            return []
        try:
            match = self._match(*self._seating(), rated=True)
        except HostError:  # the clock is half typed
            return []
        match.header = evolve(match.header, shared=self._mode() == PEOPLE)
        if reason := why_unrated(match):
            help = f"This game cannot be rated: {reason}."
            return [Row(NOT_RATED, "Rated", False, [False], help, YES_OR_NO)]
        return [RATED]

    def _seating(self) -> tuple[list[str], int]:
        """Who takes each seat, or else the player's own side."""
        chosen = [self._value(row) for row in self.player_rows[1:]]
        if not chosen or self._mode() == PEOPLE:
            return [HUMAN], 0
        if self._mode() == CUSTOM:
            return chosen, 0
        return [], self.seats.index(chosen[0]) if chosen[0] in self.seats else randrange(len(self.seats))

    def _player_rows(self) -> list[Row]:
        if self.for_tournament:
            return tournament_rows(self.values, len(self.seats))
        modes = self._modes()
        if len(self.seats) < 2 or len(modes) < 2:
            return []
        rows = [Row("players", "Against", modes[0], modes, MODE_HELP[self._mode()])]
        if self._mode() == PEOPLE:
            rows += self._invitation().rows
        elif self._mode() == COMPUTER:
            rows.append(Row("side", "Your side", self.seats[0], [*self.seats, AT_RANDOM]))
        elif self._mode() == CUSTOM:
            for seat, name in enumerate(self.seats):
                default = self.opponents[0] if seat else HUMAN
                rows.append(Row(f"seat {seat}", f"  {name}", default, [HUMAN, *self.opponents]))
        return rows

    def _modes(self) -> list[str]:
        available = {
            COMPUTER: bool(self.opponents),
            PEOPLE: self.shell.lobby is not None and len(self.seats) > 1,
            HOT_SEAT: True,
            CUSTOM: bool(self.opponents),
        }
        return [mode for mode in available if available[mode]]

    def _mode(self) -> str:
        modes, mode = self._modes(), self.values.get("players")
        return PEOPLE if self.for_tournament else str(mode) if mode in modes else modes[0]

    def _invitation(self) -> InvitationRows:
        return InvitationRows(self.values, self.seats, self.opponents)

    def _options(self) -> dict[str, Any]:
        return self.option_rows.options(level_options(self.installed, self.strength_rows.level))

    def _clock(self) -> TimeControl | None:
        text = self._value(self.clock_rows[-1])
        return None if text == NO_CLOCK else parse_time_control(text)

    def _start(self) -> None:
        shell = self.shell
        if shell.lobby and self.for_tournament:
            tournament = create_tournament(shell.lobby.desk, self.values, self._match([HUMAN]))
            shell.store.player.set_preference(self.preference, self.values)
            shell.open.tournament(tournament.id)
            return
        if shell.lobby and self._mode() == PEOPLE:
            place = self._invitation().invite(shell.lobby, self._match)
            shell.store.player.set_preference(self.preference, self.values)
            shell.open.take_place(place)
            return
        match = self._match(*self._seating())
        shell.store.player.set_preference(self.preference, self.values)
        shell.open.begin(match)

    def _match(self, players: Sequence[str], side: int = 0, *, rated: bool = False) -> Match:
        """With `rated`, the player's choice of an unrated game is passed over."""
        return new_match(
            self.shell.registry,
            self.installed,
            self._options(),
            level=self.strength_rows.level,
            side=side,
            players=players,
            clock=self._clock(),
            rated=rated or self._value(RATED),
        )
