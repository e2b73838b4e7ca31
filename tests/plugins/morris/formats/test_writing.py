"""What is written reads back, and is told from other formats by its marker."""

import re

import pytest
from attrs import evolve

from minigames import Annotation, Chance, Outcome, Transcript, Variation
from minigames_morris import GAME
from minigames_morris.rules.board import Board
from tests.plugins.morris.formats.records import WRITERS, end_of, random_moves, read_all, read_one
from tests.plugins.morris.positions import morris, scattered

OPENING = Transcript(
    moves=("d6", "f4", "d7", "b4", "d5xf4"),
    players=("Ash", "Birch"),
    outcome=Outcome(payoffs=(1, 0), reason="resignation", termination="resignation"),
    date="2025-03-08",
)
ROSTER = '[Event "?"]\n[Site "?"]\n[Date "2025.03.08"]\n[Round "?"]\n[White "Ash"]\n[Black "Birch"]\n[Result "1-0"]\n'
GAME_FORMATS = ("morris-pgn", "morris-moves", "morris-playok")


def marked(text):
    return [format.id for format in GAME.formats if format.marker and re.search(format.marker, text)]


def annotated(rules, board, moves, chance, depth):
    """Random annotations for some of the moves."""
    annotations = [Annotation(ply=0, comments=("Before",))] if chance.below(3) == 0 else []
    for ply, move in enumerate(moves, 1):
        if chance.below(4) == 0:
            lines = [random_moves(rules, board, chance.below(999), 4) for _ in range(chance.below(depth + 1))]
            annotation = Annotation(
                ply=ply,
                comments=(
                    chance.choice(["1. d6 (1-0)", "Två\nrader", "[%clk 0:03:00]", "long " * 30 + ";"]),
                ),
                marks=tuple({1 + chance.below(20) for _ in range(chance.below(3))}),
                variations=tuple(
                    Variation(moves=line, annotations=annotated(rules, board, line, chance, depth - 1))
                    for line in lines
                ),
            )
            annotations.append(annotation)
        board = rules.play(board, move)
    return tuple(annotations)


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("morris-pgn", f'{ROSTER}[Variant "Nine Men\'s Morris"]\n\n1. d6 f4 2. d7 b4 3. d5xf4 1-0\n\n'),
        ("morris-playok", f'{ROSTER}[GameType "70,0"]\n\n1. 5 14 2. 2 11 3. 8x14 1-0\n\n'),
        ("morris-moves", "1. d6 f4\n2. d7 b4\n3. d5xf4 1-0\n\n"),
    ],
)
def test_the_text_of_each_format(format, text):
    assert WRITERS[format](OPENING) == text


@pytest.mark.parametrize("format", GAME_FORMATS)
def test_whole_games_read_back_from_one_file(format):
    games = [Transcript(moves=random_moves(morris(), Board(), seed)) for seed in range(6)]
    texts = [WRITERS[format](game) for game in games]
    read = read_all("".join(texts), format)
    assert [game.moves for game in read] == [game.moves for game in games]
    assert all(end_of(game) and not game.notices for game in read)
    assert all(marked(text) == [format] for text in texts)


@pytest.mark.parametrize("format", GAME_FORMATS)
@pytest.mark.parametrize("variant", ["lasker", "twelve"])
def test_a_variant_survives_in_every_format_even_if_no_move_shows_it(format, variant):
    rules = morris(variant=variant)
    for moves in (("d6", "f4"), random_moves(rules, rules.start(0), 1)):
        text = WRITERS[format](Transcript(moves=moves, options={"variant": variant}))
        game = read_one(text, format)
        assert (game.moves, game.options["variant"], game.notices) == (moves, variant, ())
        assert f'[Variant "{rules.variant.title}"]' in text
        assert len(marked(text)) == 1


@pytest.mark.parametrize("seed", range(12))
def test_annotations_and_options_survive(seed):
    rules = morris(seed % 4 > 0, ("nine", "lasker", "twelve")[seed % 3])
    board = scattered(rules, seed)
    moves = random_moves(rules, board, seed, 24)
    options = {"variant": rules.variant.id, "flying": rules.flying, "position": str(board), "play_on": 0}
    game = Transcript(
        moves=moves, options=options, annotations=annotated(rules, board, moves, Chance(seed), 3)
    )
    read = read_one(WRITERS["morris-pgn"](game))
    assert (read.moves, read.options, read.annotations) == (moves, options, game.annotations)
    plain = read_one(WRITERS["morris-moves"](game))
    assert (plain.moves, plain.options) == (moves, options)


