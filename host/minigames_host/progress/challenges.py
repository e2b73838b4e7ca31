"""Challenges: how they turn up, wait, and become games."""

import json
import math
import time
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import evolve

from minigames import Challenge, Game, Profile
from minigames.data import unstructure

from ..errors import HostError
from ..plugins.registry import InstalledGame, Registry, find_by_name
from ..storage.offers import FIRST_RIVAL
from ..storage.records import Seat
from ..storage.store import Store

if TYPE_CHECKING:
    from ..play.saved_game import SavedGame


class Offer(NamedTuple):
    """A challenge that is waiting for an answer."""

    id: int
    game: Game
    challenge: Challenge


class Weight(NamedTuple):
    """How likely a game is to be drawn for the next challenge."""

    installed: InstalledGame
    factors: list[tuple[str, float]]
    """Each plugin's name and factor."""
    excluded_because: str
    """Why the game is out of the draw, if it is."""

    @property
    def value(self) -> float:
        factors = sorted(factor for _, factor in self.factors)
        return 0.0 if self.excluded_because or 0 in factors else min(math.prod(factors, start=1.0), 1e300)


class Challenges:
    def __init__(
        self,
        registry: Registry,
        store: Store,
        clock: Callable[[], float] = time.time,
        random: Random | None = None,
    ) -> None:
        self.registry = registry
        self.store = store
        self.clock = clock
        self.random = random or Random()

    def waiting(self) -> list[Offer]:
        """An offer whose plugin has gone stays in the store, but is not listed.

        The home screen needs these, so they are read without cattrs, which is slow to import.
        """
        offers = []
        for id, key, text in self.store.offers.waiting():
            if installed := self.registry.by_progress_key.get(key):
                with suppress(ValueError, TypeError, AttributeError, HostError):
                    offers.append(_offer(id, installed, _challenge_from_json(text)))
        return offers

    def discover(self) -> list[Offer]:
        """The challenges that have turned up since anyone last looked.

        Waits are exponential, so it makes no difference how often one looks. Time that runs backwards
        counts as none, and a leap forwards brings at most one challenge for each game.
        """
        found = []
        with (
            self.store.transaction()
        ):  # no hook runs inside it, since one that hung would lock out every player
            now = self.clock()
            looked = self.store.offers.note_discovery(now)
            first_win = self.store.player.preference(FIRST_RIVAL)
            if first_win:
                self.store.player.set_preference(FIRST_RIVAL, None)
        if first_win:
            found += self._first_offer(first_win)
        hours = 0.0 if looked is None else (now - looked) / 3600
        while (hours := hours - self.random.expovariate(1 / self.registry.settings.challenge_hours)) > 0:
            weights = [weight for weight in self.weights() if weight.value]
            if not weights:
                break
            [drawn] = self.random.choices(weights, [weight.value for weight in weights])
            found.append(self.create_offer(drawn.installed))
        return found

    def _first_offer(self, game: str) -> list[Offer]:
        """The first win brings a challenge at once, and at the game that was won if that is in the draw."""
        weights = [weight for weight in self.weights() if weight.value]
        weights = [weight for weight in weights if weight.installed.game.id == game] or weights
        drawn = self.random.choices(weights, [weight.value for weight in weights]) if weights else []
        return [self.create_offer(weight.installed) for weight in drawn]

    def weights(self) -> list[Weight]:
        profile, waiting = self.store.player.profile(), {offer.game.id for offer in self.waiting()}

        def excluded_because(game: Game) -> str:
            if not game.levels:
                return "it has no levels"
            if profile.prestige < (needed := max(1, game.min_prestige)):
                return f"needs prestige {needed}"
            return "one is waiting" if game.id in waiting else ""

        return [
            Weight(
                installed=installed,
                factors=self.registry.factors(installed.game, profile),
                excluded_because=excluded_because(installed.game),
            )
            for installed in self.registry.games.values()
        ]

    def create_offer(self, installed: InstalledGame) -> Offer:
        """Draw one of a game's challenges. It replaces any that is waiting for that game."""
        if not installed.game.levels:
            raise HostError(f"{installed.game.title} has no levels, so it has no challenges")
        challenge = self.random.choice(
            playable_challenges(self.registry, installed, self.store.player.profile())
        )
        id = self.store.offers.put(installed.game.progress_key, json.dumps(unstructure(challenge)))
        return _offer(id, installed, challenge)

    def decline(self, offer: Offer) -> None:
        self.store.offers.remove(offer.id)

    def accept(self, offer: Offer, level: str) -> "SavedGame":
        # These are imported here to keep the home screen quick.
        from ..play.new_game import new_match
        from ..play.saved_game import SavedGame

        installed, challenge = self.registry.game(offer.game.id), offer.challenge
        options = options_of(installed, challenge)
        chosen = find_by_name(level, installed.under(options).levels, f"{installed.game.title} level")
        match = new_match(
            self.registry,
            installed,
            options,
            level=chosen.id,
            side=challenge.seat,
            challenge=challenge.id,
        )
        unrated = "start" if challenge.moves else match.header.unrated
        match.header = evolve(match.header, seats=_with_rival(match.header.seats, challenge), unrated=unrated)
        match.replay(challenge.moves)
        with self.store.transaction():
            if not self.store.offers.remove(offer.id):
                raise HostError("that challenge has already been answered")
            return SavedGame.create(self.registry, self.store, match, chosen.reward)


