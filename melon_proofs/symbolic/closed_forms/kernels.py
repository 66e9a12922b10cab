"""The gamma, beta and Gaussian integrals, behind the moments of most densities. SymPy is very slow on them."""

from dataclasses import dataclass

import sympy as sp

from melon_proofs.symbolic.closed_forms.answers import Closed
from melon_proofs.symbolic.nodes import Sym

HIGHEST_DEGREE = 8


@dataclass
class _Integrand:
    """polynomial(x, ln x, ln(1 - x)) * x^p * (1 - x)^q * e^exponent."""

    polynomial: Sym = sp.S.One
    p: Sym = sp.S.Zero
    q: Sym = sp.S.Zero
    exponent: Sym = sp.S.Zero


def kernel_integral(body: Sym, x: Sym, low: Sym, high: Sym) -> Closed | None:
    ends = low, high
    if ends not in ((-sp.oo, sp.oo), (0, sp.oo), (0, 1)):
        return None
    constant, varying = sp.expand_power_base(body, deep=False).as_independent(x, as_Add=False)
    found = _taken_apart(varying, x, on_whole_line=low != 0)
    p, q = sp.Dummy("p", positive=True), sp.Dummy("q", positive=True)  # the powers, plus 1
    kernel = _kernel(found, x, ends, p, q)
    polynomial = found.polynomial.as_poly(x, sp.log(x), sp.log(1 - x))
    if kernel is None or polynomial is None or polynomial.total_degree() > HIGHEST_DEGREE:
        return None
    terms = []
    for (power, logs, other_logs), coefficient in polynomial.terms():
        if coefficient.has(x) or (logs and low != 0) or (other_logs and high != 1):
            return None
        if low == 0:  # a logarithm is a derivative by the power
            moment = kernel.value.diff((p, logs), (q, other_logs)).xreplace({p: found.p + power + 1, q: found.q + 1})
        else:
            moment = kernel.value * _gaussian_moment(found.exponent, x, power)
        terms.append(coefficient * (sp.expand_func(moment) if logs or other_logs else moment))
    least = min(powers[0] for powers in polynomial.monoms())
    provided = [part.xreplace({p: found.p + least + 1, q: found.q + 1}) > 0 for part in kernel.provided]
    if sp.false in provided:
        return None
    return Closed(constant * sp.Add(*terms), tuple(part for part in provided if part != sp.true))


def _taken_apart(varying: Sym, x: Sym, on_whole_line: bool) -> _Integrand:
    found = _Integrand()
    for factor in sp.Mul.make_args(varying):
        base, power = factor.as_base_exp()
        if base == x and not power.has(x) and not on_whole_line:
            found.p += power
        elif base == 1 - x and not power.has(x) and not (power.is_Integer and power > 0):
            found.q += power
        elif base.is_positive and not base.has(x):
            found.exponent += power * sp.log(base)
        else:
            found.polynomial *= sp.expand_log(factor)
    return found


def _kernel(found: _Integrand, x: Sym, ends: tuple[Sym, Sym], p: Sym, q: Sym) -> Closed | None:
    """The integral without the polynomial. Here `provided` holds the values that must be positive."""
    exponent = found.exponent.as_poly(x)
    if exponent is None or exponent.degree() > 2:
        return None
    a, b, c = -exponent.nth(2), -exponent.nth(1), exponent.nth(0)
    if ends == (0, 1):
        is_beta = a == b == 0 and not (found.p.is_Integer and found.q.is_Integer)
        return Closed(sp.exp(c) * sp.gamma(p) * sp.gamma(q) / sp.gamma(p + q), (p, q)) if is_beta else None
    if found.q != 0 or a == b == 0:
        return None
    if ends[0] != 0:
        return Closed(sp.sqrt(sp.pi / a) * sp.exp(sp.cancel(c + b**2 / (4 * a))), (a,)) if a != 0 else None
    if a == 0:
        return Closed(sp.exp(c) * sp.gamma(p) / b**p, (p, b))
    return Closed(sp.exp(c) * sp.gamma(p / 2) / (2 * a ** (p / 2)), (p, a)) if b == 0 else None


def _gaussian_moment(exponent: Sym, x: Sym, order: int) -> Sym:
    parabola = exponent.as_poly(x)
    variance = -1 / (2 * parabola.nth(2))
    mean = sp.cancel(parabola.nth(1) * variance)
    even = range(0, order + 1, 2)
    return sum(sp.binomial(order, k) * sp.factorial2(k - 1) * variance ** (k // 2) * mean ** (order - k) for k in even)
