import io
import re

import pytest

from minigames import Annotation, Chance, Outcome, Variation
from tests.plugins.morris.formats.records import READERS, answers, end_of, read_all, read_one
from tests.plugins.morris.positions import FILLING, position

OPENING = ("d6", "f4", "d7", "b4", "d5xf4", "f4")
SANMILL = """\
[Event "Sanmill-Game"]
[Site "Sanmill"]
[Date "2025.3.8"]
[Round "0"]
[White "Human"]
[Black "AI"]
[Result "0-1"]
[Variant "Nine Men's Morris"]
[PlyCount "7"]

1. d6 f4
2. d7 b4
3. d5xf4 f4 0-1
"""
PLAYOK = """\
[Event "?"]
[Site "PlayOK"]
[Date "2025.11.30"]
[White "rowan"]
[Black "hazel"]
[Result "1-0"]
[GameType "70,0"]
[WhiteElo "1200"]

1. 5 14 2. 2 11 3.
8x14 14 1-0
"""
PLACED = "a7 d7 g7 b6 d6 f6 c5 d5 e5 c3 d3 e3 b4 a1 f4 d1 d2 b2"
SHUFFLE = "g7-g4 d1-g1 g4-g7 g1-d1 "
# White wins with g4-g1.
LAST_MILL = '[FEN "*****@@@/********/**O*OO*O w m s 4 0 3 0 0 0 0 0 0 0 0 0 30"]\n'


def test_a_game_that_sanmill_saved():
    game = read_one(f"\n{SANMILL}")
    assert game.moves == OPENING
    assert (game.players, game.computers) == (("Human", "AI"), (1,))
    assert (game.event, game.date, game.line) == ("Sanmill-Game", "2025-03-08", 2)
    assert game.outcome == Outcome(payoffs=(0, 1), reason="resignation", termination="resignation")
    assert not game.notices and not game.result


def test_a_game_from_playok():
    game = read_one(PLAYOK, "morris-playok")
    assert (game.moves, game.players, game.event) == (OPENING, ("rowan", "hazel"), "")
    assert game.tags["WhiteElo"] == "1200"
    assert not game.notices


def test_playok_numbers_the_points_row_by_row():
    rows = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1"
    assert [read_one(f"1. {number} *").moves[0] for number in range(1, 25)] == rows.split()


@pytest.mark.parametrize(
    ("start", "text", "move"), [("a7", "1-10", "a7-a4"), ("a4", "10-1", "a4-a7"), ("a7", "1-2", "a7-d7")]
)
def test_a_numbered_slide_is_not_taken_for_a_result(start, text, move):
    game = read_one(f'[FEN "{position(f"{start} d2 f2 e5", "c3 c4 f6 g1")}"] 1. {text} 1-0')
    assert (game.moves, game.outcome.payoffs) == ((move,), (1, 0))


@pytest.mark.parametrize(
    "text",
    [
        "d6 f4 d7 b4 d5xf4 f4",
        "d6, f4, d7, b4, d5xf4, f4.",
        "d6; f4; d7; b4; d5xf4; f4;",
        "d6\nf4\nd7\nb4\nd5\nxf4\nf4\n",
        "1.D6 F4 2.D7 B4 3.D5XF4 F4",
        " 1.    d6    f4\r\n\r\n 2.    d7    b4\r\n 3.    d5xf4    f4\r\n\x1a",
        "\ufeff1.\u00a0d6\tf4 2. d7 b4 3. d5 × f4 3… f4 *",
        "1. d6 1... f4 2. d7 2. ... b4 3. d5 xf4 f4",
        "1. d6 2. f4 3. d7 4. b4 5. d5/xf4 6. f4",
        "1\td6\tf4\n2\td7\tb4\n3\td5xf4\tf4",
        "1. 5 14 2. 2 11 3. 8 x14 14 4.",
        "1.5 14 2.2 11 3.8x14 14 1/2-1/2\nTXT",
        "5 14 2 11 8x14 14",
        '[Event "A long\n  name"] [White "A "B" C"]\n% escaped\n1. d6 f4 d7 b4 d5xf4 f4',
    ],
)
def test_moves_are_read_as_people_write_them(text):
    game = read_one(text)
    assert (game.moves, game.notices, game.annotations) == (OPENING, (), ())


