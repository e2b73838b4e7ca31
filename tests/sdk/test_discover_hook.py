"""`discover_hook`, in a plugin that the host loads."""

import sys

from minigames import Profile
from minigames_host.config.settings import Settings
from minigames_host.plugins.registry import Registry


def test_each_series_is_read_from_its_source_when_it_is_wanted_and_only_for_its_game(install, tmp_path):
    pack = tmp_path / "pack.jsonl"
    pack.write_text('{"id": "p", "text": "Win.", "solutions": [["take 1"]], "rating": 900}\n')
    install("later", "STEPS = [Challenge(id='r', challenger='R', text='Play!')]", entry_points="[other]\n")
    install(
        "brief",
        f"""
        from pathlib import Path
        from tests.toys import PILE

        minigames_games = hookimpl(lambda: [PILE])
        minigames_discover = discover_hook(PILE, rivals="plugin_later:STEPS", puzzles=Path({str(pack)!r}))
        """,
    )
    registry = Registry(Settings())

    def ids(game, series):
        return [one.id for one in registry.series(registry.game(game).game, Profile(), series)]

    assert (ids("pile", "puzzles"), ids("pile", "lessons"), registry.faults) == (["p"], [], [])
    assert "r" not in ids("chess", "rivals") and "plugin_later" not in sys.modules
    assert ids("pile", "rivals") == ["r"]
