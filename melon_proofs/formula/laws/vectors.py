"""The laws of random columns."""

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws.rows import Over, VectorLaw
from melon_proofs.formula.terms import PI, Term, applied, exp, gamma, indicator, sqrt


def _sum(over: Over, vector: Term) -> Term:
    return over("sum", vector, vector.entry)


MULTIVARIATE_NORMAL = VectorLaw(
    "multivariate normal",
    ("mvn", "mvnormal"),
    (r"\mu", r"\Sigma"),
    ("vector", "matrix"),
    valid=lambda over, m, c: [t.Compare(c.tree, r"\succ", (0 * c).tree)],
    support=lambda over, x, m, c: [],
    density=lambda over, x, m, c: (
        exp(-((x - m).transposed * c**-1 * (x - m)) / 2) / sqrt((2 * PI) ** m.length * applied("det", c))
    ),
    mean=lambda over, i, m, c: m.entry(i),
    covariance=lambda over, i, j, m, c: c.entry(i, j),
)
MULTINOMIAL = VectorLaw(
    "multinomial",
    ("multinomial", "multi", "mult", "mu"),
    ("n", "p"),
    ("count", "vector"),
    valid=lambda over, n, p: [p > 0, _sum(over, p).equals(1)],
    support=lambda over, x, n, p: [x >= 0, _sum(over, x).equals(n)],
    whole=True,
    density=lambda over, x, n, p: (
        applied("factorial", n)
        / over("product", p, lambda i: applied("factorial", x.entry(i)))
        * over("product", p, lambda i: p.entry(i) ** x.entry(i))
    ),
    mean=lambda over, i, n, p: n * p.entry(i),
    covariance=lambda over, i, j, n, p: n * p.entry(i) * (indicator(i.equals(j)) - p.entry(j)),
)
CATEGORICAL = VectorLaw(  # as a column with one 1. As the place of that 1, it is read from `mean`
    "categorical",
    ("categorical", "cat", "multinoulli", "discrete"),
    ("p",),
    ("vector",),
    valid=lambda over, p: [p > 0, _sum(over, p).equals(1)],
    support=lambda over, x, p: [x >= 0, _sum(over, x).equals(1)],
    whole=True,
    density=lambda over, x, p: over("product", p, lambda i: p.entry(i) ** x.entry(i)),
    mean=lambda over, i, p: p.entry(i),
    covariance=lambda over, i, j, p: p.entry(i) * (indicator(i.equals(j)) - p.entry(j)),
)
DIRICHLET = VectorLaw(
    "Dirichlet",
    ("dirichlet", "dir"),
    (r"\alpha",),
    ("vector",),
    valid=lambda over, a: [a > 0],
    support=lambda over, x, a: [x > 0, _sum(over, x).equals(1)],
    density=lambda over, x, a: (
        gamma(_sum(over, a))
        / over("product", a, lambda i: gamma(a.entry(i)))
        * over("product", a, lambda i: x.entry(i) ** (a.entry(i) - 1))
    ),
    mean=lambda over, i, a: a.entry(i) / _sum(over, a),
    covariance=lambda over, i, j, a: (
        a.entry(i) * (indicator(i.equals(j)) * _sum(over, a) - a.entry(j)) / (_sum(over, a) ** 2 * (_sum(over, a) + 1))
    ),
    mean_log=lambda over, i, a: applied("digamma", a.entry(i)) - applied("digamma", _sum(over, a)),
)