@pytest.mark.parametrize("result", ["1-0", "0-1", "1/2-1/2", "*", "+/-", "0-0", "adjourned"])
def test_a_result_and_other_tags_survive(result):
    game = read_one(f'[Result "{result}"] [Termination "unplayed"] [Club-Table "4"] 1. d6 *')
    text = WRITERS["morris-pgn"](game)
    assert f'[Result "{result}"]' in text
    assert game.tags.items() <= read_one(text).tags.items()
    assert (read_one(text).outcome, read_one(text).notices) == (game.outcome, ())


def test_a_result_that_an_earlier_release_stored_lapses_only_if_it_settled_nothing():
    written = [WRITERS["morris-pgn"](evolve(OPENING, tags={"Result": own})) for own in ("adjourned", "+/-")]
    assert [re.findall(r'Result "(.*)"', text) for text in written] == [["1-0"], ["+/-"]]


def test_names_and_comments_stay_text():
    name, comment = 'A "B" \\ [C]\n[Result "0-1"]', 'x} 2. a1 {\n[Event "y"]'
    game = evolve(OPENING, players=(name, "Ö"), annotations=(Annotation(ply=1, comments=(comment,)),))
    read = read_one(WRITERS["morris-pgn"](game))
    assert (read.moves, read.outcome) == (game.moves, game.outcome)
    assert read.players == (name.replace("\n", " "), "Ö")


def test_clocks_are_written_as_comments():
    timed = evolve(OPENING, time_control=(3600, 2), clocks=(3600, 59.6, 5, 4, 3))
    text = WRITERS["morris-pgn"](
        evolve(timed, outcome=Outcome(payoffs=(1, 0), reason="the flag fell", termination="time"))
    )
    assert '[TimeControl "3600+2"]' in text
    assert "1. d6 { [%clk 1:00:00] } 1... f4 { [%clk 0:00:59.6] }" in text
    assert read_one(text).outcome.reason == "time"


def test_a_lettered_game_does_not_carry_the_tags_that_announce_numbered_points():
    text = WRITERS["morris-pgn"](read_one('[Site "PlayOK"] [GameType "70,0"] 1. 5 14 *'))
    assert '"PlayOK"' not in text and "GameType" not in text


def test_playok_has_no_way_to_give_a_position():
    with pytest.raises(ValueError, match="empty board"):
        WRITERS["morris-playok"](Transcript(moves=(), options={"position": str(scattered(morris(), 1))}))


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ('[Event "Sanmill-Game"]\n\n1. e4 e5 *', "morris-pgn"),
        ('{Saved}\n[Event "x"]\n[Variant "Morabaraba"]', "morris-pgn"),
        ('[FEN "********/********/******** w p p 0 9 0 9 0 0 1"]', "morris-pgn"),
        ('[White "a"]\n\n1. f4 {c} d6 2. d2! b4 1-0', "morris-pgn"),
        ('[Site "PlayOK"]\r\n[GameType "70,0"]\r\n\r\n1. 2 23', "morris-playok"),
        ('[Site "PlayOK"]\n1. 2 23 2. 10', "morris-playok"),
        ("1. 2 23 2. 10 15", "morris-playok"),
        (" 1.    D6    F4\n 2.    d2", "morris-moves"),
        ("1\td6\tf4\n2\td2\tb4", "morris-moves"),
        ("d6, f4, d2, b4", "morris-moves"),
        ("********/********/******** w p p 0 9 0 9 0 0 1", "morris-fen"),
        (str(Board()), "morris-fen"),
        # Moves that continue a game
        *((text, None) for text in ["d2", "d2xa1", "d2 d3 a1", "d7 xd2", "10. d6-d5 f4-f2 11. d5-d6", "12"]),
        # Chess
        ('[Event "x"]\n\n1. e4 e5 2. f4 d5 1-0', None),
        ('[Event "x"]\n\n1. e4 c5 2. c3 d5 3. exd5', None),
        ('[Event "x"]\n\n1. d2-d3 d7-d6 *', None),
        ('[Site "PlayOK"]\n\n1. e4 e5 2. Nf3 {[Site "Sanmill"]}', None),
        ('[FEN "4k3/8/3P4/8/8/8/8/4K3 w - - 0 1"]\n\n1. d7 *', None),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", None),
        # Gomoku and draughts
        ('[Site "PlayOK"]\n\n1. g7 f6 2. h8 i9', None),
        ('[Site "PlayOK"]\n[GameType "61,15"]\n\n1. g7 f6 1-0', None),
        ("g7 f6 e5 d6 h8 i9", None),
        ("h8i9j8", None),
        ('[Site "PlayOK"]\n\n1. 11-15 22-18', None),
    ],
)
def test_a_marker_matches_only_its_own_format(text, format):
    assert marked(text) == ([format] if format else [])
