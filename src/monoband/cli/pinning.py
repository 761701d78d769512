"""What a co-author needs to get the same results: this very monoband, and exact versions."""

import hashlib
import io
import zipfile
from base64 import urlsafe_b64encode
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from monoband.simulation.kit import WORKFLOW

FOLDER = "pinned"
_PACKAGE = Path(__file__).parents[1]
_WHEEL = "Wheel-Version: 1.0\nGenerator: monoband\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def pinned_files() -> dict[str, bytes]:
    """Return a wheel of monoband, which is on no index, and a list of all that it needs."""
    wheel = f"{FOLDER}/monoband-{metadata.version('monoband')}-py3-none-any.whl"
    lines = [
        "# The versions behind this study's results. Add any other package that it imports.",
        f"./{wheel}[workflow]",
        *(f"{name}=={version}" for name, version in sorted(_installed_requirements().items())),
    ]
    return {wheel: _wheel(), f"{FOLDER}/requirements.txt": "\n".join([*lines, ""]).encode()}


def _installed_requirements() -> dict[str, str]:
    """Return the version of each package that the workflow needs, directly or not."""
    versions, seen = {}, set()
    pending = [("monoband", "workflow")]
    while pending:
        if (wanted := pending.pop()) in seen:
            continue
        seen.add(wanted)
        try:
            distribution = metadata.distribution(wanted[0])
        except metadata.PackageNotFoundError:
            raise ValueError(
                f"a study needs the workflow's packages, and {wanted[0]} is missing; in monoband's "
                'clone, run pip install ".[workflow]"'
            ) from None
        versions[wanted[0]] = distribution.version
        for each in map(Requirement, distribution.requires or ()):
            if each.marker is None or each.marker.evaluate({"extra": wanted[1]}):
                pending += [(canonicalize_name(each.name), extra) for extra in ("", *each.extras)]
    del versions["monoband"]
    return versions


def _wheel() -> bytes:
    """Return a wheel of the running files, since an installed package has no project to build."""
    ours = metadata.distribution("monoband")
    notes = f"monoband-{ours.version}.dist-info"
    files = {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for prefix, folder in [("monoband", _PACKAGE), ("monoband/workflow", WORKFLOW)]
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{notes}/{name}"] = (ours.read_text(name) or "").encode()
    files[f"{notes}/WHEEL"] = _WHEEL.encode()
    record = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()]
    files[f"{notes}/RECORD"] = "\n".join([*record, f"{notes}/RECORD,,", ""]).encode()
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # which has a fixed date
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _digest(content: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
