"""New arrays of zeros. They are copied from a buffer, which is many times quicker than from a list."""

from librt.vecs import vec
from mypy_extensions import i16, i64


def zeros(length: int) -> vec[i64]:
    return vec[i64](memoryview(bytes(8 * length)).cast("q"))


def short_zeros(length: int) -> vec[i16]:
    return vec[i16](memoryview(bytes(2 * length)).cast("h"))
