"""A game under way in the shell: whoever must act next, be it a person, the computer or the clock, is set going."""

from collections.abc import Callable
from functools import partial

from minigames import Decision

from ..errors import HostError
from ..match import Match
from ..review import hint_question
from ..session import Session
from ..worker.client import Question
from .app import Shell
from .clock import Clock
from .page import Action
from .thought import Thought

PACE = 0.35
"""Seconds between two computers' moves, so that the eye can follow."""


class Table:
    def __init__(self, shell: Shell, session: Session, changed: Action) -> None:
        """`changed` is called whenever there is a new position to show."""
        self.shell, self.session, self._changed = shell, session, changed
        self.thought = Thought(shell)
        self.clock = Clock(shell, self._time_up)
        self.reasons: dict[int, Decision] = {}
        """The computer's decisions, by ply."""
        self.hint: Decision | None = None
        self.stake = 0

    @property
    def match(self) -> Match:
        return self.session.match

    @property
    def stuck(self) -> bool:
        """Whether the computer is to move and has failed to."""
        return bool(self.match.opponent) and not self.thought.busy

    def close(self) -> None:
        self.thought.cancel()
        self.clock.clear()

    def settle(self, *, think: bool = True) -> None:
        """Drop whatever was under way, and go on from the position that the match is in."""
        match = self.match
        self.thought.cancel()
        self.hint, self.stake = None, self.session.stake
        self.reasons = {
            ply: why for ply, why in self.reasons.items() if match.moves[ply : ply + 1] == [why.move]
        }
        if match.position.timer and not match.outcome:
            self.clock.set(match.position.timer.seconds)
        else:
            self.clock.clear()
        self._changed()
        if match.opponent and think:
            question = Question.about(match, self.shell.registry, match.opponent)
            follows_computer = match.last_computer_ply == len(match.moves) - 1
            self.thought.ask(question, self._computer_moves, at_least=PACE if follows_computer else 0)

    def change(self, change: Action) -> None:
        """If the change fails, the match is back as it is stored, and nothing goes on until the player acts."""
        turn = self.match.turn
        try:
            change()
        except HostError:
            self.clock.pause()
            self.settle(think=False)
            raise
        if self.match.turn != turn:
            self.clock.clear()
        self.settle()

    def play(self, move: str) -> None:
        self.change(partial(self.session.play, move))

    def undo(self) -> None:
        self.clock.pause()
        self.clock.clear()
        self.change(self.session.undo)

    def redo(self) -> None:
        if not self.match.can_redo:
            raise HostError("there is nothing to redo")
        self.change(self.session.redo)

    def ask_hint(self, then: Callable[[Decision], object]) -> None:
        def show(decision: Decision) -> None:
            self.hint = decision
            then(decision)

        self.clock.pause()
        self.change(self.session.assist)
        if self.match.turn in self.match.header.people:
            self.thought.ask(hint_question(self.match, self.shell.registry), show)

    def _computer_moves(self, decision: Decision) -> None:
        self.shell.message = ""  # such as "wait for the computer"
        self.reasons[len(self.match.moves)] = decision
        self.play(decision.move)

    def _time_up(self) -> None:
        if timer := self.match.position.timer:
            self.play(timer.move)
