import json

import pytest
from typer.testing import CliRunner

from melon_proofs.cli import app


@pytest.fixture
def melon_check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, ["check", "--jobs", "1", *arguments])


def test_a_wrong_step_is_placed_in_each_format(write, melon_check):
    write("a.md", "Sums.\n\n$2+2=5$")
    text, github, data = (melon_check("a.md", "--format", name) for name in ("text", "github", "json"))
    assert (text.exit_code, github.exit_code, data.exit_code) == (1, 1, 1)
    assert text.stdout.startswith("a.md:3\n")
    assert github.stdout.startswith("::error file=a.md,line=3,")
    assert [(step["verdict"], step["line"]) for step in json.loads(data.stdout)["steps"]] == [("refuted", 3)]


def test_a_missing_file_and_no_math_are_no_pass(write, melon_check):
    write("words.md", "No formulas.")
    write("right.md", "$2+2=4$")
    assert melon_check("words.md").exit_code == 2
    assert melon_check("words.md", "right.md").exit_code == 0
    result = melon_check("gone.md", "right.md")
    assert (result.exit_code, "gone.md: cannot be read" in result.stdout) == (2, True)


def test_a_baseline_lets_only_old_mistakes_pass(write, melon_check):
    write("a.md", "$2+2=5$")
    assert melon_check("a.md", "--write-baseline", "old.json").exit_code == 0
    write("a.md", "Moved.\n\n$2 + 2 = 5$")
    assert melon_check("a.md", "--baseline", "old.json").exit_code == 0
    write("a.md", "$2+2=5$ and again $2+2=5$")
    assert melon_check("a.md", "--baseline", "old.json").exit_code == 1


def test_a_note_is_never_taken_for_a_baseline(write, melon_check):
    note = write("a.md", "$2+2=5$")
    result = melon_check(".", "--write-baseline", "a.md")
    assert (result.exit_code, note.read_text()) == (2, "$2+2=5$")
    assert "not a baseline" in result.stderr
