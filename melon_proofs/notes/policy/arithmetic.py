"""Customs under which a step between numbers alone is right, though it fails as it is written."""

from collections.abc import Iterable, Iterator

from melon_proofs.latex import syntax as s
from melon_proofs.notes import diagnosis, rounding
from melon_proofs.notes.case import Case
from melon_proofs.notes.plans import Plan
from melon_proofs.reading.readings import Side, Step
from melon_proofs.reasons import Reason
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.reasons.notes import Notes

_ROUNDINGS = (Evaluation.ROUNDED_INPUTS, Evaluation.ROUNDED_TO_WHOLE, Evaluation.TRUNCATED_RESULT)
_RESIDUES = (s.Letter("Z", "bb"), s.Letter("F", "bb"))


def loose_arithmetic(case: Case) -> Reason | None:
    link = case.link
    if link.relation not in ("=", r"\approx") or any(link.letters):
        return None
    if link.relation == "=" and any(map(_is_binary, s.descend(*link.sides))):
        return Notes.PLAIN_NUMBERS()
    if _carries_digits(case):
        return Notes.CARRIED_DIGITS()
    has_places = any(isinstance(node, s.Digits) and "." in node.text for node in s.descend(link.sides[1]))
    if has_places and case.ask(rounding.is_rounded_on_the_way, case.closest):
        return Notes.ROUNDED_ON_THE_WAY()
    if _runs_on(case):
        return Notes.RUNNING_EQUALS()
    nearby = (side.syntax for formula in case.environment.passage for chain in formula.chains for side in chain.sides)
    moduli = () if any(_moduli(link.sides)) else dict.fromkeys(_moduli(nearby))
    return next((Notes.HOLDS_MODULO(modulus=m.text) for m in moduli if _is_congruence(case, m)), None)


def _holds(case: Case, left: Side, relation: str, right: s.Syntax) -> bool:
    return case.ask(diagnosis.is_met, Plan(Step(left, relation, Side(s.spell(right), right)), ()))


def _is_sound(case: Case) -> bool:
    return case.is_open and bool(case.support)


def _is_binary(node: s.Syntax) -> bool:
    return isinstance(node, s.Digits) and len(node.text) > 2 and node.text[0] == "0" and set(node.text) == {"0", "1"}


def _carries_digits(case: Case) -> bool:
    r"""In \sqrt{800/3} = \sqrt{267} = 16.33, the result is that of the side before the rounding."""
    before = case.before
    if not before or not before.is_open or any(before.link.letters):
        return False
    is_close = bool(before.support) or before.failure.is_because(*_ROUNDINGS)
    return is_close and _holds(case, before.link.step.left, case.link.relation, case.link.sides[1])


def _runs_on(case: Case) -> bool:
    """In 3 + 4 = 7 + 5 = 12, the middle side starts with the value so far, and the next link finishes it."""
    left, right = case.link.sides
    if not case.after or not _is_sound(case.after) or not isinstance(case.after.link.sides[1], s.Digits):
        return False
    if isinstance(left, s.Digits) and not (case.before and _is_sound(case.before)):
        return False
    first = next((node for node in s.descend(right) if isinstance(node, s.Digits)), right)
    return first is not right and _holds(case, case.link.step.left, "=", first)


def _moduli(sides: Iterable[s.Syntax]) -> Iterator[s.Digits]:
    r"""As in \pmod 7 or \mathbb{Z}_7."""
    for node in s.descend(*sides):
        match node:
            case s.Command(r"\pmod", (s.Digits() as modulus,)):
                yield modulus
            case s.Run((*_, s.Digits() as modulus), (*_, r"\bmod")):
                yield modulus
            case s.Script(base, s.Digits() as modulus) if base in _RESIDUES:
                yield modulus


def _is_congruence(case: Case, modulus: s.Digits) -> bool:
    right = s.run_of([s.Group("(", ")", case.link.sides[1]), s.Command(r"\pmod", (modulus,))])
    return _holds(case, case.link.step.left, "=", right)
