"""The evaluator's side of the named laws. A formula from the table counts only once scipy.stats agrees with it."""

import itertools
import math
from collections.abc import Callable, Iterator
from fractions import Fraction as F
from functools import cache
from typing import Any, Literal

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws import LAWS, Law, VectorLaw
from melon_proofs.formula.problem import LawUse, Setting
from melon_proofs.formula.terms import Term, product, term, total
from melon_proofs.numeric.exact.evaluate import value_at
from melon_proofs.reasons import Reason
from melon_proofs.reasons.chance import Chance

TOLERANCE = 1e-7  # scipy sums and integrates in floating point
_SHARES = [F(1, 5), F(1, 2), F(3, 10)], [F(5, 8), F(3, 8)]
_COVARIANCE = [[2, F(1, 2), 0], [F(1, 2), F(3, 2), -1], [0, -1, 3]]

# For each law: how scipy.stats makes it, and the parameters at which the two are compared.
TWINS: dict[str, tuple[Callable[..., Any], list[tuple[Any, ...]]]] = {
    "Bernoulli": (lambda st, p: st.bernoulli(p), [(F(3, 10),), (F(5, 7),)]),
    "binomial": (lambda st, n, p: st.binom(int(n), p), [(7, F(3, 10)), (12, F(5, 7))]),
    "Poisson": (lambda st, rate: st.poisson(rate), [(F(7, 3),), (F(9, 2),)]),
    "geometric": (lambda st, p: st.geom(p), [(F(2, 5),), (F(4, 7),)]),
    "geometric from 0": (lambda st, p: st.geom(p, loc=-1), [(F(2, 5),), (F(4, 7),)]),
    "discrete uniform": (lambda st, a, b: st.randint(int(a), int(b) + 1), [(2, 9), (-3, 7)]),
    "uniform": (lambda st, a, b: st.uniform(a, b - a), [(F(1, 3), F(5, 2)), (-2, F(7, 5))]),
    "normal": (lambda st, m, v: st.norm(m, v**0.5), [(F(2, 3), F(5, 2)), (F(-7, 5), F(3, 7))]),
    "log-normal": (lambda st, m, v: st.lognorm(v**0.5, scale=math.exp(m)), [(F(2, 3), F(1, 5)), (F(-2, 5), F(1, 7))]),
    "exponential": (lambda st, rate: st.expon(scale=1 / rate), [(F(7, 3),), (F(4, 5),)]),
    "Laplace": (lambda st, m, b: st.laplace(m, b), [(F(2, 3), F(5, 4)), (F(-7, 5), F(3, 7))]),
    "gamma": (lambda st, a, rate: st.gamma(a, scale=1 / rate), [(F(7, 2), F(5, 3)), (F(9, 4), F(4, 5))]),
    "chi-squared": (lambda st, df: st.chi2(df), [(5,), (8,)]),
    "beta": (lambda st, a, b: st.beta(a, b), [(F(7, 2), F(8, 3)), (F(9, 4), 5)]),
    "multivariate normal": (lambda st, m, c: st.multivariate_normal(m, c), [([F(2, 3), -1, 2], _COVARIANCE)]),
    "multinomial": (lambda st, n, p: st.multinomial(int(n), p), [(7, _SHARES[0]), (4, _SHARES[1])]),
    "categorical": (lambda st, p: st.multinomial(1, p), [(shares,) for shares in _SHARES]),
    "Dirichlet": (lambda st, a: st.dirichlet(a), [([F(7, 2), 2, F(4, 3)],), ([3, F(5, 4)],)]),
}


def why_unconfirmed(setting: Setting) -> Reason | None:
    return next((Chance.LAW_UNCONFIRMED(law=use.law) for use in setting.law_uses if not is_confirmed(use)), None)


@cache
def is_confirmed(use: LawUse) -> bool:
    law = LAWS[use.law]
    make, samples = TWINS[use.law]
    for values in samples:
        twin, parameters = _twin(make, values), [_as_term(value) for value in values]
        pairs = (
            _of_number(law, use, twin, parameters) if isinstance(law, Law) else _of_vector(law, use, twin, parameters)
        )
        for formula, expected in pairs:
            found = float(value_at(term(formula).tree, Setting(), {}, digits=15))
            if not math.isclose(found, expected, rel_tol=TOLERANCE, abs_tol=TOLERANCE):
                return False
    return True


