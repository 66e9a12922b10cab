"""Densities, and forms of them, that the table of laws does not have."""

from melon_proofs.notes.evidence.known.laws import BINOMIAL_CUE, GEOMETRIC_CUE
from melon_proofs.notes.evidence.known.rows import (
    DENSITIES,
    Known,
    scaled,
    written,
)
from melon_proofs.reasons.formulas import Formulas


def _bell(spread: str, divisor: str) -> str:
    return rf"\frac{{1}}{{{divisor}}} \exp(-\frac{{(x-m)^2}}{{2 {spread}}})"


_STUDENT = r"\frac{\Gamma((k+1)/2)}{\sqrt{k \pi} \Gamma(k/2)} (1 + x^2 / k)^{-(k+1)/2}"
_RARER_DENSITIES = (
    (Formulas.CAUCHY(), "cauchy (dist|dens|random)|柯西分布", [
        r"\frac{1}{\pi \cdot (1 + x^2)}", r"\frac{g}{\pi \cdot (g^2 + (x-m)^2)}",
        r"\frac{1}{\pi \cdot (1 + (x-m)^2)}"]),
    (Formulas.STUDENT(), r"student.?s? t\b|\bt.distribut|t ?分布", [_STUDENT]),
    (Formulas.WEIBULL(), "weibull|威布尔", [
        r"\frac{k}{l} (x/l)^{k-1} e^{-(x/l)^k}", r"k l x^{k-1} e^{-l x^k}", r"\frac{k}{l} x^{k-1} e^{-x^k/l}"]),
    (Formulas.PARETO(), "pareto|帕累托", [r"\frac{a m^a}{x^{a+1}}", r"\frac{a}{x^{a+1}}"]),
    (Formulas.RAYLEIGH(), "rayleigh (dist|dens)|瑞利分布", [r"\frac{x}{s^2} e^{-x^2/(2 s^2)}", "x e^{-x^2/2}"]),
    (Formulas.INVERSE_GAMMA(), "inverse.gamma|逆伽[马玛]", [
        rf"\frac{{{b}^a}}{{\Gamma(a)}} x^{{-a-1}} e^{{-{b}/x}}" for b in ("b", "(1/b)")]),
    (Formulas.NEGATIVE_BINOMIAL(), "negative.binomial|负二项", [
        r"\binom{k+r-1}{k} p^r (1-p)^k", r"\binom{k+r-1}{k} p^k (1-p)^r", r"\binom{k-1}{r-1} p^r (1-p)^{k-r}"]),
    (Formulas.HYPERGEOMETRIC(), "hypergeometric|超几何", [
        r"\frac{\binom{a}{k} \binom{b-a}{m-k}}{\binom{b}{m}}", r"\frac{\binom{a}{k} \binom{b}{m-k}}{\binom{a+b}{m}}"]),
)  # fmt: skip
ROWS = (
    Known(
        Formulas.DENSITY_OF(law=Formulas.BINOMIAL()), BINOMIAL_CUE, DENSITIES, (),
        written(r"\binom{m}{k} p^k q^{m-k}"),
    ),
    Known(Formulas.DENSITY_OF(law=Formulas.GEOMETRIC()), GEOMETRIC_CUE, DENSITIES, (), written("q^{k-1} p", "q^k p")),
    Known(
        Formulas.DENSITY_OF(law=Formulas.DIRICHLET()), "dirichlet|狄利克雷", DENSITIES, ("dir", "dirichlet"),
        written(*scaled(r"\prod_i x_i^{a_i - 1}", r"\frac{\Gamma(\sum_i a_i)}{\prod_i \Gamma(a_i)}", r"\frac{1}{c}")),
    ),
    Known(
        Formulas.DENSITY_OF(law=Formulas.NORMAL()), "gauss|normal(?!i[sz])|高斯|正态", DENSITIES, ("n", "normal"),
        written(
            *(_bell("v", z) for z in (r"\sqrt{(2\pi)^k v}", r"\sqrt{2\pi v}", r"(2\pi v)^{k/2}", r"2\pi\sqrt{v}")),
            *(_bell("s^2", z) for z in (r"(2\pi s^2)^{k/2}", r"2\pi s^2", r"\sqrt{2\pi} s")),
            r"\sqrt{\frac{l}{(2\pi)^k}} \exp(-\frac{l (x-m)^2}{2})",
        ),
        is_of_vectors=True,
    ),
    *(Known(Formulas.DENSITY_OF(law=law), cue, DENSITIES, (), written(*forms)) for law, cue, forms in _RARER_DENSITIES),
)  # fmt: skip
