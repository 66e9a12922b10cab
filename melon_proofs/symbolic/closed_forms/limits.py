"""Limits, with the checks that SymPy leaves out: both sides, jumps, and special values of the parameters."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import sympy as sp

from melon_proofs.formula.problem import Domain
from melon_proofs.symbolic.closed_forms.answers import SYMPY_GIVES_UP, Closed, accepted
from melon_proofs.symbolic.closed_forms.sums import with_finite_sums_closed
from melon_proofs.symbolic.nodes import OutOfReach, Sym

_JUMPS = (sp.Piecewise, sp.floor, sp.ceiling, sp.Sum, sp.Product, sp.core.function.AppliedUndef)
_SMOOTH_EVERYWHERE = (sp.exp, sp.sin, sp.cos, sp.sinh, sp.cosh, sp.tanh, sp.atan, sp.erf)


def limit(
    term: Sym, x: Sym, point: Sym, side: str | None, not_negative: Sequence[Sym], domains: Mapping[Sym, Domain]
) -> Closed:
    """The term is defined only where everything in `not_negative` is so. `domains` has the parameters' bounds."""
    term = with_finite_sums_closed(term).replace(sp.binomial, lambda *pair: sp.expand_func(sp.binomial(*pair)))
    if any(part.has(x) for part in term.atoms(*_JUMPS)):
        raise OutOfReach("SymPy is not to be trusted with the limit of a function that jumps")
    far = sp.Dummy("far", positive=True)  # tends to infinity
    if point.is_infinite:
        paths = [far * sp.sign(point)]
    else:
        paths = [point + sign / far for mark, sign in (("+", 1), ("-", -1)) if side in (None, mark)]
    paths = [path for path in paths if not any(need.xreplace({x: path}).is_negative for need in not_negative)]
    if x.is_integer and point == sp.oo:
        found = [_of_sequence(term, x, far, domains)]
    else:
        found = [_at_infinity(term.xreplace({x: path}), far, domains) for path in paths]
    if not found or any(other.value != found[0].value for other in found):
        raise OutOfReach("the two sides do not agree")
    return Closed(found[0].value, tuple(dict.fromkeys(part for closed in found for part in closed.provided)))


def _of_sequence(term: Sym, index: Sym, far: Sym, domains: Mapping[Sym, Domain]) -> Closed:
    """Even and odd terms apart, where a negative number is raised to the index."""
    alternating = [part for part in term.atoms(sp.Pow) if part.base.is_negative and part.exp.has(index)]
    if not alternating:
        return _at_infinity(term.xreplace({index: far}), far, domains)
    split = term.xreplace({part: (-1) ** part.exp * (-part.base) ** part.exp for part in alternating})
    even, odd = (
        _at_infinity(split.xreplace({index: 2 * index + rest}).xreplace({index: far}), far, domains) for rest in (0, 1)
    )
    if even != odd:
        raise OutOfReach("the even and the odd terms do not agree")
    return even


def _at_infinity(term: Sym, far: Sym, domains: Mapping[Sym, Domain]) -> Closed:
    with suppress(OutOfReach, *SYMPY_GIVES_UP):
        return _generic(term, far)
    with suppress(OutOfReach, *SYMPY_GIVES_UP):
        return _within_bounds(term, far, domains)
    return _with_powers_dying_out(term, far)


def _generic(term: Sym, far: Sym) -> Closed:
    value = accepted(sp.limit(term, far, sp.oo))
    if value.has(far) or value.has(sp.sign):
        raise OutOfReach("the limit depends on a sign")
    deciding = dict.fromkeys(factor for part in sp.preorder_traversal(term) for factor in _deciding(part, far))
    return Closed(sp.factor_terms(sp.cancel(value)) if value.is_rational_function() else value, _nonzero(deciding))


def _deciding(part: Sym, far: Sym) -> list[Sym]:
    """SymPy takes every leading coefficient to be non-zero: (ax + 1)/(ax + 2) tends to 1, but not if a = 0."""
    if not part.has(far) or part.free_symbols == {far} and not part.has(sp.core.function.AppliedUndef):
        return []
    if part.is_Pow and part.exp.has(far):
        return [*_leading(part.base, far), *_leading(part.exp * sp.log(part.base), far, if_unbounded=True)]
    if part.is_Pow and not (part.exp.is_Integer and part.exp > 0):
        return _leading(part.base, far) + ([] if part.exp.is_number else [part.exp])
    if part.is_Function:
        smooth = isinstance(part, _SMOOTH_EVERYWHERE)
        return [factor for argument in part.args for factor in _leading(argument, far, if_unbounded=smooth)]
    return []


