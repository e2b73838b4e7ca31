"""Waiting for a whole review, without the shell."""

from contextlib import closing

from ...coach.bulk_review import BulkReview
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


def review_all(bulk: BulkReview, searches: SearchService) -> None:
    """A terminal gets a progress bar on standard error."""
    from tqdm import tqdm

    with closing(bulk), tqdm(total=len(bulk.waiting), unit="game", leave=False, disable=None) as bar:
        for review in bulk.reviews():
            Runner(review, searches, helpers=bulk.helpers).wait()
            bulk.keep(review)
            bar.update(bulk.done - bar.n)
