"""One claim and its result as a page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from melon_proofs.claims import Canvas, Claim
from melon_proofs.claims.authoring.claim import Figure
from melon_proofs.claims.authoring.words import Language
from melon_proofs.claims.checking.chain import is_relation
from melon_proofs.claims.outcomes import ClaimResult, StatementResult, Trial, Worked
from melon_proofs.report.documents import evidence, sources, words
from melon_proofs.report.documents import page as model
from melon_proofs.report.documents.checks import checks
from melon_proofs.report.documents.examples import examples, inputs
from melon_proofs.report.documents.page import Block, Heading, Math, Paragraph, Text
from melon_proofs.report.documents.result import headline
from melon_proofs.report.documents.statements import statements
from melon_proofs.report.documents.typesetting import balanced
from melon_proofs.report.documents.vocabulary import vocabulary_of
from melon_proofs.report.documents.voice import Voice
from melon_proofs.report.documents.words import Phrase

if TYPE_CHECKING:
    import matplotlib.figure

_OTHER_PAGES = {"index", "readme", "study-notes", "equations", "mistakes", "glossary"}


def page_name(claim_id: str) -> str:
    return f"{claim_id}.claim" if claim_id.lower() in _OTHER_PAGES else claim_id


def lesson(
    claim: Claim, result: ClaimResult, language: Language, *, trials: Sequence[Trial] = (), sampled: bool = True
) -> model.Page:
    """Without `sampled`, the page lacks all that depends on the seed: counts, estimates, counterexamples, tables."""
    voice, vocabulary = Voice(language, sampled), vocabulary_of(claim)
    blocks: list[Block] = [*voice.paragraphs(result.question), *headline(result, page_name(result.id), voice)]
    meaning = voice.say(words.MEANINGS[result.verdict])
    verdict = (model.Code(result.id), " · ", voice.badge(result.verdict), " ", *meaning)
    blocks.append(Paragraph(verdict, is_faint=result.verdict.holds))
    if not any(statement.verdict is result.verdict for statement in result.statements):
        blocks += voice.engine_says(result.why)
    sections: list[tuple[Phrase, Iterable[Block]]] = [
        (words.DERIVATION, statements(result, voice)),
        (words.EXAMPLE, examples(claim, result, vocabulary, voice)),
        (words.FIGURES, _pictures(claim, result, voice)),
        (words.SLIPS, _slips(result, voice)),
        (words.MISTAKES, sources.errata(result.errata, voice)),
        (words.EVIDENCE, checks(claim, result, voice)),
        (words.SOURCE, sources.credit(result.source, vocabulary, voice)),
        (words.YOUR_NUMBERS, (block for trial in trials for block in _trial(trial, result, voice))),
    ]
    for title, content in sections:
        if section := list(content):
            blocks += [Heading(2, voice.say(title)), *section]

    def worded(latex: str) -> str:
        shown = balanced(vocabulary.in_formula(latex, language))
        return shown.replace(r"\colon -", r"\colon {-}").replace(r"\colon ", r"\colon~")

    blocks = [model.with_formulas(block, worded) for block in blocks]
    return model.Page(page_name(result.id), language, voice.prose(result.title), tuple(blocks))


def _which(index: int, result: ClaimResult, voice: Voice) -> Text:
    name = voice.plain(words.STATEMENT_NUMBER, number=str(index + 1))
    return (name,) if len(result.statements) > 1 else ()


def _pictures(claim: Claim, result: ClaimResult, voice: Voice) -> Iterator[Block]:
    """A figure leans on the witnesses' findings, and would argue for a claim that may be false."""
    for number, figure in enumerate(claim.figures if result.verdict.holds else (), 1):
        draw = partial(_draw, figure, voice.language, result)
        yield model.Picture(f"{result.id}-{number}", voice.prose(figure.caption), draw)


def _draw(figure: Figure, language: Language, result: ClaimResult, paper: "matplotlib.figure.Figure") -> None:
    figure.draw(Canvas(paper, language, result))


def _slips(result: ClaimResult, voice: Voice) -> Iterator[Block]:
    phrase = words.SLIP_IN_STATEMENT if len(result.statements) > 1 else words.SLIP_NUMBER
    slips = [(index, part, slip) for index, part in enumerate(result.statements, 1) for slip in part.slips]
    for number, (index, statement, slip) in enumerate(slips, 1):
        label = voice.plain(phrase, number=str(number), statement=str(index))
        is_bound = statement.lines and statement.lines[0].relation
        if (is_bound or statement.quantity) and not (slip.left or is_relation(slip.statement)):
            slip = replace(slip, left=statement.quantity or words.QUANTITY)
        yield evidence.slip(label, slip, statement.kind == "value" and not slip.in_words, voice)


def _trial(trial: Trial, result: ClaimResult, voice: Voice) -> Iterator[Block]:
    if name := _which(trial.statement, result, voice):
        yield Heading(3, name)
    if trial.worked:
        yield Paragraph(inputs(trial.worked, voice))
        yield from _line_values(result.statements[trial.statement], trial.worked, voice)
    yield from (Paragraph(voice.prose(remark)) for remark in trial.remarks)
    yield from (evidence.finding(found, None, voice, with_points=True) for found in trial.evidence)


def _line_values(statement: StatementResult, worked: Worked, voice: Voice) -> Iterator[Block]:
    for number, (line, value) in enumerate(zip(statement.lines, worked.values, strict=False)):
        text = (Math(evidence.worked_out(line.latex, value)),) if value else (Math(line.latex), " ")
        yield model.Item(
            f"{number}." if number else "", text if value else (*text, *voice.say(words.NO_VALUE)), None, ()
        )
