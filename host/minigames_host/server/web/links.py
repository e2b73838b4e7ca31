"""The command that each link stands for. It then goes through the same list as one that came by SSH."""

import shlex
from urllib.parse import unquote

GAME_TERMS = ("clock", "preset", "option", "level", "side", "seats", "unrated", "skin")
LINKS: dict[tuple[str, int], tuple[str, tuple[str, ...]]] = {
    ("", 0): ("lobby", ()),
    ("home", 0): ("home", ()),
    ("game", 1): ("watch", ()),
    ("replay", 1): ("replay", ()),
    ("review", 1): ("review", ()),
    ("analyse", 1): ("analyse", ()),
    ("invitation", 1): ("join", ()),
    ("tournament", 1): ("tournament play", ()),
    ("room", 2): ("play", (*GAME_TERMS, "private")),
    ("play", 1): ("play", GAME_TERMS),
    ("learn", 1): ("learn", ()),
    ("puzzle", 0): ("puzzle", ("mistakes",)),
    ("puzzle", 1): ("puzzle", ("run", "theme", "mistakes")),
}
"""By a path's first part and the number of parts after it: the command, and the options that its query may give."""


def command_for(link: str) -> str | None:
    """None if the link leads nowhere. Any other query is dropped, since chat programs add their own."""
    path, _, query = link.partition("?")
    first, *arguments = map(unquote, path.strip("/").split("/"))
    if (found := LINKS.get((first.lower(), len(arguments)))) is None:
        return None
    command, allowed = found
    # A plus stays a plus, as in clock=5+3.
    options = [f"--{term}" for term in map(unquote, query.split("&")) if term.partition("=")[0] in allowed]
    if first.lower() == "room":
        options.append(f"--room={arguments.pop()}")
    return shlex.join([*command.split(), *options, "--", *arguments])
