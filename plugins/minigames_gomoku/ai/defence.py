"""Which moves hold against the waiting side's threats."""

from attrs import Factory, define

from .bridge import legal_cells
from .kernel.board import Position
from .kernel.fours import Fours
from .kernel.geometry import NOWHERE
from .kernel.shapes import DOUBLE_THREATS, FIVE


@define
class Defence:
    """The answers to a win by fours. It is filled in as the search goes, which may be cut short."""

    threat: list[int] = Factory(list)
    """The waiting side's shortest win, were it to move."""
    breaks: list[int] = Factory(list)
    """Moves after which it has none."""
    delays: list[int] = Factory(list)
    """Fours after whose block it still has one."""
    detours: list[int] = Factory(list)
    """Moves that spoil `threat` but leave another win."""

    def search(self, fours: Fours, length: int) -> None:
        position = fours.position
        position.play(NOWHERE)
        self.threat = fours.shortest_win(length)
        position.undo()
        if not self.threat:
            return
        # Most moves leave a win that is already known, and replaying it is far quicker than a search.
        known = [self.threat]
        for cell in sorted(legal_cells(position), key=lambda cell: cell not in self.threat):
            start, side = position.ply, position.side
            position.play(cell)
            forcing = position.can_make(side, FIVE)
            if not _wins(fours, known, length):
                delays = forcing and _wins_after_the_block(fours, known, length)
                (self.delays if delays else self.breaks).append(cell)
            elif not fours.still_wins(self.threat):
                self.detours.append(cell)
            position.rewind(start)


def _wins(fours: Fours, known: list[list[int]], length: int) -> bool:
    if any(fours.still_wins(line) for line in known):
        return True
    if line := fours.any_win(length):
        known.append(line)
    return bool(line)


def _wins_after_the_block(fours: Fours, known: list[list[int]], length: int) -> bool:
    """Whether the side to move still threatens a win once every four on the board has been blocked."""
    position = fours.position
    attacker = position.side
    while block := position.find(1 - position.side, FIVE):
        if position.can_make(position.side, FIVE):
            return position.side == attacker
        if not position.can_play(block):
            return position.side != attacker
        position.play(block)
    if position.side != attacker:
        position.play(NOWHERE)
    return _wins(fours, known, length)


def double_threat_at(position: Position, side: int) -> int:
    """A point that would give `side` two threats at once, or NOWHERE. None is ever forbidden."""
    if not any(position.count(side, threat) for threat in DOUBLE_THREATS):
        return NOWHERE
    return next(cell for cell in position.cells if position.threat(side, cell) in DOUBLE_THREATS)


def stops_double_threats(position: Position, cell: int) -> bool:
    position.play(cell)
    remaining = any(position.count(position.side, threat) for threat in DOUBLE_THREATS)
    position.undo()
    return not remaining
