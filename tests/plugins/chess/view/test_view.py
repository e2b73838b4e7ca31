import chess
import pytest

from minigames import Scene
from minigames.testing import Terminal
from minigames_chess.rules.options import Options
from minigames_chess.rules.rules import Chess
from minigames_chess.view.skins import SKINS, STYLES
from minigames_chess.view.view import ChessView, FigurineView, LetterView

# Either castling, a capture en passant and a promotion are all legal here.
SPECIALS = "8/1P4k1/8/3pP3/8/8/8/R3K2R w KQ d6 0 2"
ROUTES = [
    (("e1", "g1"), "O-O"),
    (("e1", "h1"), "O-O"),
    (("e1", "c1"), "O-O-O"),
    (("e1", "a1"), "O-O-O"),
    (("e5", "d6"), "exd6"),
    *((("b7", "b8", piece), f"b8={piece.upper()}") for piece in "qrbn"),
]
MENU = {"q": "Queen", "r": "Rook", "b": "Bishop", "n": "Knight"}


def draw(moves="", position="", view=ChessView, **scene):
    rules = Chess(Options(position=position))
    state = rules.start(0)
    for move in moves.split():
        state = rules.play(state, move)
        scene["last_move"] = move
    frame = view(rules).draw(Scene(state=state, **scene))
    return frame, "".join(text for _, text in frame.text).split("\n")


