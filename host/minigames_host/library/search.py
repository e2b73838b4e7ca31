"""Searching the library by position, which takes the games' rules, and why a search finds nothing."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from minigames import IllegalMove, join_words

from ..errors import Fault, HostError, shorten
from ..play.fair_play import CountedGames
from ..play.match import Match
from ..play.saved_game import SavedGame
from ..plugins.registry import Registry
from ..storage.library import Library
from ..storage.positions import DROPPED, indexed_kinds
from ..storage.queries import field_name, read_query
from ..storage.store import Store
from .indexing import Indexer
from .tracing import Tracer, default_match, why_no_positions

_IN_A_GAME = re.compile(r"([0-9]{1,15})@([0-9]{1,6})")
_NAMED_TERM = re.compile(r'(?<!\S)([^\W\d_]\w*):("[^"]*"?|\S*)|"[^"]*"?')
_FORMS = (
    (r"\w*date", r"\d{4}([-./]\d\d?){0,2}", "a date, such as 2021, 2021-03 or 2020..2021"),
    (r"\w*elo|(opponent)?rating", r"\d+([-–]\d+)?", "a rating, such as 1800, 1800..2000 or >2000"),
    ("eco", r"[a-e]\d{0,2}([-–][a-e]?\d\d)?", "an ECO code, such as B20 or B20-B99"),
)
"""The fields whose values have a form: their names, one end of a range, and that form in words."""
_FIELDS = ("seat", "player", "opponent", "opening", "eco", "date", "rating", "result", "game", "position")
_RARER_FIELDS = ("as", "family", "start", "preset", "study", "chapter", "event", "site", "round")


def searchable_library(registry: Registry, store: Store) -> Library:
    """A library whose searches may name a position. It remembers the last few, so make a new one after an import."""
    return Library(store, lru_cache(maxsize=4)(partial(_games_with, registry, store)))


def why_nothing_matches(registry: Registry, search: str) -> str:
    """A sentence about the first term that looks like a slip, or else an empty string."""
    for name, value in _NAMED_TERM.findall(search):
        if not (field := field_name(name)):
            continue
        if not (value := value.strip('",;').strip()):
            return f"Write the value right after {name}:, with no space."
        ends = [end for end in re.sub("^[<>]=?", "", value.lower()).split("..") if end]
        forms = [(form, words) for names, form, words in _FORMS if re.fullmatch(names, field)]
        for form, words in forms:
            if not (ends and all(re.fullmatch(form, end) for end in ends)):
                return f'"{shorten(value)}" is not {words}.'
        if field == "game" and value.lower() not in registry.games:
            return f'No game has the id "{shorten(value)}". The command `plugins` lists the ids.'
        if not (forms or field in _FIELDS + _RARER_FIELDS):
            return f'"{shorten(name)}" was taken for a seat or a tag. The other fields include {join_words(_FIELDS)}.'
    return ""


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
