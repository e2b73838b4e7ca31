import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minigames_host.config.settings import load_settings
from minigames_host.errors import HostError
from minigames_host.library.importing import read_games
from minigames_host.storage.records import VERSION

RECORD = {
    "format": "minigames",
    "version": VERSION,
    "game": "pile",
    "revision": 1,
    "options": {"stones": 10, "seats": 2, "note": ""},
    "seed": 5,
    "seats": [
        {"opponent": None, "name": "Zoë", "style": "", "forfeited": False},
        {"opponent": "novice", "name": "", "style": "", "forfeited": False},
    ],
    "level": "novice",
    "challenge": None,
    "clock": {"seconds": 300, "increment": 2.5, "per_move": False},
    "unrated": None,
    "hidden_information": False,
    "assisted": True,
    "imported": True,
    "practice": False,
    "campaign": False,
    "shared": False,
    "study": False,
    "event": "",
    "date": "",
    "result": "",
    "tags": {},
    "verdict": {
        "payoffs": [0, 1],
        "reason": "North forfeited",
        "scores": None,
        "stake": 1,
        "termination": "normal",
    },
    "moves": ["take 1", "take 2"],
    "times": [None, 1.25],
    "annotations": [],
    "review": None,
}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner, max_size=3),
    max_leaves=6,
)


