"""Where data sets and fits are stored, and which replicates are still to be made.

A folder is named after the key of all that decides its contents, and a file after its replicates
and its own size and checksum. So a file can be used if it matches its name, and never otherwise.
"""

import os
import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from monoband.simulation.pipeline.cases import Case, Chunk
from monoband.simulation.pipeline.code import Code, Sources
from monoband.simulation.pipeline.config import Run
from monoband.simulation.pipeline.records import key_of, until_edited
from monoband.writing import replacing

DATA, FITS = ("data",), ("fits", "curves", "times")
_NAME = re.compile(r"(\d+)-(\d+)\.\d+-[0-9a-f]+\.parquet")


class Piece(NamedTuple):
    """Replicates that are stored together, in one file of each kind. The files may hold others."""

    chunk: Chunk
    files: tuple[Path, ...]


@dataclass(frozen=True, eq=False)
class Store:
    """The data sets of one scenario, or the fits of one method to them."""

    case: Case
    code: Code
    key: str
    data: "Store | None" = None

    @property
    def kinds(self) -> tuple[str, ...]:
        return FITS if self.data else DATA

    @property
    def folder_keys(self) -> list[str]:
        """Return its key, and that of its chunks with errors if `on_error` lets those stand."""
        if self.case.on_error == "stop":
            return [self.key]
        return [self.key, key_of([self.key, self.case.time_limit])]

    def folder(self, kind: str, key: str, chunk: Chunk) -> Path:
        return Path("results", chunk.study, kind, key, f"n{chunk.n}")

    def write(self, chunk: Chunk, contents: Sequence[bytes], *, has_errors: bool = False) -> None:
        """Store a file of each kind, in place of any that hold only these replicates."""
        key = self.folder_keys[-1] if has_errors else self.key
        for kind, content in zip(self.kinds, contents, strict=True):
            (folder := self.folder(kind, key, chunk)).mkdir(parents=True, exist_ok=True)
            path = folder / f"{chunk.first}-{chunk.last}.{_checksum(content)}.parquet"
            with replacing(path, sync=False) as scratch:  # its checksum would show a power cut
                scratch.write_bytes(content)
            for each in self.folder_keys:
                for first, last, older in _listed(self.folder(kind, each, chunk)):
                    if chunk.first <= first and last <= chunk.last and Path(older) != path:
                        Path(older).unlink()


Work = dict[str, list[tuple[Store, Chunk]]]  # the replicates to make, by the name of the rule


def stores_of(run: Run, sources: Sources) -> list[Store]:
    """Return a store of fits for each case. Names are in no key, so renaming reruns nothing."""
    everything = run.modules

    def store(case: Case, modules: tuple[str, ...], settings: object, data: Store | None) -> Store:
        code = sources.behind(*modules, others=everything)
        key = key_of([run.study.name, run.seed, settings, modules, code.digests, code.versions])
        return Store(case, code, key, data)

    # Cases with the same design share one store of data, whatever their names and factors.
    data: dict[str, Store] = {}
    stores = []
    for case in run.cases:
        drawn = store(case.without_method(), case.design_modules, case.design, None)
        stores.append(
            store(case, case.modules, [case.fit, drawn.key], data.setdefault(drawn.key, drawn))
        )
    return stores


def data_of(stores: list[Store]) -> list[Store]:
    return list(dict.fromkeys(store.data for store in stores if store.data))


class Inventory:
    """What is on disk. It lists each folder once."""

    def __init__(self) -> None:
        self._listed = cache(_listed)

    def pieces(self, store: Store, chunk: Chunk, *, read: bool = True) -> list[Piece]:
        """Return pieces that cover these replicates, in order. One without files is yet to be made.

        Unless they are `read`, files are judged by their size alone.
        """
        pieces, start = [], chunk.first
        for first, last, files in sorted(self._stored(store, chunk, read), key=itemgetter(0, 1)):
            pieces.append(Piece(chunk.part(start, first - 1), ()))
            pieces.append(Piece(chunk.part(max(start, first), last), files))
            start = max(start, last + 1)
        pieces.append(Piece(chunk.part(start, chunk.last), ()))
        return [piece for piece in pieces if len(piece.chunk)]

    def work(self, stores: list[Store], chunks: list[Chunk], forced: Collection[str] = ()) -> Work:
        """Return what the rules `generate` and `fit` have to make, which is all if `forced`."""

        def missing(store: Store, chunk: Chunk, read: bool) -> list[tuple[Store, Chunk]]:
            if "generate" in forced or (store.data and "fit" in forced):
                return [(store, chunk)]
            pieces = self.pieces(store, chunk, read=read)
            return [(store, part) for part, files in pieces if not files]

        distinct: dict[str, Store] = {}  # cases that differ only in name share their fits
        for store in stores:
            distinct.setdefault(store.key, store)
        work: Work = {"generate": [], "fit": []}
        for chunk in chunks:
            fits = [part for store in distinct.values() for part in missing(store, chunk, True)]
            # Data are large, so only those of the fits about to be made are read for damage.
            used = {store.data for store, _ in fits}
            work["fit"] += fits
            for store in data_of(stores):
                work["generate"] += missing(store, chunk, store in used)
        return work

    def _stored(
        self, store: Store, chunk: Chunk, read: bool
    ) -> Iterator[tuple[int, int, tuple[Path, ...]]]:
        """Yield each span that overlaps the chunk and has a whole file of each kind, with those."""
        for key in store.folder_keys:
            kinds = [
                {
                    (first, last): Path(path)
                    for first, last, path in self._listed(store.folder(kind, key, chunk))
                    if first <= chunk.last and chunk.first <= last and _is_whole(Path(path), read)
                }
                for kind in store.kinds
            ]
            for span in kinds[0]:
                if all(span in files for files in kinds):
                    yield *span, tuple(files[span] for files in kinds)


def _listed(folder: Path) -> list[tuple[int, int, str]]:
    names = map(_NAME.fullmatch, sorted(os.listdir(folder)) if folder.is_dir() else ())  # noqa: PTH208
    return [(int(name[1]), int(name[2]), f"{folder}/{name[0]}") for name in names if name]


def _checksum(content: bytes) -> str:
    return f"{len(content)}-{zlib.crc32(content):08x}"


_checksum_of = until_edited(lambda path: _checksum(path.read_bytes()))


def _is_whole(path: Path, read: bool) -> bool:
    stated = path.name.split(".")[1]
    try:
        if read:
            return stated == _checksum_of(path)
        return stated.startswith(f"{path.stat().st_size}-")
    except FileNotFoundError:  # another job has just replaced it
        return False


@dataclass(frozen=True)
class Fits:
    """All the stored fits of one study. A job's key leaves them out, and its record has `files`."""

    stores: list[Store] = field(repr=False)
    chunks: list[Chunk] = field(repr=False)

    def pieces(self) -> dict[tuple[Store, Chunk], list[Piece]]:
        """Return what is now on disk, for each case and job."""
        inventory = Inventory()
        return {key: inventory.pieces(*key) for key in product(self.stores, self.chunks)}

    def files(self) -> list[str]:
        """Return the names of their files, which tell their contents."""
        pieces = (piece for each in self.pieces().values() for piece in each)
        return sorted({str(path) for piece in pieces for path in piece.files})

    def lost(self) -> str | None:
        """Return "fits" or "data" if any of those are missing or damaged."""
        work = Inventory().work(self.stores, self.chunks)
        return "fits" if work["fit"] else "data" if work["generate"] else None
