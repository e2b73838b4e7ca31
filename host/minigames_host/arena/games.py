"""Playing one game of a tournament."""

from collections.abc import Callable, Hashable

from attrs import evolve, frozen

from ..errors import Fault, HostError, shorten
from ..play.controller import Controller
from ..play.events import Event
from ..play.match import Match
from ..play.results import places_of
from ..plugins.registry import Registry
from ..storage.records import Record, Seat
from ..worker.client import Worker
from ..worker.searches import Search, SearchRequest, SearchService
from .other_build import ask_other_build
from .pairings import Pairing

LONGEST_GAME = 10_000


@frozen(kw_only=True)
class PlayedGame:
    pairing: Pairing
    record: Record
    points: float
    """What A scored: 1, a half or 0."""
    place: int
    is_placed: bool
    """Whether A was neither first nor last."""
    stake: int
    seconds: tuple[list[float], list[float]]
    """A's time for each move, and B's."""
    fault: str | None
    out_of_time: int | None
    """The seat whose clock ran out, if any did."""
    identity: Hashable
    """Equal for two games if one only repeats the other: in its moves, its result, and any deal or dice."""


class _Contestants(SearchService):
    """Sends each search to the build that plays the seat, with that contestant's cores.

    Each contestant has a process of its own, or it would build on what the other's searches left in their table.
    """

    def __init__(self, pairing: Pairing, match: Match, worker: Worker) -> None:
        self._pairing, self._match, self._worker = pairing, match, worker

    def submit(self, request: SearchRequest, wake: Callable[[], object] = lambda: None) -> Search:
        pairing, task = self._pairing, request.task
        is_a = self._match.mover() in pairing.seats
        player, worker = (pairing.a, self._worker) if is_a else (pairing.b, self._worker.twin())
        if not player.build:
            return worker.submit(request._replace(task=task._replace(cores=player.cores)), wake)
        # It gets only the options that were asked for, since an older build may not know the others.
        question: dict[str, object] = {"options": dict(pairing.options), "level": player.opponent}
        question |= {"game": task.game, "seed": task.seed, "moves": task.moves, "seconds": task.seconds}
        search = Search(request, wake)
        try:
            result = ask_other_build(player.build, question)
            if request.legal is not None and result.decision.move not in request.legal:
                raise HostError(
                    f"the other build played {shorten(result.decision.move)}, which is illegal here"
                )
            search.future.set_result(result)
        except HostError as error:
            search.future.set_exception(error)
        return search


def play_pairing(pairing: Pairing, registry: Registry, worker: Worker) -> PlayedGame:
    installed = registry.game(pairing.game)
    count = len(installed.configure(pairing.options)[0].seats)
    players = [pairing.a if seat in pairing.seats else pairing.b for seat in range(count)]
    seats = [Seat(opponent=player.opponent, name=str(player)) for player in players]
    match = Match.new(installed, pairing.options, pairing.seed, seats, clock=pairing.clock)
    match.replay(pairing.opening)

    def limit_length(event: Event) -> None:
        if event.kind == "moved" and event.ply >= LONGEST_GAME:
            raise HostError(f"game {pairing.number} has not ended after {LONGEST_GAME:,} moves")

    budgets = {seat: player.seconds for seat, player in enumerate(players)}
    controller = Controller(
        match, registry, _Contestants(pairing, match, worker), move_seconds=budgets, strict=True
    )
    controller.listeners.append(limit_length)
    fault = None
    try:
        controller.resume()
        controller.wait()
    except Fault as error:
        fault = str(error)
        match.forfeit(match.mover(), "lost by a fault")
    finally:
        controller.suspend()

    assert match.outcome
    seconds: tuple[list[float], list[float]] = ([], [])
    for ply, taken in enumerate(match.times):
        if taken is not None:
            seconds[match.mover(ply) not in pairing.seats].append(taken)
    places = places_of(match)
    place = places[pairing.seats[0]]
    return PlayedGame(
        pairing=pairing,
        # Without a clock the times are left out, so that the same tournament always saves the same files.
        record=match.record if pairing.clock else evolve(match.record, times=()),
        points=float(match.mover() not in pairing.seats) if fault else _points(places, pairing.seats),
        place=place,
        is_placed=1 < place < max(places),
        stake=match.outcome.stake,
        seconds=seconds,
        fault=fault,
        out_of_time=match.mover() if match.verdict and not fault else None,
        identity=(
            pairing.seed if has_chance(match) else None,
            tuple(match.moves),
            tuple(match.outcome.payoffs),
        ),
    )


def has_chance(match: Match) -> bool:
    """Whether another seed would have given another deal, or other dice."""
    with match.installed.plugin.guard("its rules"):
        return any(
            match.rules.start(match.header.seed + step) != match.positions[0].state for step in range(1, 20)
        )


def _points(places: tuple[int, ...], team: tuple[int, ...]) -> float:
    if places[team[0]] > 1:
        return 0.0
    return 1.0 if places.count(1) == len(team) else 0.5
