"""Searching the library by position, which takes the games' rules, and why a search finds nothing."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from minigames import IllegalMove

from ..errors import Fault, HostError, shorten
from ..play.fair_play import CountedGames
from ..play.match import Match
from ..play.saved_game import SavedGame
from ..plugins.registry import Registry
from ..storage.library import Library
from ..storage.positions import DROPPED, indexed_kinds
from ..storage.queries import read_query
from ..storage.store import Store
from .indexing import Indexer
from .tracing import Tracer, default_match, why_no_positions

_IN_A_GAME = re.compile(r"([0-9]{1,15})@([0-9]{1,6})")


def searchable_library(registry: Registry, store: Store) -> Library:
    """A library whose searches may name a position. It remembers the last few, so make a new one after an import."""
    return Library(store, lru_cache(maxsize=4)(partial(_games_with, registry, store)))


def position_term(id: int, ply: int) -> str:
    """The term that finds the position of a stored game after `ply` plies."""
    return f"position:{id}@{ply}"


def position_from(registry: Registry, start: Match, words: Sequence[str]) -> Match:
    """The position that some moves lead to from `start`, or that a text in one of the game's formats gives."""
    from .importing import read_text_as

    text = " ".join(words)
    try:
        return _played(start, words)
    except IllegalMove as error:
        refusal = shorten(error)
    if other := read_text_as(registry, start.game.id, text):
        return other
    if isinstance(start.header.options.get("position"), str):
        with suppress(HostError):
            return Match.new(start.installed, {**start.header.options, "position": text}, 0, imported=True)
    raise HostError(
        f"'{shorten(text[:80])}' is neither moves nor a position of {start.game.title}: {refusal}"
    )


def _played(start: Match, words: Sequence[str]) -> Match:
    """Each of the words is a move, or a list of moves."""
    match = start.branch(len(start.moves))
    for word in words:
        try:
            match.play(word)
        except IllegalMove:
            with match.installed.plugin.guard("its rules"):
                moves = [str(move) for move in match.rules.split_moves(word)]
            for move in moves:
                match.play(move)
    return match


def first_ply_found(registry: Registry, store: Store, search: str, game: Match) -> int:
    """Where a game reaches the first position that a search names. 0 if it names none."""
    for text in read_query(search).positions[:1]:
        for match in _readings(registry, store, text):
            if match.game.id == game.game.id and not why_no_positions(game):
                keys = Tracer(game).trace(game.positions[0].state, game.moves).keys
                with suppress(ValueError):
                    return keys.index(Tracer(match).key(match.position.state))
    return 0


def key_to_look_up(counted: CountedGames, tool: str, match: Match) -> int:
    """The key of the present position. What was played there is advice, so it is refused as the engine's is."""
    key = Tracer(match).key(match.position.state)

    def would_help(game: Match) -> bool:
        return not why_no_positions(game) and Tracer(game).key(game.position.state) == key

    counted.require_no_help(tool, match.game.id, would_help)
    return key


def _games_with(registry: Registry, store: Store, text: str) -> Collection[int]:
    games: set[int] = set()
    for match in _readings(registry, store, text):
        key = key_to_look_up(CountedGames(registry, store), "searching by position", match)
        for hits in Indexer(registry, store).positions(match.installed).find(key):
            games.update(hits.games[slot] for slot in hits.slots if hits.results[slot] != DROPPED)
    return games


def _readings(registry: Registry, store: Store, text: str) -> list[Match]:
    """The text as a place in a stored game, or else as a position of each kind of game that can read it."""
    if place := _IN_A_GAME.fullmatch(text):
        match = SavedGame.open(registry, store, int(place[1])).match
        if reason := why_no_positions(match):
            raise HostError(reason)
        return [match.branch(min(int(place[2]), len(match.moves)))]
    matches, refusals = [], []
    for kind in indexed_kinds(store.database, store.player.id):
        if installed := registry.games.get(kind):
            try:
                matches.append(position_from(registry, default_match(installed), [text]))
            except Fault:
                continue
            except HostError as error:
                refusals.append(error)
    if refusals and not matches:
        raise refusals[0]
    return matches