def _twin(make: Callable[..., Any], values: tuple[Any, ...]) -> Any:
    import numpy as np
    from scipy import stats  # slow to load, and few steps name a law

    return make(stats, *(np.array(value, dtype=float)[()] for value in values))


def _as_term(value: Any) -> Term:
    if not isinstance(value, list):
        return term(F(value))
    return Term(t.Matrix(tuple(tuple(map(t.number, row if isinstance(row, list) else [row])) for row in value)))


def _of_number(law: Law, use: LawUse, twin: Any, parameters: list[Term]) -> Iterator[tuple[Term | int, float]]:
    """Pairs of our formula and scipy's number."""
    formula = getattr(law, use.formula)
    points = [F(float(twin.ppf(share))).limit_denominator(50) for share in (0.2, 0.55, 0.9)]
    match use.formula:
        case "support":
            yield from zip(formula(*parameters), twin.support(), strict=True)
        case "density" | "cdf":
            known = twin.cdf if use.formula == "cdf" else twin.pmf if law.whole else twin.pdf
            yield from ((formula(term(x), *parameters), known(float(x))) for x in points)
        case "moment":
            yield formula(use.order, *parameters), _mean(law, twin, lambda x: x**use.order)
        case "mgf":
            yield formula(term(F(1, 7)), *parameters), _mean(law, twin, lambda x: math.exp(x / 7))
            yield formula(term(F(-1, 3)), *parameters), _mean(law, twin, lambda x: math.exp(-x / 3))
        case "power":
            yield formula(term(F(5, 3)), *parameters), _mean(law, twin, lambda x: x ** (5 / 3))
        case _:
            is_plain = use.formula == "mean_log"
            yield formula(*parameters), _mean(law, twin, lambda x: math.log(x if is_plain else 1 - x))


def _mean(law: Law, twin: Any, function: Callable[[float], float]) -> float:
    """By enumeration, or by quadrature on either side of the median."""
    import numpy as np
    from scipy.integrate import tanhsinh

    low, high = twin.support()
    if law.whole:
        values = np.arange(low, min(high, 400) + 1, dtype=float)
        return float(np.vectorize(function)(values) @ twin.pmf(values))

    def weighted(x: Any) -> Any:
        inside = (low + 1e-100 < x) & (x < high)  # nearer to 0, some densities overflow
        density = twin.pdf(np.where(inside, x, twin.median()))
        matters = inside & (density > 0)
        return np.where(matters, density * np.vectorize(function)(np.where(matters, x, twin.median())), 0)

    with np.errstate(all="ignore"):
        return float(tanhsinh(weighted, [low, twin.median()], [twin.median(), high]).integral.sum())


def _of_vector(law: VectorLaw, use: LawUse, twin: Any, parameters: list[Term]) -> Iterator[tuple[Term, float]]:
    from scipy import stats

    formula = getattr(law, use.formula)
    mean, covariance = (known() if callable(known) else known for known in (twin.mean, twin.cov))
    places = [(place, term(place + 1)) for place in range(len(mean))]
    match use.formula:
        case "density":
            x = twin.rvs(size=1, random_state=0).ravel()
            yield formula(_over, _as_term(x.tolist()), *parameters), twin.pmf(x) if law.whole else twin.pdf(x)
        case "mean":
            yield from ((formula(_over, i, *parameters), mean[at]) for at, i in places)
        case "covariance":
            for (row, i), (column, j) in itertools.product(places, places):
                yield formula(_over, i, j, *parameters), covariance[row, column]
        case _:  # each entry of a Dirichlet column has a beta law
            for at, i in places:
                marginal = stats.beta(twin.alpha[at], twin.alpha.sum() - twin.alpha[at])
                yield formula(_over, i, *parameters), marginal.expect(math.log)


def _over(operation: Literal["sum", "product"], vector: Term, body: Callable[[Term], Term]) -> Term:
    terms = (body(term(place + 1)) for place in range(int(vector.length.value or 0)))
    return total(terms) if operation == "sum" else product(terms)
