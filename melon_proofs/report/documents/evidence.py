"""The parts of a lesson that tell what the witnesses found, and what refutes each slip."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from melon_proofs.claims.authoring.sources import GRADES
from melon_proofs.claims.authoring.witness import Witness
from melon_proofs.claims.checking.showing import name_latex
from melon_proofs.claims.outcomes import Evidence, Point, SlipResult, StatementResult
from melon_proofs.report.documents import words
from melon_proofs.report.documents.page import Block, Bullets, Fold, Formula, Item, Math, Paragraph, Table, Text, joined
from melon_proofs.report.documents.typesetting import mathml, side_by_side
from melon_proofs.report.documents.voice import Voice, are_random
from melon_proofs.report.documents.words import Phrase
from melon_proofs.results import Counterexample, Verdict

_ENTRIES = r";\ "  # between those of a mapping
_TALL = re.compile(r"\\begin|\\frac.*=")  # too much for a line of text
_ROWS = 8  # of a simulation's table


def finding(found: Evidence, witness: Witness | None, voice: Voice, with_points: bool = False) -> Item:
    cases = _cases(found, voice)
    body: list[Block] = []
    if not found.verdict.holds:
        outcome = voice.say(words.DISAGREES if found.verdict is Verdict.REFUTED else words.BROKEN)
        body += counterexample(found.counterexample, words.REALLY, words.STATEMENT_GIVES, voice)
        body += [] if found.counterexample else voice.engine_says(found.why)
    elif found.tolerance:
        outcome = voice.say(words.AGREES_WITHIN, cases=cases, tolerance=_small(found.tolerance))
    else:
        outcome = voice.say(words.AGREES, cases=cases)
    if voice.sampled and found.points and (with_points or found.kind == "simulation"):
        body.append(_points(found.points, voice))
    if voice.sampled and found.bound and found.false_alarm:
        body.append(
            Paragraph(
                voice.say(words.MARGINS, bound=found.bound.text(voice.language), chance=_small(found.false_alarm))
            )
        )
    if voice.sampled and found.example:
        body.append(Paragraph(voice.say(words.FOR_EXAMPLE, values=voice.values(found.example))))
    if voice.sampled and found.outside:
        body.append(Paragraph(voice.say(words.LEFT_OUT, cases=voice.cases(found.outside))))
    details = voice.sentences(
        _sweeps(witness, voice) if witness else (),
        voice.say(words.COMPARED_WITH, formula=Math(witness.measures)) if witness and witness.measures else (),
        outcome,
        voice.say(words.RECOMPUTES) if found.recomputes else (),
    )
    text = voice.sentences(voice.prose(found.description), details)
    label = voice.label(method(found, voice))
    return Item(label, text, None if found.verdict.holds else voice.badge(found.verdict), tuple(body))


def method(found: Evidence, voice: Voice) -> str:
    return voice.plain(words.RECALCULATION if found.recomputes else words.METHODS[found.kind])


def tally(findings: Iterable[Evidence], voice: Voice) -> Text:
    """Each method that the witnesses use, with the count of its cases."""
    by_method: dict[str, Evidence] = {}
    for found in (found for found in findings if found.kind != "symbolic"):
        before = by_method.get(name := method(found, voice))
        by_method[name] = replace(found, cases=found.cases + (before.cases if before else 0))
    return voice.sentences(
        *(voice.say(words.WITNESS_TESTED, method=name, cases=_cases(found, voice)) for name, found in by_method.items())
    )


def what_was_tested(statement: StatementResult, voice: Voice) -> Paragraph:
    items = [
        voice.say(words.NUMBERED_STEP_TESTED, number=str(number), cases=voice.count(line.result.cases or 0))
        if len(statement.lines) > 2
        else voice.say(words.STEP_TESTED, cases=voice.count(line.result.cases or 0))
        for number, line in enumerate(statement.lines)
        if line.result and line.result.verdict is Verdict.TESTED
    ]
    text = voice.sentences(*items, tally(statement.evidence, voice), voice.say(words.NO_FURTHER))
    return Paragraph(voice.labelled(words.WHAT_WAS_TESTED, text), is_faint=True)


def slip(label: str, result: SlipResult, is_value: bool, voice: Voice) -> Item:
    wrong = f"{result.left} {result.relation} {result.statement}" if result.left else result.statement
    found = result.counterexample
    body: list[Block] = [] if result.in_words else [Formula(wrong)]
    if is_value:
        body = [Paragraph(voice.say(words.LABELLED, label=voice.plain(words.SLIP_GIVES), text=Math(wrong)))]
    if result.given is not None:
        body.append(
            Paragraph(voice.labelled(words.SLIP_CONDITIONS, voice.formulas(result.given) or voice.say(words.NONE)))
        )
    if result.where:
        body.append(Paragraph(voice.labelled(words.SLIP_DEFINITIONS, voice.formulas(result.where))))
    by_evaluator = result.refuted_by == "evaluator"
    sides = (words.LEFT_SIDE, words.RIGHT_SIDE) if by_evaluator else (words.REALLY, words.SLIP_GIVES)
    if found and is_value:
        differing = _ENTRIES.join(
            part for part in found.left.split(_ENTRIES) if part not in found.right.split(_ENTRIES)
        )
        found = replace(found, left=differing if differing and mathml(differing) else found.left, right="")
    shown = counterexample(found, *sides, voice)
    if found and shown and are_random(found.at.values()):
        shown[0] = Fold(voice.say(words.RANDOM_INPUTS), (shown[0],))
    body += shown if found else voice.engine_says(result.why)
    grade = voice.say(words.ASIDE, text=voice.prose(GRADES[result.erratum.grade])) if result.erratum else ()
    text = voice.sentences(voice.prose(result.description), grade)
    return Item(label, text, voice.badge(result.verdict), tuple(body))


def counterexample(found: Counterexample | None, left: Phrase, right: Phrase, voice: Voice) -> list[Block]:
    """Where it fails, then each side with the numbers put in and its value."""
    if found is None or not voice.sampled:
        return []
    blocks: list[Block] = []
    if found.at:
        blocks.append(Paragraph(voice.say(words.COUNTEREXAMPLE_AT, values=voice.values(found.at))))
    sides = ((left, found.left_worked, found.left), (right, found.right_worked, found.right))
    shown = {voice.plain(label): worked_out(worked, value) for label, worked, value in sides if value}
    if any(_TALL.search(latex) for latex in shown.values()):
        labelled = (rf"\text{{{voice.label(label)}}}\quad {latex}" for label, latex in shown.items())
        blocks += side_by_side(map(Formula, labelled))
    elif shown:
        items = tuple(voice.say(words.LABELLED, label=label, text=Math(latex)) for label, latex in shown.items())
        blocks.append(Bullets(items) if len(items) > 1 else Paragraph(items[0]))
    return blocks


def worked_out(worked: str | None, value: str) -> str:
    if worked in (None, value):
        return value
    return f"{worked} {value}" if value.startswith(r"\approx") else f"{worked} = {value}"


def _cases(found: Evidence, voice: Voice) -> str:
    return voice.cases(found.cases, words.DRAWS if found.kind == "simulation" else words.CASES)


def _sweeps(witness: Witness, voice: Voice) -> Text:
    listed = [
        (Math(f"{name_latex(name)} = {_list(sweep.usual)}"),)
        for name, sweep in witness.sweeps.items()
        if sweep.usual and all(type(value) is int for value in sweep.usual)
    ]
    return voice.say(words.RUN_AT, values=joined(listed, voice.plain(words.SEMICOLON))) if listed else ()


def _list(values: Sequence[int]) -> str:
    if len(values) > 4 and list(values) == list(range(values[0], values[0] + len(values))):
        return rf"{values[0]}, \dots, {values[-1]}"
    return ", ".join(map(str, values))


def _points(points: Sequence[Point], voice: Voice) -> Table:
    spread = sorted({round(n * (len(points) - 1) / (_ROWS - 1)) for n in range(_ROWS)})
    names = list(dict.fromkeys(name for point in points for name in point.at))
    margins = any(point.margin for point in points)
    header = [(Math(name_latex(name)),) for name in names] + [voice.say(words.FOUND)]
    header += [voice.say(words.MARGIN)] * margins + [voice.say(words.FORMULA)]
    rows = []
    for point in (points[n] for n in spread):
        cells = [f"{point.at[name]:g}" if name in point.at else "" for name in names]
        # Two digits of the margin say how many of the estimate mean anything.
        digits = f".{max(0, 1 - math.floor(math.log10(point.margin)))}f" if 0 < point.margin < math.inf else ".6g"
        cells += [f"{point.value:{digits}}", *[f"± {point.margin:{digits}}"] * margins, f"{point.formula:{digits}}"]
        rows.append(tuple((cell,) for cell in cells))
    return Table(tuple(header), tuple(dict.fromkeys(rows)))


def _small(number: float) -> Math:
    mantissa, exponent = f"{number:.1e}".split("e")
    factor = "" if mantissa == "1.0" else rf"{mantissa.removesuffix('.0')} \times "
    return Math(f"{number:g}" if number >= 1e-3 else f"{factor}10^{{{int(exponent)}}}")
