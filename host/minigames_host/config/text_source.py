"""The bytes of a file or a pipe as text."""

import codecs
import io
import math
from typing import Any, BinaryIO, TextIO

SAMPLE = 1 << 16
"""An encoding is judged from this many bytes."""
KEPT = 1 << 18
"""This many bytes from the start of a pipe are kept, so that they can be read again."""
LIKELY_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
"""A few names cannot tell one code page from another, so only the commonest is a candidate. Latin-1 fits any bytes."""


def encoding_named(name: str) -> str:
    """Python's own name for a text encoding. Raises ValueError if there is none."""
    try:
        b"\xff".decode(name, "replace")
    except (LookupError, ValueError):
        raise ValueError(f"there is no text encoding called '{name}'") from None
    return codecs.lookup(name).name


class TextSource:
    """Text that can be read from its start again, if it is a file or no more than the start of a pipe."""

    def __init__(self, raw: io.BufferedIOBase, encoding: str | None = None) -> None:
        # `read` would wait for a pipe to give the full count, and would not notice Ctrl-C until it had.
        start = b""
        while len(start) < KEPT and (more := raw.read1(KEPT - len(start))):
            start += more
        self._raw = raw
        self._start = start
        self._origin = raw.tell() - len(start) if raw.seekable() else None
        self.size = len(start) if len(start) < KEPT else None
        """The number of bytes, if that is known."""
        if self.size is None and self._origin is not None:
            self.size = raw.seek(0, io.SEEK_END) - self._origin or None
        self.position = 0
        """How many bytes have been read since the text was last opened."""
        self._assumed = encoding is None
        self.encoding = encoding_named(encoding or _detect(self._sample()))
        self._codec = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        self._checker = codecs.getincrementaldecoder(self._codec)()
        self._checked = 0
        self._lines = 0
        self._first_bad_line: int | None = None

    @property
    def can_reopen(self) -> bool:
        return self._origin is not None or self.position <= len(self._start)

    def head(self, characters: int) -> str:
        """The start of the text. This does not move the position."""
        return self._decoded(io.BytesIO(self._start)).read(characters)

    def open(self) -> TextIO:
        """The text from its start, with `\\n` line ends. Bytes that the encoding lacks become U+FFFD."""
        self.position = 0
        return self._decoded(io.BufferedReader(_Bytes(self)))

    def remark(self) -> str:
        """What the user should know about the text that has been read. Empty if it was plain UTF-8."""
        name = "UTF-8" if self.encoding == "utf-8" else self.encoding
        assumed = self._assumed and self.encoding != "utf-8"
        remarks = [f"it is not UTF-8, so {name} was assumed"] if assumed else []
        if self._first_bad_line:
            remarks.append(
                f"some bytes are not {name} and were replaced, first on line {self._first_bad_line}"
            )
        return "; ".join(remarks)

    def read_bytes(self, count: int) -> bytes:
        data = self._start[self.position : self.position + count]
        if not data and len(self._start) == KEPT:
            if self._origin is not None:
                self._raw.seek(self._origin + self.position)
            data = self._raw.read1(count)
        self.position += len(data)
        if not self._first_bad_line and (self.position > self._checked or not data):
            self._check(data[max(0, len(data) - (self.position - self._checked)) :])
        return data

    def _check(self, data: bytes) -> None:
        """Note the first line that cannot be decoded, since a sample does not speak for the whole text."""
        self._checked += len(data)
        try:
            self._lines += self._checker.decode(data, final=not data).count("\n")
        except UnicodeError as error:
            self._first_bad_line = self._lines + data.count(b"\n", 0, getattr(error, "start", 0)) + 1

    def _decoded(self, data: BinaryIO) -> TextIO:
        return io.TextIOWrapper(data, encoding=self._codec, errors="replace")

    def _sample(self) -> bytes:
        """Bytes from the first line that is not ASCII, since every candidate reads the lines before it alike."""
        block = self._start
        if self._origin is not None and len(block) == KEPT:
            self._raw.seek(self._origin + KEPT)
            while block.isascii() and (more := self._raw.read(KEPT)):
                block = more
            block += self._raw.read(SAMPLE)
        ascii_bytes = len(block) - len(block.lstrip(bytes(range(0x80))))
        if ascii_bytes == len(block):
            return b""
        first = max(block.rfind(b"\n", 0, ascii_bytes) + 1, ascii_bytes - SAMPLE // 2)
        if len(block) < min(KEPT, first + SAMPLE):
            return block[first:]
        # So that no character is split, the sample ends with two ASCII bytes, at a multiple of four bytes.
        sample = block[first : first + SAMPLE]
        ends = range(len(sample) // 4 * 4, 0, -4)
        return sample[: next((end for end in ends if sample[end - 2 : end].isascii()), None)]


class _Bytes(io.RawIOBase):
    def __init__(self, source: TextSource) -> None:
        self._source = source

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._source.read_bytes(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def seekable(self) -> bool:
        """Release 0.1 let a format seek in a file."""
        return self._source.can_reopen

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        source = self._source
        if not source.can_reopen and (offset, whence) != (0, io.SEEK_CUR):
            raise io.UnsupportedOperation("this format cannot be read from a pipe; save it as a file")
        source.position = offset + (0, source.position, source.size or 0)[whence]
        return source.position


def _detect(sample: bytes) -> str:
    from charset_normalizer import from_bytes

    # With no threshold, every candidate that can decode the sample is ranked. UTF-8 is almost never valid by chance.
    matches = from_bytes(
        sample, cp_isolation=LIKELY_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    ranked = [name for match in matches for name in match.could_be_from_charset]
    return "utf_8" if "utf_8" in ranked or not ranked else ranked[0]
