"""Waiting for a whole review, without the shell."""

from ...coach.review import GameReview
from ...coach.runner import Runner
from ...coach.searches import Coach
from ...play.match import Match
from ...plugins.registry import Registry
from ...storage.store import Store
from ...worker.searches import SearchService


def reviewed_with_progress(
    match: Match, registry: Registry, store: Store | None, searches: SearchService, coach: str | None
) -> GameReview:
    """A terminal gets a progress bar on standard error."""
    from tqdm import tqdm

    review, total = GameReview(Coach(match, registry, coach)), len(match.moves)
    with tqdm(total=total, unit="move", leave=False, disable=None) as bar:
        Runner(review, searches).wait(lambda: bar.update(total - review.unjudged - bar.n))
    review.keep(store)
    return review
