"""Opening the input, and handing it to the reader that its extension calls for."""

import bz2
import gzip
import lzma
import sys
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from monoband.cli.cells import Cells
from monoband.cli.delimited import read_delimited
from monoband.cli.limits import check_bytes

COMPRESSIONS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
STATISTICAL = (".dta", ".sav", ".zsav", ".sas7bdat", ".xpt")


def read_cells(
    path: Path,
    names: Sequence[str],
    numeric: Collection[str],
    encoding: str,
    sheet: str | None,
    missing: Collection[str] = (),
) -> Cells:
    compression, extension = split_extension(path)
    if sheet is not None and extension not in WORKBOOKS:
        raise ValueError(f"--sheet is for a workbook, which {path} is not")
    with _on_disk(path, compression) as source:
        with _naming_damage(path):  # Each of these readers is slow to import.
            if extension in WORKBOOKS:
                from monoband.cli.workbook import read_workbook

                return read_workbook(source, names, sheet, is_ods=extension == ".ods")
            if extension in STATISTICAL:
                from monoband.cli.statistical import read_statistical

                return read_statistical(source, names, numeric, extension, encoding, missing)
            if extension == ".parquet" or source.is_dir():
                from monoband.cli.parquet import read_parquet

                return read_parquet(source, names)
        try:
            text = source.open(encoding=encoding)
        except LookupError:
            raise ValueError(f"there is no encoding {encoding!r}") from None
        try:
            with text:
                return read_delimited(text, names)
        except UnicodeError:
            raise ValueError(
                f"{path} is not {encoding.removesuffix('-sig').upper()} text; save it as CSV "
                "UTF-8, .xlsx, .parquet or .dta, or name its encoding, such as --encoding cp1252 "
                "or --encoding utf-16"
            ) from None


def split_extension(path: Path) -> tuple[str, str]:
    """Return the compression, if any, and the format: .gz and .csv for table.csv.gz."""
    if path.suffix.lower() in COMPRESSIONS:
        return path.suffix.lower(), Path(path.stem).suffix.lower()
    return "", path.suffix.lower()


@contextmanager
def _on_disk(path: Path, compression: str) -> Iterator[Path]:
    """Yield a file of known size that can be read twice: the input, or else a temporary copy."""
    is_standard_input = str(path) == "-"
    if not is_standard_input and not compression and (path.is_file() or path.is_dir()):
        check_bytes(path.stat().st_size, str(path))
        yield path
        return
    with ExitStack() as stack:
        file = sys.stdin.buffer if is_standard_input else stack.enter_context(path.open("rb"))
        if compression:
            file = stack.enter_context(COMPRESSIONS[compression](file))
        copy = stack.enter_context(NamedTemporaryFile())
        with _naming_damage(path):
            while block := file.read(1_000_000):
                copy.write(block)
                check_bytes(copy.tell(), "the unpacked table" if compression else "the table")
        copy.flush()
        yield Path(copy.name)


@contextmanager
def _naming_damage(path: Path) -> Iterator[None]:
    """Turn the errors of every kind that a damaged file brings into one that names the file."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles and the like
            yield
    except MemoryError:
        raise
    except Exception as error:
        cause = str(error).strip()[:1500] or type(error).__name__
        advice = "; name its encoding with --encoding" * isinstance(error, UnicodeError)
        raise ValueError(f"cannot read {path}: {cause}{advice}") from None
