"""The commands of a game. Each has a word that may be typed in place of a move, and most have a key."""

from typing import NamedTuple


class Command(NamedTuple):
    word: str
    key: str = ""
    """As prompt_toolkit names it."""
    aliases: tuple[str, ...] = ()
    takes_argument: bool = False


COMMANDS = (
    Command("undo", "c-z", ("u", "takeback")),
    Command("redo", "c-y"),
    Command("hint", "!"),
    Command("why", "c-e"),
    Command("flip", "c-f"),
    Command("draw", "c-o", ("offer draw",)),
    Command("accept", aliases=("accept draw", "accept takeback")),
    Command("decline", aliases=("decline draw", "decline takeback")),
    Command("resign", "c-r", ("forfeit",)),
    Command("abort"),
    Command("claim", aliases=("claim win", "claim victory")),
    Command("premove", "c-p", takes_argument=True),
    Command("say", takes_argument=True),
    Command("chat", takes_argument=True),
    Command("mute", takes_argument=True),
    Command("unmute", takes_argument=True),
    Command("rematch", "c-g"),
    Command("next", "c-n", ("next level",)),
    Command("moves"),
    Command("learn", aliases=("lesson", "lessons")),
    Command("help", "?", ("?",)),
    Command("home"),
    Command("quit", aliases=("q", "exit")),
)
WORDS_BY_KEY = {command.key: command.word for command in COMMANDS if command.key}
_TAKING_ARGUMENT = {command.word for command in COMMANDS if command.takes_argument}
_WORDS = {name: command.word for command in COMMANDS for name in (command.word, *command.aliases)}


def read_command(text: str) -> tuple[str, str] | None:
    """The command that `text` names, and its argument."""
    first, _, rest = " ".join(text.split()).partition(" ")
    if first.lower() in _TAKING_ARGUMENT:
        return first.lower(), rest
    word = _WORDS.get(f"{first} {rest}".strip().lower())
    return (word, "") if word else None
