"""Does in the fork server, once, what each session would otherwise do for itself."""

from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages

from minigames import Decision, structure

from .. import ui
from ..errors import HostError
from ..play.match import Match
from ..play.new_game import level_options
from ..plugins.registry import Registry
from ..storage.records import record_from_json, record_to_json
from ..ui.views.guarded_view import GuardedView

UNUSED = ("development", "debug", "inspector")


def warm_up(registry: Registry) -> None:
    for module in walk_packages(ui.__path__, f"{ui.__name__}."):
        if module.name.rpartition(".")[2] not in UNUSED:
            import_module(module.name)
    structure({"move": ""}, Decision)
    for installed in registry.games.values():
        with suppress(HostError):  # a player who chooses this game is told what is wrong with it
            registry.opponents(installed)
            match = Match.new(installed, level_options(installed, next(iter(installed.levels), None)))
            record_from_json(record_to_json(match.record))
            view = GuardedView(match)
            view.draw(view.scene(0, 0))
            # The list of moves loads the analyst, which every session of a new round would do at the same moment.
            match.analyst.first_move_number(match.positions[0].state)
    registry.unreported_faults()
