import io
import json
import shutil
from itertools import islice
from random import Random

import chess.pgn
import pytest

from minigames import Alternative, Decision
from minigames_host.coach.review import GameReview
from minigames_host.coach.searches import Coach
from minigames_host.coach.summary import accuracy, chances, turning_points
from minigames_host.play.match import Match
from minigames_host.storage.reviews import MoveReview
from minigames_host.ui.text.chart import chart

# Each game's options and moves. The blunder is marked with "??".
BLUNDERS = {
    "gomoku": ({}, "h8,h10,i8,i10,j8,j10,k8,k10,a1??,l10"),
    "chess": ({}, "e4,e5,Nf3,Nc6,Bc4,Qh4??,Nxh4"),
    "morris": ({"position": "WW./.../W../....../B../.../BB. w"}, "c5-e5??,c3-g1xe5"),
    "dual-clash": (
        {"size": 7, "position": "bbbbbbr/bbbbbbr/bbbbbbr/rrrrrr./rrrrrrr/bbbrrrb/bbbbbrb"},
        "blow d3??,g4",
    ),
    "pile": ({}, "take 2,take 1,take 1??,take 2,take 1,take 3"),
}
SCHOLARS_MATE = '[Event "?"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 { oh dear } 4. Qxf7# 1-0\n'


def played(registry, game, options, moves):
    match = Match.new(registry.game(game), options, 0, imported=True)
    match.replay([move.rstrip("?") for move in moves])
    return match


@pytest.mark.parametrize("game", BLUNDERS)
def test_review_finds_a_planted_blunder_and_its_lines_can_be_played(registry, reviewed, game):
    options, script = BLUNDERS[game]
    texts = script.split(",")
    match = played(registry, game, options, texts)
    planted = next(ply for ply, text in enumerate(texts) if text.endswith("??"))
    moves = reviewed(match)
    assert moves[planted].judgement == "blunder"
    assert moves[planted].better[0] != match.moves[planted] and moves[planted].refutation
    for line in (moves[planted].better, (match.moves[planted], *moves[planted].refutation)):
        match.branch(planted).replay(line)
    assert planted in turning_points(match, moves)
    assert accuracy(match, moves, match.mover(planted)) < 70
    assert None not in chances(match, moves, 0)


@pytest.mark.parametrize("seed", range(4))
def test_exactly_the_moves_that_throw_a_proved_win_away_are_named(registry, reviewed, seed):
    """In Pile, a side wins if and only if it can leave a multiple of four."""
    match, random = played(registry, "pile", {"stones": 11}, []), Random(seed)
    while not match.outcome:
        match.play(random.choice(match.position.legal))
    stones = [position.state.stones for position in match.positions]
    for ply, move in enumerate(reviewed(match)):
        assert bool(move.judgement) == bool(stones[ply] % 4 and stones[ply + 1] % 4)
        assert not move.judgement or move.better[0] == f"take {stones[ply] % 4}"


def test_the_order_in_which_answers_come_changes_nothing(registry, worker, reviewed):
    match = played(registry, "chess", {}, BLUNDERS["chess"][1].split(","))
    review, random = GameReview(Coach(match, registry)), Random(0)
    while not review.done:
        question = random.choice(list(islice(review.questions(), 8)))
        review.add(question, worker.think(review.coach.fixed_request(question)).decision)
    assert review.moves == reviewed(match)


def scripted(registry, moves, answer):
    """A review of Pile by a coach that says what `answer` does."""
    review = GameReview(Coach(played(registry, "pile", {"stones": 40}, moves), registry))
    while not review.done:
        question = next(review.questions())
        (move, score), *others = answer(question)
        alternatives = tuple(Alternative(move=other, score=value) for other, value in others)
        review.add(question, Decision(move=move, score=score, alternatives=alternatives))
    return review.moves


@pytest.mark.parametrize(
    ("loss", "judgement"), [(0.049, None), (0.051, "inaccuracy"), (0.101, "mistake"), (0.151, "blunder")]
)
def test_the_steps_are_five_ten_and_fifteen_points(registry, loss, judgement):
    def answer(question):
        return [("take 2", 0.5 + loss)] if question.ply else [("take 2", 0.5), ("take 1", 0.5 - loss)]

    assert scripted(registry, ["take 1"], answer)[0].judgement == judgement


