"""Whether a calculation that fails is right but for its rounding. Each function is pure."""

from melon_proofs.judge.problems import seems_to_hold
from melon_proofs.latex import syntax as s
from melon_proofs.notes.diagnosis import Failure
from melon_proofs.notes.evidence.edits import holds
from melon_proofs.notes.sides import without_sign
from melon_proofs.numeric.search.decimals import rounded_on_the_way
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Side, Step, readings

_BASES_TRIED = 3
_FLOAT_DIGITS, _FLOAT_PARTS = 8, 3_000_000  # single precision is right to one in so many parts, after a few operations
_LONGEST_ROUND = 100  # in digits


def is_rounded(failure: Failure) -> bool:
    r"""As in 10/3 = 3 and 2^{10} = 10^3: a calculation ends in a round number next to its value."""
    step = failure.attempt.step
    if (leeway := _leeway(without_sign(s.unbracketed(step.right.syntax)))) is None:
        return False
    sides = tuple(s.Group("(", ")", side.syntax) for side in (step.left, step.right))
    gap = s.Group("|", "|", s.Terms(sides, ("", "-")))
    return holds(Step(Side("", gap), "<", Side("", leeway)), failure.attempt.scope, failure.options)


def is_rounded_on_the_way(failure: Failure) -> bool:
    """Whether a calculation gives its printed result when it is worked by hand, in any usual convention."""
    try:
        problems = readings(failure.attempt.step, failure.attempt.scope, most=_BASES_TRIED)
    except (NoMeaning, RecursionError):
        return False
    by_hand = (own for x in problems if not x.setting.less_likely for own in rounded_on_the_way(x))
    return any(seems_to_hold(problem, failure.options) for problem in by_hand)


def _leeway(result: s.Syntax) -> s.Syntax | None:
    """How far a value may be from the number that is written for it."""

    def share(whole: s.Syntax, parts: int) -> s.Syntax:
        return s.Command(r"\frac", (whole, s.Digits(str(parts))))

    *digits, last = s.factors(result)
    if isinstance(last, s.Script) and last.base == s.Digits("10") and len(digits) <= 1:
        is_whole = bool(digits) and isinstance(digits[0], s.Digits) and digits[0].text.isdigit()  # it may be cut off
        return last if is_whole else share(last, 2)
    if digits or not isinstance(last, s.Digits):
        return None
    if "." in last.text:  # as a program prints a float
        return share(last, _FLOAT_PARTS) if len(last.text.replace(".", "").strip("0")) >= _FLOAT_DIGITS else None
    if not last.text.strip("0"):
        return share(s.Digits("1"), 10000)
    unit = 10 ** (len(last.text) - len(last.text.rstrip("0")))
    return s.Digits(str(max(1, min(unit // 2, int(last.text[:_LONGEST_ROUND]) // 100))))
