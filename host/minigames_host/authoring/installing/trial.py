"""Loading a plugin before it is installed, in a process of its own, and listing what it adds."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from minigames import Game, Profile, join_words, plural
from minigames.content.challenges import Series
from minigames.data import spelling
from minigames.rules.simultaneous import build_view

from ...config.log_file import start_log
from ...config.settings import Settings, load_settings
from ...errors import HostError
from ...play.match import Match
from ...plugins.discovery import find_plugins
from ...plugins.plugin import PRINTED, Plugin
from ...plugins.registry import InstalledGame, Registry
from ...worker.processes import kill_group, private_pipes, start_python

TIMEOUT = 120
NOUNS: dict[Series, str] = {
    "rivals": "rival",
    "lessons": "lesson",
    "puzzles": "puzzle",
    "campaign": "campaign level",
}
HOOK_EFFECTS = {
    "minigames_discover": "It may offer challenges as you play.",
    "minigames_weight": "It changes how often each game is drawn for a challenge.",
    "minigames_finished": "It is told the result of each game.",
}


class Trial(NamedTuple):
    additions: list[str]
    """Sentences that say what the plugin adds."""
    warnings: list[str]


def try_plugin(folder: Path) -> Trial:
    """Raises HostError unless the plugin in `folder` loads beside the others, and each of its games starts."""
    with start_python("-m", __name__, folder, stderr=subprocess.DEVNULL) as process:
        try:
            reply, _ = process.communicate(timeout=TIMEOUT)
        except subprocess.TimeoutExpired:
            raise HostError(f"it was still loading after {TIMEOUT} seconds") from None
        finally:
            kill_group(process.pid)
    if not reply:
        raise HostError(f"loading it ended the program, with status {process.returncode}")
    if isinstance(answer := json.loads(reply), str):
        raise HostError(answer.replace(f"{folder}{os.sep}", ""))
    return Trial(*answer)


def _try(folder: Path, settings: Settings) -> Trial:
    names = {spelling(plugin.name) for plugin in find_plugins(candidate=folder) if plugin.folder == folder}
    disabled = tuple(name for name in settings.disabled if spelling(name) not in names)
    registry = Registry(evolve(settings, disabled=disabled), candidate=folder)
    plugins = [plugin for plugin in registry.plugins if plugin.folder == folder]
    _check_ids_are_free(registry, plugins)
    if faults := [fault for plugin in plugins for fault in plugin.faults if not fault.endswith(PRINTED)]:
        raise HostError("; ".join(faults))
    additions = [line for plugin in plugins for line in _additions(registry, plugin)]
    warnings = [fault for plugin in plugins for fault in plugin.faults]
    for one in registry.games.values():
        if one.plugin in plugins and one.game.trained and not Path(one.game.trained).is_dir():
            warnings.append(f"{one.game.title}'s folder {Path(one.game.trained).name} did not come with it")
    if disabled != settings.disabled:
        warnings.append("it is switched off by `disabled` in the settings")
    return Trial(additions, warnings)


def _additions(registry: Registry, plugin: Plugin) -> Iterator[str]:
    has_content = False
    for installed in sorted(registry.games.values(), key=lambda one: one.plugin is not plugin):
        game, content = installed.game, join_words(_content(registry, installed, plugin))
        has_content |= bool(content) or installed.plugin is plugin
        if installed.plugin is plugin:
            _start(installed)
            yield f"It adds {game.title}{content and f', with {content}'}: minigames play {game.id}"
            if any(own.id == game.id for one in registry.plugins if one.bundled for own in _games_of(one)):
                yield f"That hides the bundled {game.id} and its stored games, until you uninstall this."
        elif content:
            yield f"It adds {content} to {game.title}."
    for hook, effect in HOOK_EFFECTS.items():
        if hook in plugin.hooks and not (has_content and hook == "minigames_discover"):
            yield effect


def _start(installed: InstalledGame) -> None:
    """This imports whatever the game has put behind `lazy`."""
    match = Match.new(installed, installed.preset_options())
    with installed.plugin.guard("its view"):
        build_view(installed.game.view, match.rules)


def _content(registry: Registry, installed: InstalledGame, plugin: Plugin) -> Iterator[str]:
    game, may_add = installed.game, installed.plugin is plugin or "minigames_discover" in plugin.hooks
    if installed.plugin is plugin:
        files = installed.trained_files
        if any(one.training.scale and one.path.parent == files.shipped_folder for one in files.all()):
            yield "a trained opponent"
    for series, noun in NOUNS.items():
        if may_add and (count := len(registry.series(game, Profile(), series, only=plugin))):
            yield plural(count, noun)
    yield from (f"the skin {skin.id}" for skin, owner in registry.skins(game) if owner is plugin)
    if "minigames_opponents" in plugin.hooks:
        for id, (_, owner) in registry.opponents(installed).items():
            if owner is plugin and id not in (*installed.levels, "random"):
                yield f"the opponent {id}"


def _games_of(plugin: Plugin) -> list[Game]:
    """All that it offers, whoever has their ids."""
    return plugin.records("minigames_games", Game, lambda _: None)


def _check_ids_are_free(registry: Registry, plugins: list[Plugin]) -> None:
    """Two plugins that claim one id both lose it. That is most often one game, as a file and as a package."""
    lost = {game.id for plugin in plugins for game in _games_of(plugin)} - registry.games.keys()
    for other in registry.plugins:
        if other not in plugins and (shared := lost & {game.id for game in _games_of(other)}):
            name = other.folder.name if other.folder else other.distribution
            raise HostError(
                f"{name} already has a game called {min(shared)}: first run `minigames uninstall {name}`"
            )


def _main() -> None:
    _, replies = private_pipes()
    start_log()
    answer: Trial | str
    try:
        answer = _try(Path(sys.argv[1]), load_settings())
    except HostError as error:
        answer = str(error)
    with replies:
        replies.write(json.dumps(answer).encode())


if __name__ == "__main__":
    _main()