def test_comments_marks_and_nested_variations():
    game = read_one(
        '[Event "?"] {Start} 1. d6! $14 {One} {Two\nlines} ({Or} 1. d2 b4?! (1... f4 {Deep}) 2. d6) (1. a1)\n'
        "1... f4 ; d2 is next\n* {End}"
    )
    deep = Variation(moves=("f4",), annotations=(Annotation(ply=1, comments=("Deep",)),))
    other = Variation(
        moves=("d2", "b4", "d6"),
        annotations=(Annotation(ply=0, comments=("Or",)), Annotation(ply=2, marks=(6,), variations=(deep,))),
    )
    assert game.annotations == (
        Annotation(ply=0, comments=("Start",)),
        Annotation(
            ply=1, comments=("One", "Two\nlines"), marks=(1, 14), variations=(other, Variation(moves=("a1",)))
        ),
        Annotation(ply=2, comments=("d2 is next", "End")),
    )


@pytest.mark.parametrize(
    "turn", ["d5xf4! {Mill} (3. d5xb4)", "d5! {Mill}xf4 (3. d5xb4)", "d5 $1xf4 {Mill} (xb4)"]
)
def test_both_steps_of_a_turn_share_their_annotations(turn):
    game = read_one(f"1. d6 f4 2. d7 b4 3. {turn} 3... f4")
    assert game.moves == OPENING
    assert game.annotations == (
        Annotation(ply=5, comments=("Mill",), marks=(1,), variations=(Variation(moves=("d5xb4",)),)),
    )


def test_an_alternative_that_sanmill_writes_early_goes_with_the_move_that_it_replaces():
    early = read_one("1. d6 f4 (1... c4 (2. b4 a1) 2. d2 g1) 2. d2")
    assert early.annotations == read_one("1. d6 f4 (1... c4 2. d2 (2. b4 a1) 2... g1) 2. d2").annotations


def test_a_game_that_stops_before_its_capture_keeps_the_moves_before():
    game = read_one("1. d6 f4 2. d7 b4 3. d5 {Flag} 0-1")
    assert (game.moves, game.outcome.payoffs) == (OPENING[:4], (0, 1))
    assert game.annotations == (Annotation(ply=4, comments=("d5 (Flag)",)),)
    assert "move 3. d5: it closes a mill but names no man" in game.notices[0]


def test_a_variation_that_cannot_be_played_is_kept_as_a_comment():
    game = read_one("1. d6 f4\n(1... d6 2. a1) 2. d2")
    assert game.annotations == (Annotation(ply=2, comments=("d6 2. a1",)),)
    assert "variation on line 2 stops before move 1... d6: d6 is occupied" in game.notices[0]


def test_a_missing_move_is_noticed_by_its_number():
    assert "line 2: 2. d2 is read as Black's move" in read_one("1. d6\n2. d2 b4").notices[0]


@pytest.mark.parametrize(
    ("text", "payoffs", "reason", "own_words", "notice"),
    [
        ('[Result "1-0"] 1. d6', (1, 0), "resignation", "", "some may be missing"),
        ("1. d6 ½–½", (0.5, 0.5), "agreement", "", ""),
        ('[Termination "Time forfeit"] 1. d6 0-1', (0, 1), "time", "", ""),
        ('[Termination "rules infraction"] 1. d6 0-1', (0, 1), "rules infraction", "", ""),
        ('[Result "+/-"] *', (1, 0), "forfeit", "+/-", ""),
        ("1. 5 14 0-0", (0, 0), "double forfeit", "0-0", ""),
        ('[Result "adjourned"] 1. d6 *', None, None, "adjourned", ""),
        (f"{LAST_MILL} 1. g4-g1xc3 *", (1, 0), "Black is down to two men", "", ""),
        (f"{LAST_MILL} 1. g4-g1xc3 0-1", (1, 0), "Black is down to two men", "0-1", "result is given as 0-1"),
    ],
)
def test_the_result_is_kept_as_the_file_gave_it(text, payoffs, reason, own_words, notice):
    game = read_one(text)
    assert (game.outcome and (game.outcome.payoffs, game.outcome.reason)) == (payoffs and (payoffs, reason))
    assert game.result == own_words
    assert [notice in told for told in game.notices] == ([True] if notice else [])


