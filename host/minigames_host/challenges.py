"""Challenges: how they turn up, wait, and become games."""

import json
import math
import time
from collections.abc import Callable
from contextlib import suppress
from random import Random

from attrs import frozen

from minigames import Challenge, Game, Profile
from minigames._data import unstructure

from .errors import HostError
from .registry import Entry, Registry, named
from .seating import new_match
from .session import Session
from .store import Store


@frozen(kw_only=True)
class Offer:
    """A challenge that is waiting for an answer."""

    id: int
    game: Game
    challenge: Challenge


@frozen(kw_only=True)
class Weight:
    entry: Entry
    factors: list[tuple[str, float]]
    """Each plugin's name and factor."""
    barred: str
    """Why the game is out of the draw, if it is."""

    @property
    def value(self) -> float:
        factors = sorted(factor for _, factor in self.factors)
        return 0.0 if self.barred or 0 in factors else min(math.prod(factors, start=1.0), 1e300)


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
        self._run = store.database.run

    def waiting(self) -> list[Offer]:
        """An offer whose plugin has gone stays in the store, unlisted. The first screen needs these, so no cattrs."""
        offers = []
        for id, game, text in self._run("SELECT id, game, challenge FROM offers ORDER BY id"):
            if entry := self.registry.games.get(game):
                with suppress(ValueError, TypeError):
                    offers.append(Offer(id=id, game=entry.game, challenge=Challenge(**json.loads(text))))
        return offers

    def discover(self) -> list[Offer]:
        """The challenges that have turned up since anyone last looked.

        Waits are exponential, so it makes no difference how often one looks. Time that runs backwards
        counts as none, and a leap forwards brings at most one challenge for each game.
        """
        found = []
        with self.store.transaction():
            now = self.clock()
            looked = next((looked for (looked,) in self._run("SELECT looked FROM profile")), None)
            self._run("UPDATE profile SET looked = ?", [now])
            hours = 0.0 if looked is None else (now - looked) / 3600
            while (hours := hours - self.random.expovariate(1 / self.registry.settings.challenge_hours)) > 0:
                weights = [weight for weight in self.weights() if weight.value]
                if not weights:
                    break
                [drawn] = self.random.choices(weights, [weight.value for weight in weights])
                found.append(self.summon(drawn.entry))
        return found

    def weights(self) -> list[Weight]:
        profile, waiting = self.store.profile(), {offer.game.id for offer in self.waiting()}

        def barred(game: Game) -> str:
            if not game.levels:
                return "it has no levels"
            if profile.prestige < (needed := max(1, game.min_prestige)):
                return f"needs prestige {needed}"
            return "one is waiting" if game.id in waiting else ""

        return [
            Weight(entry=entry, factors=self.registry.factors(entry.game, profile), barred=barred(entry.game))
            for entry in self.registry.games.values()
        ]

    def summon(self, entry: Entry) -> Offer:
        """Draw one of a game's challenges. It replaces any that is waiting for that game."""
        if not entry.game.levels:
            raise HostError(f"{entry.game.title} has no levels, so it has no challenges")
        challenge = self.random.choice(playable_challenges(self.registry, entry, self.store.profile()))
        [(id,)] = self._run(
            "REPLACE INTO offers (game, challenge) VALUES (?, ?) RETURNING id",
            [entry.game.id, json.dumps(unstructure(challenge))],
        )
        return Offer(id=id, game=entry.game, challenge=challenge)

    def decline(self, offer: Offer) -> None:
        self._run("DELETE FROM offers WHERE id = ?", [offer.id])

    def accept(self, offer: Offer, level: str) -> Session:
        entry, challenge = self.registry.entry(offer.game.id), offer.challenge
        chosen = named(level, entry.levels, f"{entry.game.title} level")
        match = new_match(
            self.registry,
            entry,
            challenge.options,
            level=chosen.id,
            side=challenge.seat,
            challenge=challenge.id,
        )
        with self.store.transaction():
            if not self._run("DELETE FROM offers WHERE id = ? RETURNING id", [offer.id]):
                raise HostError("that challenge has already been answered")
            return Session.begin(self.registry, self.store, match, chosen.reward)


def playable_challenges(registry: Registry, entry: Entry, profile: Profile) -> list[Challenge]:
    """The challenges that are open to this player and that the game accepts, or else a plain one."""
    game, playable = entry.game, []
    for challenge, plugin in registry.challenges(game, profile):
        try:
            rules, _ = entry.configure(
                {**(game.levels[0].options if game.levels else {}), **challenge.options}
            )
            if challenge.seat not in range(len(rules.seats)):
                raise HostError(f"there is no seat {challenge.seat}")
            if challenge.min_wins <= profile.wins.get(game.id, 0):
                playable.append(challenge)
        except HostError as error:
            plugin.blame(f"its challenge {challenge.id} cannot be played: {error}")
    plain = Challenge(
        id="plain", challenger="A traveller", text=f"Would you care for a game of {game.title}?"
    )
    return sorted(playable, key=lambda challenge: (challenge.id, challenge.text)) or [plain]
