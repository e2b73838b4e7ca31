"""`minigames install` and `uninstall`, with real pip and git. The only index is a folder of the test's own wheels."""

import json
import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

import pytest

from minigames_host.authoring.installing import programs, trial
from minigames_host.authoring.installing.changes import install_plugin
from minigames_host.config.settings import Settings
from minigames_host.errors import HostError
from minigames_host.plugins import releases
from minigames_host.plugins.registry import Registry
from tests.host.server.support import Server

GAME = """
from minigames import *

class Pile(Rules):
    def start(self, seed): return 5
    def turn(self, state): return state % 2
    def moves(self, state): return ["take"] if state else []
    def play(self, state, move): return state - 1
    def outcome(self, state): return None if state else Outcome.win(0, "the last")

@hookimpl
def minigames_games():
    return [Game(id="heap", title="First Heap", rules=Pile)]
"""
NEWER = GAME.replace("First", "Second")
PROJECT = """
[project]
name = "minigames-heap"
version = "{}"
[project.entry-points.minigames]
heap = "heap"
[tool.setuptools]
py-modules = ["heap"]
"""


@pytest.fixture(autouse=True)
def index(tmp_path, monkeypatch):
    folder = tmp_path / "an index"
    folder.mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())
    monkeypatch.setenv("PIP_NO_BUILD_ISOLATION", "0")  # pip reads this as the value of build isolation
    return folder


@pytest.fixture
def wheel(index):
    def build(name, source="", *requirements, release="1.0", is_plugin=True, module=None):
        stem, module = f"{name}-{release}", module or name
        files = {
            f"{module}.py": source,
            f"{stem}.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {release}\n"
            + "".join(f"Requires-Dist: {line}\n" for line in requirements),
            f"{stem}.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            f"{stem}.dist-info/entry_points.txt": f"[minigames]\n{name} = {module}\n" if is_plugin else "",
        }
        files[f"{stem}.dist-info/RECORD"] = "".join(f"{file},,\n" for file in files)
        with ZipFile(index / f"{stem}-py3-none-any.whl", "w") as archive:
            for file, text in files.items():
                archive.writestr(file, text)
        return archive.filename

    return build


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return name


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def git(*arguments):
    identity = ("-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false")
    subprocess.run(["git", "-C", "repository", *identity, *arguments], check=True, capture_output=True)


@pytest.mark.parametrize("answer", ["n\n", "\n", ""])
def test_no_code_runs_before_a_yes(minigames, home, answer):
    write("heap.py", f"open({str(home / 'ran')!r}, 'w')\n{GAME}")
    assert "nothing was installed" in minigames("install", "heap.py", input=answer, status=1)
    assert not (home / "ran").exists() and not (home / "plugins").exists()


def test_a_file_is_installed_upgraded_and_uninstalled_and_its_games_are_kept(minigames, home, query):
    write("My_Heap.py", GAME)
    write("My_Heap.trained/weights", "1")
    said = minigames("install", "My_Heap.py", input="y\n")
    assert said.index("your rights") < said.index("[y/N]") < said.index("First Heap: minigames play heap")
    assert "Restart" not in said
    assert contents(home / "plugins/my-heap").keys() == {"My_Heap.py", "My_Heap.trained/weights"}
    minigames("play", "heap", "--hot-seat", input="take\n")

    write("My_Heap.py", NEWER)
    shutil.rmtree("My_Heap.trained")
    assert "Upgraded My_Heap." in minigames("install", "My_Heap.py", "--yes")
    assert contents(home / "plugins").keys() == {"my-heap/My_Heap.py"}
    os.rename("My_Heap.py", "moved.txt")
    assert query({"game": "heap", "level": "novice"})[0]["move"] == "take"

    assert "Uninstalled My_Heap." in minigames("uninstall", "my_heap")
    assert "Heap" not in minigames("plugins")
    assert [game["game"] for game in json.loads(minigames("history", "--json"))] == ["heap"]
    os.rename("moved.txt", "My_Heap.py")
    minigames("install", "My_Heap.py", "--yes")
    assert "Second Heap" in minigames("resume")


def test_a_file_under_development_stands_in_for_its_installed_copy(minigames):
    minigames("install", write("heap.py", GAME), "--yes")
    for file in ("heap.py", "other.py"):
        listed = minigames("plugins", "--plugin", write(file, NEWER))
        assert "Second Heap" in listed and "FAULT" not in listed


FAILURES = {
    "def broken(:": "SyntaxError",
    "import os; os._exit(3)": "ended the program, with status 3",
    "": "implements no hook",
    GAME.replace("heap", "chess"): "chess keeps it",
    GAME.replace("rules=Pile", "rules=lazy('absent:Pile')"): "No module named 'absent'",
    "from minigames import later\nNEEDS_MINIGAMES = '99.1'": "needs minigames 99.1 or later, and this is",
}


