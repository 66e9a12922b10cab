"""SymPy integrates straight across a pole if it cannot tell where the ends lie."""

import sympy as sp

from melon_proofs.symbolic.nodes import OutOfReach, Sym


def clear_of_poles(body: Sym, x: Sym, low: Sym, high: Sym) -> list[Sym]:
    """What it takes for no pole of the integrand to lie strictly between the ends."""
    divisors = [part.base for part in body.atoms(sp.Pow) if not part.exp.is_nonnegative]
    divisors += [sp.cos(part.args[0]) for part in body.atoms(sp.tan)]
    has_free_end = bool(low.free_symbols or high.free_symbols)
    found = []
    for divisor in sp.ordered(set(divisors)):
        # With no parameter in play, the evaluator has integrated over this very range.
        if divisor.has(x) and not divisor.is_nonzero and (has_free_end or divisor.free_symbols != {x}):
            found += [_outside(pole, low, high) for pole in _zeros(divisor, x)]
    if sp.false in found:
        raise OutOfReach("a pole lies inside the range")
    return [condition for condition in dict.fromkeys(found) if condition != sp.true]


def _zeros(divisor: Sym, x: Sym) -> list[Sym]:
    real = sp.Dummy(real=True)  # x may have a sign, which would hide roots from SymPy
    zeros = []
    for factor in sp.Mul.make_args(sp.factor_terms(sp.numer(sp.together(divisor)))):
        base = factor.as_base_exp()[0]
        if not base.has(x) or base.is_nonzero:
            continue
        base = (base.args[0] if isinstance(base, sp.Abs) else base).xreplace({x: real})
        if base == sp.log(real):
            base = real - 1
        if not base.is_polynomial(real) or sp.degree(base, real) > 4:
            raise OutOfReach("the poles of an integrand are not known")
        roots = sp.roots(base, real, cubics=False, quartics=False)
        if sum(roots.values()) < sp.degree(base, real):
            raise OutOfReach("the poles of an integrand are not known")
        zeros += [root for root in roots if not root.has(sp.I)]
    if any(power.exp.q > 1 and not power.base.is_nonnegative for zero in zeros for power in _roots_in(zero)):
        raise OutOfReach("a pole may be real or not")
    return list(sp.ordered(zeros))


def _roots_in(expr: Sym) -> list[Sym]:
    return [power for power in expr.atoms(sp.Pow) if power.exp.is_Rational]


def _outside(pole: Sym, low: Sym, high: Sym) -> Sym:
    sides = [sp.sign(end) if end.is_infinite else end - pole for end in (low, high)]
    known = [side for side in sides if side.is_positive or side.is_negative]
    if not known:
        return sp.Ge(sides[0] * sides[1], 0)
    other = high if known[0] is sides[0] else low
    return sp.Ge(other, pole) if known[0].is_positive else sp.Le(other, pole)
