"""The words that may be typed in place of a move. A legal move always comes first."""

COMMANDS = ("undo", "redo", "hint", "why", "help", "forfeit", "home", "quit")
ALIASES = {"u": "undo", "q": "quit", "?": "help", "resign": "forfeit", "exit": "quit"}


def command_for(text: str) -> str | None:
    word = text.strip().lower()
    return word if word in COMMANDS else ALIASES.get(word)
