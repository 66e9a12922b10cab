import dataclasses

import pytest

from melon_proofs import Verdict
from melon_proofs.formula.laws import LAWS
from melon_proofs.numeric.laws import is_confirmed
from melon_proofs.reading.chance.named import spelling
from melon_proofs.reasons.chance import Chance
from tests.reading.chance.pairs import check_pair, result

NORMAL, VECTOR = r"X \sim N(\mu, \sigma^2)", r"x \sim \mathcal{N}(\mu, \Sigma)"
RATE, COUNT = r"X \sim \mathrm{Exp}(\lambda)", r"X \sim \text{Poisson}(\lambda)"
SAMPLE = r"X_1, \dots, X_n \overset{iid}{\sim} N(\mu, \sigma^2)"
DICE = [r"X, Y \overset{iid}{\sim} U\{1, \dots, 6\}"]

# For each row: how it is written, its variance, and a wrong one.
VARIANCES = {
    "Bernoulli": ("Bern(p)", "p(1-p)", "p"),
    "binomial": ("Bin(n, p)", "np(1-p)", "np^2"),
    "Poisson": (r"\text{Poisson}(\lambda)", r"\lambda", r"\lambda^2"),
    "geometric": (r"\mathrm{Geom}(p)", r"\frac{1-p}{p^2}", r"\frac{1-p}{p}"),
    "discrete uniform": (r"U\{1, \dots, n\}", r"\frac{n^2-1}{12}", r"\frac{n^2}{12}"),
    "uniform": ("U[a, b]", r"\frac{(b-a)^2}{12}", r"\frac{(b-a)^2}{6}"),
    "normal": (r"\mathcal{N}(\mu, \sigma^2)", r"\sigma^2", r"\sigma"),
    "log-normal": (r"\text{LogNormal}(0, \sigma^2)", r"e^{2\sigma^2} - e^{\sigma^2}", r"e^{\sigma^2}"),
    "exponential": (r"\text{Exponential}(\lambda)", r"\lambda^{-2}", r"\lambda^2"),
    "Laplace": (r"\mathrm{Laplace}(\mu, b)", "2b^2", "b^2"),
    "gamma": (r"\Gamma(\alpha, \lambda)", r"\alpha / \lambda^2", r"\alpha / \lambda"),
    "chi-squared": (r"\chi^2_k", "2k", "k"),
    "beta": (r"\mathrm{Beta}(a, b)", r"\frac{ab}{(a+b)^2 (a+b+1)}", r"\frac{ab}{(a+b)^2}"),
}
OF_VECTORS = {
    "multivariate normal": (VECTOR, "E[x x^T]", r"\Sigma + \mu \mu^T", r"\Sigma"),
    "multinomial": (r"X \sim \mathrm{Mult}(n, p)", "Var(X_i)", "n p_i (1 - p_i)", "n p_i"),
    "categorical": (r"X \sim \mathrm{Cat}(p)", "P(X = k)", "p_k", "1 - p_k"),
    "Dirichlet": (r"X \sim \mathrm{Dir}(\alpha)", "E[X_i]", r"\frac{\alpha_i}{\sum_k \alpha_k}", r"\alpha_i"),
    "geometric from 0": (r"X \sim \mathrm{Geom}(p)", "E[X]", r"\frac{1-p}{p}", r"\frac{p}{1-p}"),
}


@pytest.mark.parametrize("name", LAWS)
def test_each_row_decides_a_statement_and_its_twin(name):
    if name in VARIANCES:
        law, right, wrong = VARIANCES[name]
        check_pair("Var(X)", right, wrong, [rf"X \sim {law}"])
    else:
        given, *sides = OF_VECTORS[name]
        check_pair(*sides, [given])


