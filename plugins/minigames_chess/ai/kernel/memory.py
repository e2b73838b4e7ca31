"""The tables that are kept from one search to the next."""

from typing import final

from mypy_extensions import i64

from .history import CorrectionHistory, MoveHistory
from .table import Table


@final
class Memory:
    def __init__(self, table_bits: i64) -> None:
        self.table = Table(table_bits)
        self.history = MoveHistory()
        self.corrections = CorrectionHistory()
