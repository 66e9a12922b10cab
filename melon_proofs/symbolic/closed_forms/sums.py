"""Integrals, series and the finite sums inside them, by SymPy."""

from itertools import pairwise

import sympy as sp

from melon_proofs.symbolic.closed_forms.answers import Closed, accepted, main_case
from melon_proofs.symbolic.closed_forms.kernels import kernel_integral
from melon_proofs.symbolic.closed_forms.poles import clear_of_poles
from melon_proofs.symbolic.nodes import OutOfReach, Sym


def integral(body: Sym, x: Sym, low: Sym, high: Sym) -> Closed:
    body = with_finite_sums_closed(body)
    if pieces := _pieces(body, x, low, high):
        found = [integral(*piece) for piece in pieces]
        provided = dict.fromkeys(part for piece in found for part in piece.provided)
        return Closed(accepted(sp.Add(*(piece.value for piece in found))), tuple(provided))
    if known := kernel_integral(body, x, low, high):
        return Closed(_tidied(accepted(known.value)), known.provided)
    clear = clear_of_poles(body, x, low, high)
    closed = main_case(sp.integrate(body, (x, low, high)))
    # An antiderivative such as x^(n + 1) leaves 0^(n + 1) behind.
    zeros = [part for part in sp.ordered(closed.value.atoms(sp.Pow)) if part.base == 0]
    value = accepted(closed.value.xreplace(dict.fromkeys(zeros, sp.S.Zero)))
    return Closed(_tidied(value), (*clear, *closed.provided, *(zero.exp > 0 for zero in zeros)))


def _pieces(body: Sym, x: Sym, low: Sym, high: Sym) -> list[tuple[Sym, Sym, Sym, Sym]]:
    """The integral cut where its cases change, if that is at plain numbers, as at the ends of a density's support."""
    tests = [test for test in sp.ordered(body.atoms(sp.core.relational.Relational)) if test.has(x)]
    lines = [(test.lhs - test.rhs).as_poly(x) for test in tests]
    is_plain = all(line and line.degree() == 1 and line.free_symbols == {x} for line in lines)
    if not (tests and is_plain and low.is_number and high.is_number and low < high):
        return []
    cuts = {-line.nth(0) / line.nth(1) for line in lines}
    pieces = []
    for start, stop in pairwise([low, *sorted(cut for cut in cuts if low < cut < high), high]):
        inside = stop - 1 if start.is_infinite else start + 1 if stop.is_infinite else (start + stop) / 2
        own = sp.Dummy(positive=True) if start >= 0 else sp.Dummy(real=True)
        chosen = body.xreplace({test: test.xreplace({x: inside}) for test in tests})
        pieces.append((chosen.xreplace({x: own}), own, start, stop))
    return pieces


def series(operation: str, body: Sym, index: Sym, low: Sym, high: Sym) -> Closed:
    body = with_finite_sums_closed(body)
    fold = sp.Sum if operation == "sum" else sp.Product
    if low.is_infinite:
        raise OutOfReach("only a series with a first term is summed")
    if high != sp.oo:
        return _up_to(fold(body, (index, low, high)))
    if operation == "sum" and (value := _rational_series(body, index, low)) is not None:
        return Closed(value)
    if operation == "sum":
        answer = sp.Sum(body, (index, low, high)).doit()
        if not (answer.has(sp.nan) or isinstance(answer, sp.Sum)):
            closed = main_case(answer)
            return Closed(_tidied(closed.value), closed.provided)
    if body.free_symbols - {index}:
        raise OutOfReach("SymPy found no sum")
    last = sp.Dummy("last", positive=True)
    partial = _up_to(fold(body, (index, low, last))).value
    return Closed(_tidied(accepted(sp.limit(partial, last, sp.oo))))


def _rational_series(body: Sym, index: Sym, low: Sym) -> Sym | None:
    """By partial fractions, if the poles are simple: the c / (k + a) add up to minus the c digamma(low + a)."""
    if body.free_symbols != {index} or not low.is_Integer or not body.is_rational_function(index):
        return None
    numerator, denominator = (sp.Poly(part, index) for part in sp.fraction(sp.cancel(body)))
    poles = sp.roots(denominator, filter="Q")
    if len(poles) != denominator.degree() or numerator.degree() + 2 > len(poles) or max(poles) >= low:
        return None
    residues = {pole: numerator.eval(pole) / denominator.diff().eval(pole) for pole in poles}
    return sp.expand(-sum(residue * sp.polygamma(0, low - pole) for pole, residue in residues.items()))


def with_finite_sums_closed(expr: Sym) -> Sym:
    def closed(fold: Sym) -> Sym:
        try:
            found = _up_to(fold)
        except OutOfReach:
            return fold
        return fold if found.provided else found.value

    return expr.replace(lambda part: isinstance(part, sp.Sum | sp.Product), closed)


def _up_to(fold: Sym) -> Closed:
    """SymPy's closed form of a finite sum or product, if induction on the upper bound confirms it."""
    *inner, (index, low, high) = fold.limits
    body = with_finite_sums_closed(fold.func(fold.function, *inner)) if inner else fold.function
    if high.is_infinite:
        raise OutOfReach("the sum is not finite")
    last = sp.Dummy("last", integer=True, positive=True)
    found = main_case(fold.func(body, (index, low, last)).doit())
    formula = found.value
    if formula.has(sp.Sum, sp.Product, sp.Piecewise) or any(part.has(last) for part in found.provided):
        raise OutOfReach("SymPy found no closed form")
    previous, term = formula.subs(last, last - 1), body.subs(index, last)
    following, empty = (previous + term, 0) if isinstance(fold, sp.Sum) else (previous * term, 1)
    if sp.simplify(sp.expand_func(formula - following)) != 0 or sp.simplify(formula.subs(last, low - 1)) != empty:
        raise OutOfReach("induction does not confirm SymPy's closed form")
    return Closed(accepted(formula.subs(last, high)), found.provided)


def _tidied(value: Sym) -> Sym:
    # simplify tests numbers numerically, and has been known to take a small one for 0.
    return sp.simplify(value) if value.free_symbols else value
