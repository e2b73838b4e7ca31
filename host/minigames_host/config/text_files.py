"""Reading text files as people save them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from ..errors import HostError, shorten

SAMPLE = 1 << 20
"""A file's encoding is judged from about this many bytes at its start."""


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """A file's text, read as it is needed. Any refusal of its content is reported under its name."""
    from charset_normalizer import from_bytes

    try:
        with path.open("rb") as raw:
            sample = raw.read(SAMPLE)
        if len(sample) == SAMPLE:
            sample = sample.rstrip(bytes(range(0x80, 0x100)))  # the cut may have split a character
        match = from_bytes(sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
        if match is None:
            raise ValueError("this is not text in UTF-8, UTF-16 or Windows-1252")
        encoding = "utf_8_sig" if match.encoding == "utf_8" else match.encoding
        with path.open(encoding=encoding, errors="replace") as stream:
            yield stream
    except OSError as error:
        raise HostError(f"cannot read {path}: {error.strerror or error}") from None
    except ValueError as error:
        raise HostError(f"{path}: {shorten(error)}") from None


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


def write_text(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="replace")
    except OSError as error:
        raise HostError(f"cannot write {path}: {error.strerror or error}") from None
