"""What typed text and each command do in a game. The shell and line mode differ only in how they show it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Protocol

from minigames import IllegalMove, IncompleteMove, plural

from ...errors import HostError
from ...library.pasting import read_paste
from ...play.controller import Controller
from ...play.match import Match
from ...play.new_game import level_above, next_level, rematch
from ...play.premoves import typed_premove
from ...play.results import scoreboard_of, why_no_best_score
from ..text.game_progress import next_in_campaign, same_again
from ..text.labels import label_for
from .typed_commands import read_command

if TYPE_CHECKING:
    from ...lobby.chat import TableChat

ANSWERS = ("accept", "decline", "draw")


class Confirmation(NamedTuple):
    """A question to put before an action that loses something."""

    title: str
    text: str
    refuse: str
    accept: str
    scripts_skip: bool = False
    """True for a question that depends on the player's progress, which a script need not answer."""


class Presenter(Protocol):
    """The part of a front end that shows one game."""

    def confirm(self, confirmation: Confirmation, action: Callable[[], object]) -> None: ...
    def pick_typed_step(self, text: str, *, only_to_continue: bool) -> bool:
        """Pick the step of a move that `text` names, and return whether it names one."""

    def begin_move(self, text: str, question: str) -> tuple[str, ...]:
        """Ask for the rest of a move that begins with `text`. Returns the steps that are now picked."""

    def picked_steps(self) -> tuple[str, ...]: ...
    def begin(self, match: Match) -> None: ...
    def ask_for_rematch(self) -> None:
        """Offer the other people at a shared game another, or accept their offer."""

    def tell(self, notice: str) -> None: ...
    def show_chat(self) -> None: ...
    def flip(self) -> None: ...
    def explain(self) -> None: ...
    def list_moves(self, moves: str) -> None: ...
    def learn(self) -> None: ...
    def show_help(self) -> None: ...
    def go_home(self) -> None: ...
    def quit(self) -> None: ...


