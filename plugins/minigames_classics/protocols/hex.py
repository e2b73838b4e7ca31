"""Engines of Hex. MoHex is also given its time, its memory and the swap, and gives scores."""

import re
from collections.abc import Sequence
from typing import cast

from attrs import evolve

from minigames import Alternative, Decision, Turn
from minigames.engines import GtpClient, GtpProcess

from ..hex import Hex, State

MOHEX_BYTES = 300_000_000
"""For its tree, which is otherwise allowed 2 GB."""
EXTENSION = 1.5
"""MoHex searches for this many times as long while its best move is in doubt."""
SOLVER_SECONDS = 0.3

_VALUE = re.compile(r"([a-s][0-9]{1,2}) \.?(W|L|[0-9]{1,4})@([0-9]{1,9}(?:\.[0-9]+)?)([km]?)")
"""A move, its wins in 1,000 or its proved result, and its visits."""


class Client(GtpClient):
    scoring_command = "mohex-values"

    def new_game(self, gtp: GtpProcess, turn: Turn[State]) -> Sequence[str]:
        options = cast(Hex, turn.rules).options
        own = {"param_game": f"allow_swap {options.swap:d}", "param_mohex": f"max_memory {MOHEX_BYTES}"}
        known = (f"{command} {setting}" for command, setting in own.items() if command in gtp.commands)
        return [f"boardsize {options.size}", *known]

    def plays(self, turn: Turn[State]) -> list[tuple[int, str]]:
        """Engines differ over what a swap does to the board, so they are given the stone that it leaves."""
        plays, rules = super().plays(turn), cast(Hex, turn.rules)
        if turn.history[1:2] == ("swap",):
            swapped = rules.play(rules.play(rules.start(0), turn.history[0]), "swap")
            plays[:2] = [(1, cell) for cell in swapped.pieces.occupied]
        return plays

    def allow(self, gtp: GtpProcess, turn: Turn[State], seconds: float) -> None:
        if gtp.try_to(turn, f"param_mohex max_time {seconds / EXTENSION:.3f}") is None:
            super().allow(gtp, turn, seconds)

    def decide(self, gtp: GtpProcess, turn: Turn[State]) -> Decision:
        if not (turn.lines and self.scoring_command in gtp.commands):
            return self.decision(gtp, turn, self.generate(gtp, turn))
        decision = self.decision(gtp, turn, gtp.ask(turn, f"reg_genmove {self.colour(turn)}").lower())
        values = _values(gtp.try_to(turn, self.scoring_command) or "", turn.rules.moves(turn.state))
        if decision.move not in values:
            return self._unsearched(gtp, turn, decision)
        best = decision.move
        moves = [move for move in dict.fromkeys([best, *values]) if move in (turn.among or values)] or [best]
        first, *others = moves[: turn.lines]
        return evolve(
            decision,
            move=first,
            score=values[first],
            line=_playable(turn, first, (gtp.try_to(turn, "mohex-get-pv") or "").split()),
            alternatives=tuple(
                Alternative(move=move, score=min(values[move], values[first])) for move in others
            ),
        )

    def decision(self, gtp: GtpProcess, turn: Turn[State], vertex: str) -> Decision:
        return super().decision(gtp, turn, "swap" if vertex.startswith("swap") else vertex)

    def _unsearched(self, gtp: GtpProcess, turn: Turn[State], decision: Decision) -> Decision:
        """MoHex does not search where the move is forced or the game is decided. Its solver may know the winner."""
        if "swap" in turn.rules.moves(turn.state):
            return decision
        gtp.try_to(turn, f"param_dfpn timelimit {SOLVER_SECONDS}")
        winner = gtp.try_to(turn, f"dfpn-solve-state {self.colour(turn)}")
        if winner not in ("black", "white"):
            return decision
        return evolve(decision, score=float(winner[0] == self.colour(turn)))


def _values(text: str, legal: Sequence[str]) -> dict[str, float]:
    """The moves that MoHex has searched, with the most visited first."""
    found = sorted(_VALUE.findall(text), key=lambda one: -float(one[2]) * {"k": 1e3, "m": 1e6}.get(one[3], 1))
    return {
        move: float(value == "W") if value in "WL" else min(max(int(value), 1), 999) / 1000
        for move, value, _, _ in found
        if move in legal
    }


def _playable(turn: Turn[State], move: str, line: list[str]) -> tuple[str, ...]:
    """As much of the engine's line as is legal, if it begins with `move`."""
    state, played = turn.state, []
    for step in line if line[:1] == [move] else [move]:
        if step not in turn.rules.moves(state):
            break
        state = turn.rules.play(state, step)
        played.append(step)
    return tuple(played)
