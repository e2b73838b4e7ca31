"""Challenges inside another program. This module is the host's whole public API."""

import time
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from random import Random
from typing import Self

from minigames import Profile, Result

from . import store as storage
from .challenges import Challenges, Offer
from .errors import HostError
from .frontend import present_game
from .registry import Registry
from .session import Session
from .settings import load_settings

__all__ = ["Arcade", "HostError", "Offer", "Store"]


class Store:
    """A profile and its games, in one SQLite file: by default the player's own. Close it, or use `with`."""

    def __init__(self, path: str | PathLike[str] | None = None) -> None:
        self._opened = storage.Store(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._opened.close()


class Arcade:
    """Finds and runs challenges for the player whose profile is in `store`. Any method may raise HostError.

    `clock` gives seconds, and may be a game's own time. `plugins` are single `.py` files to load as well.
    """

    def __init__(
        self,
        store: Store,
        *,
        clock: Callable[[], float] = time.time,
        random: Random | None = None,
        plugins: Sequence[Path] = (),
    ) -> None:
        self._challenges = Challenges(Registry(load_settings(), plugins), store._opened, clock, random)

    def profile(self) -> Profile:
        return self._challenges.store.profile()

    def grant(self, prestige: int) -> None:
        """Add prestige that was earned in your own program. Challenges open at 1."""
        self._challenges.store.grant(prestige)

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
        """Go on with the last game that the player left. None if there is none, or they leave again."""
        challenges = self._challenges
        for listing in challenges.store.listings(1, playing=True):
            return self._play(Session(challenges.registry, challenges.store, listing.id))
        return None

    def _play(self, session: Session) -> Result | None:
        present_game(session, self._challenges, home=False)
        return session.result
