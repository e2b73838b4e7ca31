"""Gomoku in the Smart Game Format, where it is game 4."""

import re

from attrs import evolve

from minigames import Transcript, sgf

from ..rules.options import Options
from ..rules.rules import Gomoku
from .game_info import checked_game, known, outcome_on_the_board, rule_named
from .reading import PlacedMove, board_size, play, rules_of
from .seats import FOUL, by_colour, by_seat

USUAL_SIZE = 15
RULE_NAMES = {"freestyle": "Freestyle", "exact": "Standard", "renju": "Renju"}


class _Stones(sgf.Board):
    """Takes any stones in turn, since a file's rule may be known only from how they are played."""

    placed: tuple[PlacedMove, ...] = ()

    def turn(self) -> int:
        return len(self.placed) % 2

    def outcome(self) -> None:
        return None

    def play(self, text: str, where: str) -> None:
        if text not in self._values:
            raise ValueError(f"{where} is not a point of the board")
        if len(self.placed) > self.size**2:
            raise ValueError(f"{where} is more moves than the board has points")
        self.placed += ((text, where),)
        self.moves.append(text)

    read_setup = sgf.Board.set_up_in_turn


class _Refereed(_Stones):
    rules: Gomoku
    foul: tuple[PlacedMove, ...] = ()
    """The main line, if it ends with a forbidden stone. That stone is no move."""

    def play(self, text: str, where: str) -> None:
        if (*self.placed, (text, where)) != self.foul:
            self.state = play(self.rules, self.state, text, where)
            super().play(text, where)


class GomokuDialect(sgf.Dialect):
    def __init__(self) -> None:
        super().__init__("Gomoku", Gomoku, Options, size=USUAL_SIZE)

    def read_game(self, number: int, game: sgf.ParsedGame) -> Transcript:
        kind, size = game.root.value("GM"), board_size(game.size(USUAL_SIZE), game.root.line)
        from_orc = kind == "5" and size == USUAL_SIZE  # the ORC Game Center gives Renju the number of Morris
        if kind not in ("", "1", "4") and not from_orc:
            raise game.other_game("Gomoku", number)
        tags, players = sgf.take_tags(game)
        if "Rule" not in tags and (named := re.search(r": ([^:]{1,40}) rule$", tags.get("GameName", ""))):
            tags["Rule"] = named[1]
        # Many programs leave GM at its default of Go. Believe that unless the board or the ending says otherwise.
        doubtful = kind != "4" and size != USUAL_SIZE
        stones = _Stones(Gomoku(Options(size=size)), size)
        try:
            played = sgf.replay(game, stones)
            transcript = checked_game(
                stones.placed,
                line=game.line,
                size=size,
                tags=({"Result": played.result} if played.result else {}) | tags,
                rule_name=tags.get("Rule", ""),
                usual_rule="renju" if from_orc else None,
                players=players,
            )
        except ValueError as error:
            raise (game.other_game("Gomoku", number) if doubtful else error) from None
        if doubtful and not outcome_on_the_board(transcript):
            raise game.other_game("Gomoku", number)
        if FOUL in transcript.tags or any(note.variations for note in played.annotations):
            board = _Refereed(rules_of(transcript), size)
            board.foul = stones.placed if FOUL in transcript.tags else ()
            played = sgf.replay(game, board)
        outcome = transcript.outcome
        if outcome and game.root.value("TE").endswith(
            "win by time forfeit"
        ):  # as c-gomoku-cli gives the ending
            outcome = evolve(outcome, reason="on time", termination="time")
        notices = (*played.notices, *transcript.notices)
        return by_seat(evolve(transcript, outcome=outcome, annotations=played.annotations, notices=notices))

    def write(self, number: int, transcript: Transcript) -> str:
        transcript = by_colour(transcript)
        rules, name = rules_of(transcript), known(transcript.tags.get("Rule", ""))
        if not name or rule_named(name) not in (None, rules.rule):
            name = RULE_NAMES[rules.rule]
        elif not rule_named(name) and rules.rule != "freestyle":  # the name alone would be read as freestyle
            name = f"{RULE_NAMES[rules.rule]} ({name})"
        return self.write_game(number, transcript, _Stones(rules, rules.size), {"RU": [name]})
