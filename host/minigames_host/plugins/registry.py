"""All the plugins together: the games they bring, and their answers to each hook, combined."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar

from attrs import Factory, evolve, field, frozen

from minigames import (
    Challenge,
    Chance,
    Decision,
    Game,
    Level,
    Opponent,
    Preset,
    Profile,
    Result,
    Rules,
    Skin,
    Turn,
)
from minigames.content.challenges import Series
from minigames.contract import check_rules, require
from minigames.data import spelling
from minigames.options import OptionField, configure, option_fields, preset_of, with_levels_of

from ..config.settings import Settings
from ..errors import HostError, shorten
from . import kernels
from .discovery import find_plugins
from .plugin import MAX_CHALLENGES, Plugin
from .series import check_challenge
from .strength import Scale, scale_of, strength_in
from .trained_games import Trained, TrainedFiles, can_be_trained

T = TypeVar("T")


def _at_random(turn: Turn[Any]) -> Iterator[Decision]:
    yield Decision(
        move=Chance(turn.seed).choice(turn.rules.moves(turn.state)), summary="was picked at random"
    )


SkinChoice = tuple[Skin, Plugin]

RANDOM = Opponent(id="random", think=_at_random)
UNTRAINED = "untrained"
"""The name of the top level as it is without training."""
DEFAULT_PRESET = "default"
COACH = "(coach)"
"""The id by which the worker is asked for the opponent that gives a game's hints and reviews."""


def find_by_name(name: str, among: Mapping[str, T], what: str, *, more: str = "") -> T:
    """The item that a person means by `name`, whatever its case. `more` ends the list of choices in a refusal."""
    matches = (
        [among[name]]
        if name in among
        else [item for key, item in among.items() if spelling(key) == spelling(name)]
    )
    if len(matches) != 1:
        raise HostError(
            f"there is no {what} called '{shorten(name)}' (choose from: {', '.join(among) or 'none'}{more})"
        )
    return matches[0]


@frozen
class InstalledGame:
    """A game, with the plugin that provides it."""

    game: Game
    plugin: Plugin
    preset: Preset | None = None
    """Set by `under`."""
    trained: Trained | None = None
    """Set by `under`, if the levels come from a trained file."""
    whole: Game = field(default=Factory(lambda self: self.game, takes_self=True))
    """As its plugin gave it."""
    trained_files: TrainedFiles = field(
        default=Factory(lambda self: TrainedFiles(self.whole, self.plugin), takes_self=True), eq=False
    )

    @property
    def is_main(self) -> bool:
        """Whether it is one of the games that come first in every list, and that keep their ids."""
        return self.plugin.bundled and not self.game.gives_way

    def under(self, values: Mapping[str, Any]) -> "InstalledGame":
        """The game with the preset that these options amount to, and with the levels that play under them."""
        plain = self.untrained_under(values)
        with self._options_guard():
            trained = self.trained_files.in_use(values) if plain.can_be_trained else None
        return (
            evolve(plain, game=evolve(plain.game, levels=trained.levels), trained=trained)
            if trained
            else plain
        )

    def untrained_under(self, values: Mapping[str, Any]) -> "InstalledGame":
        """As `under`, but with the plugin's levels even if the game has been trained."""
        with self._options_guard():
            preset = preset_of(self.whole, values)
        return evolve(self, game=with_levels_of(self.whole, preset), preset=preset, trained=None)

    @property
    def can_be_trained(self) -> bool:
        return can_be_trained(self.whole, self.preset)

    @property
    def untrained_opponent(self) -> Opponent | None:
        """The top level that training replaces."""
        levels = with_levels_of(self.whole, self.preset).levels if self.can_be_trained else ()
        return levels[-1].opponent if levels else None

    def preset_options(self, name: str | None = None) -> Mapping[str, Any]:
        """The options of the preset that a person means, by default the first. Other options go over these."""
        name = name or DEFAULT_PRESET
        presets = {preset.id: preset.options for preset in self.game.presets}
        known = {DEFAULT_PRESET: next(iter(presets.values()), {}), **presets}
        titled = (preset.id for preset in self.game.presets if spelling(preset.title) == spelling(name))
        return find_by_name(name if name in known else next(titled, name), known, f"{self.game.title} preset")

    def configure(self, values: Mapping[str, Any]) -> tuple[Rules[Any], dict[str, Any]]:
        with self._options_guard():
            rules, options = configure(self.game, values)
            check_rules(rules)
        return rules, options

    @contextmanager
    def _options_guard(self) -> Iterator[None]:
        try:
            with self.plugin.guard("its rules", allow=ValueError):
                yield
        except ValueError as error:
            raise HostError(f"{self.game.title} options: {shorten(error)}") from None

    def option_fields(self) -> list[OptionField]:
        with self.plugin.guard("its options"):
            return option_fields(self.game)

    @property
    def levels(self) -> dict[str, Level]:
        return {level.id: level for level in self.game.levels}

    @property
    def scale(self) -> Scale | None:
        return scale_of(self.game.levels)

    @property
    def rating_pool(self) -> str:
        """The name that players' ratings are kept under. Each preset has its own."""
        is_other = self.preset and self.preset is not self.game.presets[0]
        return f"{self.game.progress_key}/{self.preset.id}" if self.preset and is_other else self.scale_pool

    @property
    def scale_pool(self) -> str:
        """The pool of the rules at which these levels were measured: the first preset, or one with its own levels.

        Trained levels are measured at the rules that they play.
        """
        is_other = self.preset and self.preset is not self.game.presets[0]
        has_own = self.preset and (self.preset.levels is not None or (self.trained and is_other))
        key = self.game.progress_key
        return f"{key}/{self.preset.id}" if self.preset and has_own else key

    def has_standard_options(self, options: Mapping[str, Any]) -> bool:
        """Whether a game's whole options are exactly its preset's or, if the game has no presets, the defaults."""
        if self.game.presets and not self.preset:
            return False
        return options == self.configure(self.preset.options if self.preset else {})[1]

    @property
    def coach(self) -> Opponent | None:
        return self.game.coach or (self.game.levels[-1].opponent if self.game.levels else None)

    @property
    def is_interpreted(self) -> bool:
        """Whether it has a kernel that has not been compiled."""
        if not self.game.kernel:
            return False
        with self.plugin.guard("its kernel"):
            return kernels.is_interpreted(self.game.kernel)


