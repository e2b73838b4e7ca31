"""Reading text files as people save them, and writing files without risk to what is there."""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from ..errors import HostError, log, shorten


@contextmanager
def reported_under(name: object) -> Iterator[None]:
    """Report a failure to read a file, or a refusal of its content, under the file's name."""
    try:
        yield
    except OSError as error:
        raise HostError(f"cannot read {name}: {error.strerror or error}") from None
    except ValueError as error:
        raise HostError(f"{name}: {shorten(error)}") from None


@contextmanager
def open_text(path: Path, notify: Callable[[str], object] = log.warning) -> Iterator[TextIO]:
    """A file's text, read as it is needed. `notify` is told if it is not plain UTF-8."""
    from .text_source import TextSource, blocks_of

    with reported_under(path), path.open("rb") as raw:
        source = TextSource(blocks_of(raw))
        yield source.stream
        if remark := source.remark():
            notify(f"{path}: {remark}")


def read_limited(stream: TextIO, megabytes: int) -> str:
    text = stream.read((megabytes << 20) + 1)
    if len(text) > megabytes << 20:
        raise ValueError(f"it is larger than the limit of {megabytes} MB")
    return text


def read_line(stream: TextIO, longest: int) -> str:
    """The next line, or nothing at the end. One that is too long comes cut to `longest` + 1 characters."""
    line = rest = stream.readline(longest + 1)
    while len(rest) > longest and not rest.endswith("\n"):
        rest = stream.readline(longest + 1)
    return line


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"not valid JSON: {error}") from None
    except ValueError:  # Python refuses to convert a number of thousands of digits
        raise ValueError("the JSON holds a number that is too long") from None


def write_text(path: Path, text: str | Iterable[str]) -> None:
    """Write a text, or its parts in turn. A file that is there is replaced only when the new one is complete."""
    parts = [text] if isinstance(text, str) else text
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            with path.open("w", encoding="utf-8", errors="replace") as stream:
                stream.writelines(parts)
        else:
            _replace(Path(os.path.realpath(path)), parts)
    except OSError as error:
        raise HostError(f"cannot write {path}: {error.strerror or error}") from None


def _replace(path: Path, parts: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.partial")
    try:
        with partial.open("x", encoding="utf-8", errors="replace") as stream:
            if replacing := path.exists():
                shutil.copymode(path, partial)
            stream.writelines(parts)
            if replacing:
                stream.flush()
                os.fsync(stream.fileno())
        os.replace(partial, path)
    finally:
        with suppress(OSError):
            partial.unlink()
