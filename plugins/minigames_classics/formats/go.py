"""Go in SGF, where it is game 1."""

import re
from collections.abc import Mapping
from itertools import groupby, pairwise, zip_longest
from typing import Any

from attrs import evolve

from minigames import Outcome, Transcript, sgf

from ..games.go import Options
from ..go import MARKING, Go, area

FOX_KOMI: dict[float, float] = {325: 6.5, 375: 7.5, 550: 5.5, 650: 6.5, 750: 7.5}
"""The Fox server counts in hundredths of a point, or of a stone, which is two points."""


class _Board(sgf.Board):
    rules: Go

    def cell(self, column: int, row: int) -> str:
        return f"{'abcdefghjklmnopqrst'[column]}{self.size - row}"

    def margin(self, outcome: Outcome) -> str:
        black, white = (len(area(self.state.pieces, seat)) for seat in (0, 1))
        return f"{abs(black - white - self.rules.options.komi):g}"

    def read_move(self, side: str, value: str, where: str) -> None:
        if self.state.passes < MARKING:
            super().read_move(side, value, where)
        elif not _is_pass(value):
            raise ValueError(f"{where} comes after both sides have passed")

    def read_setup(self, node: sgf.Node, *, at_start: bool) -> None:
        """Each side places its stones in turn, and passes when it has no more."""
        if not at_start or node.value("AE"):
            raise ValueError(
                f"line {node.line}: stones can be set up only before the first move, and not removed"
            )
        stones = [list(dict.fromkeys(self.points(node, name))) for name in ("AB", "AW")]
        moves = [move for pair in zip_longest(*stones, fillvalue="pass") for move in pair]
        if moves and node.value("PL").upper() in ("W", "2"):
            moves = moves[:-1] if moves[-1] == "pass" else [*moves, "pass"]
        for move in moves:
            self.play(move, f"line {node.line}: the stone set up on {move}")
        if len(self.state.pieces.occupied) < sum(map(len, stones)):
            raise ValueError(f"line {node.line}: some of the stones that are set up have no liberty")
        if moves:
            self.notices.append("The stones that were set up were read as moves, with passes between them.")

    def write_move(self, move: str) -> dict[str, list[str]]:
        """Other programs cannot read the marking of dead stones, so the last node gives them each side's territory."""
        properties = super().write_move(move)
        for seat, name in enumerate(("TB", "TW") if self.outcome() else ()):
            if territory := area(self.state.pieces, seat) - self.state.pieces.of(seat):
                properties[name] = sorted(map(self.value, territory))
        return properties


class Dialect(sgf.Dialect):
    def __init__(self) -> None:
        super().__init__("Go", Go, Options, size=19, board=_Board)

    def read_options(self, root: sgf.Node) -> dict[str, Any]:
        text = root.value("KM").replace(",", ".") or "0"
        if not re.fullmatch(r"[-+]?(?:[0-9]{1,4}\.?|[0-9]{0,4}\.[0-9]{1,9})", text):
            raise ValueError(f"{root.place('KM')} is not a komi, which is a number such as 6.5")
        root.properties.pop("KM", None)
        return {"komi": FOX_KOMI.get(float(text), float(text))}

    def write_options(self, options: Mapping[str, Any]) -> dict[str, list[str]]:
        return {"KM": [f"{options['komi']:g}"]}

    def write(self, number: int, transcript: Transcript) -> str:
        return super().write(number, evolve(transcript, tags={"Rule": "Chinese", **transcript.tags}))

    def read_game(self, number: int, game: sgf.ParsedGame) -> Transcript:
        moves = [node for node in game.nodes if node.properties.keys() & {"B", "W", "XM"}]
        handicap = bool(re.fullmatch(r"[2-9]|[1-9][0-9]+", game.root.value("HA")))
        first = next(("W" if "W" in node.properties else "B" for node in moves), "W" if handicap else "B")
        setup = next((node for node in game.nodes if node.properties.keys() & {"AB", "AW"}), None)
        if setup and (moves or "PL" not in setup.properties):
            setup.properties["PL"] = [first]
        elif handicap and moves and first == "W":
            raise ValueError(f"{game.root.place('HA')} is a handicap, but no AB says where its stones are")
        notices = _drop_early_passes(moves)
        transcript = super().read_game(number, game)
        return evolve(transcript, notices=(*notices, *transcript.notices))


def _drop_early_passes(moves: list[sgf.Node]) -> list[str]:
    """Here two passes begin the scoring, so leave out those after which a file simply plays on."""
    runs = [(passes, list(nodes)) for passes, nodes in groupby(moves, _passes)]
    early = [
        nodes
        for (passes, nodes), (_, following) in pairwise(runs)
        if passes and len(nodes) > 1 and "XM" not in following[0].properties
    ]
    for node in (node for nodes in early for node in nodes):
        node.properties = {"C": node.properties.get("C", [])}
    return [
        f"Play went on after the passes at line {nodes[0].line}, so they were left out."
        for nodes in early[:3]
    ]


def _passes(node: sgf.Node) -> bool:
    return "XM" not in node.properties and _is_pass(node.value("B") or node.value("W"))


def _is_pass(value: str) -> bool:
    return value.lower() in ("", "tt", "pass")
