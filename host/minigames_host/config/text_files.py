"""Reading text files as people save them, and writing files without risk to what is there."""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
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


def read_text(path: Path, megabytes: int, notify: Callable[[str], object] = log.warning) -> str:
    """The whole of a file of at most this size. `notify` is told if it is not plain UTF-8."""
    from .text_source import TextSource, blocks_of

    with reported_under(path), path.open("rb") as raw:
        source = TextSource(blocks_of(raw))
        text = source.stream.read((megabytes << 20) + 1)
        if len(text) > megabytes << 20:
            raise ValueError(f"it is larger than the limit of {megabytes} MB")
    if remark := source.remark():
        notify(f"{path}: {remark}")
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
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            destination: AbstractContextManager[Path] = nullcontext(path)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            destination = replacing(Path(os.path.realpath(path)))
        with destination as target, target.open("w", encoding="utf-8", errors="replace") as stream:
            stream.writelines([text] if isinstance(text, str) else text)
    except OSError as error:
        raise HostError(f"cannot write {path}: {error.strerror or error}") from None


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """A new file to write, which then takes the place of `path`. Only its owner can read a `private` one."""
    partial = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.partial")
    partial.touch(0o600 if private or path.exists() else 0o666, exist_ok=False)
    try:
        yield partial
        with partial.open("ab") as written:
            os.fsync(written)
        if path.exists() and not private:
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
