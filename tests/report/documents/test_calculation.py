import re

import pytest
from typer.testing import CliRunner

from melon_proofs.cli import app

QUESTION = r"\frac{d}{dx} \ln(1 + e^x)"


def derived(out, *more, question=QUESTION):
    return CliRunner().invoke(app, ["derive", question, "--out", str(out), *more])


def test_markdown_has_each_line_with_its_rule_and_verdict(tmp_path):
    assert derived(tmp_path / "new" / "d.md").exit_code == 0
    text = (tmp_path / "new" / "d.md").read_text("utf-8")
    assert "**1.** Chain rule, with the inner function" in text and text.count("✓ proved") == 4
    assert "```math\n\\frac{1}{1 + e^{-x}}\n```" in text
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["d.md"]


def test_html_is_one_file_in_the_language_asked_for(tmp_path):
    derived(tmp_path / "d.html", "--lang", "zh")
    text = (tmp_path / "d.html").read_text("utf-8")
    assert "链式法则" in text and "<mfrac>" in text
    assert not re.search(r"<link|<script|https?://(?!www\.w3\.org)", text)


def test_a_pdf_is_written_and_can_be_written_again(tmp_path):
    pytest.importorskip("typst")
    assert [derived(tmp_path / "d.pdf").exit_code for _ in range(2)] == [0, 0]
    assert (tmp_path / "d.pdf").read_bytes().startswith(b"%PDF")


def test_only_our_own_unedited_file_is_replaced(tmp_path):
    out = tmp_path / "d.md"
    derived(out)
    assert derived(out, question=r"\frac{d}{dx} x^3").exit_code == 0 and "Power rule" in out.read_text("utf-8")
    for text in ("A remark.\n" + out.read_text("utf-8"), "My notes.\n"):
        out.write_text(text, "utf-8")
        refused = derived(out)
        assert (refused.exit_code, out.read_text("utf-8")) == (2, text) and "Nothing was written" in refused.stderr


@pytest.mark.parametrize(("name", "question", "status"), [("d.docx", QUESTION, 2), ("d.md", "x + y", 3)])
def test_no_file_is_left_by_a_failure(tmp_path, name, question, status):
    assert derived(tmp_path / name, question=question).exit_code == status
    assert not list(tmp_path.iterdir())
