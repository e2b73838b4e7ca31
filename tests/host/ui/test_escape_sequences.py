"""What the shell makes of the escape sequences that a terminal sends."""

from itertools import pairwise
from random import Random

import pytest
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding.bindings.mouse import typical_mouse_events

from minigames_host.ui.shell.terminal.escape_sequences import SEQUENCE_WAIT, SequenceFilter

UNKNOWN = [
    *(
        "[1;9D",
        "[1;3A",
        "[I",
        "[O",
        "[?1;2c",
        "[>0;95;0c",
        "[97;5u",
        "[?2004;1$y",
        "[0m",
        "[1;2;3;4M",
        "[99$",
    ),
    *("[M(!!", "Oz", "O2z", "]11;rgb:0000/0000/0000\x07", "]0;tïtle\x1b\\", "P1$r0m\x1b\\", "_Gi=1;OK\x1b\\"),
    "]52;c;" + "QUJD" * 500 + "\x07",
]
KNOWN = {
    "[A": "up",
    "OB": "down",
    "[3~": "delete",
    "[[A": "f1",
    "Oq": "1",
    "[<0;3;4M": "<vt100-mouse-event>",
    "[M !!": "<vt100-mouse-event>",
    "[12;1R": "<cursor-position-response>",
    "[200~a\x1b[Ib\x1b[201~": "<bracketed-paste>",
}


def presses(*pieces, pause=0.1):
    """The keys that come of some pieces of input. The application flushes the parser in each pause."""
    keys, now = [], 0
    parser = SequenceFilter(Vt100Parser(lambda press: keys.append(press.key)), lambda: now)
    for piece in pieces:
        parser.feed(piece)
        if pause:
            parser.flush()
        now += pause
    parser.flush()
    return keys


@pytest.mark.parametrize("seed", range(20))
def test_only_known_keys_come_through_however_the_input_is_cut(seed):
    random = Random(seed)
    tails = random.sample([*UNKNOWN, *KNOWN], len(UNKNOWN) + len(KNOWN))
    text = "".join(f"\x1b{tail}x" for tail in tails)
    expected = [key for tail in tails for key in (KNOWN.get(tail), "x") if key]
    for pause in (0, 0.1):
        # A pause after a lone ESC makes it the Esc key.
        places = [at for at in range(1, len(text)) if not (pause and text[at - 1] == "\x1b")]
        cuts = [0, *sorted(random.sample(places, len(places) * seed // 19)), len(text)]
        assert presses(*(text[start:end] for start, end in pairwise(cuts)), pause=pause) == expected


def test_esc_is_still_a_key():
    assert presses("\x1b", "\x1b\x1b", "\x1bq", "\x1b\x1b[A") == ["escape"] * 4 + ["q", "escape", "up"]


@pytest.mark.parametrize("start", ["\x1b[", "\x1b[1;", "\x1bO", "\x1b]", "\x1bP", "\x1b[M"])
def test_a_sequence_that_never_ends_does_not_take_the_keyboard(start):
    assert presses(start, "\x03") == ["c-c"]
    assert presses(start, "\x1b[A") == ["up"]
    assert presses(start, "q", pause=2 * SEQUENCE_WAIT) == ["q"]


def test_only_the_old_mouse_reports_that_can_be_read_come_through():
    assert {code for code in range(32, 256) if presses(f"\x1b[M{chr(code)}!!")} == set(typical_mouse_events)


def test_unknown_sequences_leave_a_half_typed_move_alone(shell, store):
    with shell("play", "chess", "--hot-seat") as terminal:
        terminal.wait_for("White to move")
        terminal.type("e" + "".join(f"\x1b{tail}" for tail in UNKNOWN) + "4\n")
        terminal.wait_for("Black to move")
    assert store.games.load(1).state.record.moves == ("e2e4",)