class GameAndOptions(Protocol):
    @property
    def game(self) -> str: ...
    @property
    def options(self) -> Mapping[str, Any]: ...


class UnknownGame(HostError):
    def __init__(self, message: str, game: str = "") -> None:
        super().__init__(message)
        self.game = game


class Registry:
    def __init__(
        self,
        settings: Settings,
        files: Sequence[Path] = (),
        *,
        named_engines_only: bool = False,
        candidate: Path | None = None,
    ) -> None:
        """With `named_engines_only`, an engine that a plugin has found for itself is not offered.

        A `candidate` is the folder of a plugin that is about to be installed.
        """
        self.settings = settings
        self._named_engines_only = named_engines_only
        self.files = tuple(path.resolve() for path in files)
        self.plugins = find_plugins(self.files, candidate)
        self._added_opponents: dict[str, list[tuple[Opponent, Plugin]]] = {}
        self._reported_faults: set[str] = set()
        disabled = set(map(spelling, settings.disabled))
        claims: defaultdict[str, list[InstalledGame]] = defaultdict(list)
        for plugin in self.plugins:
            plugin.enabled = spelling(plugin.name) not in disabled
            if plugin.enabled:
                plugin.load()
                for game in plugin.records("minigames_games", Game, partial(_check_game, plugin)):
                    claims[game.id].append(InstalledGame(game, plugin))
        self._claimants = {id: {one.plugin for one in claims[id]} for id in claims}
        kept = filter(None, map(_resolve_claims, claims.values()))
        self.games = {one.game.id: one for one in sorted(kept, key=_place_in_lists)}
        """By id, in the order in which players see them."""
        self.by_progress_key = {one.game.progress_key: one for one in self.games.values()}
        if kernels.are_being_compiled():
            for installed in self.games.values():
                kernels.keep_interpreted(installed.game.kernel or "")

    @property
    def faults(self) -> list[str]:
        return [fault for plugin in self.plugins for fault in plugin.faults]

    def unreported_faults(self) -> list[str]:
        """The faults that have come up since the last call, so that the player is told of each once."""
        fresh = [fault for fault in self.faults if fault not in self._reported_faults]
        self._reported_faults.update(fresh)
        return fresh

    def game(self, game: str) -> InstalledGame:
        try:
            return find_by_name(game, self.games, "game")
        except HostError as error:
            off = [
                f"plugin {plugin.name} is switched off in the settings"
                for plugin in self.plugins
                if not plugin.enabled
            ]
            raise UnknownGame("; ".join([str(error), *off, *self.faults[:3]]), game) from None

    def game_of(self, terms: GameAndOptions) -> InstalledGame:
        """The game that a record or a task names, under its options."""
        return self.game(terms.game).under(terms.options)

    def opponents(self, installed: InstalledGame) -> dict[str, tuple[Opponent, Plugin]]:
        """The levels' opponents by level id, then those that plugins add, then one that moves at random.

        Plugins are asked once, so an opponent may keep something, such as an engine's process, between moves.
        """
        from minigames.protocols.engines import EngineOpponent  # the home screen does not need it

        own = {
            level.id: (level.opponent, installed.plugin) for level in installed.game.levels if level.opponent
        }
        id, settings = installed.game.id, self.settings.games.get(installed.game.id, {})
        if id not in self._added_opponents:
            game = self.games.get(id, installed).game
            self._added_opponents[id] = self._pool(
                "minigames_opponents", Opponent, _check_opponent, game=game, settings=settings
            )
        for opponent, plugin in self._added_opponents[id]:
            found = isinstance(opponent, EngineOpponent) and opponent.id not in settings.get("engines", {})
            if found and self._named_engines_only:
                continue
            if own.setdefault(opponent.id, (opponent, plugin))[0] is not opponent:
                plugin.record_fault(f"{installed.game.id} already has an opponent called {opponent.id}")
        if installed.trained and (untrained := installed.untrained_opponent):
            own.setdefault(UNTRAINED, (untrained, installed.plugin))
        own.setdefault(RANDOM.id, (RANDOM, installed.plugin))
        return own

    def opponent(self, installed: InstalledGame, id: str) -> tuple[Opponent, Plugin]:
        if id == COACH and installed.coach:
            return installed.coach, installed.plugin
        opponents, scale, strength = self.opponents(installed), installed.scale, strength_in(id)
        if installed.can_be_trained and scale and strength is not None and id not in opponents:
            id = str(scale.clamp(strength))  # a stored game may be from before the scale changed
        id = self.opponent_named(installed, id)
        if id in opponents:
            return opponents[id]
        if id == UNTRAINED and (untrained := installed.untrained_opponent):
            return untrained, installed.plugin
        assert installed.scale
        return installed.scale.opponent(int(id)), installed.plugin

    def opponent_named(
        self, installed: InstalledGame, name: str, *, also: Sequence[str] = (), what: str = ""
    ) -> str:
        """The id that a person means: an opponent's, one of `also`, or a rating on the game's scale."""
        title, scale, strength = installed.game.title, installed.scale, strength_in(name)
        known = {id: id for id in [*also, *self.opponents(installed)]}
        if scale and strength is not None and name.strip() not in known:
            if strength != scale.clamp(strength):
                raise HostError(
                    f"{title} can be played at {scale.lowest} to {scale.highest}, not at {strength}"
                )
            return str(strength)
        if spelling(name) == UNTRAINED and installed.untrained_opponent:
            return UNTRAINED
        numbers = f", or a rating from {scale.lowest} to {scale.highest}" if scale else ""
        return find_by_name(name, known, what or f"{title} opponent", more=numbers)

    def skins(self, game: Game) -> list[SkinChoice]:
        return self._pool("minigames_render", Skin, _check_skin, game=game)

    def skin_of_preset(self, installed: InstalledGame) -> SkinChoice | None:
        wanted = installed.preset.skin if installed.preset else ""
        return (
            next((pair for pair in self.skins(installed.game) if pair[0].id == wanted), None)
            if wanted
            else None
        )

    def challenges(
        self, game: Game, profile: Profile, series: Series = "rivals", **limit: Any
    ) -> list[tuple[Challenge, Plugin]]:
        game = (
            self.games[game.id].game if game.id in self.games else game
        )  # with its own levels, and not a preset's
        found = self._pool(
            "minigames_discover",
            Challenge,
            check_challenge,
            game=game,
            profile=profile,
            series=series,
            most=MAX_CHALLENGES,
            **limit,
        )
        return [(challenge, plugin) for challenge, plugin in found if challenge.series == series]

    def series(
        self, game: Game, profile: Profile, series: Series, *, only: Plugin | None = None
    ) -> list[Challenge]:
        """The challenges of one series in order, from every plugin or `only` from one. The game's own come first."""
        owner = self.games[game.id].plugin
        found = sorted(
            self.challenges(game, profile, series), key=lambda pair: (pair[1] is not owner, pair[1].name)
        )
        if series == "puzzles":
            found += [(puzzle, owner) for puzzle in self.games[game.id].trained_files.puzzles()]
        return [challenge for challenge, plugin in found if only in (None, plugin)]

    def games_with(self, series: Series) -> list[InstalledGame]:
        return [installed for installed in self.games.values() if self.has_series(installed.game, series)]

    def has_series(self, game: Game, series: Series) -> bool:
        """A plugin that yields its challenges is read only as far as the first, so that a large pack costs little."""
        if self.challenges(game, Profile(), series, until=lambda one: one.series == series):
            return True
        return series == "puzzles" and self.games[game.id].trained_files.may_have_puzzles()

    def factors(self, game: Game, profile: Profile) -> list[tuple[str, float]]:
        """Each plugin's factor in a game's weight."""
        return [
            (plugin.name, factor)
            for plugin in self._plugins_for(game.id)
            for factor in plugin.answers("minigames_weight", _factor, game=game, profile=profile)
        ]

    def announce(self, result: Result, profile: Profile) -> None:
        for plugin in self._plugins_for(result.game):
            plugin.answers("minigames_finished", lambda _: None, result=result, profile=profile)

    def _plugins_for(self, id: str) -> list[Plugin]:
        """The plugins to ask about a game. One that lost its id to it would answer for a different game."""
        owner = self.games[id].plugin if id in self.games else None
        claimants = self._claimants.get(id, ())
        return [plugin for plugin in self.plugins if plugin is owner or plugin not in claimants]

    def _pool(
        self, hook: str, kind: type[T], check: Callable[[T], object], game: Game, **arguments: Any
    ) -> list[tuple[T, Plugin]]:
        return [
            (item, plugin)
            for plugin in self._plugins_for(game.id)
            if hook in plugin.hooks
            for item in plugin.records(hook, kind, check, game=game, **arguments)
        ]