def shown(frame, lines, square):
    x, y, width, height = frame.targets[square]
    return lines[y + (height - 1) // 2][x : x + width].replace(" ", "")


class Player:
    """Finds squares by the coordinates on the screen, as a person does."""

    def __init__(self, terminal):
        self.terminal = terminal
        self.lines = terminal.wait_for(lambda screen: "to move" in screen or "Your move" in screen).split(
            "\n"
        )

    def place(self, square):
        files = next(line for line in self.lines if "d    e" in line or "e    d" in line)
        row = next(y for y, line in enumerate(self.lines) if line[1:5].strip() == square[1])
        return files.index(square[0]), row

    def click(self, steps):
        for step in steps:
            self.terminal.click(*(self.terminal.find(MENU[step]) if step in MENU else self.place(step)))

    def press(self, steps):
        self.terminal.press(*["left", "up"] * 8)
        x, y = min(map(self.place, chess.SQUARE_NAMES))
        for step in steps[:2]:
            (x, y), (from_x, from_y) = self.place(step), (x, y)
            self.terminal.press(*["right" if x > from_x else "left"] * (abs(x - from_x) // 5))
            self.terminal.press(*["down" if y > from_y else "up"] * (abs(y - from_y) // 2), "enter")
        for step in steps[2:]:
            self.terminal.press(*["down"] * list(MENU).index(step), "enter")


@pytest.mark.parametrize("black", [False, True], ids=["white", "black"])
@pytest.mark.parametrize("way", ["keys", "mouse", "typing"])
def test_castling_en_passant_and_promotion_in_a_terminal(way, black):
    fen = chess.Board(SPECIALS).mirror().fen() if black else SPECIALS
    turned = str.maketrans("12345678", "87654321") if black else {}
    with Terminal("play", "chess", "--hot-seat", "-o", f"position={fen}") as terminal:
        player = Player(terminal)
        for route, san in ROUTES:
            steps, san = [step.translate(turned) for step in route], san.translate(turned)
            if way == "typing":
                terminal.type(("".join(steps) if route[1] in ("a1", "h1") else san.lower()) + "\n")
            else:
                (player.press if way == "keys" else player.click)(steps)
            terminal.wait_for(lambda screen, san=san: san in screen.replace("│", " ").split(), timeout=10)
            terminal.press("ctrl-z")
            terminal.wait_for(f"{'Black' if black else 'White'} to move")


def test_a_game_against_the_computer_with_refusals_and_a_promotion_key():
    position = "position=7k/1P6/6K1/8/8/8/8/8 b - - 0 1"
    with Terminal("play", "chess", "--level", "novice", "--side", "white", "-o", position) as terminal:
        terminal.wait_for("Kg8")
        player = Player(terminal)
        terminal.type("Kg7\n")
        terminal.wait_for("would be in check on g7")
        player.click(["b7", "b8"])
        terminal.wait_for("Promote the pawn")
        terminal.press("r")
        terminal.wait_for("You win: checkmate")


@pytest.mark.parametrize("color", [True, False])
@pytest.mark.parametrize("ascii", [True, False])
def test_the_board_fits_and_grows(color, ascii):
    widths = []
    for size in [(26, 9), (46, 21), (70, 30), (120, 55)]:
        frame, lines = draw(size=size, color=color, ascii=ascii)
        assert len(lines) <= size[1] and max(map(len, lines)) <= size[0]
        assert set(frame.targets) == set(chess.SQUARE_NAMES)
        assert not ascii or "".join(lines).isascii()
        widths.append(len(lines[0]))
    assert widths == sorted(set(widths))


def test_the_board_turns_for_black():
    white, black = draw(seat=0)[0].targets, draw(seat=1)[0].targets
    assert (white["a1"], white["e2"]) == (black["h8"], black["d7"])
    assert white["a1"].x < white["h8"].x and white["a1"].y > white["h8"].y


@pytest.mark.parametrize("size", [(26, 9), (46, 21), (120, 55)])
def test_everything_shows_without_colour(size):
    scene = {"picked": ("c2",), "choices": frozenset({"c3"}), "cursor": "a2"}
    frame, lines = draw("d2d4 e7e5 d4e5 f8b4", size=size, color=False, **scene)
    marks = {square: shown(frame, lines, square) for square in ["e1", "b4", "f8", "c2", "c3", "a2", "a7"]}
    assert list(marks.values()) == ["!♔!", "(♝)", "()", "<♙>", "•", "[♙]", "♟"]
    assert "White ♟  +1" in "".join([*lines, *(text for _, text in frame.panel)])


def test_letters_can_replace_the_figurines():
    frame, lines = draw(view=LetterView, size=(120, 55))
    assert (shown(frame, lines, "d1"), shown(frame, lines, "d8")) == ("Q", "q")


def test_at_80_by_24_each_kind_of_piece_has_its_own_shape_unless_figurines_are_chosen():
    frame, lines = draw(size=(46, 21))
    squares = [frame.targets[name] for name in ("a2", "a1", "b1", "c1", "d1", "e1")]
    shapes = {
        "".join(line[x : x + width] for line in lines[y : y + height]) for x, y, width, height in squares
    }
    assert len(shapes) == 6 and all(len(shape.replace(" ", "")) > 3 for shape in shapes)
    assert shown(*draw(view=FigurineView, size=(46, 21)), "c1") == "♝"


def luminance(style):
    """As WCAG 2 defines it."""
    parts = [part / 255 for part in bytes.fromhex(style.partition("#")[2][:6])]
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("skin", SKINS, ids=lambda skin: skin.id)
def test_every_piece_has_a_contrast_of_three_to_one_on_every_square(skin):
    styles = STYLES | dict(skin.styles)
    squares = [style for style in styles.values() if style.startswith("bg:")]
    assert len(squares) == 8
    for square in squares:
        for ink in ("white", "black"):
            darker, lighter = sorted(map(luminance, (square, styles[f"chess.{ink}"])))
            assert (lighter + 0.05) / (darker + 0.05) >= 3, (square, ink)


def test_the_fifty_move_count_is_shown_once_it_is_high():
    assert "40 of 50" in "".join(text for _, text in draw("", "7k/8/8/8/8/8/8/KR6 w - - 80 90")[0].panel)


def test_a_wrong_pick_is_explained():
    rules = Chess(Options())
    picks = [("e4",), ("e7",), ("a1",), ("g1", "g3"), ("b1", "b3")]
    assert [ChessView(rules).refusal(rules.start(0), steps) for steps in picks] == [
        "there is no piece on e4",
        "the pawn on e7 is Black's",
        "the rook on a1 has nowhere to go",
        "the knight on g1 cannot go to g3",
        "the knight on b1 cannot go to b3",
    ]
