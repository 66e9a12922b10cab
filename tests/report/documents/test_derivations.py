"""The committed pages against the catalogue. The results are those that the catalogue's own tests have cached."""

import re
from pathlib import Path

import pytest

from melon_proofs.book.glossary import topics
from melon_proofs.book.loader import catalogue
from melon_proofs.claims.authoring.statements import Formula
from melon_proofs.claims.verification import verified
from melon_proofs.report.documents import page as model
from melon_proofs.report.documents.folder import read_manifest
from melon_proofs.report.documents.lesson import lesson
from melon_proofs.report.documents.markdown import markdown
from melon_proofs.report.documents.pdf import pdf, typst_math
from melon_proofs.report.documents.publish import overview_files
from melon_proofs.report.documents.summary import restored, summarise
from melon_proofs.report.documents.typesetting import mathml, pieces
from melon_proofs.report.documents.voice import SOME_NUMBER
from melon_proofs.symbolic.lemmas import LEMMAS

DERIVATIONS = Path(__file__).parents[3] / "derivations"
GITHUB_BRACES = 2000  # past this many on a page, counting one more for each formula, GitHub sets no more math
FIGURE_BYTES = 100_000


@pytest.fixture(scope="module")
def committed():
    return {
        (found.language, found.id): found for found in map(restored, read_manifest(DERIVATIONS).lessons.get("md", []))
    }


def lines_missing(settled, text):
    """The lines of a lesson without its sampled parts, from the first that the text does not hold in its turn."""
    lines, wanted = iter(text.splitlines()), [line for line in settled.splitlines() if line]
    for place, line in enumerate(wanted):
        pattern = re.compile(".*".join(map(re.escape, re.split(f" ?{SOME_NUMBER} ?", line))))
        if not any(map(pattern.fullmatch, lines)):
            return wanted[place:]
    return []


@pytest.mark.parametrize("entry", catalogue(), ids=lambda entry: entry.claim.id)
def test_the_page_is_fresh(entry, committed):
    claim, advice = entry.claim, f"stale: run `melon docs {entry.claim.id} --out derivations`"
    for language in model.LANGUAGES:
        assert (language, claim.id) in committed, advice
        assert committed[language, claim.id] == summarise(entry, verified(claim), language), advice
        text = (DERIVATIONS / language / f"{claim.id}.md").read_text("utf-8")
        assert not lines_missing(markdown(lesson(claim, verified(claim), language, sampled=False)), text), advice
        page = lesson(claim, verified(claim), language)
        assert [formula for formula in model.every_formula(page) if not mathml(formula.latex)] == []


def test_the_index_and_the_pages_round_it_are_fresh(committed):
    advice = "stale: run `melon docs --out derivations`"
    assert {id for _, id in committed} == {entry.claim.id for entry in catalogue()}, advice
    for name, text in overview_files(list(committed.values()), "md").items():
        assert (DERIVATIONS / name).read_text("utf-8") == text, advice


def test_the_committed_pages_keep_within_what_github_shows():
    pages = list(DERIVATIONS.rglob("*.md"))
    assert pages
    for path in pages:
        text = path.read_text("utf-8")
        assert text.count("{") + text.count("$`") + text.count("```math") < GITHUB_BRACES, path
        for link in re.findall(r"\]\(([\w./-]+\.(?:md|svg))[#)]", text):
            assert (path.parent / link).is_file(), (path, link)
    assert [path.name for path in DERIVATIONS.rglob("*.svg") if path.stat().st_size > FIGURE_BYTES] == []


def test_an_edit_is_seen_unless_it_is_to_sampled_digits():
    settled = f"# Title\n\nx = 2\n\nIt agrees on {SOME_NUMBER}.\n"
    assert lines_missing(settled, "# Title\nx = 2\n| 0.31 |\nIt agrees on 57 cases.") == []
    assert lines_missing(settled, "# Title\nx = 3\nIt agrees on 57 cases.")[0] == "x = 2"


def test_the_glossary_links_only_to_claims_that_exist():
    terms = [term for topic in topics() for term in topic.terms]
    assert all(term.name.en and term.name.zh and term.meaning.en and term.meaning.zh for term in terms)
    assert {term.claim for term in terms if term.claim} - {entry.claim.id for entry in catalogue()} == set()


@pytest.fixture(scope="module")
def formulas():
    """All the LaTeX that the catalogue, the lemmas and the glossary are written in, found without running anything."""
    found = [lemma.statement for lemma in LEMMAS.values()]
    texts = [
        *LEMMAS.values(),
        *(part for topic in topics() for term in topic.terms for part in (term.name, term.meaning)),
    ]
    for claim in (entry.claim for entry in catalogue()):
        texts += [claim.title, claim.question, *(shown.caption for shown in (*claim.tables, *claim.figures))]
        texts += [*claim.keywords, *(passage.text for passage in claim.passages)]
        found += [passage.latex for passage in claim.passages]
        texts += [column for table in claim.tables for column in table.columns]
        texts += [part for erratum in claim.errata for part in (erratum.printed, erratum.correct)]
        for statement in claim.statements:
            texts += [statement.text, *(part.description for part in (*statement.slips, *statement.witnesses))]
            if isinstance(statement, Formula):
                found += [statement.quantity] if statement.quantity else []
                texts += [link.reason for link in statement.chain]
                found += [*statement.given, *statement.where, *(link.latex for link in statement.chain if link.latex)]
                found += [latex for slip in statement.slips for latex in (slip.wrong, *slip.where, *(slip.given or ()))]
    inlines = [inline for text in texts for inline in (*model.prose(text.en), *model.prose(text.zh))]
    assert [inline for inline in inlines if isinstance(inline, str) and re.search(r"\$|\\[a-z]", inline)] == []
    return list(dict.fromkeys([*found, *(inline.latex for inline in inlines if isinstance(inline, model.Math))]))


def test_every_formula_converts_to_mathml(formulas):
    assert formulas and [latex for latex in formulas if not mathml(latex)] == []


def test_every_formula_is_set_in_a_pdf(formulas, pdf_extra):
    parts = {piece for latex in formulas for piece in (latex, *pieces(latex))}
    assert parts - typst_math(parts).keys() == set()
    assert pdf([model.Page("all", "en", ("All",), tuple(map(model.Formula, formulas)))], {}).startswith(b"%PDF")
