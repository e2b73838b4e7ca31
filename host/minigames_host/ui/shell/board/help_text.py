"""The help that `?` shows during a game."""

from minigames import Frame, Text
from minigames.views.canvas import fragments

from ....play.match import Match
from ...text.rounds import score_table
from ..page import BOLD, key_help

KEYS = (
    ("Arrows, Enter", "move the cursor and pick; or click"),
    ("a-z, 0-9, /", "type a move, or any of the words below"),
    ("Tab", "switch between the board and its menu, if it has one"),
    ("Esc", "take back a half-made move; else leave the game"),
    ("Ctrl-Z, Ctrl-Y", "undo, redo: as far as your own turn"),
    ("!, Ctrl-E", "hint, again for more; why: the reasons for a hint or move"),
    ("Ctrl-O, Ctrl-R", "draw, resign; answer an offer with accept or decline"),
    ("abort", "end with no result, until every side has moved"),
    ("Ctrl-P", "premove; or just move while your opponent thinks"),
    ("Ctrl-G, Ctrl-N", "rematch, next level: after the game"),
    ("Ctrl-F", "flip the board"),
    ("#, Ctrl-K", "show coordinates; next skin"),
    ("learn", "the game's lessons, if it has any"),
    ("Ctrl-C", "quit; the game is kept"),
)
SHARED_KEYS = (
    ("Ctrl-T", "say something; the word chat shows all that was said"),
    ("claim", "end a game that the other player has walked out of"),
    ("mute, unmute", "hide a player's chat, or show it; add a name if needed"),
    ("Ctrl-Z", "ask for a takeback; answer with accept or decline"),
)
LOCAL_KEYS = ("Ctrl-Z, Ctrl-Y", "!, Ctrl-E")
"""These do not apply in a game between people on a server."""
ARROW_NAMES = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


def help_text(match: Match, frame: Frame, *, with_panel: bool) -> Text:
    keys = [(shown, label) for _, shown, label in game_keys(frame)]
    if match.position.timer:
        keys.append(("Space", "pause"))
    goal, _, details = (match.rules.help or match.game.help).partition("\n\n")
    text = [(BOLD, "How to win\n"), ("", f"{goal}\n\n")] if goal else []
    text += [*fragments(frame.panel), ("", "\n\n")] if with_panel else []
    if table := score_table(match, len(match.moves), 40):
        text += [(BOLD, "Scores\n"), ("", "\n".join(table) + "\n\n")]
    keys += [key for key in KEYS if not (match.header.shared and key[0] in LOCAL_KEYS)]
    text += fragments(key_help("", *keys, *(SHARED_KEYS if match.header.shared else ())))
    if details:
        text += [(BOLD, f"\nHow to play {match.game.title}\n"), ("", details)]
    return text


def game_keys(frame: Frame) -> list[tuple[str, str, str]]:
    """Each of the game's own keys: its name, how it is shown, and its label. Arrows with one label go together."""
    keys: dict[str, tuple[str, str, str]] = {}
    for name, key in frame.keys.items():
        group = f"arrows {key.label}" if name in ARROW_NAMES else name
        shown = ARROW_NAMES.get(name, name.capitalize() if name[1:] else name)
        keys[group] = ("", keys[group][1] + shown, key.label) if group in keys else (name, shown, key.label)
    return list(keys.values())
