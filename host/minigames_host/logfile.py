"""The log of plugins' tracebacks and printing."""

import logging
from pathlib import Path

from .errors import log, plain
from .paths import log_path

LARGEST_LOG = 1 << 20


class _Log(logging.FileHandler):
    """Best effort, and begun afresh when it passes its limit."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            path = Path(self.baseFilename)
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size > LARGEST_LOG:
                path.write_text("")
            super().emit(record)
        except OSError:
            pass

    def format(self, record: logging.LogRecord) -> str:
        return "\n".join(map(plain, super().format(record).splitlines()))


def start_log() -> None:
    handler = _Log(log_path(), encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = logging.raiseExceptions = False