def options_of(installed: InstalledGame, challenge: Challenge) -> dict[str, Any]:
    return {**installed.preset_options(challenge.preset), **challenge.options}


def _challenge_from_json(text: str) -> Challenge:
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in json.loads(text).items()
    }
    return Challenge(**fields)


def _with_rival(seats: tuple[Seat, ...], challenge: Challenge) -> tuple[Seat, ...]:
    """The rival takes the first of the computer's seats."""
    first = next((place for place, seat in enumerate(seats) if seat.opponent), None)
    return tuple(
        evolve(seat, name=challenge.challenger, style=challenge.style) if place == first else seat
        for place, seat in enumerate(seats)
    )


def _offer(id: int, installed: InstalledGame, challenge: Challenge) -> Offer:
    """Its game has the levels that it can be accepted at."""
    options = options_of(installed, challenge)
    # Identifying the preset needs cattrs, which is slow to import, so first rule out those that the options contradict.
    if any(
        preset.levels is not None
        and all(options.get(key, value) == value for key, value in preset.options.items())
        for preset in installed.game.presets
    ):
        installed = installed.under(options)
    return Offer(id=id, game=installed.game, challenge=challenge)


def playable_challenges(registry: Registry, installed: InstalledGame, profile: Profile) -> list[Challenge]:
    """The challenges that are open to this player and that the game accepts, or else a plain one."""
    game, playable = installed.game, []
    for challenge, plugin in registry.challenges(game, profile):
        try:
            options = options_of(installed, challenge)
            levels = installed.under(options).game.levels
            rules, _ = installed.configure({**(levels[0].options if levels else {}), **options})
            if challenge.seat not in range(len(rules.seats)):
                raise HostError(f"there is no seat {challenge.seat}")
            if challenge.style and challenge.style not in [style.id for style in game.styles]:
                raise HostError(f"{game.title} has no style called {challenge.style}")
            if (
                challenge.min_wins <= profile.wins.get(game.progress_key, 0)
                and challenge.min_prestige <= profile.prestige
            ):
                playable.append(challenge)
        except HostError as error:
            plugin.record_fault(f"its challenge {challenge.id} cannot be played: {error}")
    fallback = Challenge(
        id="plain", challenger="A traveller", text=f"Would you care for a game of {game.title}?"
    )
    return sorted(playable, key=lambda challenge: (challenge.id, challenge.text)) or [fallback]
