import pytest

from melon_proofs.book.loader import chapter, find
from melon_proofs.book.study_notes import noted_statements
from melon_proofs.claims.verification import unverified
from melon_proofs.latex.tokens import is_chinese
from melon_proofs.report.documents.markdown import markdown
from melon_proofs.report.documents.overview import overview
from melon_proofs.report.documents.summary import summarise

NOTED = noted_statements()
CLAIMS = {entry.claim.id: entry.claim for name in ("ch01", "ch02", "notation", "appendix") for entry in chapter(name)}


def is_translated(text):
    return is_chinese(text.zh) or (text.zh == text.en and text.en.startswith("$"))


def test_each_statement_has_a_claim_and_both_languages():
    assert [noted for noted in NOTED if noted.claim not in CLAIMS or not is_translated(noted.statement)] == []
    assert len(set(NOTED)) == len(NOTED)


def test_the_list_and_the_claims_agree_on_which_note_says_what():
    cited = {(place[0], id) for id, claim in CLAIMS.items() for place in claim.source.notes.split("; ") if place}
    assert {(noted.note, noted.claim) for noted in NOTED} == cited


def pages_about(id, language):
    (entry,) = find([id])
    pages = overview([summarise(entry, unverified(entry.claim, None), language)], language)
    return {page.name: markdown(page) for page in pages}


@pytest.mark.parametrize(("language", "says"), [("en", "Underfitting: both"), ("zh", "欠拟合：两种")])
def test_the_index_leads_to_the_list_and_the_list_to_the_lessons_that_are_there(language, says):
    pages = pages_about("ch02.underfitting", language)
    assert "(study-notes.md)" in pages["index"] and says in pages["study-notes"]
    assert pages["study-notes"].count(".md)") == pages["study-notes"].count("(ch02.underfitting.md)") == 2


def test_a_lesson_that_the_notes_lack_brings_no_list():
    assert "study-notes" not in pages_about("ch02.nemenyi", "en")
