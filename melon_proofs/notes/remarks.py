"""Definitions of well-known names that differ from the usual ones."""

from dataclasses import replace

from melon_proofs.book.well_known import COUNTS, MEASURES
from melon_proofs.formula import syntax as s
from melon_proofs.formula.chains import Side
from melon_proofs.formula.reading import Step, scope_of, side_of
from melon_proofs.formula.scope import Definition
from melon_proofs.judge import Options, judge
from melon_proofs.results import Verdict


def remark_on(definition: Definition, body: Side, options: Options) -> str | None:
    name = definition.name
    written = name.stem.text + (s.spell(name.lower) if name.lower else "")
    measure = next(
        (m for m in MEASURES if written in m.names or (len(written) > 1 and written.lower() in m.names)), None
    )
    letters = s.stems(body.syntax)
    if measure is None or not letters or not (letters <= COUNTS or (letters == {"P", "R"} and written not in "PR")):
        return None
    scope = scope_of(
        [f"{m.names[0]} = {m.formula}" for m in MEASURES[:2]] + [f"{count} > 0" for count in sorted(COUNTS)]
    )
    result = judge(Step(body, "=", side_of(measure.formula)), scope, replace(options, prove=False))
    if result.verdict is Verdict.REFUTED and not (
        written == "P" and letters == {"TP", "FN"} and r"\frac" not in body.text and "/" not in body.text
    ):
        return f"{measure.title} is usually defined as ${measure.formula}$"
    return None