def _place_in_lists(installed: InstalledGame) -> tuple[bool, str, str]:
    return not installed.is_main, installed.game.title.casefold(), installed.game.id


def _resolve_claims(claims: list[InstalledGame]) -> InstalledGame | None:
    """Who gets a game id: its only claimant, else a bundled plugin, else a `--plugin` file, else nobody.

    A game that gives way is a claimant only if all the others give way too.
    """
    claims = [installed for installed in claims if not installed.game.gives_way] or claims
    if len(claims) == 1:
        return claims[0]
    favoured = [installed for installed in claims if installed.plugin.bundled]
    favoured = favoured or [installed for installed in claims if installed.plugin.from_file]
    keeper = favoured[0] if len(favoured) == 1 else None
    names = " and ".join(installed.plugin.name for installed in claims)
    verdict = f"{keeper.plugin.name} keeps it" if keeper else "neither gets it"
    for installed in claims:
        # It is no fault when a `--plugin` file replaces an installed copy of the same game.
        if installed is not keeper and not (keeper and keeper.plugin.from_file):
            installed.plugin.record_fault(f"the game id {installed.game.id} is claimed by {names}; {verdict}")
    return keeper


def _require_strings(*words: object) -> None:
    require(all(isinstance(word, str) for word in words), "ids, titles and texts must be strings", words)


def _check_opponent(opponent: Opponent) -> None:
    _require_strings(opponent.id, opponent.title)
    seconds = opponent.budget.seconds
    require(0 <= seconds < math.inf, "a budget's seconds must be finite", seconds)


def _check_game(plugin: Plugin, game: Game) -> None:
    levels = [*game.levels, *(level for preset in game.presets for level in preset.levels or ())]
    for opponent in (game.coach, *(level.opponent for level in levels)):
        if opponent:
            _check_opponent(opponent)
    for style in game.styles:
        _require_strings(style.id, style.description)
    for format in game.formats:
        _require_strings(format.id, format.suffix)
        # Compiling a marker takes a millisecond at every start, and a test compiles the bundled ones.
        if not plugin.bundled:
            re.compile(format.marker)


def _check_skin(skin: Skin) -> None:
    _require_strings(skin.id, skin.title)
    require(isinstance(skin.min_prestige, int), "min_prestige must be a whole number", skin.min_prestige)


def _factor(answer: Any) -> float:
    sound = isinstance(answer, int | float) and 0 <= answer < math.inf
    require(sound, "a weight must be a finite number, and not negative", answer)
    return float(answer)
