import json
import re
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from melon_proofs.book.loader import Entry
from melon_proofs.claims import Claim
from melon_proofs.claims.authoring.sources import GRADES
from melon_proofs.cli import app
from melon_proofs.report.documents import publish
from melon_proofs.report.documents.folder import MANIFEST
from melon_proofs.report.documents.markdown import markdown
from melon_proofs.report.documents.overview import overview
from melon_proofs.report.documents.page import DocumentError
from melon_proofs.report.documents.summary import Summary
from melon_proofs.results import Verdict

ONE_LANGUAGE = """
from melon_proofs.claims import Claim
{name} = Claim("{name}", zh="加法", chain=["1 + 1 = 2"])
"""


def docs(*arguments):
    return CliRunner().invoke(app, ["docs", "--jobs", "1", *map(str, arguments)])


def contents(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def broken_links(root):
    links = [
        (page, link) for page in root.rglob("*.md") for link in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    return [(page, link) for page, link in links if not (page.parent / link).is_file()]


def test_both_languages_are_written_and_a_refuted_claim_fails_the_run(course, tmp_path):
    run = docs(course, "--out", tmp_path)
    assert run.exit_code == 1 and "demo.wrong is refuted" in run.stdout
    assert {"README.md", "en/demo.miss.md", "zh/demo.wrong.md", "zh/figures/demo.miss-1.svg"} <= contents(
        tmp_path
    ).keys()
    assert re.search(r"demo\.wrong\.md.*refuted", (tmp_path / "en/README.md").read_text("utf-8"))
    assert broken_links(tmp_path) == []


def test_a_lesson_leads_to_the_next(verified, tmp_path):
    publish.publish_site(verified[1:], tmp_path, "md", ["zh"])
    assert "[下一篇：平方](demo.wrong.md)" in (tmp_path / "zh/demo.order.md").read_text("utf-8")
    assert "下一篇" not in (tmp_path / "zh/demo.wrong.md").read_text("utf-8")


def test_writing_one_claim_keeps_the_rest(verified, tmp_path):
    publish.publish_site(verified, tmp_path, "md", ["en", "zh"])
    before = contents(tmp_path)
    publish.publish_site(verified[1:2], tmp_path, "md", ["en"])
    assert contents(tmp_path) == before


def test_a_deleted_page_leaves_the_index(verified, tmp_path):
    publish.publish_site(verified, tmp_path, "md", ["en"])
    (tmp_path / "en/demo.miss.md").unlink()
    publish.publish_site(verified[1:], tmp_path, "md", ["en"])
    assert broken_links(tmp_path) == [] and not (tmp_path / "en/mistakes.md").exists()


def test_a_renamed_claim_takes_its_old_page_away(tmp_path):
    for name in ("first", "index"):
        (tmp_path / "mine.py").write_text(ONE_LANGUAGE.format(name=name), "utf-8")
        assert docs(tmp_path / "mine.py", "--out", tmp_path / "out").exit_code == 0
    assert contents(tmp_path / "out").keys() == {MANIFEST, "README.md", "zh/README.md", "zh/index.claim.md"}


def test_a_figure_that_fails_leaves_the_earlier_output_whole(verified, tmp_path, monkeypatch):
    publish.publish_site(verified, tmp_path, "md", ["en"])
    before, claim = contents(tmp_path), verified[0][0].claim
    monkeypatch.setattr(claim, "figures", [replace(claim.figures[0], draw=lambda canvas: 1 / 0)])
    with pytest.raises(DocumentError, match="demo.miss-1"):
        publish.publish_site(verified, tmp_path, "md", ["en", "zh"])
    assert contents(tmp_path) == before


def test_a_users_file_is_named_and_kept(course, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    run = docs(f"{course}::demo.order", "--out", tmp_path)
    assert run.exit_code == 2 and "README.md" in run.stderr and contents(tmp_path) == {"README.md": b"mine"}


@pytest.mark.parametrize(
    "damage", [{"id": "../x"}, {"verdict": "fine"}, {"footing": "air"}, {"title": 3}, {"errata": [["a", "b", "c"]]}]
)
def test_a_damaged_record_of_a_lesson_is_refused(verified, tmp_path, damage):
    publish.publish_site(verified[1:2], tmp_path, "md", ["en"])
    stored = json.loads((tmp_path / MANIFEST).read_text("utf-8"))
    stored["lessons"]["md"][0] |= damage
    (tmp_path / MANIFEST).write_text(json.dumps(stored))
    with pytest.raises(DocumentError, match="damaged"):
        publish.check_can_publish([], tmp_path, "md")


def test_ids_that_differ_only_in_capitals_are_refused(tmp_path):
    with pytest.raises(DocumentError, match="share the page"):
        publish.check_can_publish([Entry(Claim("a.Sum")), Entry(Claim("a.sum"))], tmp_path, "md")


def test_a_pdf_is_named_after_its_selection(verified, tmp_path, pdf_extra):
    publish.publish_pdf(verified, tmp_path, ["zh"], ["notes/course.py"])
    publish.publish_pdf(verified[:1], tmp_path, ["en"], ["demo.miss"])
    assert contents(tmp_path).keys() == {MANIFEST, "course.zh.pdf", "demo.miss.en.pdf"}
    assert b"NotoSansSC" in (tmp_path / "course.zh.pdf").read_bytes()


def pages_about(*lessons):
    summaries = [
        Summary(id, "en", "", id, verdict, "2.3", equations, errata, 0, "")
        for id, verdict, equations, errata in lessons
    ]
    return {page.name: markdown(page) for page in overview(summaries, "en")}


def test_the_index_counts_each_chapter_and_every_equation_can_be_found():
    pages = pages_about(("ch02.a", Verdict.PROVED, "2.9-2.11", ()), ("ch02.b", Verdict.TESTED, "2.11", ()))
    assert re.search(r"2\. Model evaluation.*\| 2 of \d+ \| 1 \| 1 \| 3 \|", pages["index"])
    assert "| (2.10) | [ch02.a](ch02.a.md) |\n| (2.11) | [ch02.a](ch02.a.md); [ch02.b]" in pages["equations"]


def test_each_mistake_stands_under_its_own_grade():
    errata = tuple((grade, f"was {grade}.", "is right") for grade in GRADES)
    sections = pages_about(("ch02.a", Verdict.PROVED, "", errata))["mistakes"].split("\n## ")[1:]
    for section, (grade, label) in zip(sections, GRADES.items(), strict=True):
        assert section.startswith(label.en) and re.findall(r"was (\S+)\.", section) == [grade]
