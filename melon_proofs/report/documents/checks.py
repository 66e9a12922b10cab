"""The part of a lesson that says how it was checked. It is folded away, unless a witness disagrees."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from melon_proofs.claims import Claim, Words
from melon_proofs.claims.outcomes import ClaimResult
from melon_proofs.report.documents import evidence, words
from melon_proofs.report.documents.page import Block, Bullets, Command, Fold, Formula, Item, Paragraph, Text
from melon_proofs.report.documents.voice import Voice
from melon_proofs.symbolic.lemmas import LEMMAS

_WHOLE = re.compile(r"([^()=<>]+?) \\in (\\mathbb\{[NZ]\}(?:\^\{?\+\}?)?)")


def checks(claim: Claim, result: ClaimResult, voice: Voice) -> Iterator[Block]:
    findings = tuple(_findings(claim, result, voice))
    brief = voice.sentences(_proved(result, voice), evidence.tally(result.evidence, voice))
    if all(found.verdict.holds for found in result.evidence) and findings:
        yield Fold(brief, findings)
    else:
        yield from [Paragraph(brief)] if brief else []
        yield from findings
    yield from _lemmas(result, voice)
    yield from _assumptions(result, voice)
    yield from [Command(result.replay)] if result.replay else []


def lemma_title(name: str, voice: Voice) -> str:
    return Words(LEMMAS[name].title_en, LEMMAS[name].title_zh).pick(voice.language)


def merged(assumptions: Sequence[str]) -> list[str]:
    """The names that are whole numbers of one kind stand together, each once."""
    kinds: dict[str, set[str]] = {}
    for found in filter(None, map(_WHOLE.fullmatch, assumptions)):
        kinds.setdefault(found[2], set()).update(re.split(r", (?![^{]*\})", found[1]))
    wholes = [rf"{', '.join(sorted(names))} \in {kind}" for kind, names in kinds.items()]
    return [*(latex for latex in assumptions if not _WHOLE.fullmatch(latex)), *wholes]


def _proved(result: ClaimResult, voice: Voice) -> Text:
    proved = [n for n, part in enumerate(result.statements, 1) if any(e.kind == "symbolic" for e in part.evidence)]
    phrase = words.ALL_PROVED if len(proved) == len(result.statements) else words.SOME_PROVED[len(proved) > 1]
    is_run = len(proved) > 2 and proved[-1] - proved[0] == len(proved) - 1
    numbers = f"{proved[0]}–{proved[-1]}" if is_run else voice.plain(words.LIST_COMMA).join(map(str, proved))
    return voice.say(phrase, numbers=numbers) if proved else ()


def _findings(claim: Claim, result: ClaimResult, voice: Voice) -> Iterator[Item]:
    for number, (written, statement) in enumerate(zip(claim.statements, result.statements, strict=False), 1):
        witnesses = {witness.name: witness for witness in written.witnesses}
        for found in (found for found in statement.evidence if found.kind != "symbolic"):
            item = evidence.finding(found, witnesses.get(found.name), voice)
            label = voice.plain(words.METHOD_IN_STATEMENT, method=evidence.method(found, voice), number=str(number))
            yield replace(item, label=voice.label(label)) if len(result.statements) > 1 else item


def _lemmas(result: ClaimResult, voice: Voice) -> Iterator[Block]:
    """Beside a line, the prover's lemma would pass for the reason that its author gave."""
    named = result.conclusion.lemma if result.conclusion else ""
    cited = dict.fromkeys(name for step in result.steps for name in step.lemmas)
    items = {
        lemma_title(name, voice): LEMMAS[name] for name in cited if name == named or not LEMMAS[name].is_bookkeeping
    }
    body = tuple(
        Item(voice.label(title), voice.prose(Words(lemma.en, lemma.zh)), None, (Formula(lemma.statement),))
        for title, lemma in items.items()
    )
    if body:
        yield Fold(voice.say(words.BY_LEMMA, lemmas=voice.plain(words.SEMICOLON).join(items)), body)


def _assumptions(result: ClaimResult, voice: Voice) -> Iterator[Block]:
    """Those that narrow a statement stand on its line. These only give its sides a value, and its sizes a meaning."""
    items: list[Text] = []
    wholes: list[str] = []
    for number, statement in enumerate(result.statements, 1):
        held = (step for step in statement.steps if step.verdict.holds)
        assumed = dict.fromkeys(latex for step in held for latex in step.assuming if latex not in step.provided)
        wholes += filter(_WHOLE.fullmatch, assumed)
        if text := voice.formulas(latex for latex in assumed if not _WHOLE.fullmatch(latex)):
            labelled = voice.labelled(words.STATEMENT_NUMBER, text, number=str(number))
            items.append(labelled if len(result.statements) > 1 else text)
    sizes = [voice.labelled(words.SIZES, voice.formulas(merged(wholes)))] if wholes else []
    if items or sizes:
        yield Fold(voice.say(words.TAKEN_FOR_GRANTED), (Bullets((*items, *sizes)),), "small" if items else "nothing")
