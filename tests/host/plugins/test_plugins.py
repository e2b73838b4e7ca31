import subprocess
import sys
from shutil import copy

import pytest

import minigames_classics
from minigames import Profile
from minigames_host.config.settings import Settings
from minigames_host.plugins.registry import Registry
from tests import toys

BUNDLED = {
    "gomoku",
    "chess",
    "morris",
    "dual-clash",
    *(game.id for game in minigames_classics.GAMES.values()),
}
GAME = """
from tests.toys import PILE
from attrs import evolve
@hookimpl
def minigames_games():
    return [evolve(PILE, id={!r})]
"""
MISDEEDS = {
    "raise RuntimeError('boom')": "raised RuntimeError: boom",
    "raise SystemExit(3)": "tried to exit",
    "print('hello')": "printed",
}


def test_the_bundled_games_arrive_through_entry_points_without_faults(minigames):
    listing = minigames("plugins")
    assert all(f"game: {id} " in listing for id in BUNDLED)
    assert "FAULT" not in listing
    assert listing.count("kernel: ") == 4


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        *MISDEEDS.items(),
        ("import no_such_module", "ModuleNotFoundError"),
        ("def broken(:", "SyntaxError"),
        ("", "implements no hook"),
        ("def minigames_games(): return []", "lacks the @hookimpl decorator"),
        ("@hookimpl\ndef minigames_game(): return []", "no hook called minigames_game"),
        ("@hookimpl\ndef minigames_games(extra): return []", "its registration"),
        ("@hookimpl\ndef minigames_games(): return 7", "list of Game"),
        ("@hookimpl\ndef minigames_games(): return ['pile']", "list of Game"),
        ("@hookimpl\ndef minigames_games(): yield 1 / 0", "ZeroDivisionError"),
        (
            "@hookimpl\ndef minigames_games(): return iter(lambda: Game(id='a', title='', rules=int), 1)",
            "fewer than",
        ),
        (GAME.format("Bad Id"), "cannot be an id: use up to 40 small letters"),
    ],
)
def test_a_plugin_that_cannot_load_is_named_and_the_rest_go_on(install, source, fault, capsys):
    install("aaa", source)
    install("zzz", GAME.format("zzz"))
    registry = Registry(Settings())
    assert set(registry.games) == BUNDLED | {"zzz"}
    assert registry.faults[0].startswith("plugin aaa: ")
    assert fault in registry.faults[0]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(("body", "fault"), [*MISDEEDS.items(), ("return 'nonsense'", "broke the contract")])
@pytest.mark.parametrize("hook", ["discover", "weight", "render", "opponents"])
def test_a_faulty_hook_costs_only_its_own_answer(install, hook, body, fault):
    def answers(registry):
        entry = registry.game("gomoku")
        return (
            [challenge for challenge, _ in registry.challenges(entry.game, Profile())],
            registry.factors(entry.game, Profile()),
            [skin.id for skin, _ in registry.skins(entry.game)],
            list(registry.opponents(entry)),
        )

    install("good", "@hookimpl\ndef minigames_weight(): return 2")
    expected = answers(Registry(Settings()))
    install("bad", f"@hookimpl\ndef minigames_{hook}():\n    {body}")
    registry = Registry(Settings())
    assert answers(registry) == expected
    [reported] = registry.faults
    assert reported.startswith(f"plugin bad: minigames_{hook} ")
    assert fault in reported


@pytest.mark.parametrize("weight", ["-1", "float('nan')", "float('inf')"])
def test_an_unusable_weight_is_reported_and_ignored(install, weight):
    install("bad", f"@hookimpl\ndef minigames_weight(): return {weight}")
    registry = Registry(Settings())
    assert registry.factors(registry.game("gomoku").game, Profile()) == []
    assert "a weight must be" in registry.faults[0]


def test_a_class_in_place_of_an_instance_is_a_fault(install):
    install("bad", "class Plugin:\n    @hookimpl\n    def minigames_games(self): return []", target=":Plugin")
    assert "a module or an instance" in Registry(Settings()).faults[0]


