"""Data sets and settings as the bytes that R's `unserialize` reads, so that R needs no package."""

import struct
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd

from monoband.simulation.pipeline.datasets import DataSet, rows_in

# The codes of R's serialization format, from section 1.8 of "R Internals".
_SYMBOL, _PAIRS, _CHARS, _NULL = 1, 2, 9, 254
_LOGICAL, _INTEGER, _REAL, _STRINGS, _LIST = 10, 13, 14, 16, 19
_IS_OBJECT, _HAS_ATTRIBUTES, _HAS_TAG, _IS_UTF8 = 1 << 8, 1 << 9, 1 << 10, 1 << 15
HEADER = b"X\n" + struct.pack(">3i", 2, 0x040000, 0x020300)
_NA, _NA_REAL = -(2**31), 0x7FF00000000007A2


class _Serialized(bytes):
    pass


def serialized(value: Any) -> bytes:
    """Return a setting as R stores it. A list of one type is a vector, and a dict a named list."""
    if isinstance(value, _Serialized):
        return value
    if value is None:
        return _integers(_NULL)
    if isinstance(value, dict):
        return _list(list(value.values()), {"names": _texts(value)})
    items = value if isinstance(value, list) else [value]
    kinds = {float if type(item) is int else type(item) for item in items}
    if isinstance(value, list) and not (len(kinds) == 1 and kinds < {bool, float, str}):
        return _list(items)
    return _column(np.array(items, float if kinds == {float} else None))


def data_frame(data: DataSet) -> _Serialized:
    rows = _vector(_INTEGER, 2, _integers(_NA, -rows_in(data)))  # R's short form of 1, 2, ...
    attributes = {"names": _texts(data), "class": _texts(["data.frame"]), "row.names": rows}
    return _list([_column(data[name]) for name in data], attributes)


def _column(column: Any) -> _Serialized:
    attributes: dict[str, bytes] = {}
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes = column.cat.codes.to_numpy(int)
        attributes["levels"] = _texts(column.cat.categories)
        attributes["class"] = _texts(["ordered"] * column.cat.ordered + ["factor"])
        content = np.where(codes < 0, _NA, codes + 1).astype(">i4").tobytes()
        return _vector(_INTEGER, len(codes), content, attributes)
    kind, shape = column.dtype.kind, np.shape(column)
    if len(shape) > 1:
        attributes["dim"] = _vector(_INTEGER, len(shape), _integers(*shape))
        column = np.ravel(column, "F")
    if kind == "M":
        elapsed = pd.to_datetime(column, utc=True) - pd.Timestamp(0, tz="UTC")
        column, kind = elapsed / pd.Timedelta(1, "s"), "f"
        attributes |= {"class": _texts(["POSIXct", "POSIXt"]), "tzone": _texts(["UTC"])}
    if kind not in "biuf":
        content = b"".join(_chars(None if pd.isna(each) else str(each)) for each in column)
        return _vector(_STRINGS, len(column), content, attributes)
    numbers = column if isinstance(column, np.ndarray) else column.to_numpy(float, na_value=np.nan)
    if kind == "b":
        content = np.where(numbers != numbers, _NA, numbers).astype(">i4").tobytes()
        return _vector(_LOGICAL, len(numbers), content, attributes)
    reals = numbers.astype(">f8")
    reals.view(">u8")[np.isnan(reals)] = _NA_REAL
    return _vector(_REAL, len(reals), reals.tobytes(), attributes)


def _texts(items: Collection[object]) -> _Serialized:
    texts = [_chars(str(item)) for item in items]
    return _vector(_STRINGS, len(texts), b"".join(texts))


def _list(items: list[Any], attributes: Mapping[str, bytes] = {}) -> _Serialized:
    return _vector(_LIST, len(items), b"".join(map(serialized, items)), attributes)


def _vector(
    kind: int, size: int, content: bytes, attributes: Mapping[str, bytes] = {}
) -> _Serialized:
    flags = kind | _HAS_ATTRIBUTES * bool(attributes) | _IS_OBJECT * ("class" in attributes)
    tag = _integers(_PAIRS | _HAS_TAG, _SYMBOL)
    pairs = b"".join(tag + _chars(name) + value for name, value in attributes.items())
    return _Serialized(_integers(flags, size) + content + pairs + _integers(_NULL) * bool(pairs))


def _chars(text: str | None) -> bytes:
    if text is None:
        return _integers(_CHARS, -1)
    return _integers(_CHARS | _IS_UTF8, len(text.encode())) + text.encode()


def _integers(*numbers: int) -> bytes:
    return struct.pack(f">{len(numbers)}i", *numbers)
