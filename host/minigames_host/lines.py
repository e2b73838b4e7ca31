"""The line mode: any game in plain lines of text, for pipes, screen readers and dumb terminals."""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from minigames import Decision, Game, IllegalMove, plural
from minigames._canvas import cells, fragments
from minigames._data import spelling

from .challenges import Challenges, Offer
from .chart import chart
from .display import Display
from .errors import HostError, plain
from .match import Match
from .review import Review, hint_question
from .seating import new_match
from .session import Session
from .textfiles import read_line
from .transliteration import ascii_cell
from .wording import advice, correction, numbered, payout, player, sentence, spoken, title_of, verdict
from .words import command_for
from .worker.client import Question, Worker

T = TypeVar("T")

LONGEST_LINE = 10_000
HELP = "Type a move, or one of: moves, undo, redo, hint, why, forfeit, help, quit. Quitting keeps the game."


class Lines:
    def __init__(self, challenges: Challenges, worker: Worker, *, ascii: bool) -> None:
        self.challenges, self.registry, self.store = challenges, challenges.registry, challenges.store
        self.worker = worker
        self.ascii = ascii

    def home(self) -> None:
        self.challenges.discover()
        choices: dict[str, Callable[[], Session]] = {}
        for offer in self.challenges.waiting():
            choices[f"Challenge at {offer.game.title}, from {offer.challenge.challenger}"] = partial(
                self._accept, offer
            )
        for game in self.store.listings(10, playing=True):
            name = (
                f"Continue game {game.id}: {title_of(self.registry, game.game)}, {plural(game.plies, 'move')}"
            )
            choices[name] = partial(Session, self.registry, self.store, game.id)
        for entry in self.registry.games.values():
            choices[entry.game.title] = partial(self._begin, entry.game)
        self.say(f"minigames. Prestige {self.store.profile().prestige}.")
        self.play(self._choose("Game", choices)())

    def play(self, session: Session) -> None:
        match = session.match
        self.say(f"{match.game.title}, game {session.id}. {HELP}", *match.rules.notices)
        display, reason = Display(match), None
        while True:
            match = display.match = session.match
            if match.opponent:
                reason = self.worker.think(Question.about(match, self.registry, match.opponent)).decision
                ply, name = len(match.moves), player(match, match.mover())
                session.play(reason.move)
                known = not match.game.hidden_information
                self.say(f"{name} played {advice(match, ply, reason)}" if known else f"{name} moved.")
                continue
            if match.passes_keyboard:
                self._ask(f"Pass the keyboard to {match.mover_name()}, then press Enter")
            self._show(display, len(match.moves), match.viewer)
            if match.outcome:
                self.say(f"{verdict(match)}\n{payout(session)}".strip())
                return
            while not self._take_turn(session, reason):
                pass

    def replay(self, match: Match) -> None:
        display, seat = Display(match), match.header.lone_person
        for ply in range(len(match.positions)):
            if ply:
                self.say(
                    f"Move {ply}: {match.described()[ply - 1] if display.may_know(ply - 1, seat) else '?'}"
                )
            self._show(display, ply, seat)
        self.say(verdict(match) if match.outcome else "The game is unfinished.")

    def review(self, match: Match) -> None:
        from tqdm import tqdm

        review = Review(match, self.registry)
        with tqdm(total=review.total, unit="move", leave=False, disable=None) as bar:
            while question := review.question():
                review.add(self.worker.think(question).decision)
                bar.update()
        seat, total = match.header.lone_person or 0, len(match.positions)
        self.say(
            f"{match.rules.seats[seat]}'s chances:", *chart(review.chart(seat), total, min(total, 78), 6)
        )
        self.say(
            *(
                f"{len(match.rounds(mistake.ply + 1))}. {correction(match, mistake)}"
                for mistake in review.mistakes
            )
        )
        self.say(f"{plural(len(review.mistakes), 'mistake')} in {plural(len(match.moves), 'move')}.")

    def say(self, *lines: str) -> None:
        faults = self.registry.fresh_faults()
        for line in "\n".join([*map(sentence, faults), *lines]).split("\n") if lines or faults else ():
            print("".join(map(ascii_cell, cells(line)) if self.ascii else cells(line)).rstrip(), flush=True)

    def _take_turn(self, session: Session, reason: Decision | None) -> bool:
        """Read and obey one line. Returns whether the game has changed."""
        match = session.match
        timer = match.position.timer
        text = self._ask(match.mover_name() + (f" (Enter for {timer.move})" if timer else ""))
        if not text and not timer:
            return False
        try:
            try:
                session.play(text or (timer.move if timer else ""))
            except IllegalMove:
                if command := "moves" if text.lower() == "moves" else command_for(text):
                    return self._obey(command, session, reason)
                raise
        except (IllegalMove, HostError) as error:
            self.say(*map(sentence, dict.fromkeys([*self.registry.fresh_faults(), str(error)])))
            return session.match is not match
        return True

    def _obey(self, command: str, session: Session, reason: Decision | None) -> bool:
        match = session.match
        ply, explicable = len(match.moves), match.explicable_ply
        cost = session.cost_of_help if command in ("undo", "hint") else 0
        if cost and not self._confirm(f"That gives up the reward of +{cost} prestige. Go on?"):
            return False
        match command:
            case "quit" | "home":
                raise EOFError
            case "undo":
                session.undo()
            case "redo":
                session.redo()
            case "forfeit" if self._confirm("A forfeit is a loss. Forfeit?"):
                session.resign()
            case "hint":
                question = hint_question(match, self.registry)
                session.assist()
                self.say(f"Hint: {advice(match, ply, self.worker.think(question).decision)}")
            case "why" if explicable is not None:
                self._explain(match, explicable, reason)
            case "why":
                self.say("There is no computer's move to explain.")
            case "moves":
                self.say(", ".join(match.describe(ply, move) for move in match.position.legal))
            case "help":
                self.say(match.rules.help or match.game.help, HELP)
        return len(match.moves) != ply or bool(match.outcome)

    def _explain(self, match: Match, ply: int, reason: Decision | None) -> None:
        if reason is None or reason.move != match.moves[ply]:
            reason = self.worker.think(Question.again(match, self.registry, ply)).decision
        self.say(advice(match, ply, reason))
        for note in reason.notes:
            line = numbered([name for name, _ in Display(match).trace(ply, note.line)])
            self.say(f"  {note.text or spoken(note.label)} {line}")

    def _show(self, display: Display, ply: int, seat: int | None) -> None:
        frame = display.draw(display.scene(ply, seat, color=False, ascii=self.ascii, coordinates=True))
        texts = (
            "".join(part for _, part in fragments(text)).strip("\n") for text in (frame.text, frame.panel)
        )
        self.say("", *filter(None, texts))

    def _begin(self, game: Game) -> Session:
        level = (
            self._choose("Level", {spoken(level.id): level.id for level in game.levels})
            if game.levels
            else None
        )
        match = new_match(self.registry, self.registry.entry(game.id), {}, level=level)
        return Session.begin(self.registry, self.store, match)

    def _accept(self, offer: Offer) -> Session:
        self.say(offer.challenge.text)
        levels = {f"{spoken(level.id)} (+{level.reward} prestige)": level.id for level in offer.game.levels}
        if level := self._choose("Level", levels | {"Decline": ""}):
            return self.challenges.accept(offer, level)
        self.challenges.decline(offer)
        raise EOFError

    def _choose(self, what: str, choices: Mapping[str, T]) -> T:
        """One of `choices`, by its number or the start of its name."""
        self.say(*(f"{number:>3}. {name}" for number, name in enumerate(choices, 1)))
        while True:
            text = self._ask(what)
            named = [name for name in choices if spelling(name).startswith(spelling(text))]
            found = [name for number, name in enumerate(choices, 1) if text == str(number)] or named
            if text and len(found) == 1:
                return choices[found[0]]
            if command_for(text) == "quit":
                raise EOFError
            self.say(f"Give a number from 1 to {len(choices)}, or quit.")

    def _confirm(self, question: str) -> bool:
        return self._ask(f"{question} (y/n)").lower() in ("y", "yes")

    def _ask(self, prompt: str) -> str:
        """Raises EOFError at the end of the input."""
        print(plain(prompt), end="> ", flush=True)
        line = read_line(sys.stdin, LONGEST_LINE)
        if not line or not sys.stdin.isatty():
            print()
        if not line:
            raise EOFError
        return line.removeprefix("\N{BYTE ORDER MARK}").strip()
