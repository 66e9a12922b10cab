"""The laws of whole numbers."""

from collections.abc import Callable
from math import comb, factorial

from melon_proofs.formula.laws.rows import Law
from melon_proofs.formula.terms import INFINITY, Term, applied, exp, product, total


def _from_falling(order: int, falling: Callable[[int], Term]) -> Term:
    """E[X^k] from the means of X (X - 1) ... (X - j + 1), by Stirling's numbers of the second kind."""

    def stirling(j: int) -> int:
        return int(sum((-1) ** (j - i) * comb(j, i) * i**order for i in range(j + 1))) // factorial(j)

    return total(stirling(j) * falling(j) for j in range(order, 0, -1))


def _shifted(order: int, shift: Term | int, moment: Callable[[int], Term]) -> Term:
    """E[(X + shift)^k] from the moments of X."""
    return total([*(comb(order, j) * moment(j) * shift ** (order - j) for j in range(order, 0, -1)), shift**order])


BERNOULLI = Law(
    "Bernoulli",
    ("bernoulli", "bern", "ber"),
    ("p",),
    valid=lambda p: [p >= 0, p <= 1],
    support=lambda p: (0, 1),
    whole=True,
    density=lambda x, p: p**x * (1 - p) ** (1 - x),
    moment=lambda k, p: p,
    mgf=lambda u, p: 1 - p + p * exp(u),
)
BINOMIAL = Law(
    "binomial",
    ("binomial", "binom", "bin", "b"),
    ("n", "p"),
    valid=lambda n, p: [p >= 0, p <= 1],
    counts=(0,),
    support=lambda n, p: (0, n),
    whole=True,
    density=lambda x, n, p: applied("binomial", n, x) * p**x * (1 - p) ** (n - x),
    moment=lambda k, n, p: _from_falling(k, lambda j: product(n - i for i in range(j)) * p**j),
    mgf=lambda u, n, p: (1 - p + p * exp(u)) ** n,
)
POISSON = Law(
    "Poisson",
    ("poisson", "poiss", "pois", "poi", "po", "p"),
    (r"\lambda",),
    valid=lambda rate: [rate > 0],
    support=lambda rate: (0, INFINITY),
    whole=True,
    density=lambda x, rate: rate**x * exp(-rate) / applied("factorial", x),
    moment=lambda k, rate: _from_falling(k, lambda j: rate**j),
    mgf=lambda u, rate: exp(rate * (exp(u) - 1)),
)
GEOMETRIC = Law(  # the trials up to the first success
    "geometric",
    ("geometric", "geom", "geo"),
    ("p",),
    valid=lambda p: [p > 0, p < 1],
    support=lambda p: (1, INFINITY),
    whole=True,
    density=lambda x, p: (1 - p) ** (x - 1) * p,
    moment=lambda k, p: _from_falling(k, lambda j: factorial(j) * (1 - p) ** (j - 1) / p**j),
    cdf=lambda x, p: 1 - (1 - p) ** x,
    mgf=lambda u, p: p * exp(u) / (1 - (1 - p) * exp(u)),
    mgf_exists=lambda u, p: [(1 - p) * exp(u) < 1],
)
FAILURES = Law(  # the failures before it
    "geometric from 0",
    (),
    ("p",),
    valid=GEOMETRIC.valid,
    support=lambda p: (0, INFINITY),
    whole=True,
    density=lambda x, p: (1 - p) ** x * p,
    moment=lambda k, p: _from_falling(k, lambda j: factorial(j) * ((1 - p) / p) ** j),
    cdf=lambda x, p: 1 - (1 - p) ** (x + 1),
    mgf=lambda u, p: p / (1 - (1 - p) * exp(u)),
    mgf_exists=GEOMETRIC.mgf_exists,
)
DISCRETE_UNIFORM = Law(
    "discrete uniform",
    ("dunif", "discreteuniform"),
    ("a", "b"),
    valid=lambda a, b: [a <= b],
    counts=(0, 1),
    support=lambda a, b: (a, b),
    whole=True,
    density=lambda x, a, b: 1 / (b - a + 1),
    moment=lambda k, a, b: _shifted(
        k, a, lambda order: _from_falling(order, lambda j: product(b - a - i for i in range(j)) / (j + 1))
    ),
    cdf=lambda x, a, b: (x - a + 1) / (b - a + 1),
)
