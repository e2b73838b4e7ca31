"""A description of what is installed."""

from collections.abc import Iterator
from contextlib import suppress

from minigames import Profile
from minigames.data import spelling

from ...config.paths import log_path, settings_path
from ...errors import Fault
from ...plugins.kernels import are_being_compiled
from ...plugins.registry import InstalledGame, Registry
from .training import trained_file_lines


def describe_plugins(registry: Registry) -> Iterator[str]:
    # Every hook is asked first, so that its faults are listed too.
    games = {id: _describe_game(registry, installed) for id, installed in registry.games.items()}
    for plugin in registry.plugins:
        yield f"{plugin.name}  ({f'{plugin.distribution} {plugin.version}'.strip()})"
        if not plugin.enabled:
            yield "  switched off in the settings"
        if plugin.hooks:
            yield f"  hooks: {', '.join(hook.removeprefix('minigames_') for hook in plugin.hooks)}"
        for id, installed in registry.games.items():
            if installed.plugin is plugin:
                yield from games[id]
        for fault in plugin.faults:
            yield f"  FAULT: {fault}"
    names = {spelling(plugin.name) for plugin in registry.plugins}
    for name in registry.settings.disabled:
        if spelling(name) not in names:
            yield f"The settings switch off {name}, but no plugin has that name."
    yield ""
    yield f"Settings: {settings_path()}"
    if registry.faults:
        yield f"Tracebacks: {log_path()}"


def _describe_game(registry: Registry, installed: InstalledGame) -> list[str]:
    game = installed.game
    registry.challenges(game, Profile())
    registry.factors(game, Profile())
    lines = [
        f"  game: {game.id} ({game.title})",
        f"    opponents: {', '.join(registry.opponents(installed))}",
    ]
    if game.presets:
        lines.append(f"    presets: {', '.join(preset.id for preset in game.presets)}")
    if skins := registry.skins(game):
        lines.append(f"    skins: {', '.join(skin.id for skin, _ in skins)}")
    if formats := [format.id for format in game.formats if format.read or format.write]:
        lines.append(f"    formats: {', '.join(dict.fromkeys(formats))}")
    lines += [f"    {line}" for line in trained_file_lines(installed)]
    if game.kernel:
        with suppress(Fault):
            remedy = (
                "it is being compiled" if are_being_compiled() else "install it with a C compiler at hand"
            )
            weaker = f"interpreted, so weaker: {remedy}"
            state = weaker if installed.is_interpreted else "compiled"
            lines.append(f"    kernel: {state}")
    return lines
