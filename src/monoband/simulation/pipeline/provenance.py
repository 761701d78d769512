"""What the results on disk were made with, read from their own records."""

from monoband.simulation.pipeline.records import RECORDS, Record, intact_record, key_of
from monoband.simulation.yamlfiles import as_yaml

PROVENANCE = "results/provenance.yaml"


def provenance(only: list[str] | None = None) -> str:
    """Return YAML that lists each distinct run with the files, among `only`, that rest on it."""
    runs: dict[str, Record] = {}
    versions: dict[str, set[str]] = {}
    for record in filter(None, map(intact_record, sorted(RECORDS.rglob("*.json")))):
        files = [name for name in record["outputs"] if only is None or name in only]
        for run in record["runs"] if files else ():
            settings = {key: value for key, value in run.items() if key != "code"}
            entry = settings | {"code": key_of(run["code"]), "files": []}
            runs.setdefault(key_of(run), entry)["files"] += files
            for name, number in (run["versions"] | record["versions"]).items():
                versions.setdefault(name, set()).add(number)
    listed = {name: " and ".join(sorted(numbers)) for name, numbers in sorted(versions.items())}
    by_study = sorted(runs.values(), key=lambda run: run["study"])
    return as_yaml({"versions": listed, "runs": by_study})