def test_a_deeper_search_acquits_a_move_that_only_looked_bad(registry):
    def answer(question):
        if question.among:
            return [("take 1", 0.5), ("take 2", 0.5)]
        return [("take 2", 0.5 if question.ply else 0.8)]

    assert scripted(registry, ["take 1"], answer)[0].judgement is None


@pytest.mark.parametrize(
    ("searched", "later", "judgement"), [(0.3, 0.5, None), (0.3, 0.38, "mistake"), (0.46, 0.3, "mistake")]
)
def test_the_later_positions_count_fully_for_a_move_and_half_against_it(registry, searched, later, judgement):
    def answer(question):
        if question.among:
            return [("take 2", 0.5), ("take 1", searched)]
        return [("take 2", 1 - later if question.ply else 0.6)]

    assert scripted(registry, ["take 1"], answer)[0].judgement == judgement


def test_a_sacrifice_is_acquitted_by_what_followed_it(registry):
    """The coach sees the point of the first move only two moves later, and the replies were its own choice."""

    def answer(question):
        scores = [
            {"take 2": 0.5, "take 1": 0.3},
            {"take 1": 0.7, "take 2": 0.2},
            {"take 1": 0.9},
            {"take 1": 0.1},
        ]
        known = scores[question.ply].items()
        return [pair for pair in known if pair[0] in question.among or not question.among][: question.lines]

    assert [move.judgement for move in scripted(registry, ["take 1"] * 3, answer)] == [None] * 3


def test_a_small_loss_is_named_if_it_is_proved(registry):
    def answer(question):
        return [("take 2", 1.0)] if question.ply else [("take 2", 0.02), ("take 1", 0.0)]

    [move] = scripted(registry, ["take 1"], answer)
    assert (move.judgement, move.reason) == ("inaccuracy", "leads to a forced loss")


@pytest.mark.parametrize(("left", "judgement"), [(0.98, "inaccuracy"), (0.97, "mistake"), (0.92, "blunder")])
@pytest.mark.parametrize("is_win_lost", [True, False])
def test_a_lost_or_allowed_forced_win_is_judged_by_the_chances_beside_it(
    registry, is_win_lost, left, judgement
):
    best, made = (1.0, left) if is_win_lost else (1 - left, 0.0)

    def answer(question):
        return [("take 2", 1 - made)] if question.ply else [("take 2", best), ("take 1", made)]

    assert scripted(registry, ["take 1"], answer)[0].judgement == judgement


def test_with_three_seats_a_move_is_compared_with_the_best_one(registry, reviewed):
    moves = reviewed(played(registry, "pile", {"seats": 3, "stones": 3}, ["take 1", "take 2"]))
    assert [(move.judgement, move.better) for move in moves] == [("blunder", ("take 3",)), (None, ())]


def test_an_opponent_from_before_analysis_can_still_review(install, minigames, tmp_path):
    install(
        "old",
        """
        from tests.toys import HeapOptions, Pile

        def think(turn):
            over = turn.state.stones % 4
            yield Decision(move=f"take {over or 1}", score=0.9 if over else 0.1)

        @hookimpl
        def minigames_games():
            return [Game(id="old", title="Old", rules=Pile, options=HeapOptions, levels=ladder(think, *[Budget()] * 5))]
        """,
    )
    minigames("play", "old", "--hot-seat", input="take 3\ntake 3\ntake 1\ntake 3\n")
    moves = json.loads(minigames("review", "--json"))["moves"]
    assert [(move["judgement"], move["better"]) for move in moves] == [
        ("blunder", "take 2"),
        *[(None, None)] * 3,
    ]


