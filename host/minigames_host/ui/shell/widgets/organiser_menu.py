"""What a tournament's organiser can do from its screen."""

from functools import partial

from minigames import plural

from ....storage.tournaments import Board, Tournament
from ....tournaments.desk import Desk
from ...text.labels import label_for
from ...text.tournaments import board_line, entrant_names
from ..app import Shell
from .dialogs import Dialog, do_nothing
from .menu import Item
from .text_input import TextInput
from .text_prompt import TextPrompt

LONGEST_RESULT = 40


class OrganiserMenu:
    def __init__(self, shell: Shell, desk: Desk, tournament: Tournament) -> None:
        self._shell, self._desk, self._tournament = shell, desk, tournament

    def open(self) -> None:
        tournament, items = self._tournament, []
        if tournament.state == "open":
            items.append(Item("Start the tournament", self.ask_to_start))
        if not tournament.is_over:
            items += [Item("Add a computer player", self._add), Item("Withdraw a player", self._withdraw)]
        if tournament.boards:
            items.append(Item("Correct a result", self._choose_board))
        if not tournament.is_over:
            items.append(Item("Cancel the tournament", self._cancel))
        self._ask("Organise", "", items)

    def ask_to_start(self) -> None:
        question = f"{self._tournament.name} has {plural(len(self._tournament.entrants), 'player')}."
        if not self._tournament.entrant_of(self._shell.store.player.id):
            question += " You have not joined it yourself."
        self._ask("Start now?", question, [Item("Start", partial(self._desk.start, self._tournament.id))])

    def _add(self) -> None:
        levels = [level.id for level in self._desk.installed(self._tournament).game.levels if level.opponent]
        add = partial(self._desk.add_computer, self._tournament.id)
        items = [Item(label_for(level), partial(add, level)) for level in levels]
        self._ask("At which level?", "" if levels else "The computer does not play this game.", items)

    def _withdraw(self) -> None:
        withdraw = partial(self._desk.withdraw, self._tournament.id)
        items = [Item(one.name, partial(withdraw, one.name)) for one in self._tournament.active]
        self._ask("Withdraw whom?", "", items)

    def _choose_board(self) -> None:
        tournament, names = self._tournament, entrant_names(self._tournament)
        titles = ((board, board_line(tournament, board, names)) for board in reversed(tournament.boards))
        items = [
            Item(title, partial(self._correct, board, title), f"round {board.round}")
            for board, title in titles
            if board.game
        ]
        self._ask("Which game?", "", items, 72)

    def _correct(self, board: Board, title: str) -> None:
        assert board.game
        wanted = "the score" if len(board.seats) == 1 else "each seat's points, such as 1-0 or 1/2-1/2"
        correct = partial(self._desk.correct, self._tournament.id, board.game)
        input = TextInput(longest=LONGEST_RESULT)
        self._shell.push(
            TextPrompt(self._shell, "Correct a result", f"{title}\nType {wanted}.", input, correct)
        )

    def _cancel(self) -> None:
        item = Item("Cancel the tournament", partial(self._desk.cancel, self._tournament.id))
        self._ask("Cancel it for good?", "Its games under way will end with no result.", [item])

    def _ask(self, title: str, text: str, items: list[Item], width: int = 52) -> None:
        self._shell.push(Dialog(self._shell, title, text, [Item("Go back", do_nothing), *items], width))
