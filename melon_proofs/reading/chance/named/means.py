"""The mean of a function of one variable, from its law's row where that has a formula, else as a sum or an integral."""

from dataclasses import replace
from fractions import Fraction
from functools import reduce

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws import Law
from melon_proofs.formula.laws.continuous import NORMAL
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Domain
from melon_proofs.formula.terms import Term, applied, indicator, ln, sqrt, term, total
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.reading.chance.named.draws import AnyDraw, Draw, Finite, free_indices, need
from melon_proofs.reading.chance.named.expansion import POINT, Kernel
from melon_proofs.reading.context import Context
from melon_proofs.reading.sizes import linear
from melon_proofs.reasons.chance import Chance

_X = Term(POINT)
_LOGARITHMS = {ln(_X).tree: "mean_log", ln(1 - _X).tree: "mean_log_complement"}
_COUNTERS = frozenset("ijklmnrstxyC")  # beside a whole variable, these stand for whole numbers


def mean(cx: Context, draw: AnyDraw, kernel: Kernel) -> Term:
    if isinstance(draw, Finite):
        return _of_list(cx, draw, kernel)
    low, high = draw.ends(cx)
    if draw.law.whole and (low, high) == (term(0), term(1)):
        return total(draw.formula(cx, "density", term(x)) * kernel.at(term(x)) for x in (1, 0))
    if not kernel.cuts:
        return _from_row(cx, draw, kernel) or _accumulated(cx, draw, kernel, low, high)
    points = [limit for relation, limit in kernel.cuts if relation == "="]
    if points:
        rest = replace(kernel, cuts=tuple(cut for cut in kernel.cuts if cut != ("=", points[0])))
        return rest.at(points[0]) * _mass(cx, draw, points[0])
    return _between(cx, draw, kernel)


def _of_list(cx: Context, draw: Finite, kernel: Kernel) -> Term:
    if kernel == Kernel(power=kernel.power) and 0 < kernel.power <= len(draw.moments):
        return draw.moments[kernel.power - 1]
    if isinstance(draw.span, t.Values):
        return total(draw.weight(Term(x)) * kernel.at(draw.value(Term(x))) for x in draw.span.items)
    place = cx.bound("k", draw.span)
    if kernel == Kernel(cuts=kernel.cuts[:1]) and kernel.cuts[0][0] == "=" and draw.value is term:
        point = kernel.cuts[0][1]
        if isinstance(draw.span, t.Range) and _as_whole(cx, point, 1) is point:
            return _where([_at_most(cx, term(1), point), _at_most(cx, point, Term(draw.span.high))], draw.weight(point))
    body = draw.weight(Term(place)) * kernel.at(draw.value(Term(place)))
    return Term(t.Fold("sum", place, draw.span, body.tree))


def _from_row(cx: Context, draw: Draw, kernel: Kernel) -> Term | None:
    if kernel == Kernel(power=kernel.power):
        return term(draw.formula(cx, "moment", kernel.power)) if kernel.power else term(1)
    if not kernel.others and draw.has("mgf") and isinstance(draw.law, Law):
        for condition in draw.law.mgf_exists(kernel.rate, *draw.parameters):
            need(cx, condition)
        return _mgf_derivative(cx, draw, kernel.rate, kernel.power)
    if kernel.rate.value != 0 or len(kernel.others) != 1:
        return None
    other = kernel.others[0]
    if not kernel.power and other in _LOGARITHMS and draw.has(_LOGARITHMS[other]):
        return term(draw.formula(cx, _LOGARITHMS[other]))
    exponent = _exponent(other)
    if not exponent or not draw.has("power"):
        return None
    value = term(draw.formula(cx, "power", exponent + kernel.power))
    for node in walk(value.tree):  # past the first pole of a gamma function, the integral diverges
        if isinstance(node, t.Function) and node.name == "gamma":
            need(cx, Term(node.arguments[0]) > 0)
    return value


def _exponent(expr: t.Expr) -> Term | None:
    match expr:
        case t.Power(base, exponent) if base == POINT and POINT not in free_indices(exponent):
            return Term(exponent)
        case t.Divide(t.ONE, bottom) if inner := (term(1) if bottom == POINT else _exponent(bottom)):
            return -inner
    return term(Fraction(1, 2)) if expr == sqrt(_X).tree else None


def _mgf_derivative(cx: Context, draw: Draw, rate: Term, order: int) -> Term:
    if not order:
        return term(draw.formula(cx, "mgf", rate))
    u = cx.bound("u")
    return Term(t.Derivative(_mgf_derivative(cx, draw, Term(u), order - 1).tree, u, rate.tree))


def _accumulated(cx: Context, draw: Draw, kernel: Kernel, low: Term, high: Term) -> Term:
    span = t.Range(low.tree, high.tree)
    x = cx.bound("k", span) if draw.law.whole else cx.bound("x")
    body = (kernel.at(Term(x)) * draw.formula(cx, "density", Term(x))).tree
    return Term(t.Fold("sum", x, span, body) if draw.law.whole else t.Integral(body, x, low.tree, high.tree))


def _mass(cx: Context, draw: Draw, point: Term) -> Term:
    if not draw.law.whole:
        cx.doubt(Chance.POINT_HAS_NO_MASS())
        return term(0)
    low, high = draw.ends(cx)
    whole = _as_whole(cx, point, low.value or 0)
    tests = [None if whole is point else whole.equals(point), _at_most(cx, low, point)]
    # A binomial coefficient is 0 past the end by itself.
    tests += [_at_most(cx, point, high)] if draw.has("cdf") else []
    return _where(tests, draw.formula(cx, "density", whole))