class GameActions:
    def __init__(self, controller: Controller, presenter: Presenter, chat: "TableChat | None" = None) -> None:
        self.controller = controller
        self.match = controller.match
        self.presenter = presenter
        self.chat = chat
        self._first_step: tuple[int, str, tuple[str, ...]] = (-1, "", ())
        """The ply at which the beginning of a move was typed, its text, and the steps that it picked."""
        self._actions: dict[str, Callable[[], object]] = {
            "undo": self._undo,
            "redo": controller.redo,
            "hint": self._hint,
            "why": presenter.explain,
            "flip": presenter.flip,
            "draw": controller.offer_draw,
            "accept": self._accept,
            "decline": self._decline,
            "resign": self._resign,
            "abort": controller.abort,
            "claim": controller.claim,
            "rematch": self._rematch,
            "next": self._next,
            "learn": presenter.learn,
            "moves": self._list_moves,
            "help": presenter.show_help,
            "home": presenter.go_home,
            "quit": presenter.quit,
        }

    def submit(self, text: str) -> None:
        """Obey typed text: a legal move, a command, or one step of a move. A move out of turn is a premove.

        A legal move comes before a command, unless the command follows a slash.
        """
        match, command = self.match, read_command(text.removeprefix("/"))
        if command and (text.startswith("/") or match.turn not in match.own_seats):
            self.run(*command)
        elif (
            command
            and command[0] in ANSWERS
            and self.controller.offers.await_answer
            and self._is_one_move(text)
        ):
            raise IllegalMove(
                f"{text} is also a move here, so answer the offer first: type /accept or /decline"
            )
        elif match.header.shared and not match.own_seats:
            raise IllegalMove("you are only watching; to chat, type say and then your message")
        elif match.turn is not None and match.turn not in match.own_seats:
            self._premove(text, is_named=False)
        elif move := self._completed_by(text):
            self.controller.play(move)
        elif not self.presenter.pick_typed_step(text, only_to_continue=True):
            try:
                move = match.parse(text)
            except IncompleteMove as question:
                self._first_step = len(match.moves), text, self.presenter.begin_move(text, str(question))
            except IllegalMove:
                if command:
                    self.run(*command)
                elif not (self.presenter.pick_typed_step(text, only_to_continue=False) or self.paste(text)):
                    self._completed_by(text, refusing=True)
                    raise
            else:
                self.controller.play(move)

    def paste(self, text: str) -> bool:
        """Play a list of moves, or start from a position or a whole game. Returns whether the text was one of those."""
        match = self.match
        if not match.is_local or self._is_one_move(text):
            return False
        found = read_paste(match, self.controller.registry, text)
        if isinstance(found, Match):
            self.presenter.begin(found)
            self.presenter.tell("This is a new game, from what you pasted. The last one is kept.")
        elif found:
            helps = len(match.header.people) < len(match.header.seats)
            if helps and (match.moves or match.header.challenge is not None):
                self._give_help("Moving for the computer", partial(self._play_line, found))
            else:
                self._play_line(found)
        return found is not None

    def _play_line(self, moves: list[str]) -> None:
        assisted = self.match.header.assisted
        self.controller.play_line(moves)
        remark = "" if self.match.header.assisted == assisted else " The game now counts as assisted."
        self.presenter.tell(f"Played {plural(len(moves), 'move')}.{remark}")

    def _is_one_move(self, text: str) -> bool:
        try:
            self.match.parse(text)
        except IllegalMove as reason:
            return isinstance(reason, IncompleteMove)
        return True

    def _completed_by(self, text: str, *, refusing: bool = False) -> str | None:
        """The move that `text` makes of the steps that came before it, if there are any."""
        ply, first, picked = self._first_step
        if (ply, picked) != (len(self.match.moves), self.presenter.picked_steps()):
            first = ""
        if not (first := first or " ".join(self.presenter.picked_steps())):
            return None
        try:
            return self.match.parse(f"{first} {text}")
        except IllegalMove:
            if refusing:
                raise
            return None

    def run(self, word: str, argument: str = "") -> None:
        if word == "premove":
            self._premove(argument.strip(), is_named=True)
        elif word in ("say", "chat", "mute", "unmute"):
            self._use_chat(word, argument)
        else:
            self._actions[word]()

    def _use_chat(self, word: str, argument: str) -> None:
        if not self.chat:
            raise HostError("there is chat only in games between people on a server")
        if word == "chat" and not argument:
            self.presenter.show_chat()
        elif word in ("say", "chat"):
            self.chat.say(argument)
        else:
            name = self.chat.set_muted(argument, word == "mute")
            self.chat.refresh()
            self.presenter.tell(f"{name} is muted." if word == "mute" else f"{name} is no longer muted.")

    def _premove(self, text: str, *, is_named: bool) -> None:
        if not text and not self.controller.premove:
            raise HostError("type the move after the word premove; the word alone cancels it")
        self.controller.set_premove(typed_premove(self.match, text, is_named=is_named) if text else None)

    def _undo(self) -> None:
        if not self.match.is_local:
            self.controller.ask_for_takeback()
        elif self.match.undo_point() is None:
            raise HostError("there is nothing to undo")
        else:
            self._give_help("Undo", self.controller.undo)

    def _hint(self) -> None:
        self.controller.hint_request()  # any refusal should come before the question
        self._give_help("A hint", self.controller.request_hint)

    def _give_help(self, what: str, help: Callable[[], object]) -> None:
        """A reward, a rated game or a best score is given up only after a warning."""
        header = self.match.header
        if header.campaign and not (header.assisted or self.match.outcome):
            text = f"{what} gives up this level's stars, for the rest of this game."
            self.presenter.confirm(
                Confirmation("Give up the stars?", text, "Play on without help", "Give up the stars"), help
            )
            return
        saved, stake = self.controller.saved, self.controller.stake
        reward = "the reward for your first win" if header.challenge is None else "this challenge's reward"
        text = f"{what} gives up {reward}, +{stake} prestige, for the rest of this game." if stake else ""
        if saved and saved.counts_as_lost and not header.assisted:
            loss = "Your rating will take this game as a loss, however it ends."
            title, text, accept = (
                "Give up the rated game?",
                f"{text or f'{what} gives up this rated game.'} {loss}",
                "Take the loss",
            )
        elif stake:
            title, accept = "Give up the reward?", "Give up the reward"
        elif (best := self._best_score_at_stake()) is not None:
            title, accept = "Give up a best score?", "Give up the score"
            text = f"{what} means that this game cannot beat your best score, {best:,}."
        else:
            help()
            return
        question = Confirmation(
            title, text, "Play on without help", accept, header.challenge is None or not stake
        )
        self.presenter.confirm(question, help)

    def _best_score_at_stake(self) -> int | None:
        match, saved = self.match, self.controller.saved
        if saved is None or match.outcome or match.header.practice or why_no_best_score(match):
            return None
        return saved.store.player.results.best_before(match.game.progress_key, scoreboard_of(match), saved.id)

    def _accept(self) -> None:
        if self.controller.offers.seat_to_allow_takeback is not None:
            self.controller.answer_takeback(True)
        elif self.controller.offers.seat_to_answer is not None:
            self.controller.offer_draw()
        else:
            raise HostError("no draw has been offered to you")

    def _decline(self) -> None:
        if self.controller.offers.seat_to_allow_takeback is not None:
            self.controller.answer_takeback(False)
        else:
            self.controller.decline_draw()

    def _resign(self) -> None:
        seat = self.controller.acting_seat("resign")
        who = "You lose" if self.match.own_seat is not None else f"{self.match.rules.seats[seat]} loses"
        is_solo = len(self.match.rules.seats) == 1
        text = "The game ends here, with no score." if is_solo else f"{who} the game by resigning."
        question = Confirmation("Resign?", text, "Keep playing", "Resign")
        self.presenter.confirm(question, self.controller.resign)

    def _rematch(self) -> None:
        self._require_finished()
        if self.match.header.shared:
            self.presenter.ask_for_rematch()
        else:
            self.presenter.begin(
                same_again(saved) if (saved := self.controller.saved) else rematch(self.match)
            )

    def _next(self) -> None:
        self._require_finished()
        saved = self.controller.saved
        self.presenter.begin((saved and next_in_campaign(saved)) or next_level(self.match))

    def _require_finished(self) -> None:
        if not self.match.outcome:
            raise HostError("finish this game first")

    @property
    def next_label(self) -> str:
        """What `next` leads to after the game. Empty if there is nothing."""
        if (saved := self.controller.saved) and (following := next_in_campaign(saved)):
            return following.header.event
        return label_for(level_above(self.match) or "")

    def _list_moves(self) -> None:
        match = self.match
        if match.turn not in match.own_seats:
            raise HostError("the game is over" if match.outcome else "moves are listed on your own turn")
        self.presenter.list_moves(", ".join(match.describe(-1, move) for move in match.position.legal))
