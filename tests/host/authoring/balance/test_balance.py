import json
import re
import shutil
from html.parser import HTMLParser

import psutil
import pytest

from minigames.testing import Terminal
from tests.host.authoring.test_training import RACE, first_run  # noqa: F401
from tests.processes import alive, eventually


@pytest.fixture
def run(toys, install, minigames):
    install("known", "from tests.host.authoring.balance.known_games import minigames_games")
    return lambda *arguments, **options: minigames("balance", *arguments, "--jobs", 1, **options)


@pytest.fixture
def report(run):
    def report(game, level, games, *more):
        return json.loads(run(game, "--level", level, "--games", games, "--json", *more))

    return report


def said(figures, words):
    return any(words in finding for finding in figures["findings"])


def test_tic_tac_toe_is_drawn(report):
    figures = report("noughts", "master", 12)
    assert [(seat["name"], seat["score"]) for seat in figures["seats"]] == [("X", 0.5), ("O", 0.5)]
    assert (figures["draws"], figures["length"]["median"], figures["branching"]) == (1, 9, 6)
    assert [(one["reason"], one["games"]) for one in figures["endings"]] == [("the board is full", 12)]
    assert figures["distinct_games"] > 9 and figures["lead"]["changes"] == 0
    assert [step["level"] for step in figures["skill"]] == ["novice", "apprentice", "journeyman", "master"]
    assert {one["cell"]: one["picks"] for one in figures["heat"]} == {c + r: 1 for c in "abc" for r in "123"}
    assert said(figures, "Most games are drawn") and said(figures, "Skill matters: Novice")
    assert said(figures, 'Master never chose "give up"') and not said(figures, "Luck")


def test_pure_dice_show_luck_and_no_skill(report):
    figures = report("race", "apprentice", 100)
    assert [step["score"] for step in figures["skill"]] == [0.5, 0.5]
    assert figures["luck"]["share"] == 1
    assert said(figures, "Skill makes little or no difference") and said(figures, "Luck decides")
    assert not said(figures, "The first move matters") and not said(figures, "never chose")
    assert [one["reason"] for one in figures["endings"]] == ["# points"]


def test_a_won_game_names_its_seat_and_its_winning_first_move(report):
    figures = report("pile", "master", 40, "-o", "stones=9")
    assert [seat["score"] for seat in figures["seats"]] == [1, 0]
    assert said(figures, "North wins 100%") and said(figures, "try a swap rule")
    assert figures["varied_openings"], "the games repeat, but varying them must not throw the win away"
    assert {one["move"]: one["score"] for one in figures["first_moves"]} == {
        "take 1": 1,
        "take 2": 0,
        "take 3": 0,
    }


def test_an_opponent_that_repeats_itself_gets_varied_openings(report):
    figures = report("stubborn", "novice", 30)
    assert figures["varied_openings"] and figures["distinct_games"] > 22
    assert figures["lead"] is None and figures["heat"] == []


def test_the_fairest_value_is_named_only_as_far_as_the_games_show(report):
    figures = report("race", "random", 150, "--vary", " Start = -6, 0,00,1, 6,")
    assert [one["options"]["start"] for one in figures["variants"]] == [-6, 0, 1, 6]
    assert (figures["fairest"], figures["clearly_fairer_than"]) == ("start=0", ["start=-6", "start=6"])
    assert said(figures, "too few to tell it from start=1") and said(figures, "start=-6: Green scores")
    assert not said(figures, "swap")


def test_trained_levels_play_unless_a_value_that_is_compared_has_none(minigames, first_run, home):  # noqa: F811
    (home / "race.py").write_text(RACE)
    shutil.copytree(first_run[0].parent, home / "trained")
    command = (
        "--plugin",
        home / "race.py",
        "balance",
        "race",
        "--level",
        "novice",
        "--games",
        4,
        "--jobs",
        1,
    )
    trained = json.loads(minigames(*command, "--json"))
    assert trained["trained"] and trained["lead"], "only the trained levels give estimates"
    compared = json.loads(minigames(*command, "--json", "--vary", "goal=12,13"))
    assert not compared["trained"] and [one["lead"] for one in compared["variants"]] == [None, None]


