"""The examples of docs/teaching.md and docs/claims.md, run as they are printed."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from matplotlib.figure import Figure
from typer.testing import CliRunner

import melon_proofs
from melon_proofs import claims
from melon_proofs.book.loader import find
from melon_proofs.claims import Canvas
from melon_proofs.claims.verification import verify
from melon_proofs.cli import app

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S)


def pytest_status(*arguments):
    return subprocess.run([sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *arguments]).returncode


def test_the_teachers_walk_through(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    claims, blanks = blocks("teaching.md", "python")
    Path("dice.py").write_text(claims, encoding="utf-8")
    for line in blocks("teaching.md", "console")[0].splitlines():
        program, *arguments = shlex.split(line.removeprefix("$ "))
        status = CliRunner().invoke(app, arguments).exit_code if program == "melon" else pytest_status(*arguments)
        assert status == 0, line
    assert list(Path("handout").rglob("*six*.html"))
    exercise = Path("test_six.py").read_text(encoding="utf-8")
    assert all(blank in exercise for blank in blanks.splitlines())
    Path("test_six.py").write_text(exercise.replace("(___", "(10/12").replace("...)", "671 / 1296)"), "utf-8")
    assert pytest_status("test_six.py") == 0


def test_the_example_of_a_claim(tmp_path):
    (tmp_path / "demo.py").write_text(blocks("claims.md", "python")[0], encoding="utf-8")
    claim = find([str(tmp_path / "demo.py")])[0].claim
    result = verify(claim)
    assert [statement.verdict for statement in result.statements] == ["proved", "proved", "tested"]
    assert len(result.tables[0].rows) == 4 and [erratum.grade for erratum in result.errata] == ["caveat"]
    canvas = Canvas(Figure(), "zh", result)
    claim.figures[0].draw(canvas)
    assert canvas.axes.get_ylabel() == "概率" and canvas.axes.lines[0].get_ydata()[1] == 0.25


def test_the_names_of_the_manual_can_be_imported_from_the_package_too():
    assert all(getattr(melon_proofs, name) is getattr(claims, name) for name in claims.__all__)
