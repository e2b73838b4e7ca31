"""The commands of a game. Each has a word that may be typed in place of a move, and most have a key."""

from typing import NamedTuple


class Command(NamedTuple):
    word: str
    key: str = ""
    """As prompt_toolkit names it."""
    aliases: tuple[str, ...] = ()


COMMANDS = (
    Command("undo", "c-z", ("u",)),
    Command("redo", "c-y"),
    Command("hint", "!"),
    Command("why", "c-e"),
    Command("flip", "c-f"),
    Command("draw", "c-o", ("offer draw",)),
    Command("accept", aliases=("accept draw",)),
    Command("decline", aliases=("decline draw",)),
    Command("resign", "c-r", ("forfeit",)),
    Command("premove", "c-p"),
    Command("rematch", "c-g"),
    Command("next", "c-n", ("next level",)),
    Command("moves"),
    Command("help", "?", ("?",)),
    Command("home"),
    Command("quit", aliases=("q", "exit")),
)
WORDS_BY_KEY = {command.key: command.word for command in COMMANDS if command.key}
_WORDS = {name: command.word for command in COMMANDS for name in (command.word, *command.aliases)}


def read_command(text: str) -> tuple[str, str] | None:
    """The command that `text` names, and its argument. Only `premove` takes one."""
    first, _, rest = " ".join(text.split()).partition(" ")
    if first.lower() == "premove":
        return "premove", rest
    word = _WORDS.get(f"{first} {rest}".strip().lower())
    return (word, "") if word else None
