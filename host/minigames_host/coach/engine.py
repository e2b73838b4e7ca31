"""The coach's running analysis of the position on the analysis board."""

from typing import NamedTuple

from minigames import Chance, Decision
from minigames.contract import Position

from ..errors import HostError
from ..worker.searches import Search, SearchService
from .lines import Ply, follow, position_after
from .searches import Coach, Question, Weighed, weighed_moves
from .study import Study
from .tree import Node

LINES = 3
SECONDS = 20.0
FIXED_EFFORT = 10


class Threat(NamedTuple):
    """The position in which the next side moves, once the side to move has done nothing useful."""

    position: Position
    waiting_move: str | None
    """None if the game's analyst has passed the turn."""


class Engine:
    """It follows the study when `follow_study` is called, and takes in the search's findings when `poll` is."""

    def __init__(self, study: Study, coach: Coach, searches: SearchService, *, streaming: bool) -> None:
        """Without `streaming`, each search is of a fixed size, for a front end that waits for it."""
        self._streaming, self.is_on = streaming, True
        self._node: Node | None = None
        self._study, self._coach, self._searches = study, coach, searches
        self._search: Search | None = None
        self._findings: dict[Node, Decision] = {}
        self.decision: Decision | None = None
        self.threat: Threat | None = None

    @property
    def busy(self) -> bool:
        return self._search is not None

    @property
    def progress(self) -> str:
        """What the coach is doing, if it is not yet ready to think."""
        return self._search.progress if self._search else ""

    @property
    def position(self) -> Position:
        """The position that the lines start from."""
        return self.threat.position if self.threat else self._study.node.position

    @property
    def lines(self) -> list[Weighed]:
        return weighed_moves(self.decision)[:LINES] if self.decision else []

    def plies(self, line: Weighed, most: int | None = None) -> list[Ply]:
        number = self._study.node.next_number
        number = (
            number.then(self.position.turn or 0, len(self._study.match.rules.seats))
            if self.threat
            else number
        )
        return follow(self._study.match, self.position, number, line.line[:most])

    def follow_study(self) -> None:
        """Analyse the study's position, unless that is being done already."""
        if self.is_on and self._node is not self._study.node:
            self._start(None)

    def toggle(self) -> None:
        self.stop()
        self.is_on = not self.is_on

    def toggle_threat(self) -> None:
        """Raises HostError if there is no threat to show."""
        self._start(None if self.threat else self._find_threat())
        self.is_on = True

    def stop(self) -> None:
        if self._search:
            self._search.cancel()
        self._search = self._node = self.decision = self.threat = None

    def wait(self) -> None:
        if self._search:
            self._search.future.exception()
            self.poll()

    def poll(self) -> bool:
        """Whether there is news. Raises Fault if the coach has failed."""
        if (search := self._search) is None:
            return False
        latest = search.latest
        if search.done:
            self._search = None
            latest = search.result().decision
        known = self.decision
        # What an earlier visit found stays until this search has looked as far.
        if latest is None or latest is known or (known and (latest.depth or 0) < (known.depth or 0)):
            return self._search is None
        self.decision = latest
        if self._node and not self.threat:
            self._findings[self._node] = latest
        return True

    def _start(self, threat: Threat | None) -> None:
        self.stop()
        node = self._node = self._study.node
        self.threat, self.decision = threat, None if threat else self._findings.get(node)
        if self.position.outcome:
            return
        after = (threat.waiting_move,) if threat and threat.waiting_move else ()
        if self._streaming:
            request = self._coach.timed_request(LINES, SECONDS, after)
        else:
            request = self._coach.fixed_request(Question(node.ply, FIXED_EFFORT, lines=LINES, after=after))
        if threat and not after:
            request = request._replace(task=request.task._replace(pass_turn=True), legal=None)
        self._search = self._searches.submit(request)

    def _find_threat(self) -> Threat:
        match, position = self._study.match, self._study.node.position
        if match.analyst.can_pass and not position.outcome:
            if (passed := match.analyst.pass_turn(position.state)) and not passed.outcome:
                return Threat(passed, None)
            raise HostError(f"there is no threat to show, since {match.mover_name()} cannot wait here")
        # A move that the engine likes may well be the answer to the threat.
        known = self._findings.get(self._study.node)
        liked = [line.move for line in weighed_moves(known)] if known else []
        moves = Chance(len(match.moves)).shuffled(position.legal)
        for move in sorted(moves, key=lambda move: move in liked[:LINES]):
            after = position_after(match, position, move)
            if after and not after.outcome and after.turn not in match.team_of(match.mover()):
                return Threat(after, move)
        raise HostError("there is no threat to show here")
