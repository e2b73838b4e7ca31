"""A chat's messages on a screen, and the box in which to add one."""

from collections.abc import Sequence

from minigames import Text

from ....lobby.chat import Chat
from ....storage.messages import LONGEST_MESSAGE, Message
from ...text.messages import speaker
from ..app import Shell
from ..page import ACCENT, WARNING, Line, wrap
from .dialogs import TextViewer
from .text_input import TextInput
from .text_prompt import TextPrompt


def latest_lines(chat: Chat, width: int, rows: int) -> Sequence[Line]:
    return wrap(_text(chat.messages[-rows:]), width)[-rows:] if rows > 0 else []


def show_chat(shell: Shell, chat: Chat, if_empty: str = "Nothing has been said yet.") -> None:
    viewer = TextViewer(shell, "Chat", _text(chat.messages) or if_empty)
    viewer.key("end")
    shell.push(viewer)


def ask_for_message(shell: Shell, chat: Chat, question: str) -> None:
    shell.push(TextPrompt(shell, "Talk", question, TextInput(longest=LONGEST_MESSAGE), chat.say))


def _text(messages: Sequence[Message]) -> Text:
    return [
        part
        for message in messages
        for part in ((ACCENT if message.name else WARNING, speaker(message)), ("", f" {message.text}\n"))
    ]
