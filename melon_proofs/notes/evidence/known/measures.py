"""The measures of a classifier. Their letters are fixed, so any difference counts."""

import re
from dataclasses import replace

from melon_proofs.book.well_known import COUNTS, MEASURES, Measure
from melon_proofs.judge import Options, judge
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, name_of
from melon_proofs.reading.readings import Step, scope_of, side_of
from melon_proofs.reading.scope import Definition, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects
from melon_proofs.results import Verdict


def unlike_measure(step: Step, words: str, options: Options) -> Reason | None:
    name, body = name_of(step.left.syntax), step.right.syntax
    # Only a ratio is taken for a measure: P = TP + FN counts the positives.
    is_ratio = any(
        getattr(node, "name", "") == r"\frac" or "/" in getattr(node, "signs", ()) for node in s.descend(body)
    )
    if name is None or not is_ratio or not (meant := _called(name) or _spoken_of(words)):
        return None
    parts = {part: _called(part) for part in names_in(body) if part.spelled not in (*COUNTS, r"\beta")}
    if not s.stems(body) - {r"\beta"} or not all(len(measures) == 1 for measures in parts.values()):
        return None
    if parts and not all(measure.in_rates for measure in meant):
        return None
    scope = scope_of([f"{count} > 0" for count in sorted(COUNTS)])
    for part, (measure,) in parts.items():
        scope = scope.defining(Definition(part, None, side_of(measure.formula).syntax))
    for measure in meant:
        compared = Step(step.right, "=", side_of(measure.formula))
        if judge(compared, scope, replace(options, prove=False)).verdict is not Verdict.REFUTED:
            return None
    formula = meant[0].in_rates if parts else meant[0].formula
    return Suspects.UNLIKE_MEASURE(measure=meant[0].title, formula=formula)


def _called(name: Name) -> list[Measure]:
    written = name.stem.text + "".join(getattr(node, "text", "") for node in s.descend(*name.slots))
    plain = re.sub(r"[\s\\_-]|score|measure", "", written.lower()) if len(written) > 1 else written
    return [measure for measure in MEASURES if plain in measure.names]


def _spoken_of(words: str) -> list[Measure]:
    """The measure that the words name, if they name just one."""

    def is_named(name: str) -> bool:
        return len(name) > 1 and re.search(rf"(?<![a-z]){name}(?![a-z])", words, re.I) is not None

    named = [measure for measure in MEASURES if any(map(is_named, measure.names))]
    return named if len(named) == 1 and not re.search("balanced|rate|1 ?-|平衡", words) else []
