"""Reviewing many games. Each review is stored as it is finished, so a second run goes on where the first stopped."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from ..errors import HostError
from ..play.saved_game import SavedGame
from ..plugins.registry import Registry
from ..storage.digests import Digests
from ..storage.store import Store
from ..worker.searches import SearchService
from .digests import digests_of
from .review import GameReview
from .searches import Coach


class BulkReview:
    """Its driver runs each of `reviews` with these `helpers`, and then calls `keep`. At the end it calls `close`."""

    def __init__(
        self,
        registry: Registry,
        store: Store,
        searches: SearchService,
        ids: Sequence[int],
        *,
        coach: str | None = None,
        again: bool = False,
    ) -> None:
        if store.database.problem:
            raise HostError(store.database.problem)
        self._registry, self._store, self._coach = registry, store, coach
        known = {} if again else Digests(store.database).of_reviewed(ids)
        self.waiting = [id for id in ids if id not in known]
        self.known = len(ids) - len(self.waiting)
        self.reviewed: list[int] = []
        self.skipped: dict[int, str] = {}
        """Why each could not be reviewed."""
        self.helpers = searches.helpers()

    @property
    def done(self) -> int:
        return len(self.reviewed) + len(self.skipped)

    def reviews(self) -> Iterator[GameReview]:
        for id in self.waiting:
            try:
                match = SavedGame.open(self._registry, self._store, id).match
                match.header = evolve(match.header, review=None)
                if match.header.imported and match.claimed_seat is None:
                    match.seats_taken = ()  # a collection of others' games must not fill the player's mistakes
                review = GameReview(Coach(match, self._registry, self._coach))
            except HostError as error:
                self.skipped[id] = str(error)
            else:
                yield review

    def keep(self, review: GameReview) -> None:
        """Raises HostError if the store refuses, since the other reviews would then be lost too."""
        id = review.match.stored_id
        assert id
        review.keep(self._store, must_store=True)
        digests_of(self._registry, self._store, [id])
        self.reviewed.append(id)

    def close(self) -> None:
        for helper in self.helpers:
            helper.close()