def _leading(expr: Sym, far: Sym, if_unbounded: bool = False) -> list[Sym]:
    if not expr.has(far):
        return [] if if_unbounded else [expr]
    if expr.is_positive and not if_unbounded and all(symbol.is_positive for symbol in expr.free_symbols):
        parameters_cannot_cancel = not any(number < 0 for term in expr.atoms(sp.Add) for number in _signs(term))
        if parameters_cannot_cancel:
            return []
    near = sp.Dummy("near", positive=True)
    coefficient, power = expr.xreplace({far: 1 / near}).leadterm(near)
    if if_unbounded and power.is_nonnegative and not coefficient.has(near):
        return []
    constant, varying = sp.factor_terms(coefficient).as_independent(near, as_Add=False)
    if varying.free_symbols - {near}:
        raise OutOfReach("the growth of a term depends on its parameters")
    return [constant]


def _signs(total: Sym) -> list[Sym]:
    return [term.as_coeff_Mul()[0] for term in total.args]


def _nonzero(values: Mapping[Sym, None]) -> tuple[Sym, ...]:
    factors = (factor.as_base_exp()[0] for value in values for factor in sp.Mul.make_args(sp.factor(sp.numer(value))))
    return tuple(dict.fromkeys(sp.Ne(factor, 0) for factor in factors if not factor.is_nonzero))


def _within_bounds(term: Sym, far: Sym, domains: Mapping[Sym, Domain]) -> Closed:
    """SymPy knows only signs, so a parameter such as 0 < r < 1 is written as 1/(1 + u) with u positive."""
    forth, back, ends = {}, {}, []
    for symbol, domain in domains.items():
        if symbol not in term.free_symbols or domain.low is None:
            continue
        u, low = sp.Dummy("u", positive=True), sp.Rational(domain.low)
        ends += [] if domain.low_open else [sp.Ne(symbol, low)]
        if domain.high is None:
            forth[symbol], back[u] = low + u, symbol - low
        else:
            high = sp.Rational(domain.high)
            ends += [] if domain.high_open else [sp.Ne(symbol, high)]
            forth[symbol], back[u] = low + (high - low) / (1 + u), (high - symbol) / (symbol - low)
    if not forth:
        raise OutOfReach("SymPy found no limit")
    written = term.xreplace(forth).replace(
        lambda part: part.is_Pow and part.exp.has(far) and not part.base.has(far),
        lambda part: sp.exp(part.exp * sp.expand_log(sp.log(sp.together(part.base)))),
    )
    closed = _generic(written, far)
    provided = [part.func(sp.factor(part.lhs.xreplace(back)), 0) for part in closed.provided]
    return Closed(sp.factor(closed.value.xreplace(back)), (*ends, *provided))


def _with_powers_dying_out(term: Sym, far: Sym) -> Closed:
    """For a rational function of powers such as r^n, whatever the sign of r."""
    powers = [
        part
        for part in sp.ordered(term.atoms(sp.Pow))
        if part.base.free_symbols and not part.base.has(far) and part.exp.diff(far).is_positive
    ]
    letters = {power: sp.Dummy(real=True) for power in powers if power.exp.diff(far).is_number}
    plain = term.xreplace(letters)
    if plain.has(far) or not plain.is_rational_function(*letters.values()):
        raise OutOfReach("SymPy found no limit")
    gone = dict.fromkeys(letters.values(), sp.S.Zero)
    # A divisor may cancel from the value: (a + r^n)/(a + 2 r^n) tends to 1, but not if a = 0.
    divisors = (part.base for part in sp.ordered(plain.atoms(sp.Pow)) if part.exp.is_negative and part.has(*gone))
    deciding = dict.fromkeys(accepted(divisor.xreplace(gone)) for divisor in divisors)
    small = dict.fromkeys(abs(power.base) < 1 for power in powers)
    return Closed(accepted(plain.xreplace(gone)), (*small, *_nonzero(deciding)))
