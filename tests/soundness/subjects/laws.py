"""Moments and tails under named laws. The truth is scipy.stats'."""

from fractions import Fraction
from math import comb
from random import Random

from scipy import stats

from tests.soundness.written import Statement

WEIGHT = 2
_MEANS = ("E[{}]", r"\mathbb{{E}}[{}]", r"\mathbb{{E}}\left[{}\right]", "E({})")
_VARIANCES = ("Var({})", r"\mathrm{{Var}}({})", r"\operatorname{{Var}}[{}]")
_CHANCES = ("P({})", r"\Pr({})", r"\mathbb{{P}}[{}]", r"P\{{{}\}}")
_FONTS = (r"\text{{{}}}", r"\mathrm{{{}}}", r"\operatorname{{{}}}", "{}")


def _law(rng: Random):
    """Its spelling, and its twin. Parameters are written so that no convention is in doubt."""
    a, b, p = rng.randint(1, 6), rng.randint(2, 5), rng.choice([0.2, 0.25, 0.5, 0.6, 0.75])
    names, arguments, twin = rng.choice(
        [
            (("Bernoulli", "Bern"), f"{p}", lambda: stats.bernoulli(p)),
            (("Binomial", "Bin"), f"{a + b}, {p}", lambda: stats.binom(a + b, p)),
            (("Poisson", "Pois"), f"{a}", lambda: stats.poisson(a)),
            (("Uniform", "U"), f"{a - 3}, {a + b}", lambda: stats.uniform(a - 3, b + 3)),
            (("Normal", "N"), f"{a - 3}, {b}^2", lambda: stats.norm(a - 3, b)),
            (("Exp", "Exponential"), "1", lambda: stats.expon()),
            (("Laplace",), f"{a}, {b}", lambda: stats.laplace(a, b)),
            (("Gamma", "Gam"), f"{a}, 1", lambda: stats.gamma(a)),
            (("Beta",), f"{a}, {b}", lambda: stats.beta(a, b)),
        ]
    )
    return f"{rng.choice(_FONTS).format(rng.choice(names))}({arguments})", twin()


def _written(value: Fraction) -> str:
    sign = "-" * (value < 0)
    return str(value) if value.denominator == 1 else rf"{sign}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def statement(rng: Random) -> Statement | None:
    x, y = rng.sample("XYZW", 2)
    (first, one), (second, other) = _law(rng), _law(rng)
    a, b, k = rng.randint(2, 5), rng.randint(1, 4), rng.randint(2, 3)
    mean, variance = rng.choice(_MEANS).format, rng.choice(_VARIANCES).format
    alone = (rf"{x} \sim {first}",)
    both = (*alone, rf"{y} \sim {second}", rf"{x} \perp {y}")
    sample = (rng.choice([rf"{x}_i \overset{{iid}}{{\sim}} {first}", rf"{x}_1, \dots, {x}_n \sim {first}"]),)
    is_true = rng.random() < 0.45
    if rng.random() < 0.2:
        return _tail(rng, x, one, alone, is_true)
    left, value, given, factor = rng.choice(
        [
            lambda: (
                mean(f"({x} + {b})^{k}"),
                sum(comb(k, j) * b ** (k - j) * one.moment(j) for j in range(k + 1)),
                alone,
                "",
            ),
            lambda: (variance(f"{b} - {a}{x}"), a * a * one.var(), alone, ""),
            lambda: (variance(f"{x}^2"), one.moment(4) - one.moment(2) ** 2, alone, ""),
            lambda: (mean(f"{x}^2 {y} - {a}{y}"), (one.moment(2) - a) * other.mean(), both, ""),
            lambda: (variance(f"{a}{x} - {y}"), a * a * one.var() + other.var(), both, ""),
            lambda: (rf"\mathrm{{Cov}}({x}, {x}{y})", one.var() * other.mean(), both, ""),
            lambda: (variance(rf"\sum_{{i=1}}^n ({a}{x}_i + {b})"), a * a * one.var(), sample, " n"),
            lambda: (mean(rf"\sum_{{i=1}}^n ({x}_i - \bar {x})^2"), one.var(), sample, " (n - 1)"),
        ]
    )()
    right = Fraction(float(value)).limit_denominator(50_000)
    if abs(right - Fraction(float(value))) > 1e-11 * max(1, abs(value)):
        return None
    right += 0 if is_true else rng.choice([1, -1, Fraction(1, 10), right or 1])
    return Statement(f"{left} = {_written(right)}{factor}", is_true, given)


def _tail(rng: Random, x: str, twin, given: tuple[str, ...], is_true: bool) -> Statement | None:
    if twin.dist.name in ("gamma", "beta"):  # these take a quadrature
        return None
    low = rng.randint(-2, 6) / 2
    high = low + rng.randint(1, 6) / 2

    def below(point: float) -> float:
        return twin.cdf(point) - (twin.pmf(point) if hasattr(twin, "pmf") else 0)

    event, value = rng.choice(
        [
            (rf"{x} \le {low:g}", twin.cdf(low)),
            (rf"{x} \ge {low:g}", 1 - below(low)),
            (f"{low:g} < {x} < {high:g}", below(high) - twin.cdf(low)),
            (rf"|{x} - 1| > {high - low:g}", twin.sf(1 + high - low) + below(1 - high + low)),
        ]
    )
    shown = value + (0 if is_true else rng.choice([0.03, 0.2]))
    return (
        Statement(rf"{rng.choice(_CHANCES).format(event)} \approx {abs(shown):.4f}", is_true, given)
        if value > 0.01
        else None
    )
