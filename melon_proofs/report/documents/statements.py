"""The part of a lesson that states each result and derives it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from melon_proofs.claims.authoring.statements import Passage
from melon_proofs.claims.authoring.words import Words
from melon_proofs.claims.outcomes import Line, StatementResult
from melon_proofs.report.documents import words
from melon_proofs.report.documents.evidence import counterexample, what_was_tested
from melon_proofs.report.documents.page import Block, Formula, Heading, Item, Math, Paragraph, joined
from melon_proofs.report.documents.voice import Voice
from melon_proofs.results import Verdict
from melon_proofs.symbolic.lemmas import LEMMAS

_STRICT = {"<": "<", r"\le": "<", r"\leq": "<", ">": ">", r"\ge": ">", r"\geq": ">"}
_WHOLE = re.compile(r"([^()=<>]+?) \\in (\\mathbb\{[NZ]\}(?:\^\{?\+\}?)?)")


def statements(results: Sequence[StatementResult], voice: Voice) -> Iterator[Block]:
    for number, statement in enumerate(results, 1):
        if len(results) > 1:
            title = voice.say(words.STATEMENT_NUMBER, number=str(number))
            yield Heading(3, (*title, " ", voice.badge(statement.verdict)))
        yield from _passages(statement.opening, voice)
        yield from voice.paragraphs(statement.text)
        yield from _setting(statement, results[: number - 1], voice)
        yield from _chain(statement.lines, statement.quantity, voice)
        yield from _lemmas_cited(statement, voice)
        if statement.expected:
            yield Paragraph(voice.labelled(words.VALUE, Math(statement.expected)))
        if statement.verdict is Verdict.TESTED:
            yield from what_was_tested(statement, voice)
        elif not any(step.verdict is statement.verdict for step in statement.steps):
            yield from voice.engine_says(statement.why)
        yield from _passages(statement.closing, voice)


def _passages(passages: Sequence[Passage], voice: Voice) -> Iterator[Block]:
    for passage in passages:
        aside = voice.say(words.IN_PROSE) if passage.kind == "prose" else ()
        yield Paragraph(voice.sentences(voice.prose(passage.text), aside))
        yield Formula(_tagged(passage.latex, passage.tags))


def _tagged(latex: str, tags: Sequence[str]) -> str:
    return rf"{latex} \qquad \text{{({', '.join(tags)})}}" if tags else latex


def lemmas(results: Sequence[StatementResult], voice: Voice) -> Iterator[Block]:
    for name in dict.fromkeys(name for statement in results for step in statement.steps for name in step.lemmas):
        lemma = LEMMAS[name]
        yield Item(
            voice.label(_lemma_title(name, voice)),
            voice.prose(Words(lemma.en, lemma.zh)),
            None,
            (Formula(lemma.statement),),
        )


def _lemmas_cited(statement: StatementResult, voice: Voice) -> Iterator[Block]:
    """Under the whole chain: beside one line, the prover's lemma would pass for the reason that its author gave."""
    if names := dict.fromkeys(name for step in statement.steps for name in step.lemmas):
        titles = joined(((_lemma_title(name, voice),) for name in names), voice.plain(words.SEMICOLON))
        yield Paragraph(voice.say(words.BY_LEMMA, lemmas=titles))


def _lemma_title(name: str, voice: Voice) -> str:
    return Words(LEMMAS[name].title_en, LEMMAS[name].title_zh).pick(voice.language)


def _setting(statement: StatementResult, earlier: Sequence[StatementResult], voice: Voice) -> Iterator[Block]:
    """What an earlier statement has set out in full is referred to, and not repeated."""

    def tagged(latex: str) -> str:
        return _tagged(latex, statement.setting_tags.get(latex, ()))

    given, where = statement.given, statement.where
    for number, other in enumerate(earlier, 1):
        if (other.where or len(other.given) > 2) and set(other.given + other.where) <= set(given + where):
            yield Paragraph(voice.say(words.SAME_SETTING, number=str(number)))
            given = tuple(latex for latex in given if latex not in other.given)
            where = tuple(latex for latex in where if latex not in other.where)
            break
    if given:
        yield Paragraph(voice.labelled(words.CONDITIONS, voice.formulas(map(tagged, given))))
    if where:
        yield Paragraph(voice.labelled(words.DEFINITIONS))
        yield from map(Formula, map(tagged, where))