def test_several_seats_teams_and_one_seat(report):
    four = report("race", "novice", 40, "-o", "seats=4", "-o", "start=-10")
    assert sum(seat["score"] for seat in four["seats"]) == pytest.approx(1, abs=1e-3)
    assert said(four, "Red scores only 0%") and four["skill"][0]["score"] == 0.25
    teams = report("relay", "novice", 40)
    assert teams["seats"][0]["score"] == teams["seats"][2]["score"] > 0.7 and said(teams, "Red/Blue")
    alone = report("race", "novice", 40, "-o", "seats=1")
    low, high = alone["seats"][0]["score_interval"]
    assert low < 7 < high < low + 2 and alone["draws"] == 0
    assert (alone["skill"][0]["score"], alone["luck"]["share"]) == (0.5, 1)


def test_moves_made_at_once_and_hidden_cards(report):
    at_once = report("higher", "apprentice", 20)
    assert at_once["seats"][1]["score"] > 0.8 and at_once["first_team"] is None
    assert report("cards", "novice", 20)["luck"]["share"] == 1


def test_first_moves_that_mirror_one_another_are_tried_once(report):
    moves = report("hex", "random", 24, "-o", "size=3")["first_moves"]
    groups = {frozenset([one["move"], *one["mirrored"]]) for one in moves}
    assert groups == {frozenset(cells.split()) for cells in ("b2", "a1 c3", "c1 a3", "b1 b3", "a2 c2")}


def test_the_level_and_the_number_of_games_follow_the_time_allowed(run):
    figures = json.loads(run("pile", "-o", "stones=30", "--minutes", 0.01, "--json"))
    assert 20 <= figures["games"] <= 400 and figures["level"] not in figures["levels_left_out"]
    assert figures["skill"][0]["below"] == "random"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def test_a_plugins_text_stays_text(run, tmp_path):
    printed = run("marked", "--level", "novice", "--games", 12, "--html", tmp_path / "report.html")
    page = Page((tmp_path / "report.html").read_text("utf-8"))
    assert "<script>alert(1)</script>\ufffd[31m&amp;" in page.text and "Heat map" in page.text
    assert "\x1b" not in printed + page.text and "<script>" in printed
    assert not page.tags & {"script", "link", "img"} and not page.attributes & {"src", "href"}


def test_a_comparison_in_the_terminal_and_on_the_page(run, tmp_path):
    arguments = ("--level", "novice", "--games", 8, "--vary", "start=0,3,6", "--vary", "seats=1,3")
    printed = run("race", *arguments, "--ascii", "--html", tmp_path / "report.html")
    assert printed.isascii() and max(map(len, printed.splitlines())) <= 80
    assert "start=6 seats=3: Blue" in printed and "Median length" in printed
    assert (tmp_path / "report.html").read_text("utf-8").count("<details>") == 6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--vary", "stones"], "key=a,b"),
        (["--vary", "stones=4,4"], "two values or more"),
        (["--vary", "stones=4,99"], "from 1 to 60"),
        (["--vary", "stone=4,5"], "stone"),
        (["--vary", "stones=4,5", "--vary", "stones=6,7"], "twice"),
        (["--level", "nobody"], "no Pile opponent"),
        (["--level", "raises"], "plugin toys: opponent raises raised"),
        (["--level", "illegal"], "must choose a legal move"),
        (["--level", "dies"], "a process that was playing"),
    ],
)
def test_what_cannot_be_played_is_named(run, arguments, message):
    assert message in run("pile", *arguments, status=1)


def test_a_cluster_gives_the_same_report(report):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        on_cluster = report("race", "novice", 12, "--scheduler", cluster.scheduler_address)
    assert on_cluster == report("race", "novice", 12)


@pytest.mark.cold_start
def test_progress_is_shown_and_ctrl_c_gives_the_report_so_far(run, home):
    arguments = ("balance", "race", "--level", "random", "--games", "100000", "--jobs", "1")
    with Terminal(*arguments, home=home, rows=70) as terminal:
        terminal.wait_for(lambda screen: re.search(r"random play against itself.* [1-9]\d+/100000", screen))
        descendants = psutil.Process(terminal.process.pid).children(recursive=True)
        terminal.press("ctrl-c")
        assert terminal.wait_for_exit() == 130
        assert "The run was interrupted" in terminal.screen and "Seats" in terminal.screen
    assert descendants
    eventually(lambda: not any(alive(process.pid) for process in descendants))
