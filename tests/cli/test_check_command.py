import json

import pytest
from typer.testing import CliRunner

from melon_proofs.cli import app


@pytest.fixture
def melon_check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **more: CliRunner().invoke(app, ["check", "--jobs", "1", *arguments], **more)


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


def test_standard_input_is_markdown(melon_check):
    result = melon_check("-", input="`$1=2$`\n\n所以 $2+2=5$".encode())
    assert (result.exit_code, result.stdout.splitlines()[0]) == (1, "<stdin>:3")


def test_a_suspect_fails_only_a_strict_run_and_only_outside_the_baseline(write, melon_check):
    write("a.md", r"The loss is $$L = \sum_{i=1}^n f(x_j)$$")
    assert [melon_check("a.md", *options).exit_code for options in ([], ["--strict"])] == [0, 1]
    assert "1  suspect" in melon_check("a.md", "--statistics").stdout
    melon_check("a.md", "--write-baseline", "old.json")
    write("melon.toml", "baseline = 'old.json'")
    assert melon_check("a.md", "--strict").exit_code == 0


def test_a_bad_setting_is_wrong_usage(write, melon_check):
    write("a.md", "$2+2=4$"), write("melon.toml", "colour = 'red'")
    result = melon_check("a.md")
    assert (result.exit_code, "colour is no setting" in result.stderr) == (2, True)


def test_the_hook_passes_on_words_alone_and_on_what_is_excluded(write, melon_check):
    write("words.md", "No formulas."), write("draft.md", "$2+2=5$"), write("a.md", "$2+2=5$")
    write("melon.toml", "exclude = 'draft.md'")
    assert [melon_check("--hook", "words.md", name).exit_code for name in ("draft.md", "a.md")] == [0, 1]