def test_a_review_is_stored_with_its_game_and_exported_as_annotations(minigames, store, tmp_path):
    (file := tmp_path / "game.pgn").write_text(SCHOLARS_MATE)
    minigames("import", file)
    review = json.loads(minigames("review", 1, "--json"))
    assert review == json.loads(minigames("review", file, "--json"))
    blunder = review["moves"][5]
    assert (blunder["judgement"], blunder["refutation"], blunder["reason"]) == (
        "blunder",
        ["h5f7"],
        "allows mate in 1",
    )
    assert review["accuracy"][0] > review["accuracy"][1] and review["turning_points"] == [5]
    assert store.games.load(1).state.record.review.moves[5].better[0] == blunder["better"]

    node = list(chess.pgn.read_game(io.StringIO(minigames("export", 1, "--format", "pgn"))).mainline())[5]
    assert node.nags == {4} and "oh dear" in str(node.comments) and "allows mate in 1" in str(node.comments)
    assert [other.move.uci() for other in node.parent.variations[1:]] == [blunder["better"]]

    # The native record carries it, and what is stored is shown without a new search.
    record = json.loads(minigames("export", 1))
    record["review"]["moves"][5]["reason"] = "was stored \x1b[2J"
    (native := tmp_path / "game.json").write_text(json.dumps(record))
    printed = minigames("review", native)
    assert "Nf6 was a blunder: it was stored" in printed and "\x1b" not in printed
    assert "allows mate in 1" in minigames("review", native, "--again")


def test_a_review_is_dropped_when_its_game_is_played_on(minigames, store, tmp_path):
    (file := tmp_path / "game.pgn").write_text('[Event "?"]\n\n1. e4 *\n')
    minigames("import", file)
    minigames("review")
    assert store.games.load(1).state.record.review
    minigames("resume", 1, input="e5\n")
    record = store.games.load(1).state.record
    assert (record.moves, record.review) == (("e2e4", "e7e5"), None)


@pytest.mark.parametrize("coach", ["master", "stockfish"])
def test_any_level_or_engine_can_be_the_coach(minigames, tmp_path, coach):
    if coach == "stockfish" and not shutil.which("stockfish"):
        pytest.skip("Stockfish is not installed")
    (file := tmp_path / "game.pgn").write_text(SCHOLARS_MATE)
    review = json.loads(minigames("review", file, "--json", "--coach", coach.upper()))
    assert (review["coach"], review["moves"][5]["judgement"]) == (coach, "blunder")


def test_a_coach_that_is_unknown_or_fails_is_named(toys, minigames):
    minigames("play", "pile", "--hot-seat", "-o", "stones=3", input="take 3\n")
    assert "no Pile level called 'nobody'" in minigames("review", "--coach", "nobody", status=1)
    assert "opponent raises" in minigames("review", "--coach", "raises", "--json", status=1)


def test_a_malformed_review_is_refused():
    with pytest.raises(ValueError, match="from 0 to 1"):
        MoveReview(move="a", score=2)
    with pytest.raises(ValueError, match="needs its scores"):
        MoveReview(move="a", judgement="blunder")


def test_the_review_screen_steps_through_a_refutation_and_judges_a_second_try(shell, minigames, store):
    minigames("play", "pile", "--hot-seat", "-o", "stones=6", input="take 3\ntake 3\n")
    with shell("review") as terminal:
        screen = terminal.wait_for(
            "North's take 3 was a blunder: it loses at once to take 3. Better was take 2."
        )
        assert "turning point" in screen and "6 stones" in screen
        x, y = terminal.find("North's chances")
        terminal.click(x + 22, y + 2)
        assert "3 stones" in terminal.wait_for("Move 1 of 1")
        terminal.press("up", "w", "right")
        assert "0 stones" in terminal.wait_for("Step 2 of 2 in this line")
        terminal.press("escape")
        terminal.wait_for("Accuracy")
        terminal.press("enter")
        terminal.type("take 1\n")
        terminal.wait_for("Wrong: take 1 allows a forced win")
        terminal.press("enter")
        terminal.type("take 2\n")
        terminal.wait_for("Right: take 2 is the coach's move.")
        terminal.press("enter")
        terminal.wait_for("Info")
    record = store.games.load(2).state.record
    assert record.assisted and record.moves[0] == "take 2"


def test_the_chart_rises_with_the_values_and_leaves_room_for_the_rest():
    assert chart([0, 0.5, 1, None], 4, 2) == ["··█·", "▁██ "]