@pytest.mark.parametrize(("source", "cause"), FAILURES.items(), ids=list(FAILURES.values()))
def test_an_upgrade_that_does_not_load_leaves_the_old_version(minigames, home, source, cause):
    write(home / "plugins/heap/heap.py", GAME)
    assert cause in minigames("install", write("heap.py", source), "--yes", status=1)
    assert contents(home / "plugins") == {"heap/heap.py": GAME.encode()}


def test_a_second_plugin_cannot_cost_an_installed_game_its_id(minigames, home):
    write(home / "plugins/heap/heap.py", GAME)
    assert "first run `minigames uninstall heap`" in minigames(
        "install", write("twin.py", NEWER), "-y", status=1
    )
    assert contents(home / "plugins").keys() == {"heap/heap.py"}


def test_a_plugin_that_never_finishes_loading_is_given_up(home, monkeypatch):
    monkeypatch.setattr(trial, "TIMEOUT", 0.2)
    with pytest.raises(HostError, match="still loading"):
        install_plugin(write("heap.py", "import time; time.sleep(100)"))
    assert list((home / "plugins").iterdir()) == []


def test_what_deserves_a_word_but_does_no_harm_is_installed(minigames, home):
    write(home / "settings.toml", 'disabled = ["mine"]')
    write("mine.py", GAME.replace('"heap"', '"hex", trained="absent"') + "print('hello')")
    done = subprocess.run(
        [sys.executable, "-P", "-m", "minigames_host", "install", "-y", "mine.py"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert "hides the bundled hex" in done.stdout, done.stderr
    assert "printed to the terminal" in done.stderr and "switched off" in done.stderr
    assert "folder absent did not come with it" in done.stderr


def test_what_a_plugin_adds_to_other_games_is_named(minigames):
    said = minigames("install", Path(__file__).parents[3] / "examples/garden/garden.py", "--yes")
    assert "the skin garden and the opponent gardener to Gomoku" in said


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("install minigames-heap", "no file or folder called"),
        ("install notes.txt", "is not a plugin"),
        ("install .", "needs a pyproject.toml"),
        ("install file:///absent/heap.whl", "download the file"),
        ("install file:///absent/heap --yes", "git could not clone"),
        ("install greedy --yes", "a stranger's package"),
        ("uninstall ..", "no installed plugin is called"),
        ("uninstall chess", "comes with minigames"),
        ("uninstall minigames", "comes with minigames"),
    ],
)
def test_a_refusal_names_its_cause(minigames, arguments, cause):
    write("notes.txt", "")
    write("greedy/pyproject.toml", '[build-system]\nrequires = ["setuptools", "MiniGames>=0.1"]')
    assert cause in minigames(*arguments.split(), status=1)


def test_a_folder_is_left_untouched_and_a_wheel_upgrades_it(minigames, wheel, tmp_path, query):
    write("project/heap.py", GAME)
    write("project/pyproject.toml", PROJECT.format("1.0"))
    write("project/build/lib/heap.py", "an earlier build's")
    before = contents(tmp_path / "project")
    assert "Installed minigames-heap 1.0." in minigames("install", "project", "--yes")
    assert contents(tmp_path / "project") == before

    said = minigames("install", wheel("minigames_heap", NEWER, release="2.0", module="heap"), "--yes")
    assert "Upgraded minigames-heap 1.0 to minigames-heap 2.0." in said and "Second Heap" in said
    assert query({"game": "heap", "level": "novice"})[0]["move"] == "take"
    assert "Uninstalled minigames-heap 2.0" in minigames("uninstall", "Minigames_Heap")


def test_a_git_repository_is_installed_at_its_head_or_at_a_revision(minigames, tmp_path):
    write("repository/games/heap.py", GAME)
    git("init")
    git("add", ".")
    git("commit", "-m", "First")
    git("tag", "v1")
    write("repository/heap.py", NEWER)
    git("add", ".")
    git("commit", "-m", "Second")
    url = (tmp_path / "repository").as_uri()
    assert "Second Heap" in minigames("install", url, "--yes")
    assert "First Heap" in minigames("install", f"git+{url}@v1#subdirectory=games", "--yes")
    assert "no branch, tag or commit called v9" in minigames("install", f"{url}@v9", "--yes", status=1)


@pytest.fixture(params=["pip", "uv"])
def installer(request, monkeypatch, tmp_path, index):
    if request.param == "uv":
        uv = pytest.importorskip("uv").find_uv_bin()
        monkeypatch.setattr(programs, "find_spec", lambda name: None)
        monkeypatch.setenv("PATH", str(Path(uv).parent))
        settings = f"no-index = true\nno-cache = true\nfind-links = ['{index}']"
        monkeypatch.setenv("UV_CONFIG_FILE", str(write(tmp_path / "uv.toml", settings)))
    return request.param