def test_malformed_entry_points_harm_only_their_own_distribution(install):
    install("unrelated", "", entry_points="[console_scripts]\nno equals sign\n")
    install("mangled", "", entry_points="[minigames]\nno equals sign\n")
    registry = Registry(Settings())
    assert set(registry.games) == BUNDLED
    assert [fault.split(":")[0] for fault in registry.faults] == ["plugin mangled"]


def test_a_bundled_game_keeps_its_id_and_strangers_who_clash_are_both_named(install):
    install("aaa", GAME.format("gomoku"))
    install("one", GAME.format("twin"))
    install("two", GAME.format("twin"))
    registry = Registry(Settings())
    assert registry.game("gomoku").plugin.bundled
    assert "twin" not in registry.games
    assert "aaa and gomoku; gomoku keeps it" in registry.faults[0]
    assert all("one and two" in fault for fault in registry.faults[1:])


def test_a_plugin_that_is_switched_off_is_not_even_imported(install, home, minigames):
    install("bomb", "raise SystemExit")
    (home / "settings.toml").write_text('disabled = ["Bomb", "chess"]')
    listing = minigames("plugins")
    assert listing.count("switched off") == 2
    assert "FAULT" not in listing
    assert "plugin chess is switched off" in minigames("play", "chess", status=1)


def test_a_single_file_is_a_plugin_for_the_worker_too(tmp_path, query):
    file = copy(toys.__file__, tmp_path / "random.py")  # it must not hide the module of that name
    [reply] = query({"game": "pile", "level": "master"}, arguments=["--plugin", file])
    assert reply["move"] == "take 2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ascii = 1", "ascii must be true or false"),
        ("asci = true", "unknown key 'asci'"),
        ("challenge_hours = 0", "challenge_hours"),
        ("disabled = 'chess'", "disabled must be a list"),
        ("ascii =", "line 1"),
        ("x = " + "[" * 5000, "nested"),
    ],
)
def test_bad_settings_are_refused_with_the_cause(home, minigames, text, cause):
    (home / "settings.toml").write_text(text + "\n")
    message = minigames("plugins", status=1)
    assert "settings.toml" in message
    assert cause in message


def test_start_up_imports_no_view_kernel_or_slow_library():
    code = "import sys, minigames_host.commands as c; c.Host().registry; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "minigames_chess" in modules
    heavy = (".ai.opponent", ".ai.kernel", ".view.view", ".rules.rules")
    assert not [name for name in modules if name.startswith("minigames_") and name.endswith(heavy)]
    assert not {"chess", "cattrs", "starlette", "prompt_toolkit"} & set(modules)


def test_a_hook_that_this_release_lacks_is_no_fault_if_it_is_optional(install):
    install("early", "@hookimpl(optionalhook=True)\ndef minigames_future(anything): pass")
    assert Registry(Settings()).faults == []


def test_a_wrapper_and_tryfirst_reach_only_their_own_plugins_answers(install):
    install("plain", "@hookimpl\ndef minigames_weight(): return 2")
    install(
        "wrapping",
        """
        @hookimpl(specname="minigames_weight")
        def second(): return 3
        @hookimpl(specname="minigames_weight", tryfirst=True)
        def first(): return 5
        @hookimpl(wrapper=True)
        def minigames_weight(): return [10 * factor for factor in (yield)]
        """,
    )
    registry = Registry(Settings())
    assert registry.factors(registry.game("gomoku").game, Profile()) == [
        ("plain", 2),
        ("wrapping", 50),
        ("wrapping", 30),
    ]


def test_a_full_log_is_rotated(install, minigames, home):
    install("bad", "raise RuntimeError('boom')")
    (home / "minigames.log").write_text("old" * (1 << 19))
    minigames("plugins")
    assert (home / "minigames.log.1").read_text().startswith("old")
    assert "boom" in (home / "minigames.log").read_text()
