"""Limits, series and integrals."""

import pytest

from melon_proofs import prove
from melon_proofs.formula.printing import to_latex
from melon_proofs.reading.readings import problem_of
from melon_proofs.symbolic.closed_forms.closing import closed_forms


@pytest.mark.parametrize(
    ("latex", "given", "value", "assuming"),
    [
        (r"\lim_{m \to \infty} (1 - 1/m)^m", [], r"\frac{1}{e}", []),
        (r"\lim_{x \to 0^+} \frac{|x|}{x}", [], "1", []),
        (r"\lim_{x \to 0^-} \frac{|x|}{x}", [], "-1", []),
        (r"\lim_{x \to 0} x \ln x", [], "0", []),
        (r"\lim_{x \to \infty} \frac{ax + 1}{ax + 2}", [], "1", [r"a \ne 0"]),
        (r"\lim_{x \to \infty} \frac{ax + 1}{ax + 2}", ["a > 0"], "1", []),
        (r"\lim_{x \to 0} \frac{x + a}{2x + a}", [], "1", [r"a \ne 0"]),
        (r"\lim_{n \to \infty} r^n", ["0 < r < 1"], "0", []),
        (r"\lim_{n \to \infty} r^n", ["r > 1"], r"\infty", []),
        (r"\lim_{n \to \infty} r^n", [], "0", ["|r| < 1"]),
        (r"\lim_{n \to \infty} \frac{a + r^n}{a + 2 r^n}", [], "1", ["|r| < 1", r"a \ne 0"]),
        (r"\lim_{n \to \infty} \frac{r^n}{a + r^n}", [], "0", ["|r| < 1", r"a \ne 0"]),
        (r"\lim_{n \to \infty} \frac{(-1)^n}{n}", [], "0", []),
        (r"\lim_{n \to \infty} \frac{1}{n^2} \sum_{k=1}^{n} k", [], r"\frac{1}{2}", []),
        (r"\sum_{k=0}^{\infty} r^k", [], r"\frac{1}{1 - r}", ["|r| < 1", r"1 - r \ne 0"]),
        (r"\sum_{k=0}^{\infty} 2^k", [], r"\infty", []),
        (r"\int_0^\infty e^{-a x} dx", [], r"\frac{1}{a}", ["a > 0"]),
        (r"\int_0^1 \int_0^x x y \, dy \, dx", [], r"\frac{1}{8}", []),
    ],
)
def test_closed_forms_say_what_they_assume(latex, given, value, assuming):
    problem = problem_of(f"{latex} = 0", given)
    closed = closed_forms(problem)
    assert to_latex(closed.left) == value
    assert list(closed.setting.assuming[len(problem.setting.assuming) :]) == assuming


@pytest.mark.parametrize(
    "latex",
    [
        r"\lim_{x \to 0} \frac{|x|}{x}",
        r"\lim_{x \to 0} \frac{1}{x}",
        r"\lim_{x \to \infty} \sin x",
        r"\lim_{n \to \infty} (-1)^n",
        r"\lim_{x \to \infty} a x",
        r"\lim_{x \to 1} \lfloor x \rfloor",
        r"\lim_{x \to 2^+} \begin{cases} x^2 & x \le 2 \\ 5x - 7 & \text{otherwise} \end{cases}",
        r"\lim_{n \to \infty} \frac{1}{n!} \sum_{k=0}^{n} \binom{n}{k} k! \, x_k",
        r"\int_{-1}^{1} \frac{1}{x} dx",
        r"\sum_{k=0}^{\infty} (-1)^k",
        r"\sum_{k=0}^{n} \int_0^1 \cos(k x) dx",
    ],
)
def test_what_has_no_safe_closed_form_stays(latex):
    problem = problem_of(f"{latex} = 0")
    assert closed_forms(problem) == problem


@pytest.mark.parametrize(
    ("integral", "value"),
    [
        (r"\int_0^1 x^{a-1} (1-x)^{b-1} dx", r"\frac{\Gamma(a) \Gamma(b)}{\Gamma(a+b)}"),
        (r"\int_0^1 x^{a-1} \ln x \, dx", r"-\frac{1}{a^2}"),
        (r"\int_0^1 (x - 1) x^{a} (1-x)^{b} dx", r"-\frac{\Gamma(a+1) \Gamma(b+2)}{\Gamma(a+b+3)}"),
        (r"\int_0^\infty x^2 \frac{b^a}{\Gamma(a)} x^{a-1} e^{-bx} dx", r"\frac{a (a+1)}{b^2}"),
        (r"\int_{-\infty}^\infty x \mathbb{I}(x > 0) e^{-bx} dx", r"\frac{1}{b^2}"),
        (
            r"\int_0^1 x \begin{cases} x^a (1-x)^b & 0 < x < 1 \\ 0 & \text{otherwise} \end{cases} dx",
            r"\frac{\Gamma(a+2) \Gamma(b+1)}{\Gamma(a+b+3)}",
        ),
        (r"\int_0^\infty x^3 e^{-a x^2} dx", r"\frac{1}{2 a^2}"),
        (r"\int_0^\infty b e^{-bx} \ln(b e^{-bx}) dx", r"\ln b - 1"),
        (r"\int_{-\infty}^\infty \frac{x^4}{\sqrt{2\pi} b} e^{-\frac{(x-a)^2}{2b^2}} dx", "a^4 + 6 a^2 b^2 + 3 b^4"),
        (r"\int_{-\infty}^\infty e^{ax} e^{-b x^2} dx", r"\sqrt{\pi / b} \, e^{a^2 / (4b)}"),
    ],
)
def test_the_integrals_of_the_usual_densities(integral, value):
    assert prove(f"{integral} = {value}", ["a > 0", "b > 0"]).verdict == "proved"
    assert prove(rf"{integral} = 2 \cdot ({value})", ["a > 0", "b > 0"]).verdict == "refuted"


@pytest.mark.parametrize(
    ("latex", "verdict"),
    [
        (r"\lim_{m \to \infty} (1 - 1/m)^m = 0.368", "proved"),
        (r"\lim_{m \to \infty} (1 - 1/m)^m = 0.378", "refuted"),
        (r"\lim_{x \to \infty} \frac{1}{\ln x} = 0", "proved"),
        (r"\lim_{n \to \infty} (1 + \frac{x}{n})^n = e^{-x}", "refuted"),
        (r"\lim_{x \to \infty} \frac{ax + 1}{ax + 2} = 1", "refuted"),
        (r"\lim_{x \to 0} \frac{|x|}{x} = 1", "undecided"),
        (r"\sum_{k=0}^{\infty} 2^k = -1", "refuted"),
        (r"\sum_{k=1}^{\infty} \frac{1}{k} = \infty", "proved"),
        (r"\sum_{k=1}^{\infty} k^{-3/2} = 2.612", "tested"),
        (r"\int_{-\infty}^{\infty} e^{-(x - 100)^2} dx = \sqrt{\pi}", "proved"),
        (r"\int_{-\infty}^{\infty} e^{-(x - 100)^2} dx = 0", "refuted"),
    ],
)
def test_both_judges_must_agree(latex, verdict):
    assert prove(latex).verdict == verdict
