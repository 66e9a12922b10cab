"""The whole catalogue: each proof, witness and slip is a test, and each claim is complete."""

import re
from collections import Counter

import pytest

from melon_proofs.book import glossary
from melon_proofs.book.chapters import CHAPTERS
from melon_proofs.book.loader import catalogue
from melon_proofs.book.topics import about, is_chinese
from melon_proofs.claims.authoring.printed import Printed
from melon_proofs.claims.authoring.statements import Formula
from melon_proofs.claims.authoring.words import Words
from melon_proofs.claims.verification import verified
from melon_proofs.exercises.questions import LineQuestion, ValueQuestion
from melon_proofs.exercises.writing import exercise_text
from melon_proofs.numeric.arrays.simulation import SIMULATIONS
from melon_proofs.report.documents import words
from melon_proofs.report.documents.lesson import lesson
from melon_proofs.report.documents.page import Heading
from melon_proofs.report.documents.summary import summarise
from melon_proofs.report.documents.typesetting import mathml
from melon_proofs.results import Verdict

BOOK = catalogue()  # the plugin makes the tests
CLAIMS = [entry.claim for entry in BOOK]


def texts_of(claim):
    yield "the title", claim.title
    yield "the question", claim.question
    yield from (("a keyword", keyword) for keyword in claim.keywords if keyword.en != keyword.zh)
    yield from ((f"the passage {passage.latex}", passage.text) for passage in claim.passages)
    for erratum in claim.errata:
        yield from (("an erratum", text) for text in (erratum.printed, erratum.correct))
        yield from [("an erratum's place", erratum.at)] if erratum.at else []
    for shown in (*claim.tables, *claim.figures):
        yield "a caption", shown.caption
    for place, statement in enumerate(claim.statements, 1):
        if statement is not claim or statement.text:
            yield f"statement {place}", statement.text
        if isinstance(statement, Formula):
            yield from ((f"the reason for {link.latex}", link.reason) for link in statement.chain[1:])
        yield from ((f"the witness {witness.name}", witness.description) for witness in statement.witnesses)
        yield from ((f"a slip of statement {place}", slip.description) for slip in statement.slips)


def is_bilingual(text: Words):
    """Mathematics alone reads the same in both languages."""
    has_words = re.search(r"[A-Za-z]{4}", re.sub(r"\$.*?\$", "", text.en))
    return text.en and text.zh and (not has_words or re.search(r"[\u3400-\u9fff]", text.zh))


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: claim.id)
def test_it_is_complete(claim):
    assert [name for name, text in texts_of(claim) if not is_bilingual(text)] == []
    assert any(vars(claim.source).values()), "it needs a source"
    assert any(statement.witnesses for statement in claim.statements), "it needs a witness"
    assert any(slip.verdict is Verdict.REFUTED for slip in verified(claim).slips), "it needs a refuted slip"
    assert Heading(2, (words.EXAMPLE.en,)) in lesson(claim, verified(claim), "en").blocks, "it needs a worked example"
    assert all(table.rows for table in verified(claim).tables), "a table needs rows"


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: claim.id)
def test_a_reader_can_find_it_and_see_what_it_says(claim):
    result = verified(claim)
    assert any(is_chinese(keyword.zh) for keyword in claim.keywords), "it needs keywords in both languages"
    assert claim.conclusion, "name the part that says what the title says, with concludes"
    if lemma := claim.conclusion.lemma:
        assert any(lemma in step.lemmas for step in result.steps), "no proof uses the lemma that it names"
    bare = [part.lines[0].latex for part in result.statements if is_bare(part)]
    assert bare == [], "a chain needs its real left side: give quantity"
    assert all(erratum.at for erratum in claim.errata if erratum.grade != "caveat"), "an erratum needs its place"
    assert [passage.latex for passage in claim.passages if not mathml(passage.latex)] == []


def is_bare(statement):
    lines = statement.lines
    return lines and not statement.quantity and (len(lines) == 1 or lines[0].relation)


@pytest.mark.parametrize("entry", BOOK, ids=lambda entry: entry.claim.id)
def test_each_of_its_equation_numbers_stands_on_a_line(entry):
    on_lines = summarise(entry, verified(entry.claim), "en").equations
    assert entry.claim.source.equations == on_lines


@pytest.mark.parametrize("topic", ["SVM", "KKT", "HMM", "PCA", "逻辑回归", "反向传播", "主成分分析"])
def test_a_common_topic_has_its_pages(topic):
    assert about(topic)


def test_the_glossary_covers_every_chapter():
    taught = {term.claim.partition(".")[0] for topic in glossary.topics() for term in topic.terms}
    assert {name for name in CHAPTERS if name.startswith("ch")} <= taught


def test_the_glossary_has_each_term_once():
    names = Counter(term.name.en.lower().replace("-", " ") for topic in glossary.topics() for term in topic.terms)
    assert [name for name, count in names.items() if count > 1] == []


def typed(value):
    """An expected value as a student would give it."""
    match value:
        case Printed():
            return float(value.value)
        case tuple() | frozenset():
            return [typed(item) for item in value]
        case dict():
            return {key: typed(item) for key, item in value.items()}
    return value


@pytest.mark.parametrize("entry", BOOK, ids=lambda entry: entry.claim.id)
def test_it_makes_an_exercise_that_can_be_solved(entry):
    names = {}
    exec(exercise_text(entry.claim, verified(entry.claim), "en"), names)
    exercise = names["exercise"]
    assert exercise.questions
    for number, question in enumerate(exercise.questions, 1):
        match question:
            case LineQuestion(template=blank, line=answer):
                pass
            case ValueQuestion():
                blank, answer = ..., typed(question.expected)
            case _:
                blank, answer = ..., question.is_true
        assert "Hint" in exercise.complaint(number, blank)
        assert exercise.complaint(number, answer) is None


def test_all_claims_are_there_under_distinct_ids():
    assert len({claim.id for claim in CLAIMS}) == len(CLAIMS) == 224


def test_at_least_90_are_proved_and_the_rest_are_tested():
    verdicts = Counter(verified(claim).verdict for claim in CLAIMS)
    assert verdicts[Verdict.PROVED] >= 90
    assert verdicts.keys() <= {Verdict.PROVED, Verdict.TESTED}


def test_the_false_alarm_budget_has_a_share_for_every_simulation():
    witnesses = [witness for claim in CLAIMS for statement in claim.statements for witness in statement.witnesses]
    assert 0 < sum(witness.kind == "simulation" for witness in witnesses) <= SIMULATIONS
