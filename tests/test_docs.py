import doctest
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pandas as pd

from monoband.cli.main import main

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_guide_prints_what_it_shows(monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks("docs/guide.md", "pycon")), {}, "guide", None, 0
    )
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(
        examples
    )
    assert failed == 0 < attempted


def test_the_documented_commands_run(tmp_path, monkeypatch, nhefs, engel):
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    shutil.copy(ROOT / "docs/doses.csv", "docs")
    months = 12 * (nhefs["yrdth"] - 83) + nhefs["modth"]
    nhefs.assign(months=months.where(nhefs["death"] == 1, 120)).to_csv("nhefs.csv")
    engel.to_csv("engel.csv")
    lines = "".join(blocks("docs/command-line.md", "sh")).replace("\\\n", "").splitlines()
    assert [main(shlex.split(line)[1:]) for line in lines if line] == [0] * 5


def test_the_figures_in_the_docs_are_the_snapshots():
    quote, used = runpy.run_path(ROOT / "docs/quote.py"), set()
    for page in quote["PAGES"]:
        text = (ROOT / page).read_text("utf-8")
        assert quote["refreshed"](text) == text, f"run docs/quote.py for {page}"
        used |= set(re.findall("<!-- (.+) -->", text))
    assert used == {*quote["BLOCKS"], "end"}


def test_links_lead_somewhere():
    pages = [ROOT / "README.md", ROOT / "config/README.md", *ROOT.glob("docs/*.md")]
    links = [
        page.parent / link
        for page in pages
        for link in re.findall(r"]\(([^):#]+)[)#]", page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_the_growth_chart_from_the_command_line(tmp_path):
    def median_width(*flags):
        command = ["conditional-cdf", str(ROOT / "docs/heights.csv"), "--outcome", "height"]
        command += ["--exposure", "age", "--quantiles", "0.5", "--at", "4", "8", "12", *flags]
        files = ["-o", tmp_path / "cdf.csv", "--quantiles-output", tmp_path / "medians.csv"]
        assert main([*command, *map(str, [*files, "--plot", tmp_path / "chart.png"])]) == 0
        table = pd.read_csv(tmp_path / "medians.csv")
        return (table["upper"] - table["lower"]).mean()

    assert median_width("--pointwise") < median_width() < median_width("--no-shift")
