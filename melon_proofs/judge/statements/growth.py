"""An order such as O(n^2). SymPy finds the limit of the ratio, and the evaluator watches the ratio on its way there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Domain, Problem, Setting
from melon_proofs.formula.statements import Growth, Size
from melon_proofs.formula.terms import term
from melon_proofs.formula.tree import INFINITY, ZERO, Expr
from melon_proofs.formula.walk import substitute, unknown_names, walk
from melon_proofs.judge import left_out
from melon_proofs.judge.statements.obligations import Obligations, is_failure
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.reasons.judging import Judging
from melon_proofs.results import StepResult, Verdict
from melon_proofs.workers import Stopped, call_limited

LIMIT = "melon_proofs.symbolic.tasks:limit_of_ratio"
_MODEST = (Fraction(1, 2), Fraction(1), Fraction(2), Fraction(3))
_FAR = ((20, 200), (10**4, 10**8), (10**30, 10**60))  # a nearer point and a farther one


def grows_so(statement: Growth, setting: Setting, judge: Obligations) -> StepResult:
    limit = statement.limit
    if _sums_unknown_terms(limit):
        return StepResult(Verdict.UNDECIDED, why=Calculus.GROWTH_UNKNOWN())
    try:
        found = call_limited(LIMIT, limit, setting, seconds=judge.options.proof_seconds)
    except Stopped as stop:
        return StepResult(Verdict.UNDECIDED, why=Judging.PROVER_STOPPED(why=stop.reason))
    if found is None:
        return StepResult(Verdict.UNDECIDED, why=Calculus.GROWTH_UNKNOWN())
    given, (value, setting, is_exact) = setting, found
    size = Size.INFINITE if value == INFINITY else Size.ZERO if value == ZERO else Size.FINITE
    if not any(judge.seems_so(_trend(limit, size, value, near, far, setting)) for near, far in _FAR):
        return StepResult(Verdict.UNDECIDED, why=Judging.JUDGES_DISAGREE())
    why = Calculus.RATIO_TENDS_TO(limit=to_latex(value)) if is_exact else Calculus.RATIO_AT_MOST(limit=to_latex(value))
    may_vanish = size is Size.FINITE and (
        not is_exact or (unknown_names(value) and not judge.proves(_positive(value, setting)))
    )
    sizes = {size, Size.ZERO} if may_vanish else {size}
    if sizes <= statement.allowed:
        taken = setting.conditions[len(given.conditions) :]
        if broken := _needed_to_hold(statement, taken, given, judge):
            return StepResult(Verdict.UNDECIDED, why=Judging.EXCEPTION_UNCHECKED(condition=to_latex(broken)))
        return StepResult(Verdict.PROVED, why=why, assuming=setting.assuming)
    if sizes & statement.allowed or not is_exact:
        return StepResult(Verdict.UNDECIDED, why=why, assuming=setting.assuming)
    return StepResult(Verdict.REFUTED, why=why, assuming=setting.assuming)


def _sums_unknown_terms(limit: t.Limit) -> bool:
    """A mean of a random variable has no closed form, which SymPy takes seconds to find out. Only x_{i+1} - x_i has."""
    for fold in (node for node in walk(limit) if isinstance(node, t.Fold)):
        members = {x for x in walk(fold.body) if isinstance(x, t.Variable) and fold.index in walk(*x.indices)}
        if members and len(members) == len({member.name for member in members}):
            return True
    return False


def _needed_to_hold(
    statement: Growth, taken: Sequence[t.Condition], given: Setting, judge: Obligations
) -> t.Condition | None:
    """One of the conditions that the limit took for granted, outside which the ratio goes the wrong way."""
    for condition in taken:
        for near, far in _FAR[1:]:
            trends = (Problem(x.left, x.relation, x.right, given) for x in _allowed_trends(statement, near, far))
            regions = (region for trend in trends for region in left_out.outside(trend, condition))
            if any(is_failure(judge.screened(region)) for region in regions):
                return condition
    return None


def _allowed_trends(statement: Growth, near: int, far: int) -> Iterator[t.Compare]:
    first, second = (term(_ratio_at(statement.limit, distance)) for distance in (near, far))
    if Size.INFINITE not in statement.allowed:
        yield second <= first * (Fraction(3, 2) if Size.FINITE in statement.allowed else Fraction(9, 10))
    if Size.ZERO not in statement.allowed:
        yield second > first * Fraction(2, 3)


def _positive(value: Expr, setting: Setting) -> Problem:
    return Problem(value, ">", ZERO, setting)


def _trend(limit: t.Limit, size: Size, value: Expr, near: int, far: int, setting: Setting) -> Problem:
    """That the ratio behaves at two points as that limit would have it."""
    first, second = (term(_ratio_at(limit, distance)) for distance in (near, far))
    if size is Size.INFINITE:
        compared = second > first * Fraction(11, 10)
    elif size is Size.ZERO:
        compared = second <= first * Fraction(9, 10) + Fraction(1, 100)
    else:
        excess = term(t.Function("abs", ((second - value).tree,)))
        compared = excess <= term(value) + term(t.Function("abs", ((first - value).tree,))) / 2
    return Problem(compared.left, compared.relation, compared.right, _with_modest_letters(setting))


def _with_modest_letters(setting: Setting) -> Setting:
    """However distant the two points are, a vast coefficient would put the trend beyond them."""
    unknowns = dict(setting.unknowns)
    for name, symbol in unknowns.items():
        if values := tuple(x for x in _MODEST if x in symbol.domain):
            unknowns[name] = replace(symbol, domain=Domain(symbol.domain.whole, values=values))
    return setting if setting.conditions else replace(setting, unknowns=unknowns)


def _ratio_at(limit: t.Limit, distance: int) -> Expr:
    is_far = INFINITY in walk(limit.point)
    point = (
        term(distance if limit.point == INFINITY else -distance)
        if is_far
        else term(limit.point) + Fraction(-1 if limit.side == "-" else 1, distance)
    )
    return substitute(limit.body, {limit.variable: point.tree})
