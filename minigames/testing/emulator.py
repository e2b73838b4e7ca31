"""The terminal emulator behind `Terminal`."""

import pyte
from pyte import ByteStream
from wcwidth import wcwidth

__all__ = ["ByteStream", "Screen"]


class Screen(pyte.Screen):
    """Keeps every zero-width character. pyte drops most of them, together with the text that follows."""

    def draw(self, data: str) -> None:
        if data.isascii():
            super().draw(data)
            return
        for character in data:
            if wcwidth(character):
                super().draw(character)
            elif self.cursor.x:
                line, x = self.buffer[self.cursor.y], self.cursor.x - 1
                line[x] = line[x]._replace(data=line[x].data + character)