@pytest.mark.parametrize(
    ("rest", "plies", "reason"),
    [
        ("1/2-1/2", 26, "the same position for the third time"),
        ("1-0", 26, "resignation"),
        ("g7-g4 d1-g1 1/2-1/2", 28, "agreement"),
        (f"{SHUFFLE * 4} *", 42, "the same position for the third time"),
    ],
)
def test_a_game_may_go_on_past_a_draw_that_nobody_claimed(rest, plies, reason):
    game = read_one(f"{PLACED} {SHUFFLE * 2} {rest}")
    rules, board = end_of(game)
    assert (len(game.moves), game.outcome.reason) == (plies, reason)
    assert (rules.outcome(board) is not None) == ("third time" in reason)


@pytest.mark.parametrize(
    ("tag", "date"),
    [("2025.??.??", "2025"), ("2025.3.??", "2025-03"), ("2025-03-08", "2025-03-08"), ("2025.13.01", "2025")],
)
def test_as_much_of_a_date_as_is_known(tag, date):
    game = read_one(f'[Date "{tag}"] *')
    assert (game.date, game.tags["Date"]) == (date, tag)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (SANMILL.replace("Nine Men's Morris", "Morabaraba"), "line 8: it is a game of Morabaraba"),
        (PLAYOK.replace("2. 2 11", "2. 5-2 11"), "line 10: move 2. d6-d7: no man may move until"),
        (PLAYOK.replace("70,0", "21,0"), "line 7: its GameType is 21,0"),
        (f'[Variant "standard_9mm"] {PLACED}\nc4', "line 2: move 10. c4: it places more than the 9 men"),
        ("1. d6 f4 2. d6-d5\nf4", "line 2: move 2... f4: say where f4 goes"),
        ("1. a7 d7 2. b6 d6 3. c5xd7\na7", "line 2: move 3... a7: a7 is occupied"),
        ("1. d6 f4 2. d7 b4\n3. d5xf4xb4", "line 2: .* takes more than one man"),
        ("1. d6 f4\n\n2. d6", "line 3: move 2. d6: d6 is occupied"),
        ("1. d6 f4 2. d7 b4\n3. d5 f4", "line 2: move 3. d5: it closes a mill"),
        ('[Result "1-0"] 1. d6 0-1', "Result tag says 1-0, but its moves end with 0-1"),
        ("1. d6 h8", "h8 is not a point"),
        ("1. 5 25", "25 is not a point"),
        ("1. 5 100", "100 is not a point"),
        ("1. d6 f4 2 d2", '"2" has a numbered point'),
        ("1 d6 f4 3 d2", '"1" has a numbered point'),
        ("1. 5 14 2. 2 11.", '"11." is not the next move number'),
        ("1. d6 Nf6", '"Nf6" is not a move'),
        ("1. d6\n{open", "line 2: a comment is never closed"),
        ("1. d6\n(1. d2\nf4", "line 2: a variation is never closed"),
        ("1. d6 ) f4", "closes no variation"),
        ("(1. d6)", "neither tags nor moves"),
        ("1. d6 (1... f4)", "numbered for the other side"),
        ("[Event Open]\n1. d6", "a tag is not written like"),
        ('[Event "?"] 1. d6 1-0 f4', '"f4" follows the result'),
        (f"{LAST_MILL} 1. g4-g1xc3 c4-c3", "line 2: move 1... c4-c3: the game is already over"),
        ('[Event "?"]\n[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]', "line 2: a position starts with 7 rows"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, reason):
    with pytest.raises(ValueError, match=reason):
        read_all(text)


@pytest.mark.parametrize("text", [SANMILL.replace("Nine Men's Morris", "Custom"), PLAYOK.replace(",0", ",1")])
def test_custom_rules_are_read_as_the_usual_ones_with_a_notice(text):
    game = read_one(text)
    assert game.moves == OPENING
    assert "custom rules" in game.notices[0]


