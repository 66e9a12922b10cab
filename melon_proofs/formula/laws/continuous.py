"""The laws of real numbers that have a density."""

from collections.abc import Callable
from math import comb, factorial, prod

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws.rows import Law
from melon_proofs.formula.terms import INFINITY, PI, Term, applied, exp, gamma, ln, product, sqrt, term, total


def _symmetric(order: int, centre: Term, even: Callable[[int], Term]) -> Term:
    """E[X^k] from the central moments of order 2j, where those of odd order are 0."""
    return total(comb(order, 2 * j) * centre ** (order - 2 * j) * even(j) for j in range(order // 2 + 1))


def _rising(start: Term, length: int) -> Term:
    return product(start + j for j in range(length))


def _digamma(argument: Term) -> Term:
    return applied("digamma", argument)


def standard_normal_cdf(z: Term) -> Term:
    return (1 + applied("erf", z / sqrt(2))) / 2


def beta_function(a: Term, b: Term) -> Term:
    return gamma(a) * gamma(b) / gamma(a + b)


UNIFORM = Law(
    "uniform",
    ("uniform", "unif", "u"),
    ("a", "b"),
    valid=lambda a, b: [a < b],
    support=lambda a, b: (a, b),
    density=lambda x, a, b: 1 / (b - a),
    moment=lambda k, a, b: total(a ** (k - j) * b**j for j in range(k + 1)) / (k + 1),
    cdf=lambda x, a, b: (x - a) / (b - a),
    mgf=lambda u, a, b: (exp(u * b) - exp(u * a)) / (u * (b - a)),
)
NORMAL = Law(
    "normal",
    ("normal", "gaussian", "gauss", "norm", "n"),
    (r"\mu", r"\sigma^2"),
    valid=lambda m, v: [v > 0],
    support=lambda m, v: (-INFINITY, INFINITY),
    density=lambda x, m, v: exp(-((x - m) ** 2) / (2 * v)) / sqrt(2 * PI * v),
    moment=lambda k, m, v: _symmetric(k, m, lambda j: prod(range(1, 2 * j, 2)) * v**j),
    cdf=lambda x, m, v: standard_normal_cdf((x - m) / sqrt(v)),
    mgf=lambda u, m, v: exp(m * u + v * u**2 / 2),
)
LOG_NORMAL = Law(
    "log-normal",
    ("lognormal", "log-normal", "lognorm"),
    NORMAL.parameters,
    valid=NORMAL.valid,
    support=lambda m, v: (0, INFINITY),
    density=lambda x, m, v: NORMAL.density(ln(x), m, v) / x,
    moment=lambda k, m, v: exp(k * m + k * k * v / 2),
    power=NORMAL.mgf,
    mean_log=lambda m, v: m,
)
EXPONENTIAL = Law(
    "exponential",
    ("exponential", "expon", "expo", "exp", "e"),
    (r"\lambda",),
    valid=lambda rate: [rate > 0],
    support=lambda rate: (0, INFINITY),
    density=lambda x, rate: rate * exp(-(rate * x)),
    moment=lambda k, rate: factorial(k) / rate**k,
    cdf=lambda x, rate: 1 - exp(-(rate * x)),
    mgf=lambda u, rate: rate / (rate - u),
    mgf_exists=lambda u, rate: [u < rate],
    power=lambda r, rate: gamma(r + 1) / rate**r,
    mean_log=lambda rate: _digamma(term(1)) - ln(rate),
)
LAPLACE = Law(
    "Laplace",
    ("laplace", "lap", "laplacian"),
    (r"\mu", "b"),
    valid=lambda m, b: [b > 0],
    support=lambda m, b: (-INFINITY, INFINITY),
    density=lambda x, m, b: exp(-applied("abs", x - m) / b) / (2 * b),
    moment=lambda k, m, b: _symmetric(k, m, lambda j: factorial(2 * j) * b ** (2 * j)),
    cdf=lambda x, m, b: Term(t.Piecewise(((x < m, (exp((x - m) / b) / 2).tree),), (1 - exp((m - x) / b) / 2).tree)),
    mgf=lambda u, m, b: exp(m * u) / (1 - b**2 * u**2),
    mgf_exists=lambda u, m, b: [b**2 * u**2 < 1],
)
GAMMA = Law(
    "gamma",
    ("gamma", "gam", "ga", r"\gamma"),
    (r"\alpha", r"\beta"),
    valid=lambda a, rate: [a > 0, rate > 0],
    support=lambda a, rate: (0, INFINITY),
    density=lambda x, a, rate: rate**a / gamma(a) * x ** (a - 1) * exp(-(rate * x)),
    moment=lambda k, a, rate: _rising(a, k) / rate**k,
    mgf=lambda u, a, rate: (1 - u / rate) ** -a,
    mgf_exists=lambda u, a, rate: [u < rate],
    power=lambda r, a, rate: gamma(a + r) / (gamma(a) * rate**r),
    mean_log=lambda a, rate: _digamma(a) - ln(rate),
)
CHI_SQUARED = Law(
    "chi-squared",
    ("chisq", "chi2", "chisquared", r"\chi"),
    ("k",),
    valid=lambda df: [df > 0],
    support=lambda df: (0, INFINITY),
    density=lambda x, df: x ** (df / 2 - 1) * exp(-x / 2) / (term(2) ** (df / 2) * gamma(df / 2)),
    moment=lambda k, df: product(df + 2 * j for j in range(k)),
    mgf=lambda u, df: (1 - 2 * u) ** (-df / 2),
    mgf_exists=lambda u, df: [2 * u < 1],
    power=lambda r, df: term(2) ** r * gamma(df / 2 + r) / gamma(df / 2),
    mean_log=lambda df: _digamma(df / 2) + ln(term(2)),
)
BETA = Law(
    "beta",
    ("beta", "bet", "be"),
    (r"\alpha", r"\beta"),
    valid=lambda a, b: [a > 0, b > 0],
    support=lambda a, b: (0, 1),
    density=lambda x, a, b: gamma(a + b) / (gamma(a) * gamma(b)) * x ** (a - 1) * (1 - x) ** (b - 1),
    moment=lambda k, a, b: _rising(a, k) / _rising(a + b, k),
    power=lambda r, a, b: beta_function(a + r, b) / beta_function(a, b),
    mean_log=lambda a, b: _digamma(a) - _digamma(a + b),
    mean_log_complement=lambda a, b: _digamma(b) - _digamma(a + b),
)
