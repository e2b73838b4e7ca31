"""Bytes as text, in one pass, so that a pipe or a compressed file is read like any other."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

BLOCK = 1 << 16
HEAD = 1 << 16
"""A file's format and its declared encoding are looked for in this many characters."""
LOOKAHEAD = 8 << 20
"""An encoding is judged from this many bytes, starting where the text is first not ASCII."""
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949", "big5": "cp950"}
"""Programs declare the first of each pair and write the second, as browsers also assume."""


def encoding_named(name: str) -> str:
    """Python's own name for a text encoding. Raises ValueError if there is none."""
    try:
        b"\xff".decode(name, "replace")
    except (LookupError, ValueError):
        raise ValueError(f"there is no text encoding called '{name}'") from None
    return codecs.lookup(name).name


def blocks_of(raw: io.BufferedIOBase) -> Iterator[bytes]:
    """A stream's bytes in blocks that end with a line, unless the line is very long."""
    while block := raw.read1(BLOCK):
        yield block if block.endswith(b"\n") else block + raw.readline(BLOCK)


def take(blocks: Iterator[bytes], size: int) -> bytes:
    """The next blocks, joined, until they come to `size` bytes."""
    taken = bytearray()
    while len(taken) < size and (block := next(blocks, None)) is not None:
        taken += block
    return bytes(taken)


class BlockStream(io.RawIOBase):
    """Blocks of bytes as a stream that cannot seek."""

    def __init__(self, blocks: Iterable[bytes]) -> None:
        self.position, self.name = 0, ""
        self._blocks = filter(None, blocks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._blocks, b""))
        count = min(len(buffer), len(rest))
        buffer[:count], self._rest = rest[:count], rest[count:]
        self.position += count
        return count


class TextSource:
    """The encoding is the one given, or else the one that the text declares, or else the one that chardet finds.

    `find_marker` is given the start of the text, and returns the pattern of a declaration or an empty string.
    """

    def __init__(
        self,
        blocks: Iterator[bytes],
        encoding: str | None = None,
        find_marker: Callable[[str], str] = lambda _: "",
    ) -> None:
        self.failure: ValueError | None = None
        """What ended the text early, if anything did. Whoever reads `stream` may have caught it."""
        self._assumed = self._replaced = ""
        start = take(blocks, HEAD)
        blocks, head = chain([start], blocks), start[:HEAD].decode("latin-1")
        marker = "" if start.startswith(codecs.BOM_UTF8) else find_marker(head)
        if encoding:
            labelled: Iterator[tuple[str, bytes]] = ((encoding_named(encoding), block) for block in blocks)
        elif marker and (declared := next(_declarations(marker, head), None)):
            labelled = _as_declared(blocks, marker, declared[1])
        else:
            labelled = self._as_detected(blocks)
        decoded = self._decoded(labelled)
        start = take(decoded, HEAD)
        self.head = io.StringIO(start[: 4 * HEAD].decode(errors="ignore"), newline=None).read(HEAD)
        self.consumed = BlockStream(chain([start], decoded))
        self.stream = io.TextIOWrapper(io.BufferedReader(self.consumed), encoding="utf-8")
        """The text, with `\\n` line ends. Bytes that the encoding lacks become U+FFFD."""

    def remark(self) -> str:
        """What the user should know about the text that has been read. Empty if nothing was guessed or replaced."""
        return "; ".join(filter(None, [self._assumed, self._replaced]))

    def _as_detected(self, blocks: Iterator[bytes]) -> Iterator[tuple[str, bytes]]:
        """Each block with its encoding. The choice waits for the first block that is not plain ASCII."""
        for block in blocks:
            is_wide = b"\0" in block[:4]  # UTF-16 or UTF-32
            if block.isascii() and not is_wide:
                yield "utf-8", block
                continue
            block += take(blocks, LOOKAHEAD)
            encoding = _detect(block if is_wide else b"".join(dict.fromkeys(_lines_beyond_ascii(block))))
            if encoding != "utf-8":
                self._assumed = f"it is not UTF-8, so {encoding} was assumed"
            yield from ((encoding, rest) for rest in chain(blocks_of(io.BytesIO(block)), blocks))

    def _decoded(self, labelled: Iterator[tuple[str, bytes]]) -> Iterator[bytes]:
        """The blocks in UTF-8, without a byte order mark."""
        current, line, is_first = "utf-8", 1, True
        decoder = codecs.getincrementaldecoder(current)("replace")
        try:
            for encoding, block in chain(labelled, [("", b"")]):
                if encoding and encoding != current:
                    current, decoder = encoding, codecs.getincrementaldecoder(encoding)("replace")
                text = decoder.decode(block, final=not encoding)
                if not self._replaced and (index := text.find("\ufffd")) >= 0:
                    line += text.count("\n", 0, index)
                    name = "UTF-8" if current == "utf-8" else current
                    self._replaced = f"some bytes are not {name} and were replaced, first on line {line}"
                line += text.count("\n")
                yield (text.removeprefix("\ufeff") if is_first else text).encode(errors="replace")
                is_first = is_first and not text
        except ValueError as error:
            self.failure = error
            raise


def _detect(sample: bytes) -> str:
    # Loading chardet would slow the program's start for anyone with an accent in their settings.
    if b"\0" not in sample[:4] and "\ufffd" not in sample.decode(errors="replace"):
        return "utf-8"
    from chardet import EncodingEra, detect_all

    era = EncodingEra.MODERN_WEB
    ranked = detect_all(
        sample, ignore_threshold=True, encoding_era=era, prefer_superset=True, compat_names=False
    )
    # A few names say little, and Windows-1252 is by far the commonest code page, so its confidence counts double.
    best = max(ranked, key=lambda one: one["confidence"] * (2 if one["encoding"] == "cp1252" else 1))
    return encoding_named(best["encoding"] or "utf-8").removesuffix("-sig")


def _lines_beyond_ascii(data: bytes) -> Iterator[bytes]:
    """The lines that tell one encoding from another, without long runs of ASCII, which favour Western ones."""
    for line in io.BytesIO(data):
        if not line.isascii():
            yield re.sub(rb"([\1-\x7f]{16})[\1-\x7f]+([\1-\x7f]{16})", rb"\1\2", line.rstrip(b"\0"))


def _declarations(marker: str, text: str) -> Iterator[tuple[int, str]]:
    """Where each declaration begins, and its encoding. One that could not have been written in its encoding is void."""
    for match in re.finditer(marker, text):
        with suppress(ValueError):
            encoding = encoding_named((match[1] or "").strip())
            if b"ascii".decode(encoding) == "ascii":
                yield match.start(), _SUPERSETS.get(encoding, encoding)


def _as_declared(blocks: Iterator[bytes], marker: str, encoding: str) -> Iterator[tuple[str, bytes]]:
    """Each part with its encoding. Files that were joined into one may each declare their own."""
    for block in blocks:
        start = 0
        for end, following in _declarations(marker, block.decode("latin-1")):
            yield encoding, block[start:end]
            start, encoding = end, following
        yield encoding, block[start:]