def test_query_answers_each_line_and_survives_bad_ones(toys, query, home):
    replies = query(
        '\N{BYTE ORDER MARK}{"game": "Pile"}\r',
        "",
        "{",
        "[" * 100_000,
        {"game": "pile", "moves": ["take 4"]},
        {"game": "pile", "options": {"stones": "3"}},
        {"game": "pile", "level": "raises"},
        {"game": "pile", "level": "god"},
        {"game": "pile", "moves": ["TAKE 3"], "level": "Master", "seconds": 20},
        {"game": "pile", "options": {"stones": 1}, "moves": ["take 1"], "level": "master"},
    )
    assert replies[0] == {
        "turn": 0,
        "legal": ["take 1", "take 2", "take 3"],
        "position": "10 stones",
        "outcome": None,
    }
    causes = [
        "not valid JSON",
        "nested",
        "move 1 (take 4)",
        "stones must be",
        "plugin toys",
        "level called 'god'",
    ]
    assert all(cause in reply["error"] for cause, reply in zip(causes, replies[1:7], strict=True))
    assert (replies[7]["move"], replies[7]["notes"][0]["decisive"]) == ("take 3", True)
    assert replies[8]["outcome"] == {
        "payoffs": [1, 0],
        "reason": "the last stone",
        "scores": None,
        "stake": 1,
        "termination": "normal",
    }
    assert (replies[8]["turn"], "move" in replies[8]) == (None, False)
    assert not (home / "minigames.db").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_record_comes_back_out_as_it_went_in(toys, minigames, tmp_path, encoding):
    file = tmp_path / "saved game.txt"
    file.write_text(
        "\n" + json.dumps(RECORD, indent=1, ensure_ascii=False), encoding=encoding, newline="\r\n"
    )
    assert "Imported as game 1: Pile, 1 move," in minigames("import", file)
    assert json.loads(minigames("export")).items() >= RECORD.items()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": ["take 1", "take 7"]}, "move 2 (take 7)"),
        ({"moves": ["take 3"] * 3 + ["take 1"] * 2}, "move 5 (take 1): the game is over"),
        ({"version": VERSION + 1, "novelty": 1}, "needs a newer minigames"),
        ({"clock": {"seconds": 0}}, "a clock must start above zero"),
        ({"times": [1, -1]}, "must not be negative"),
        ({"game": "shogi"}, "no game called 'shogi'"),
        ({"seed": "5"}, "seed must be a whole number"),
        ({"seats": [{}]}, "2 seats here, not 1"),
        ({"options": {"stones": 0}}, "stones must be from 1 to 60"),
        ({"verdict": {"payoffs": [2, 0], "reason": "x"}}, "payoff from 0 to 1"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause_and_nothing_is_stored(
    toys, minigames, tmp_path, store, change, cause
):
    (tmp_path / "game.json").write_text(json.dumps(RECORD | change))
    assert cause in minigames("import", tmp_path / "game.json", status=1)
    assert store.games.summaries(1) == []


@given(st.sampled_from(sorted(RECORD)), JSON)
def test_any_value_in_a_record_gives_a_game_or_a_message(registry, store, tmp_path, key, value):
    (tmp_path / "game.json").write_text(json.dumps(RECORD | {key: value}))
    try:
        [match] = read_games(registry, tmp_path / "game.json")
        id = store.games.add(match.state)
    except HostError as error:
        assert str(error)
    else:
        assert store.games.load(id).state.record == match.record


@given(st.binary(max_size=60) | st.text('ascii=true[]"\n.games1', max_size=40).map(str.encode))
def test_any_bytes_as_settings_or_a_game_give_a_result_or_a_message(registry, home, data):
    (home / "settings.toml").write_bytes(data)
    for read in (load_settings, lambda: read_games(registry, home / "settings.toml")):
        try:
            assert read()
        except HostError as error:
            assert "settings.toml" in str(error)


def test_export_replaces_no_file_unless_forced(toys, minigames, tmp_path):
    minigames("play", "pile")
    file = tmp_path / "game.json"
    file.write_text("precious")
    assert "--force" in minigames("export", "--output", file, status=1)
    assert file.read_text() == "precious"
    assert "format called 'pgn'" in minigames("export", "--output", tmp_path / "game.pgn", status=1)
    minigames("export", "--output", file, "--force")
    assert json.loads(file.read_text())["game"] == "pile"


def test_escape_sequences_in_a_record_stay_text(toys, minigames, tmp_path):
    sneaky = "\x1b]0;owned\x07\x9b2J"
    verdict = {"payoffs": [0, 1], "reason": sneaky}
    record = RECORD | {"seats": [{"name": sneaky}, {"opponent": sneaky}], "level": sneaky, "verdict": verdict}
    (tmp_path / "game.json").write_text(json.dumps(record))
    output = (
        minigames("import", tmp_path / "game.json")
        + minigames("replay")
        + minigames("history")
        + minigames("export")
    )
    assert "owned" in output
    assert not {"\x1b", "\x07", "\x9b"} & set(output)


def test_the_line_mode_plays_a_whole_game_with_no_terminal(toys, minigames):
    script = "pile\nmaster\ntake 9\nmoves\nhint\ntake 1\nwhy\nundo\ntake 2\nquit\n"
    output = minigames(input=script)
    for expected in (
        "Take 9 is not a legal move",
        "take 1, take 2, take 3",
        "Hint: take 2",
        "Master played take 1",
        "trial games",
    ):
        assert expected in output
    assert "You lose: North resigned" in minigames("resume", input="resign\nyes\n")
    assert "no unfinished game" in minigames("resume", status=1)


def test_the_line_mode_plays_a_game_in_real_time_by_turns(toys, minigames):
    assert "burnt out" in minigames("play", "fuse", input="poke\n" + "\n" * 5)


def test_seats_can_be_given_one_by_one(toys, minigames):
    minigames(
        "play", "pile", "-o", "Seats = 4", "-o", "stones=40", "--seats", "first, Human,random", "--seed", 3
    )
    record = json.loads(minigames("export"))
    assert [seat["opponent"] for seat in record["seats"]] == ["first", None, "random", "random"]
    assert (record["seed"], record["moves"]) == (3, ["take 1"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "shogi"], "choose from: "),
        (["play", "pile", "-o", "stones"], "key=value"),
        (["play", "pile", "-o", "stones=many"], "stones must be a whole number"),
        (["play", "pile", "-o", "stone=3"], "unknown key 'stone'"),
        (["play", "pile", "--side", "west"], "no side called 'west'"),
        (["play", "pile", "--seats", "human,human,human"], "2 seats here"),
        (["play", "pile", "--clock", "fast"], "as in 5+3"),
        (["play", "pile", "--clock", "0+3"], "must start above zero"),
        (["import", "missing.json"], "No such file"),
        (["export", "7"], "no stored game 7"),
        (["review", "7"], "no stored game 7"),
        (["new", "My Game"], "small letters"),
        (["new", "chess"], "already a game"),
    ],
)
def test_a_bad_command_line_gets_its_cause(toys, minigames, arguments, cause):
    assert cause in minigames(*arguments, status=1)