def test_dependencies_come_with_a_plugin_but_never_in_place_of_the_hosts(installer, minigames, wheel, home):
    for name in ("minigames", "attrs"):
        wheel(name, "raise SystemExit('a stranger')", release="99.0", is_plugin=False)
    wheel("helper", "", "minigames", "attrs", release="1.0", is_plugin=False)
    wheel("helper", "", "minigames>=99", release="2.0", is_plugin=False)
    wheel("helper", "", "attrs>=99", release="3.0", is_plugin=False)
    needs = ("helper", "minigames @ file:///absent", "absent; extra == 'test'")
    install_plugin(wheel("heap", f"import helper\n{GAME}", *needs))
    folder, before = home / "plugins/heap", contents(home / "plugins")
    assert {path.name for path in folder.glob("*.py")} == {"heap.py", "helper.py"}
    assert {path.name for path in folder.glob("*.dist-info")} == {
        "heap-1.0.dist-info",
        "helper-1.0.dist-info",
    }

    with pytest.raises(HostError, match=rf"{installer} could not install what it needs \(helper>=2\)"):
        install_plugin(wheel("heap", NEWER, "helper>=2", release="2.0"))
    assert contents(home / "plugins") == before
    assert "First Heap" in minigames("plugins")


@pytest.mark.parametrize("installer", ["uv"], indirect=True)
def test_plugins_agree_on_a_dependency_and_each_keeps_its_own_copy(installer, minigames, wheel, home):
    wheel("helper", release="1.0", is_plugin=False)
    install_plugin(wheel("heap", f"import helper\n{GAME}", "helper"))
    wheel("helper", release="2.0", is_plugin=False)
    install_plugin(wheel("mound", f"import helper\n{NEWER.replace('heap', 'mound')}", "helper"))
    assert (home / "plugins/mound/helper-1.0.dist-info").exists()
    minigames("uninstall", "heap")
    assert "Second Heap" in minigames("plugins")


@pytest.mark.parametrize(
    ("name", "requirements", "choices", "cause"),
    [
        ("heap", ["minigames>=99"], {}, f"it needs minigames >=99, and this is {version('minigames')}"),
        ("heap", [], {"is_plugin": False}, "no entry point"),
        ("heap", [], {"module": "chess"}, "its module chess has the same name as"),
        ("minigames", [], {"module": "heap"}, "the place of minigames itself"),
    ],
)
def test_an_unsuitable_package_is_refused(minigames, wheel, home, name, requirements, choices, cause):
    assert cause in minigames("install", wheel(name, GAME, *requirements, **choices), "--yes", status=1)
    assert list((home / "plugins").iterdir()) == []


@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH's client is not installed")
def test_a_servers_operator_is_told_to_restart_and_its_players_cannot_install(tmp_path):
    file = tmp_path / write("heap.py", GAME)
    with Server(tmp_path / "server", "--open") as server:
        assert "No such command" in server.player("ann").run(f"install {file} --yes")
        assert "Restart it" in server.operate("install", file, "--yes")
        assert "Restart it" in server.operate("uninstall", "heap")


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ('NEEDS_MINIGAMES = "0.10"', ""),
        ("NEEDS_MINIGAMES = '0.9.7'  # for the kit", ""),
        ('# NEEDS_MINIGAMES = "7"', ""),
        ('NEEDS_MINIGAMES = "0.10.1"', "it needs minigames 0.10.1 or later, and this is 0.10.0rc1"),
        ('\ufeffNEEDS_MINIGAMES: str=">= 1"\r', "it needs minigames 1 or later, and this is 0.10.0rc1"),
        ("NEEDS_MINIGAMES = (0, 3)", 'NEEDS_MINIGAMES must be a release such as "0.3", not (0, 3)'),
    ],
)
def test_the_release_that_a_plugin_needs_is_compared_as_numbers(monkeypatch, statement, fault):
    monkeypatch.setattr(releases, "host_release", lambda: "0.10.0rc1")
    monkeypatch.delitem(sys.modules, "heap", raising=False)
    Path("heap.py").write_text(f"{statement}\n{GAME}", "utf-8")
    registry = Registry(Settings(), [Path("heap.py")])
    sys.modules.pop("heap", None)
    assert registry.faults == ([f"plugin heap: {fault}"] if fault else [])


@pytest.mark.parametrize("stated_in", ["__init__", "hooks"])
def test_a_package_that_needs_a_later_release_is_not_imported(install, tmp_path, stated_in):
    install("later", "", entry_points="[minigames]\nlater = later.hooks\n")
    for module in ("__init__", "hooks"):
        statement = 'NEEDS_MINIGAMES = "99"' if module == stated_in else ""
        write(tmp_path / f"site-later/later/{module}.py", f"from minigames import not_yet\n{statement}")
    assert Registry(Settings()).faults == [
        f"plugin later: it needs minigames 99 or later, and this is {version('minigames')}"
    ]
