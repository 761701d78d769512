from types import SimpleNamespace

import pytest

from monoband.simulation.pipeline import console


@pytest.mark.parametrize(
    ("done", "seconds", "is_told"), [(1, 10, False), (100, 10, True), (1, 90, True)]
)
def test_the_time_left_waits_for_a_fair_sample(monkeypatch, capsys, done, seconds, is_told):
    clock = iter([0, seconds])
    monkeypatch.setattr(console, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    progress = console.Progress(1, console.Console(is_quiet=False).show)
    progress.wanted["study", 50] = 1000
    batch = SimpleNamespace(
        chunk=SimpleNamespace(study="study", n=50, first=1), describe=str, last_to_fit=done
    )
    with progress.watching([batch], is_fit=True):
        pass
    line = capsys.readouterr().err
    assert line.startswith(f"{done} of 1,000 fits")
    assert ("left" in line) == is_told
