"""Engines of Go. GNU Go also gives scores."""

import re
from collections.abc import Sequence
from typing import cast

from attrs import evolve

from minigames import Decision, Turn, expected_payoff
from minigames.engines import GtpClient, GtpProcess

from ..go import DEAD, MARKING, Go, State

CLEAR_LEAD = 0.6
"""The points, for each line of the board, that are shown as a 73% chance of winning."""

_ESTIMATE = re.compile(r"([BW])\+([0-9]{1,4}(?:\.[0-9]+)?)")


class Client(GtpClient):
    seconds = 10.0
    scoring_command = "estimate_score"

    def new_game(self, gtp: GtpProcess, turn: Turn[State]) -> Sequence[str]:
        options = cast(Go, turn.rules).options
        return [f"boardsize {options.size}", f"komi {options.komi:g}"]

    def plays(self, turn: Turn[State]) -> list[tuple[int, str]]:
        points = cast(Go, turn.rules).board.positions
        return [(seat, move) for seat, move in super().plays(turn) if move in points or move == "pass"]

    def allow(self, gtp: GtpProcess, turn: Turn[State], seconds: float) -> None:
        """With time to spare, GNU Go would raise its level above the one that was asked for."""
        if "gg_genmove" not in gtp.commands:
            super().allow(gtp, turn, seconds)

    def decide(self, gtp: GtpProcess, turn: Turn[State]) -> Decision:
        if turn.state.passes >= MARKING:
            return self._agree(gtp, turn)
        before = _black_lead(gtp, turn) if turn.lines else None
        decision = self.decision(gtp, turn, self._choose(gtp, turn))
        if before is None:
            return decision
        after = turn.rules.play(turn.state, decision.move)
        self.set_board(gtp, evolve(turn, state=after, history=(*turn.history, decision.move)))
        # An estimate ignores whose turn it is, so the mean of those around the move is fair to both sides.
        later = _black_lead(gtp, turn)
        lead = before if later is None else (before + later) / 2
        scale = CLEAR_LEAD * cast(Go, turn.rules).options.size
        score = expected_payoff(-lead if turn.state.turn else lead, scale)
        return evolve(decision, score=score, evaluation=f"{'BW'[lead < 0]}+{abs(lead):.1f}")

    def _choose(self, gtp: GtpProcess, turn: Turn[State]) -> str:
        """After a dispute, dead stones must be captured. An engine may also know no superko."""
        cleans_up = turn.state.resumed and "kgs-genmove_cleanup" in gtp.commands
        vertex = self.generate(gtp, turn, "kgs-genmove_cleanup" if cleans_up else "genmove")
        legal = turn.rules.moves(turn.state)
        if (
            vertex in legal
            or vertex not in turn.state.pieces.empty
            or "restricted_genmove" not in gtp.commands
        ):
            return vertex
        self.set_board(gtp, turn)
        points = " ".join(move for move in legal if move != "pass")
        vertex = (
            gtp.ask(turn, f"restricted_genmove {self.colour(turn)} {points}").lower() if points else "pass"
        )
        gtp.game = ()  # it may or may not have played that move
        return vertex

    def _agree(self, gtp: GtpProcess, turn: Turn[State]) -> Decision:
        """Mark the stones that the engine takes for dead, and dispute a mark on one of its own that it does not."""
        stones, seat = turn.state.pieces, turn.state.turn
        if "final_status_list" in gtp.commands:
            dead = [point.lower() for point in gtp.ask_list(turn, "final_status_list dead")]
        else:
            dead = []
        if any(point not in dead for point in stones.of(DEAD + seat)):
            return Decision(move="resume", summary="disputes the dead stones")
        living = stones.of(0) | stones.of(1)
        if point := next((point for point in dead if point in living), None):
            return Decision(move=f"dead:{point}", summary="marks a dead group")
        return Decision(move="accept", summary="agrees on the dead stones")


def _black_lead(gtp: GtpProcess, turn: Turn[State]) -> float | None:
    match = _ESTIMATE.match(gtp.try_to(turn, "estimate_score") or "")
    return float(match[2]) * (1 if match[1] == "B" else -1) if match else None
