"""Renju and Swap2 in the files and in `pbrain-minigames`."""

import json
import re
import shlex
from functools import reduce

import pytest
from attrs import evolve

from minigames import Annotation, Budget, Outcome, Transcript, Turn, Variation
from minigames_gomoku import GAME, minigames_opponents
from minigames_gomoku.protocols.gomocup.pbrain import OPPONENTS, Brain
from tests.plugins.gomoku.boards import RULES, rules_of
from tests.plugins.gomoku.protocols.support import (
    BIN,
    JSON,
    MOVES,
    PLAYOK,
    PSQ,
    SCHEMA,
    SGF,
    WRITTEN,
    read,
    read_all,
    replayed,
)

EVERY_FORMAT = pytest.mark.parametrize("kind", WRITTEN, ids=lambda kind: kind.id)
BEFORE_A_FOUL = ("f8", "a1", "g8", "a3", "h6", "a5", "h7", "a7")
OPENINGS = (
    "",
    "d4 d5",
    "d4 d5 e5",
    "d4 d5 e5 f6 c3",
    "d4 d5 e5 black",
    "d4 d5 e5 white",
    "d4 d5 e5 f6 c3 white",
)
GAMES = (*OPENINGS, *(f"{opening} k9 k10" for opening in (*OPENINGS[4:], "d4 d5 e5 f6 c3 black")))


@EVERY_FORMAT
@pytest.mark.parametrize("rule", RULES)
def test_a_game_of_swap2_comes_back_with_each_seats_name_and_result(kind, rule):
    for moves in GAMES:
        options = {"size": 15, "rule": rule, "opening": "swap2"}
        written = Transcript(
            moves=tuple(moves.split()), options=options, players=("ann", "bob"), computers=(1,)
        )
        text = kind.write(evolve(written, outcome=Outcome.win(0, "resignation")))
        game = read(kind, text)
        assert (game.moves, game.options, game.outcome.payoffs) == (written.moves, options, (1, 0))
        assert game.players == (() if kind in (JSON, MOVES) else written.players)
        assert game.computers == ((1,) if kind in (JSON, PSQ) else ())
        assert [other for other in GAME.formats if re.search(other.marker, text)] == [kind]
        assert (len(read_all(kind, text * 2)), kind.write(game)) == (
            2,
            kind.write(read(kind, kind.write(game))),
        )
        replayed(game)
    if kind is JSON:
        SCHEMA.validate(json.loads(text))


def test_files_give_names_and_results_by_colour():
    moves = ("d4", "d5", "e5", "black", "k9")
    game = Transcript(
        moves=moves, options={"opening": "swap2"}, players=("ann", "bob"), outcome=Outcome.win(0, "")
    )
    assert re.search(r"PB\[bob\]PW\[ann\].*RE\[W\+\]", SGF.write(game))
    assert json.loads(JSON.write(game))["winner"] == "O"
    assert MOVES.write(game) == "d4d5e5 black k9 0-1 size=15 opening=swap2\n"
    assert PSQ.write(game).endswith("homo-bob\nhomo-ann\n-1\n2,\nrule=freestyle opening=swap2:3:black\n")
    assert "1. d4 d5 2. e5 black 3. k9 1-0" in PLAYOK.write(game)


def test_annotations_keep_their_moves_across_the_choice():
    text = "(;GM[4]ON[swap2:3:white];B[hh](;W[ii];B[jj]C[third](;W[aa]C[fourth])(;W[bb]))(;W[cc];B[dd];W[ee]C[x]))"
    game = read(SGF, text)
    early = Variation(moves=("c13", "d12", "white", "e11"), annotations=(Annotation(ply=4, comments=("x",)),))
    assert game.annotations == (
        Annotation(ply=2, variations=(early,)),
        Annotation(ply=3, comments=("third",)),
        Annotation(ply=5, comments=("fourth",), variations=(Variation(moves=("b14",)),)),
    )
    assert read(SGF, SGF.write(game)).annotations == game.annotations


def as_renju(kind, moves, size=15):
    """No Renju game here can hold a forbidden stone, so the text is that of another rule, renamed."""
    text = kind.write(Transcript(moves=moves, options={"size": size, "rule": "freestyle"}))
    if kind is MOVES:
        return f"{text.strip()} rule=renju\n"
    return f"{text}rule=renju\n" if kind is PSQ else re.sub("(?i)freestyle", "renju", text)


