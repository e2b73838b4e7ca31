"""The manager's side of the Gomocup protocol: has an engine play a game."""

import re
from typing import cast

from minigames import Engine, OpponentError, Turn

from ...rules.notation import CHOICES
from ...rules.rules import FIRST_OFFER, Board, Gomoku
from .conversation import PLACE, Client, Conversation, place_of

_SWAP2_ANSWER = re.compile(rf"SWAP|{PLACE}(?:\s+{PLACE})*", re.IGNORECASE)


class Manager(Client):
    """An engine's process lasts for as long as each request continues the same game."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.remark = ""
        """The engine's last MESSAGE about its last move."""
        self._game: tuple[object, ...] = ()
        """The options and the moves, up to the engine's last move or the one that it is ready for."""
        self._request: list[str] = []
        """The lines that ask for the move that the engine is ready for."""
        self._promised: dict[tuple[object, ...], str] = {}
        """The moves of its last answer to SWAP2BOARD, after the first, by the game that each continues."""

    def prepare(self, turn: Turn[Board]) -> None:
        """Does all that the protocol leaves out of the time for a move: above all, it starts the engine."""
        game, running = _game_of(turn), self.running()
        if game in self._promised or (running and self._request and self._game == game):
            return
        with self.exchange():
            follows_a_stone = turn.state.first_colour_seat is not None and game[-1] not in CHOICES
            if running and not self._request and self._game == game[:-1] and follows_a_stone:
                running.wait_until_listening(turn)
                self._request = [f"TURN {place_of(turn.history[-1], turn.state.size)}"]
            else:
                self.restart(turn)
                self._request = _first_request(turn)
            self._game = game

    def move(self, turn: Turn[Board]) -> str | None:
        """The engine's move, or None if it is no longer wanted."""
        if promised := self._promised.pop(_game_of(turn), None):
            return promised
        if not turn.cancelled():
            self.prepare(turn)
        if turn.cancelled() or not (conversation := self.process):
            return None
        request, self._request = self._request, []
        with self.exchange():
            conversation.request(turn, request)
            if _asks_swap2(turn.state):
                move = self._read_swap2(conversation, turn)
            else:
                move = conversation.read_move(turn)
                self._game = (*self._game, move)
            self.remark = conversation.messages[-1] if conversation.messages else ""
            return move
        return None

    def end(self) -> None:
        super().end()
        self._promised = {}

    def _read_swap2(self, conversation: Conversation, turn: Turn[Board]) -> str:
        """One answer stands for up to three moves: SWAP takes Black, and a single stone takes White and moves."""
        rules, board = cast(Gomoku, turn.rules), turn.state
        answer = conversation.expect(turn, _SWAP2_ANSWER, "to play Swap2")[0]
        places = re.findall(PLACE, answer)
        if len(places) not in {0: (3,), FIRST_OFFER: (0, 1, 2)}.get(board.stones, (0, 1)):
            raise OpponentError(
                f"{self.engine.name} answered {answer[:40]!r} to SWAP2BOARD with {board.stones} stones"
            )
        moves = [CHOICES[len(places)]] if len(places) < 2 else []
        board = rules.play(board, moves[0]) if moves else board
        for column, row in places:
            moves.append(conversation.legal_point(rules, board, column, row))
            board = rules.play(board, moves[-1])
        self._promised = {(*self._game, *moves[:count]): moves[count] for count in range(1, len(moves))}
        self._game = ()  # the protocol has BOARD follow the opening
        return moves[0]


def _first_request(turn: Turn[Board]) -> list[str]:
    """The lines that ask a fresh engine for a move."""
    places = [place_of(move, turn.state.size) for move in turn.history if move not in CHOICES]
    if _asks_swap2(turn.state):
        return ["SWAP2BOARD", *places, "DONE"]
    # Some engines replay the stones, so they go in the order played. The last is the other side's (2).
    stones = [f"{place},{1 + (len(places) - ply) % 2}" for ply, place in enumerate(places)]
    return ["BOARD", *stones, "DONE"] if places else ["BEGIN"]


def _game_of(turn: Turn[Board]) -> tuple[object, ...]:
    rules = cast(Gomoku, turn.rules)
    return (rules.size, rules.rule, rules.swap2, *turn.history)


def _asks_swap2(board: Board) -> bool:
    """SWAP2BOARD cannot ask for the rest of a group of stones, so those are asked for as ordinary moves."""
    return board.offers_choice or (board.first_colour_seat is None and not board.stones)