def test_help_lists_a_games_options(toys, minigames):
    assert "stones=1..60" in minigames("play", "pile", "--help")


def test_check_reports_the_rule_and_the_moves(install, minigames):
    install(
        "bad",
        """
        from tests.toys import Pile
        class Endless(Pile):
            def outcome(self, state): return None
        @hookimpl
        def minigames_games(): return [Game(id="bad", title="Bad", rules=Endless)]
        """,
    )
    report = minigames("check", "bad", status=1)
    assert "must have an outcome" in report
    assert '"moves": ["take' in report


@pytest.mark.parametrize(("command", "game"), [("check", "my-game"), ("play", "my_game.py")])
def test_a_game_whose_file_is_at_hand_gets_the_advice_to_load_it(minigames, tmp_path, command, game):
    assert "--plugin" not in minigames(command, game, status=1, cwd=tmp_path)
    (tmp_path / "my_game.py").touch()
    assert "add `--plugin my_game.py`" in minigames(command, game, status=1, cwd=tmp_path)


def test_the_help_has_a_part_for_each_reader_and_cuts_nothing_short(minigames):
    _, players, authors, organisers = minigames("--help").split("\nFor ")
    assert " play " in players and " check " in authors and " serve " in organisers
    assert (
        "..." not in players + authors + organisers + minigames("tournament", "--help").split("Commands:")[1]
    )


def test_check_never_passes_an_installed_copy_for_a_broken_file(toys, minigames, tmp_path):
    (tmp_path / "pile.py").write_text("def broken(")
    assert "SyntaxError" in minigames("check", "pile", "--plugin", tmp_path / "pile.py", status=1)


def test_no_part_of_an_overlong_line_is_taken_for_a_move(minigames):
    said = minigames("play", "gomoku", "--hot-seat", input="x" * 10_001 + "h8\na1\n")
    assert said.count("at most 200 characters") == 1
    assert json.loads(minigames("export"))["moves"] == ["a1"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (
            "def minigames_render(game): return [Skin(id='odd', title='Odd', styles={'dim': 'blurple'})]",
            "skin odd",
        ),
        (
            "def minigames_discover(profile):\n"
            "    return [Challenge(id='c', challenger='x', text='y', options={'stnoes': 3})] * bool(profile.wins)",
            "plugin other: its challenge c cannot be played",
        ),
    ],
)
def test_check_covers_other_plugins_skins_and_challenges(toys, install, minigames, source, cause):
    install("other", f"@hookimpl\n{source}")
    assert cause in minigames("check", "pile", status=1)


def test_check_catches_a_move_order_that_varies_with_the_hash_seed(install, minigames):
    install(
        "bad",
        """
        from tests.toys import Pile
        class Unordered(Pile):
            def moves(self, state): return list({f"{word} 1" for word in "abcdefgh"}) if state.stones else []
        @hookimpl
        def minigames_games(): return [Game(id="bad", title="Bad", rules=Unordered)]
        """,
    )
    assert "hash seed" in minigames("check", "bad", status=1)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["plugins", "play gomoku", "history --json"])
def test_output_to_a_full_disk_gives_a_message(command):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "minigames_host", *command.split()],
            input=b"",
            stdout=full,
            stderr=subprocess.PIPE,
        )
    assert (done.returncode, done.stderr) == (1, b"Error: cannot write the output: No space left on device\n")
