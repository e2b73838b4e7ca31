"""Games and challenges inside another program. This module is the host's whole public API."""

import time
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, Self

from minigames import Decision, Outcome, Profile, Result

from .config.settings import load_settings
from .errors import HostError
from .play import controller as control
from .play.clocks import parse_time_control
from .play.events import Event
from .play.fair_play import FairSearches
from .play.new_game import new_match
from .play.saved_game import SavedGame
from .plugins.registry import Registry
from .progress.challenges import Challenges, Offer
from .storage import store as storage
from .ui.front_end import present
from .worker.client import Worker

__all__ = ["Arcade", "Controller", "Event", "HostError", "Offer", "Store"]


class Store:
    """One player's profile and games, in an SQLite file: by default the user's own. Close it, or use `with`.

    `player` names one of several who share the file, and adds them if they are new.
    """

    def __init__(self, path: str | PathLike[str] | None = None, *, player: str | None = None) -> None:
        self._opened = storage.Store(path, player)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._opened.close()


class Controller:
    """A game under way, with no screen, from `Arcade.start` or `Arcade.open`. Close it, or use `with`.

    Each change is stored before it is reported. A refused move raises IllegalMove, and anything else HostError.
    """

    _game: control.Controller

    @classmethod
    def _of(cls, saved: SavedGame) -> Self:
        self = cls()
        self._game = control.Controller(
            saved, saved.registry, FairSearches(Worker(saved.registry), saved.registry, saved.store)
        )
        self._game.resume()
        return self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Leave the game, which stops its clock. `Arcade.open` goes on with it."""
        self._game.suspend()
        self._game.worker.close()

    @property
    def id(self) -> int:
        """The game's number in the store."""
        assert self._game.saved
        return self._game.saved.id

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self._game.match.rules.seats)

    @property
    def turn(self) -> int | None:
        """The seat to move; None once the game is over."""
        return self._game.match.turn

    @property
    def state(self) -> Any:
        """The rules' state, as the player may observe it."""
        return self._game.match.observe(-1, self._game.match.viewer)

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(self._game.match.moves)

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """Empty unless it is the player's turn."""
        match = self._game.match
        return match.position.legal if match.turn in match.own_seats else ()

    @property
    def outcome(self) -> Outcome | None:
        return self._game.match.outcome

    @property
    def result(self) -> Result | None:
        """The game's one result, which an undo does not take back."""
        return self._game.result

    def time_left(self, seat: int) -> float | None:
        """The seconds on a seat's clock; None in a game without one."""
        return self._game.time_left(seat)

    def listen(self, listener: Callable[[Event], object]) -> None:
        """Have `listener` called with each event, from within this object's own methods."""
        self._game.listeners.append(listener)

    def play(self, move: str) -> None:
        """Make a move, written in any way that a player may type it. A computer then starts to think."""
        self._game.play(move)

    def wait(self) -> Decision | None:
        """Block until it is the player's turn or the game is over.

        Returns the last move with its reasons, if a computer made it and the game hides no information.
        """
        game = self._game
        if game.failure:
            game.resume()
        game.wait()
        return None if game.match.has_secrets else game.reasons.get(len(game.match.moves) - 1)

    def poll(self) -> None:
        """Without blocking, take in a computer's move, a fallen flag or another process's move."""
        self._game.poll()

    def hint(self) -> Decision:
        """The coach's move. The game is then assisted: it pays no prestige, and a rated one stands as a loss."""
        self._game.request_hint()
        self._game.wait()
        if self._game.hint is None:
            raise HostError("the coach gave no hint")
        return self._game.hint

    def undo(self) -> None:
        """Go back to the player's last turn. After the end, play goes on in a practice game with a new `id`."""
        self._game.undo()

    def resign(self) -> None:
        self._game.resign()

    def offer_draw(self) -> None:
        """Offer a draw, or accept the one on offer. A computer's answer comes by `wait` or `poll`."""
        self._game.offer_draw()

    def decline_draw(self) -> None:
        self._game.decline_draw()


class Arcade:
    """Starts games, and finds and runs challenges, for the player of `store`. Any method may raise HostError.

    `clock` gives the seconds by which challenges turn up, and may be a game's own time. `plugins` are single
    `.py` files to load as well.
    """

    def __init__(
        self,
        store: Store,
        *,
        clock: Callable[[], float] = time.time,
        random: Random | None = None,
        plugins: Sequence[Path] = (),
    ) -> None:
        self._registry, self._store = Registry(load_settings(), plugins), store._opened
        self._challenges = Challenges(self._registry, self._store, clock, random)

    def start(
        self,
        game: str,
        *,
        level: str | None = None,
        side: str | int = 0,
        seats: Sequence[str] = (),
        preset: str | None = None,
        options: Mapping[str, Any] | None = None,
        clock: str | None = None,
        seed: int | None = None,
        rated: bool = True,
    ) -> Controller:
        """A new game, as by `minigames play`. `side` is a seat's name or index, and `clock` is like "5+3"."""
        installed = self._registry.game(game)
        match = new_match(
            self._registry,
            installed,
            {**installed.preset_options(preset), **(options or {})},
            level=level,
            side=side,
            players=seats,
            seed=seed,
            rated=rated,
            clock=None if clock is None else parse_time_control(clock),
        )
        return Controller._of(SavedGame.create(self._registry, self._store, match))

    def open(self, id: int | None = None) -> Controller:
        """A stored game: by default the last unfinished one."""
        id = self._store.games.latest(playing=True) if id is None else id
        return Controller._of(SavedGame.open(self._registry, self._store, id))

    def profile(self) -> Profile:
        return self._store.player.profile()

    def grant(self, prestige: int) -> None:
        """Add prestige that was earned in your own program. Challenges open at 1."""
        self._store.player.grant(prestige)

    def discover(self) -> list[Offer]:
        """The challenges that have turned up since the last call. Call it as often as you like."""
        return self._challenges.discover()

    def waiting(self) -> list[Offer]:
        return self._challenges.waiting()

    def decline(self, offer: Offer) -> None:
        self._challenges.decline(offer)

    def run(self, offer: Offer, level: str) -> Result | None:
        """Accept at one of `offer.game.levels`, by id, and play in the terminal. None if the player leaves."""
        return self._play(self._challenges.accept(offer, level))

    def resume(self) -> Result | None:
        """Go on in the terminal with the last game that the player left. None if there is none, or they leave again."""
        for summary in self._store.games.summaries(1, playing=True):
            return self._play(SavedGame.open(self._registry, self._store, summary.id))
        return None

    def _play(self, saved: SavedGame) -> Result | None:
        return present(self._challenges, lambda front_end: front_end.play(saved), has_home=False)
