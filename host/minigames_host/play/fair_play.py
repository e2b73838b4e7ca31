"""Keeps the engine and the library from helping with a game that counts, in a copy of it or in another window."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from minigames import Scene

from ..errors import Fault, HostError
from ..plugins.registry import Registry
from ..storage.store import Store
from ..worker.searches import Search, SearchRequest, SearchService

if TYPE_CHECKING:
    from .match import Match

LIVE_SECONDS = 30 * 60
"""A game between people counts as live for this long after a move."""


class _CountedGame(NamedTuple):
    match: "Match"
    live_until: float
    """Until then, help is off in every position, since a live game's could be set up in many ways."""


class CountedGames:
    """The player's unfinished games in which something is at stake."""

    def __init__(self, registry: Registry, store: Store) -> None:
        self._registry, self._store = registry, store
        self._replayed: dict[int, tuple[int, _CountedGame | None]] = {}

    def require_no_help(
        self, tool: str, game: str, would_help: Callable[["Match"], bool], asked_in: int | None = None
    ) -> None:
        """Raise HostError if `tool`, such as "the engine", would help with one of these games."""
        for id, saves in self._store.games.under_way(game):
            counted = self._counted(id, saves)
            # Help that is asked for in the game itself is allowed, and makes it assisted.
            if counted is None or (id == asked_in and not counted.live_until):
                continue
            if time.time() < counted.live_until:
                raise HostError(f"{tool} is off for you while game {id}, between people, is live")
            if would_help(counted.match):
                raise HostError(f"{tool} is off in the position of your game {id}, until you finish that")

    def _counted(self, id: int, saves: int) -> _CountedGame | None:
        """None if nothing is at stake in the game."""
        # These are imported here to keep the home screen quick.
        from .results import why_no_best_score
        from .saved_game import SavedGame

        if self._replayed.get(id, (None,))[0] != saves:
            counted = None
            with suppress(HostError):  # a game that cannot be opened cannot be played on either
                saved = SavedGame.open(self._registry, self._store, id)
                match, summary = saved.match, self._store.games.summary(id)
                if match.header.shared:
                    counted = _CountedGame(match, summary.updated + LIVE_SECONDS)
                elif summary.stake or saved.counts_as_lost or not why_no_best_score(match):
                    counted = _CountedGame(match, 0)
            self._replayed[id] = saves, counted
        return self._replayed[id][1]


class FairSearches(SearchService):
    """Passes searches on to another service, unless they would help with one of the player's unfinished games."""

    def __init__(self, searches: SearchService, registry: Registry, store: Store) -> None:
        self._searches, self._games = searches, CountedGames(registry, store)

    def require_allowed(self, request: SearchRequest) -> None:
        if request.reveals is not None:
            would_help = partial(_holds_its_position, request.reveals)
            self._games.require_no_help("the engine", request.task.game, would_help, request.game_id)

    def submit(self, request: SearchRequest, wake: Callable[[], object] = lambda: None) -> Search:
        try:
            self.require_allowed(request)
        except HostError as error:
            refused = Search(request, wake)
            refused.future.set_exception(Fault(str(error)))
            wake()
            return refused
        return self._searches.submit(request, wake)

    def helpers(self) -> Sequence[SearchService]:
        return self._searches.helpers()

    def stop_pondering(self) -> None:
        self._searches.stop_pondering()

    def start(self) -> None:
        self._searches.start()

    def close(self) -> None:
        self._searches.close()


def _holds_its_position(states: Sequence[Any], match: "Match") -> bool:
    """States may differ in their history or their counters, so they are compared as a player would see them."""
    rules, position = match.rules, match.position

    def board(state: Any) -> object:
        return (
            match.game.view(rules)
            .draw(Scene(state=rules.observe(state, position.turn), seat=position.turn))
            .text
        )

    for state in states:
        # A state from other options may make these rules raise, which is no fault of theirs.
        with suppress(Exception), match.installed.plugin.guard("its view", allow=Exception):
            is_alike = rules.turn(state) == position.turn and set(rules.moves(state)) == set(position.legal)
            if is_alike and (state == position.state or board(state) == board(position.state)):
                return True
    return False