@EVERY_FORMAT
def test_a_record_that_ends_on_a_forbidden_point_is_a_loss_by_that_foul(kind):
    game = read(kind, as_renju(kind, (*BEFORE_A_FOUL, "h8")))
    assert (game.moves, game.options["rule"]) == (BEFORE_A_FOUL, "renju")
    assert game.outcome == Outcome.win(1, "Black's h8 is a foul: it makes two open threes")
    for other in WRITTEN:
        again = read(other, other.write(game))
        assert (again.moves, again.outcome) == (game.moves, game.outcome)
    assert read(kind, kind.write(evolve(game, outcome=None))).outcome is None


@EVERY_FORMAT
def test_play_after_a_foul_is_refused_and_another_board_is_read_as_exact(kind):
    with pytest.raises(ValueError, match="is forbidden in Renju: Black may not make two open threes"):
        read(kind, as_renju(kind, (*BEFORE_A_FOUL, "h8", "a9")))
    game = read(kind, as_renju(kind, BEFORE_A_FOUL, size=19))
    assert (game.options["rule"], "Renju needs a board of size 15" in game.notices[0]) == ("exact", True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("h8i9 black j8", "a colour is chosen once"),
        ("h8i9j8 black white", "a colour is chosen once"),
        ("h8i9j8a1a2a3 opening=swap2", "Swap2 needs the word black or white"),
    ],
)
def test_a_list_with_a_misplaced_choice_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        read(MOVES, text)


def replies(*lines):
    return list(Brain(OPPONENTS["journeyman"]).replies(["START 15", *lines]))[1:]


@pytest.mark.parametrize(("rule", "takes_it"), [(1, True), (4, False), (5, False)])
def test_pbrain_keeps_off_a_forbidden_point(rule, takes_it):
    own, theirs = "4,7 5,7 6,7 7,8 7,9 7,10", "3,7 7,11 0,0 0,14 14,0 14,14"
    stones = [*(f"{place},1" for place in own.split()), *(f"{place},2" for place in theirs.split())]
    (move,) = replies(f"INFO rule {rule}", "BOARD", *stones, "DONE")
    assert re.fullmatch(r"\d+,\d+", move) and (move == "7,7") == takes_it


@pytest.mark.parametrize(
    ("stones", "answer"),
    [
        ("", r"\d+,\d+ \d+,\d+ \d+,\d+"),
        ("7,7 0,0 7,8", "SWAP"),
        ("0,0 7,7 14,14", r"\d+,\d+"),
        ("7,7 0,0 7,8 14,0 8,7", "SWAP"),
        ("0,0 7,7 14,14 7,8 0,14", r"\d+,\d+"),
        ("7,7", "ERROR SWAP2BOARD takes no stones, three or five, not 1"),
        ("7,7 7,7 1,1", "ERROR 7,7 is already taken"),
    ],
)
def test_pbrain_answers_swap2board(stones, answer):
    (reply,) = replies("INFO rule 1", "SWAP2BOARD", *stones.split(), "DONE")
    assert re.fullmatch(answer, reply)


def test_pbrain_knows_its_colour_if_turn_follows_a_swap():
    lines = ["SWAP2BOARD", "7,7", "0,0", "7,8", "14,0", "7,9", "DONE", "TURN 0,14"]
    assert replies(*lines) in (["SWAP", "7,6"], ["SWAP", "7,10"])


def test_pbrain_plays_renju_with_swap2_against_itself_as_an_outside_engine():
    command = shlex.join([str(BIN / "pbrain-minigames"), "--level", "apprentice"])
    rivals = minigames_opponents(GAME, {"engines": {"one": command, "other": command}})
    rules, history = rules_of(rule="renju", opening="swap2"), ()
    while len(history) < 9:
        state = reduce(rules.play, history, rules.start(0))
        turn = Turn(rules=rules, state=state, history=history, budget=Budget(seconds=30))
        (decision,) = rivals[rules.turn(state)].think(turn)
        assert decision.move in rules.moves(state)
        history = (*history, decision.move)