def _chain(lines: Sequence[Line], quantity: str, voice: Voice) -> Iterator[Block]:
    if lines and (lines[0].relation or quantity):
        whole = f"{quantity or words.QUANTITY} {lines[0].relation or '='} {lines[0].latex}"
        lines = [replace(lines[0], relation=None, latex=whole), *lines[1:]]
    claimed = conclusion(lines) if len(lines) > 2 else None
    lines = [replace(line, latex=_tagged(line.latex, line.tags)) for line in lines]
    if len(lines) < 2:
        yield from (Formula(line.latex) for line in lines)
    elif len(lines) == 2:
        yield _step("", f"{lines[0].latex} {lines[1].relation} {lines[1].latex}", lines[1], voice)
    else:
        if claimed:
            yield from (Paragraph(voice.labelled(words.CLAIMED)), Formula(claimed))
        assumed = [line.result.assuming if line.result else () for line in lines[1:]]
        anywhere = dict.fromkeys(latex for of_line in assumed for latex in of_line)
        if shared := [latex for latex in anywhere if _WHOLE.fullmatch(latex) or all(latex in each for each in assumed)]:
            yield Paragraph(voice.labelled(words.THROUGHOUT, voice.formulas(merged(shared))))
        yield Paragraph(voice.labelled(words.LINE_BY_LINE))
        yield Item("(1)", voice.prose(lines[0].reason) or voice.say(words.START), None, (Formula(lines[0].latex),))
        for number, line in enumerate(lines[1:], 2):
            yield _step(f"({number})", f"{line.relation} {line.latex}", line, voice, shared)


def merged(assumptions: Sequence[str]) -> list[str]:
    """The names that are whole numbers of one kind stand together, each once."""
    kinds: dict[str, set[str]] = {}
    for found in filter(None, map(_WHOLE.fullmatch, assumptions)):
        kinds.setdefault(found[2], set()).update(re.split(r", (?![^{]*\})", found[1]))
    wholes = [rf"{', '.join(sorted(names))} \in {kind}" for kind, names in kinds.items()]
    return [*(latex for latex in assumptions if not _WHOLE.fullmatch(latex)), *wholes]


def conclusion(lines: Sequence[Line]) -> str | None:
    """The first line against the last exact one, if the relations between them add up to one."""
    exact = list(lines)
    while exact[-1].relation == r"\approx":
        exact.pop()
    others = {line.relation or "=" for line in exact} - {"="}
    if len(others) > 1 and len({_STRICT.get(relation, relation) for relation in others}) == 1:
        others = others & {"<", ">"} or {min(others)}
    if len(exact) < 3 or len(others) > 1 or sum(line.relation in (r"\ne", r"\neq") for line in exact) > 1:
        return None
    return f"{exact[0].latex} {others.pop() if others else '='} {exact[-1].latex}"


def _step(label: str, latex: str, line: Line, voice: Voice, shared: Sequence[str] = ()) -> Item:
    derived = line.derived and line.result and line.result.verdict.holds
    reason = voice.sentences(voice.prose(line.reason), voice.say(words.DERIVED) if derived else ())
    body: list[Block] = [Formula(latex)]
    if (result := line.result) is None:
        return Item(label, reason, None, tuple(body))
    if assuming := merged([latex for latex in result.assuming if latex not in shared]):
        body.append(Paragraph(voice.say(words.ASSUMING, conditions=voice.formulas(assuming))))
    if not result.verdict.holds:
        body += voice.engine_says(result.why)
        body += counterexample(result.counterexample, words.LEFT_SIDE, words.RIGHT_SIDE, voice)
    return Item(label, reason, voice.badge(result.verdict), tuple(body))