@pytest.mark.parametrize(
    ("text", "variant", "notice"),
    [
        ("""[Variant "Twelve Men's Morris"] 1. d6""", "twelve", ""),
        ('[Variant "twelve_mens_morris"] 1. d6', "twelve", ""),
        ('[variant " LASKER morris"] 1. 5 14 2. 5-8', "lasker", ""),
        ("1. d6 f4\n2. d6-d5", "lasker", "read as Lasker Morris because .*line 2: move 2. d6-d5"),
        ("1. a7 d7 2. b6 d6 3. c5xd7 d5", "twelve", "read as Twelve Men's Morris"),
        ('[Variant "Custom"] 1. a7 d7 2. b6 d6 3. c5xd7', "twelve", "custom rules.*legal in Twelve"),
        ('[FEN "********/********/******** w p p 0 12 0 12 0 0 1"] 1. d6', "twelve", "read as Twelve"),
    ],
)
def test_the_variant_is_the_one_named_or_else_the_first_that_allows_the_game(text, variant, notice):
    game = read_one(text)
    assert game.options["variant"] == variant
    assert re.search(notice, game.notices[0]) if notice else not game.notices
    end_of(game)


@pytest.mark.parametrize(("result", "own_words", "told"), [("0-1", "0-1", 1), ("1/2-1/2", "", 0)])
def test_a_full_board_is_a_draw_although_sanmill_gives_it_to_black(result, own_words, told):
    game = read_one(f'[Variant "twelve"] {FILLING} {result}')
    assert (game.outcome, game.result) == (Outcome.draw("the board is full"), own_words)
    assert sum("under Sanmill's own rules" in notice for notice in game.notices) == told
    end_of(game)


def test_each_game_of_a_file_is_found():
    text = f'[Event "Bye"]\n[Result "*"]\n\n{PLAYOK}\ufeff{SANMILL}1. a1 *\n1. d2 b4\n1. g1 1-0 c3 c4 c5'
    games = read_all(text)
    assert [(game.line, len(game.moves)) for game in games] == [
        *[(1, 0), (4, 6), (15, 6)],
        *[(28, 1), (29, 2), (30, 1), (30, 3)],
    ]
    assert list(READERS["morris-pgn"](io.StringIO(text), 2)) == games[2:]


@pytest.mark.parametrize("damage", ["d6", "{open", "(d2", "junk", "[Bad"])
def test_reading_goes_on_after_a_bad_game(damage):
    first, bad, last = answers(SANMILL + SANMILL.replace("2. d7", f"2. d7 {damage}") + SANMILL)
    assert first.moves == last.moves == OPENING
    assert bad.startswith("game 2, line 25: ")
    assert last.line == 27


class Trickle:
    """An endless stream that gives a few characters at a time, and cannot seek."""

    given = 0

    def read(self, size):
        start = self.given % len(SANMILL)
        self.given += 997
        return (SANMILL * 9)[start : start + 997]


def test_a_stream_is_read_only_as_far_as_it_is_needed():
    stream = Trickle()
    games = READERS["morris-pgn"](stream, 0)
    for index in range(600):
        game = next(games)
        assert (game.line, game.moves) == (1 + 13 * index, OPENING)
    assert stream.given < 600 * len(SANMILL) + 50_000


def test_a_damaged_file_gives_legal_games_or_names_a_line():
    chance, kinds = Chance(3), set()
    sound = f'{PLAYOK}{LAST_MILL}1. a7-d7! {{So}} (1. g4-g1 xc3 (xc4)) 1... c3-a7 *\n[Event "?"] 1 d6 f4 2 d2'
    pieces = [
        "",
        " ",
        "\n",
        "(",
        ")",
        "{",
        "}",
        "[",
        '"',
        "x",
        "-",
        ".",
        "1",
        "d",
        "$",
        "²",
        "٣",
        "İ",
        "\0",
        ";",
    ]
    for _ in range(800):
        text = list(sound)
        for _ in range(2):
            text[-1 - chance.below(220)] = chance.choice(pieces)
        for answer in answers("".join(text)):
            kinds.add(type(answer))
            assert re.match(r"game \d+, line \d+: ", answer) if isinstance(answer, str) else end_of(answer)
    assert len(kinds) == 2
