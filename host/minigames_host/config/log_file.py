"""The log of plugins' tracebacks and of what they print."""

import logging
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from ..errors import log, printable
from .paths import log_path

LARGEST_LOG = 1 << 20


class _PrintableFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return "\n".join(map(printable, super().format(record).splitlines()))


class _LogFile(logging.Handler):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path

    @cached_property
    def _file(self) -> logging.Handler:
        from logging.handlers import RotatingFileHandler  # slow to import, and most runs log nothing

        self._path.parent.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(self._path, maxBytes=LARGEST_LOG, backupCount=1, encoding="utf-8")
        file.setFormatter(_PrintableFormatter("%(asctime)s %(message)s"))
        return file

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            self._file.emit(record)


def start_log() -> None:
    """Log to a file that is made on first use. A log that cannot be written is skipped in silence."""
    log.addHandler(_LogFile(log_path().absolute()))
    log.setLevel(logging.INFO)
    log.propagate = logging.raiseExceptions = False
