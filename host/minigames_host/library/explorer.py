"""The explorer: what was played in a position, with what results, and in which games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from heapq import nlargest
from typing import NamedTuple

from minigames.contract import is_legal

from ..errors import HostError
from ..play.fair_play import CountedGames
from ..play.match import Match
from ..play.saved_game import SavedGame
from ..plugins.registry import Registry
from ..storage.games import GameSummary
from ..storage.positions import DRAWN, DROPPED, NO_MOVE, Hits
from ..storage.queries import read_query
from ..storage.store import Store
from .indexing import Indexer
from .search import key_to_look_up, searchable_library, why_nothing_matches
from .tracing import Tracer, why_no_positions

LOOKED_UP = 12
"""Of several mirror images, this many of the commonest moves are shown as they were played."""


class Results(NamedTuple):
    games: int
    wins: tuple[int, ...]
    """For each seat."""
    draws: int

    @property
    def undecided(self) -> int:
        return self.games - sum(self.wins) - self.draws


class ExploredMove(NamedTuple):
    move: str
    notation: str
    results: Results


class Exploration(NamedTuple):
    moves: list[ExploredMove]
    """The commonest first."""
    results: Results
    """Of the games that reached the position, each counted once."""
    newest: list[int]
    """The highest numbers among those games."""


class Explorer:
    """It serves the games under the options of `like`."""

    def __init__(self, registry: Registry, store: Store, like: Match) -> None:
        if reason := why_no_positions(like):
            raise HostError(reason)
        self._registry, self._store, self._like = registry, store, like
        self._tracer, self._counted = Tracer(like), CountedGames(registry, store)
        self.indexer = Indexer(registry, store)
        self._index = self.indexer.positions(like.installed)
        self._index.drop_outdated()
        self.search = ""
        self.advice = ""
        """What may be wrong with the search, if it finds no game at all."""
        self._allowed: set[int] | None = None

    def limit_to(self, search: str) -> None:
        """Count only the games that a search finds now."""
        library = searchable_library(self._registry, self._store)
        self._allowed = None if read_query(search).is_empty else set(library.ids(search))
        self.advice = why_nothing_matches(self._registry, search) if self._allowed == set() else ""
        self.search = search.strip()

    def explore(self, match: Match, most_games: int) -> Exploration:
        """The present position of `match`. Raises HostError if that would help with a game that counts."""
        key = key_to_look_up(self._counted, "the explorer", match)
        by_move: Counter[tuple[int, str]] = Counter()
        by_game: Counter[str] = Counter()
        all_hits, newest = list(self._index.find(key)), list[int]()
        for hits in sorted(all_hits, key=lambda hits: -hits.games[-1]):
            results = self._results(hits)
            by_move.update(zip(hits.labels, results, strict=True))
            by_slot = dict(zip(hits.slots, results, strict=True))
            by_game.update(by_slot.values())
            if len(newest) < most_games or (newest and max(hits.games) > newest[-1]):
                found = [hits.games[slot] for slot, result in by_slot.items() if result != DROPPED]
                newest = nlargest(most_games, newest + found)
        by_label: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for (label, result), count in by_move.items():
            if result != DROPPED and label != NO_MOVE:
                by_label[label][result] = count
        labels = sorted(by_label, key=lambda label: -by_label[label].total())
        moves = [
            ExploredMove(move, match.describe(-1, move), self._totals(by_label[label]))
            for label, move in self._moves(match, labels, all_hits)
        ]
        del by_game[DROPPED]
        moves.sort(key=lambda one: (-one.results.games, one.notation))
        return Exploration(moves, self._totals(by_game), newest)

    def summaries(self, ids: Sequence[int]) -> list[GameSummary]:
        return searchable_library(self._registry, self._store).summaries(ids)

    def open(self, id: int, match: Match) -> tuple[Match, int]:
        """A stored game, and the first ply at which it has the present position of `match`."""
        ply = self.ply_in(id, match)
        return SavedGame.open(self._registry, self._store, id).match, ply

    def ply_in(self, id: int, match: Match) -> int:
        record = self._store.games.load(id).state.record
        if (record.game, record.revision) == (match.game.id, match.game.revision):
            tracer = Tracer(Match.new(match.installed, record.options, record.seed))
            with suppress(ValueError):
                keys = tracer.trace(tracer.start(record.seed), record.moves).keys
                return keys.index(self._tracer.key(match.position.state))
        raise HostError(f"game {id} does not reach this position")

    def _results(self, hits: Hits) -> list[str]:
        """For each hit, its game's result, or DROPPED if the game does not count."""
        results, games, allowed = hits.results, hits.games, self._allowed
        if allowed is None:
            return [results[slot] for slot in hits.slots]
        return [results[slot] if games[slot] in allowed else DROPPED for slot in hits.slots]

    def _totals(self, results: Counter[str]) -> Results:
        """Partners win together, and the index names the first of them."""
        seats = range(len(self._like.rules.seats))
        wins = tuple(results[str(seat)] for seat in seats)
        return Results(results.total(), wins, results[DRAWN])

    def _moves(
        self, match: Match, labels: Sequence[int], all_hits: Sequence[Hits]
    ) -> Iterable[tuple[int, str]]:
        """A move is left out if it is not legal here, as one from a game under other options may not be."""
        listed = self._tracer.moves_with(match.position, set(labels))
        for rank, label in enumerate(labels):
            moves = listed.get(label, [])
            if (moves[1:] and rank < LOOKED_UP) or (not moves and match.rules.unlisted_moves):
                played = self._moves_of_a_game(label, all_hits)
                if moves:
                    moves = [move for move in played[len(match.moves) :][:1] if move in moves] or moves
                else:
                    moves = [move for move in played if self._has_label(match, move, label)]
            if moves:
                yield label, moves[0]

    def _has_label(self, match: Match, move: str, label: int) -> bool:
        with match.installed.plugin.guard("its rules"):
            if not is_legal(match.rules, match.position, move):
                return False
        return self._tracer.label(match.position.state, move) == label

    def _moves_of_a_game(self, label: int, all_hits: Sequence[Hits]) -> Sequence[str]:
        """Those of the first game in which the move was played."""
        for hits in all_hits:
            for slot, own in zip(hits.slots, hits.labels, strict=True):
                if own == label and hits.results[slot] != DROPPED:
                    with suppress(HostError):
                        return self._store.games.load(hits.games[slot]).state.record.moves
        return ()
