"""Definitions of well-known names that differ from the usual ones."""

from dataclasses import replace

from melon_proofs.book.well_known import COUNTS, MEASURES, PRECISION, RECALL
from melon_proofs.judge import Options, judge
from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import Side
from melon_proofs.reading.readings import Step, scope_of, side_of
from melon_proofs.reading.scope import Definition
from melon_proofs.results import Verdict


def remark_on(definition: Definition, options: Options) -> str | None:
    name, body = definition.name, definition.body
    written = name.stem.text + (s.spell(name.lower) if name.lower else "")
    measure = next((m for m in MEASURES if (written.lower() if len(written) > 1 else written) in m.names), None)
    letters = s.stems(body)
    # Only a ratio of the counts is taken for a measure: P = TP + FN counts the positives.
    is_ratio = r"\frac" in s.spell(body) or "/" in s.spell(body)
    if (
        measure is None
        or not is_ratio
        or not letters
        or not (letters <= COUNTS or (written, letters) == ("F1", {"P", "R"}))
    ):
        return None
    scope = scope_of(
        [f"P = {PRECISION.formula}", f"R = {RECALL.formula}", *(f"{count} > 0" for count in sorted(COUNTS))]
    )
    step = Step(Side(s.spell(body), body), "=", side_of(measure.formula))
    is_unusual = judge(step, scope, replace(options, prove=False)).verdict is Verdict.REFUTED
    return f"{measure.title} is usually defined as ${measure.formula}$" if is_unusual else None
