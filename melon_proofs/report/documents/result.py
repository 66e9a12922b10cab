"""The top of a lesson: the statement that is its title, and what that rests on."""

from typing import Literal, TypeAlias

from melon_proofs.claims.outcomes import ClaimResult
from melon_proofs.report.documents import words
from melon_proofs.report.documents.checks import lemma_title
from melon_proofs.report.documents.page import Block, Formula, Link, Math, Paragraph, Quote, Text
from melon_proofs.report.documents.statements import RESULT, stated
from melon_proofs.report.documents.voice import Voice

Footing: TypeAlias = Literal["", "prose", "lemma"]  # what leads to the title's statement, if checked lines do not


def footing(result: ClaimResult) -> Footing:
    if (conclusion := result.conclusion) is None:
        return ""
    if conclusion.passage and conclusion.passage.kind == "prose":
        return "prose"
    return "lemma" if any(conclusion.lemma in step.lemmas for step in result.steps) else ""


def headline(result: ClaimResult, page_name: str, voice: Voice) -> list[Block]:
    """A lone statement with nothing before it is at the top already, and is not shown twice."""
    if (conclusion := result.conclusion) is None or not result.statements:
        return []
    statement, passage = result.statements[conclusion.statement], conclusion.passage
    remark: Text = ()
    if (rests_on := footing(result)) == "prose":
        remark = voice.say(words.RESTS_ON_PROSE)
    elif rests_on == "lemma":
        remark = voice.say(words.RESTS_ON_LEMMA, lemma=lemma_title(conclusion.lemma, voice))
    is_alone = len(result.statements) == 1
    if is_alone and not (passage or statement.opening and statement.lines):
        return [Paragraph(remark)] if remark else []

    where: Text = ()
    if passage:
        where = voice.say(words.RESULT_IN_PASSAGE, link=Link(voice.plain(words.ITS_PLACE), page_name, RESULT))
    elif not is_alone:
        link = Link(voice.plain(words.STATEMENT_NUMBER, number=str(conclusion.statement + 1)), page_name, RESULT)
        where = voice.say(words.RESULT_IN_FORMULA if statement.lines else words.RESULT_IN_FACT, link=link)
    verdict = () if passage else (voice.badge(statement.verdict), " ")
    latex = passage.latex if passage else stated(statement)
    # The words of a fact are its statement, and those round a quantity qualify it, as in "with chance 1 - δ".
    needs_words = not latex or (not passage and statement.quantity)
    first, *others = (voice.paragraphs(statement.text) if needs_words else []) or [Paragraph(())]
    body: list[Block] = [Paragraph(voice.labelled(words.RESULT, first.text)), *others]
    body += [Formula(latex)] if latex else []
    if statement.expected and not passage:
        body.append(Paragraph(voice.labelled(words.VALUE, Math(statement.expected))))
    return [Quote((*body, Paragraph(verdict + voice.sentences(remark, where))), is_boxed=True)]
