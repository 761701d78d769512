"""Opening the input, and handing it to the reader that its extension calls for."""

import bz2
import gzip
import io
import lzma
import sys
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from monoband.cli.cells import Cells
from monoband.cli.delimited import read_delimited
from monoband.cli.limits import check_bytes
from monoband.cli.typed import read_parquet, read_stata
from monoband.cli.workbook import read_workbook

COMPRESSIONS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def read_cells(
    path: Path, names: Sequence[str], numeric: Collection[str], encoding: str, sheet: str | None
) -> Cells:
    compression, extension = split_extension(path)
    if sheet is not None and extension not in (".xlsx", ".xlsm"):
        raise ValueError(f"--sheet is for a workbook, which {path} is not")
    with _opened(path, compression) as file:
        with _naming_damage(path):
            if extension in (".xlsx", ".xlsm"):
                return read_workbook(file, names, sheet)
            if extension == ".parquet":
                return read_parquet(file, names)
            if extension == ".dta":
                return read_stata(file, names, numeric)
        try:
            text = io.TextIOWrapper(file, encoding)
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
    """The compression, if any, and the format: .gz and .csv for table.csv.gz."""
    if path.suffix.lower() in COMPRESSIONS:
        return path.suffix.lower(), Path(path.stem).suffix.lower()
    return "", path.suffix.lower()


@contextmanager
def _opened(path: Path, compression: str) -> Iterator[IO[bytes]]:
    """A file of known size that can be read twice: the input itself, or else a temporary copy."""
    is_standard_input = str(path) == "-"
    with ExitStack() as stack:
        file = sys.stdin.buffer if is_standard_input else stack.enter_context(path.open("rb"))
        if not is_standard_input and not compression and path.is_file():
            check_bytes(path.stat().st_size, str(path))
            yield file
            return
        if compression:
            file = stack.enter_context(COMPRESSIONS[compression](file))
        copy = stack.enter_context(TemporaryFile())
        with _naming_damage(path):
            while block := file.read(1_000_000):
                copy.write(block)
                check_bytes(copy.tell(), "the unpacked table" if compression else "the table")
        copy.seek(0)
        yield copy


@contextmanager
def _naming_damage(path: Path) -> Iterator[None]:
    """On a damaged file, the libraries raise errors of every kind."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles and the like
            warnings.filterwarnings("ignore", category=UnicodeWarning)  # Stata text as Latin-1
            yield
    except MemoryError:
        raise
    except Exception as error:
        cause = str(error).strip()[:1500] or type(error).__name__
        raise ValueError(f"cannot read {path}: {cause}") from None