@pytest.mark.parametrize(
    ("left", "right", "wrong", "given"),
    [
        ("E[e^{tX}]", r"e^{\mu t + \sigma^2 t^2/2}", r"e^{\mu t + \sigma^2 t^2}", [NORMAL]),
        (r"P(|X - \mu| \le \sigma)", r"\approx 0.6827", r"\approx 0.9545", [NORMAL]),
        (r"P(X \le x)", r"\Phi(\frac{x-\mu}{\sigma})", r"\Phi(\frac{x-\mu}{\sigma^2})", [NORMAL]),
        (r"P(X > s + t \mid X > s)", "P(X > t)", "P(X > s)", [RATE, "s, t > 0"]),
        ("P(X = k)", r"\frac{\lambda^k e^{-\lambda}}{k!}", r"\frac{\lambda^k e^{\lambda}}{k!}", [COUNT]),
        (r"P(X \ge 1)", "1 - (1-p)^n", "1 - p^n", [r"X \sim B(n, p)"]),
        ("P(X + Y = 7)", r"\frac16", r"\frac{1}{12}", DICE),
        (r"E[\ln X]", r"\psi(a) - \psi(a + b)", r"\psi(a)", [r"X \sim \mathrm{Beta}(a, b)"]),
        (r"Var(\bar X)", r"\sigma^2 / n", r"\sigma^2", [SAMPLE]),
        (r"E[\sum_{i=1}^n (X_i - \bar X)^2]", r"(n - 1) \sigma^2", r"n \sigma^2", [SAMPLE]),
        (r"Var(\sum_{i=1}^n X_i)", "n Var(X_1)", "n^2 Var(X_1)", [r"X_i \text{ i.i.d.}"]),
        (r"Var(\sum_i a_i X_i)", r"\sum_i a_i^2 Var(X_i)", r"\sum_i a_i Var(X_i)", [r"X_i \perp X_j"]),
        (r"P(\max_i X_i \le t)", "t^n", "t", [r"X_1, \dots, X_n \sim U(0, 1)", "0 < t < 1"]),
        (r"Var(\bar X)", r"\sigma^2 / n", r"\sigma^2", [r"X_i \text{ i.i.d.}", r"Var(X_i) = \sigma^2"]),
        (r"P(\sum_{i=1}^n X_i = 1)", "np(1-p)^{n-1}", "p(1-p)^{n-1}", [r"X_i \sim Bern(p)", "p < 1"]),
        ("P(X + Y = 0)", r"e^{-2\lambda}", r"e^{-\lambda}", [r"X, Y \overset{iid}{\sim} Poisson(\lambda)"]),
        (r"E[\|Wx\|^2]", r"m \|x\|^2", r"\|x\|^2", [r"W_{ij} \sim N(0, 1)", r"W \in \mathbb{R}^{m \times n}"]),
        ("E[x^T A x]", r"\mathrm{tr}(A \Sigma) + \mu^T A \mu", r"\mu^T A \mu", [VECTOR]),
        ("Var(Y)", r"\sigma^2 + s^2", "s^2", [NORMAL, r"Y \mid X \sim N(X, s^2)"]),
        ("aX + b", r"\sim N(a\mu + b, a^2 \sigma^2)", r"\sim N(a\mu + b, a \sigma^2)", [NORMAL]),
        (r"\sum_{i=1}^n X_i", r"\sim Bin(n, p)", r"\sim Bin(n, 1 - p)", [r"X_i \sim Bern(p)"]),
        (r"\int x^2 \mathcal{N}(x \mid 0, \sigma^2) dx", r"\sigma^2", r"\sigma", []),
        (r"\mathrm{Gam}(x; 2, b)", "b^2 x e^{-bx}", "b x e^{-bx}", []),
        (r"KL(N(\mu, 1) \| N(0, 1))", r"\mu^2 / 2", r"\mu^2", []),
        ("h(X)", r"1 - \ln \lambda", r"1 + \ln \lambda", [RATE]),
    ],
)
def test_a_law_settles_moments_tails_and_densities(left, right, wrong, given):
    check_pair(left, right, wrong, given)


def test_a_moment_is_proved():
    assert result(r"E[X^2] = \mu^2 + \sigma^2", [NORMAL], prove=True).verdict == "proved"


def test_independence_is_never_taken_for_granted_between_two_letters():
    given = [COUNT, r"Y \sim N(1, 1)"]
    assert result(r"E[XY] = \lambda", given).is_because(Chance.JOINT_LAW_UNKNOWN)
    assert result(r"E[X + Y] = \lambda + 1", given).verdict.holds
    assert result("Var(X + Y) = Var(X) + Var(Y) + 2 Cov(X, Y)", given).verdict.holds


def test_pairs_that_are_independent_do_not_make_three_so():
    given = [r"X, Y, Z \sim Bern(p)", r"X \perp Y", r"Y \perp Z", r"X \perp Z"]
    assert result("Var(X + Y + Z) = 3p(1-p)", given).verdict.holds
    normal = [r"X, Y, Z \sim N(0, 1)", *given[1:]]
    assert result("P(X + Y + Z > 0) = 1/2", normal).verdict == "undecided"
    assert result("E[XYZ] = p^3", given).verdict == "undecided"


def test_either_usual_convention_holds_and_is_listed():
    given = [r"X \sim \mathrm{Gamma}(\alpha, \beta)"]
    assert r"\beta \text{ is a rate}" in result(r"E[X] = \alpha / \beta", given).assuming
    assert r"\beta \text{ is a scale}" in result(r"E[X] = \alpha \beta", given).assuming


@pytest.mark.parametrize(
    ("latex", "given"),
    [
        ("Var(X) = 16", [r"X \sim N(0, 4)"]),
        (r"P(X > t) = e^{-\lambda t}", [RATE]),
        (r"P(X = x) = \lambda e^{-\lambda x}", [RATE]),
        ("E[X] = 0", [r"X \sim N(0, 1)", "X > 0"]),
        ("E[X_t X_{t+1}] = 0", [r"X_t \sim N(0, 1)", "Cov(X_t, X_{t+1}) = c"]),
        (r"E[1/X] = \frac{1}{a - 1}", [r"X \sim \mathrm{Gamma}(a, 1)", "a < 1"]),
        (r"E[S^2] = \sigma^2", [SAMPLE]),
        ("E[X] = 0", [r"X \sim \mathrm{Gumbel}(0, 1)"]),
        (r"E[X \mid Y] = Y", [NORMAL, r"Y \mid X \sim N(X, 1)"]),
    ],
)
def test_what_holds_at_most_on_a_less_usual_reading_is_undecided(latex, given):
    assert result(latex, given).verdict == "undecided"


def test_a_mistake_in_a_row_proves_nothing(monkeypatch):
    wrong = dataclasses.replace(LAWS["Poisson"], moment=lambda order, rate: rate**order)
    monkeypatch.setitem(LAWS, "Poisson", wrong)
    monkeypatch.setitem(spelling._BY_SPELLING, "poisson", wrong)
    is_confirmed.cache_clear()
    try:
        assert result("Var(X) = 0", [COUNT]).is_because(Chance.LAW_UNCONFIRMED)
    finally:
        is_confirmed.cache_clear()


@pytest.mark.parametrize("mean", ["k", r"k + \lambda"])
def test_a_noncentral_law_is_not_taken_for_the_central_one(mean):
    assert result(f"E[X] = {mean}", [r"X \sim \chi^2_k(\lambda)"]).verdict is Verdict.UNDECIDED