def _where(tests: list[t.Compare | None], value: Term) -> Term:
    open_tests = [test for test in tests if test and indicator(test).value != 1]
    if any(indicator(test).value == 0 for test in open_tests):
        return term(0)
    return Term(t.Piecewise(((t.And(tuple(open_tests)), value.tree),), t.ZERO)) if open_tests else value


def _between(cx: Context, draw: Draw, kernel: Kernel) -> Term:
    """The mean over start < x <= stop."""
    low, high = draw.ends(cx)
    is_whole = draw.law.whole
    least = low - 1 if is_whole else low
    starts, stops = [least], [high]
    for relation, limit in kernel.cuts:
        if is_whole:  # x < c is x <= -floor(-c) - 1
            whole = _as_whole(cx, limit, 0)
            limit = whole if relation in (r"\le", ">") else (limit if whole is limit else _ceiling(limit)) - 1
        (stops if relation in ("<", r"\le") else starts).append(limit)
    is_endless = is_whole and not draw.has("cdf")  # its density may be summed past its end
    start = reduce(lambda a, b: _extreme(cx, "max", a, b), starts)
    stop = reduce(lambda a, b: _extreme(cx, "min", b, a), stops[1:] if is_endless and stops[1:] else stops)
    if not is_endless:
        start = _extreme(cx, "min", start, high)
    if not is_endless or len(stops) > 1:
        stop = _extreme(cx, "max", start, stop)
    rest = replace(kernel, cuts=())
    if rest == Kernel() and draw.has("cdf"):
        ends = [term(1) if x == high else term(0) if x == least else _cdf(cx, draw, x) for x in (stop, start)]
        return term(ends[0] - ends[1])
    if is_whole and stop.is_infinite:
        return mean(cx, draw, rest) - _accumulated(cx, draw, rest, low, start)
    return _accumulated(cx, draw, rest, start + 1 if is_whole else start, stop)


def _cdf(cx: Context, draw: Draw, x: Term) -> Term:
    """At so many deviations from the mean, that of a normal law has no unknowns."""
    if draw.law is NORMAL:
        centre, variance = draw.parameters
        gap = linear((x - centre).tree)
        deviation = (
            variance.tree.base if isinstance(variance.tree, t.Power) and variance.tree.exponent == t.TWO else None
        )
        if gap == {} or (gap and deviation and {*gap} == {deviation} and _is_at_most(cx, term(0), Term(deviation))):
            x, draw = term(sum(gap.values(), Fraction(0))), Draw(NORMAL, (term(0), term(1)))
    return term(draw.formula(cx, "cdf", x))


def _ceiling(value: Term) -> Term:
    return applied("ceiling", value) if value.value is None else term(-(-value.value // 1))


def _as_whole(cx: Context, value: Term, least: Fraction | int) -> Term:
    """The value itself if it is whole, else its floor."""
    form = linear(value.tree)
    if form is not None and all(times.denominator == 1 and _is_count(cx, part) for part, times in form.items()):
        for part in form:
            if isinstance(part, t.Variable) and part.name not in cx.attempt.chance.sources:
                cx.counting(part, int(least) if part == value.tree and least in (0, 1) else 0)
        return value
    return applied("floor", value) if value.value is None else term(value.value // 1)


def _is_count(cx: Context, part: t.Expr) -> bool:
    if isinstance(part, t.Variable):
        is_source = part.name in cx.attempt.chance.sources
        return part.name in cx.attempt.counts or (part.name in _COUNTERS and not is_source)
    return part == t.ONE or (isinstance(part, t.Bound) and isinstance(cx.attempt.spans.get(part), t.Range))


def _extreme(cx: Context, name: t.FunctionName, low: Term, high: Term) -> Term:
    """The greater or the lesser of two numbers, of which the first is expected to be the lower."""
    if _is_at_most(cx, high, low):
        low, high = high, low
    elif _at_most(cx, low, high):
        return applied(name, low, high)
    return high if name == "max" else low


def _at_most(cx: Context, low: Term, high: Term) -> t.Compare | None:
    """The test that low <= high, unless it goes without saying.

    A formula for a law is often meant only on its support, and P(a < X < b) only for a < b.
    """
    test = low <= high
    if _is_at_most(cx, low, high):
        return None
    names = set(unknown_names(test))
    if not names or free_indices(test) or names & cx.attempt.chance.sources.keys():
        return test
    if names <= s.stems(*cx.survey.conditions):
        return test
    if not (cx.convention("support", ("", "")) if cx.dialect.gathered_facts else cx.choose("on the support")):
        return test
    cx.require(test)
    cx.assume(to_latex(test))
    return None


def _is_at_most(cx: Context, low: Term, high: Term) -> bool:
    if low.is_infinite or high.is_infinite:
        return high.tree == t.INFINITY or low.tree == t.Negate(t.INFINITY)
    form = linear((high - low).tree)
    if form is None:
        return False
    floors = [(times, Fraction(1) if part == t.ONE else _floor_of(cx, part, times)) for part, times in form.items()]
    return all(floor is not None for _, floor in floors) and sum(times * (floor or 0) for times, floor in floors) >= 0


def _floor_of(cx: Context, part: t.Expr, times: Fraction) -> Fraction | None:
    """The value of a letter at which its multiple is least, as far as is known yet."""
    if isinstance(part, t.Bound):
        span = cx.attempt.spans.get(part)
        return Term(span.low if times > 0 else span.high).value if isinstance(span, t.Range) else None
    name = next(node.name for node in walk(part) if isinstance(node, t.Variable))
    domain, least = cx.attempt.domains.get(name, Domain()), cx.attempt.counts.get(name, -1)
    if times < 0:
        return domain.high
    return Fraction(least) if least >= 0 and name not in cx.attempt.declared else domain.low
