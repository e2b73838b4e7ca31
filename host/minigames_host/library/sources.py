"""The files that a path stands for: itself, or those in a folder or a zip file. Each may be compressed."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path, PurePath
from typing import IO, Any, cast

from attrs import define

from ..config.text_source import BLOCK, BlockStream, blocks_of, take

FREE_EXPANSION = 32 << 20
MAX_EXPANSION = 200
"""An archive may expand to FREE_EXPANSION bytes, and this many times its own size besides."""
LONGEST_LINE = 32 << 20
CHECKED_FIRST = 2 << 20
"""The limits are checked over this many stored bytes before a game is read, since reading games is far slower."""
SHORT_PIPE = 1 << 20
"""A pipe with fewer bytes is kept in memory, and so can be read again."""

_COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_ENTRY = b"PK\x01\x02"
_PZSTD_START = b"\x50\x2a\x4d\x18"
"""pzstd, which packs lichess's databases, begins with a skippable frame that xopen does not recognise."""


class OverLimit(ValueError):
    """The file is past one of the limits on size."""


_TOO_LARGE = (
    f"it expands to more than {FREE_EXPANSION >> 20} MB and {MAX_EXPANSION} times its size; "
    "if you trust it, unpack it first"
)


@define
class Source:
    """One file. Whatever is wrong with it is raised as ValueError, and only when it is read."""

    name: str
    open: Callable[[], IO[bytes]]
    size: int | None = None
    """The number of bytes as they are stored. None for a long pipe, which can be opened only once."""
    is_member: bool = False
    """True if it was found in a folder or a zip file, where it may be any kind of file."""
    share: int | None = None
    """For a zip file's member, its share of the bytes that the whole may expand to."""
    position: int = 0
    """How many of the stored bytes have been read."""

    @property
    def suffix(self) -> str:
        """In small letters, and without that of its compression."""
        path = PurePath(self.name.lower())
        return PurePath(path.stem).suffix if path.suffix in _COMPRESSED_SUFFIXES else path.suffix

    def blocks(self) -> Iterator[bytes]:
        """The unpacked bytes, from the start."""
        from xopen import xopen

        with _explained(), self.open() as raw:
            stored = BlockStream(iter(partial(cast(io.BufferedIOBase, raw).read1, BLOCK), b""))
            packed = io.BufferedReader(stored)
            start = packed.peek(4)
            if start.startswith(_ZIP_STARTS) and self.suffix in (".zip", ""):
                raise ValueError(
                    "a zip file cannot be read from an archive or a long pipe; save it as a file"
                )
            unpacked = xopen(
                packed, "rb", threads=0, format="zst" if start.startswith(_PZSTD_START) else None
            )
            total = line = 0
            for block in blocks_of(cast(io.BufferedIOBase, unpacked)):
                self.position, total = stored.position, total + len(block)
                line = 0 if b"\n" in block or b"\r" in block else line + len(block)
                if total > (self.share or _most_unpacked(self.position)):
                    raise OverLimit(_TOO_LARGE)
                if line > LONGEST_LINE:
                    raise OverLimit(f"it has a line longer than the limit of {LONGEST_LINE >> 20} MB")
                yield block

    def check_limits(self) -> None:
        """Damage is left for the reader to meet, because the games before it may be wanted."""
        try:
            for _ in self.blocks() if self.size else ():
                if self.position > CHECKED_FIRST:
                    break
        except OverLimit:
            raise
        except ValueError:
            return


def sources_at(path: Path) -> Iterator[Source]:
    """Each source must be read before the next is asked for. Raises OSError if `path` itself cannot be opened."""
    if path.is_dir():
        yield from _in_folder(path)
    elif path.is_file():
        yield from _in_file(Source(str(path), lambda: path.open("rb"), path.stat().st_size))
    else:
        with path.open("rb") as raw:
            yield from sources_in_pipe(str(path), raw)


def sources_in_pipe(name: str, raw: io.BufferedIOBase) -> Iterator[Source]:
    # `read` would wait for a pipe to give the full count, and would not notice Ctrl-C until it had.
    blocks = iter(partial(raw.read1, BLOCK), b"")
    start = take(blocks, SHORT_PIPE)
    if len(start) < SHORT_PIPE:
        yield from _in_file(Source(name, partial(io.BytesIO, start), len(start)))
    else:
        yield Source(name, lambda: io.BufferedReader(BlockStream(chain([start], blocks))))


def _in_folder(folder: Path) -> Iterator[Source]:
    """Links to folders are not followed, since they may loop. Pipes and devices are not opened."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        try:
            if not _is_hidden(entry.name) and (entry.is_file() or entry.is_dir(follow_symlinks=False)):
                for source in sources_at(Path(entry.path)):
                    source.is_member = True
                    yield source
        except (OSError, ValueError) as error:
            yield Source(entry.path, partial(_refuse, error), is_member=True)


def _in_file(source: Source) -> Iterator[Source]:
    with source.open() as raw:
        if not raw.read(4).startswith(_ZIP_STARTS):
            yield source
            return
        import zipfile

        with _explained():
            archive = zipfile.ZipFile(raw)
        # A false length of one entry's comment makes zipfile pass over the entries after it.
        if any(_ZIP_ENTRY in member.comment for member in archive.infolist()):
            raise ValueError("the zip file's list of its files is damaged")
        members = [
            member
            for member in archive.infolist()
            if (member.file_size or member.CRC)  # a checksum without a size is damage, which must be reported
            and not any(map(_is_hidden, member.filename.replace("\\", "/").split("/")))
        ]
        total, most = sum(member.file_size for member in members), _most_unpacked(source.size or 0)
        if total > most:
            raise OverLimit(_TOO_LARGE)
        for member in members:
            open: Callable[[], IO[bytes]] = partial(archive.open, member)
            if member.flag_bits & 1:
                open = partial(_refuse, ValueError("it needs a password; unpack the zip file first"))
            elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                # zipfile unpacks the other methods in one piece, whatever size the member claims to have.
                open = partial(_refuse, ValueError("it is not packed by Deflate; unpack the zip file first"))
            name, share = f"{source.name}/{member.filename}", most * member.file_size // max(total, 1)
            yield Source(name, open, member.file_size, is_member=True, share=share)


def _most_unpacked(size: int) -> int:
    return FREE_EXPANSION + MAX_EXPANSION * size


def _is_hidden(name: str) -> bool:
    return name == "__MACOSX" or (name.startswith(".") and name not in (".", ".."))


def _refuse(error: Exception) -> Any:
    raise error


@contextmanager
def _explained() -> Iterator[None]:
    """Each library for compression has errors of its own, with no common base."""
    try:
        yield
    except ValueError:
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            raise ValueError(f"it cannot be read: {error.strerror}") from None
        raise ValueError(f"the compressed data is damaged or cut short ({error})") from None
