"""Formulas as people type them parse as the LaTeX that they stand for."""

import pytest

from melon_proofs import prove
from melon_proofs.latex import syntax as s
from melon_proofs.reading.readings import side_of


@pytest.mark.parametrize(
    ("typed", "latex"),
    [
        ("sqrt(x^2) + cbrt(y)", r"\sqrt(x^2) + \sqrt[3](y)"),
        ("sum_{i=1}^n i^2", r"\sum_{i=1}^n i^2"),
        ("sum_(i=1)^(n+1) x_(i-1)", r"\sum_{i=1}^{n+1} x_{i-1}"),
        ("prod_{k=1}^inf x**k", r"\prod_{k=1}^\infty x^k"),
        ("int_0^oo e^-x dx", r"\int_0^\infty e^{-x} dx"),
        ("int_{-inf}^{inf} f(x) dx", r"\int_{-\infty}^{\infty} f(x) dx"),
        ("lim_{n->inf} (1+x/n)**n", r"\lim_{n \to \infty} (1+x/n)^n"),
        (r"\lim_{n \to \inf} a_n + inf_x f", r"\lim_{n \to \infty} a_n + \inf_x f"),
        ("x**10 * y**-1 * z**0.5 * w**(n) * x^(i)", "x^{10} * y^{-1} * z^{0.5} * w^n * x^{(i)}"),
        ("x^-1 + m^- x + w^{**} + w^* - 1", "x^{-1} + m^{-} x + w^{**} + w^{*} - 1"),
        ("lim x->0 f + lim(n -> inf) g", r"\lim_{x \to 0} f + \lim_{n \to \infty} g"),
        ("d/dx x^2", r"\frac{d}{dx} x^2"),
        ("(d/dx) f", r"\frac{d}{dx} f"),
        ("x dy/dx * du/dt", r"x \frac{dy}{dx} * \frac{du}{dt}"),
        ("d^2y/dx^2", r"\frac{d^2 y}{d x^2}"),
        ("∂²f/∂x∂y", r"\frac{\partial^2 f}{\partial x \partial y}"),
        ("x² + y⁻¹ + Aᵀ + x₁ + aᵢⱼ", "x^2 + y^{-1} + A^T + x_1 + a_{ij}"),
        ("∑ᵢ₌₁ⁿ ½ √16 √x", r"\sum_{i=1}^n \frac12 \sqrt{16} \sqrt x"),
        ("𝑥 𝐰 ℝ ŷ x̄ 𝜃", r"x \mathbf{w} \mathbb{R} \hat y \bar x \theta"),
        ("2*pi*sigma^2 + theta_j + x_{pi}", r"2*\pi*\sigma^2 + \theta_j + x_{p i}"),
        ("2sinxcosx + cost", r"2 \sin x \cos x + \mathrm{cost}"),
        ("log2(x) + asin(x)", r"\log_2(x) + \arcsin(x)"),
        ("ceil(x) + floor(y)^2 + norm(w)", r"\lceil x \rceil + \lfloor y \rfloor^2 + \|w\|"),
        ("inv(X.T @ X)", r"(X^\top \cdot X)^{-1}"),
        ("binom(n, k) + pow(x, 2)", r"\binom{n}{k} + (x)^2"),
        ("0{,}5 + 1{,}000", "0.5 + 1000"),
        (r"a^2 \textcolor{red}{+ 2ab} + b^2", "a^2 + 2ab + b^2"),
        (r"\mathrm{loss} {\color{red} - a}", r"\mathrm{loss} - a"),
        (r"a^2 {\color{red} - 2ab} \textcolor{blue}{+} b", "a^2 - 2ab + b"),
        (r"x - \textcolor{red}{a + b} + e^\textcolor{red}{2x}", "x - a + b + e^{2x}"),
        (r"\exp{-x} \frac{a}{-b}", r"\exp{-x} \frac a{-b}"),
        (r"\sum_i -\log p_i", r"\sum_i (-\log p_i)"),
        (r"2*-3 + a \cdot -\ln x", r"2*(-3) + a \cdot (-\ln x)"),
        (r"x{}' + \mid A \bigcap B \mid", r"x' + |A \cap B|"),
        (r"a \kern -2pt + \hskip 1em b \square", "a + b"),
        (r"P(X \not\in A, Y \not= 1)", r"P(X \notin A, Y \ne 1)"),
        (r"P(\cup_i A_i)", r"P(\bigcup_i A_i)"),
        (r"\Sigma_{i=1}^n x_i", r"\sum_{i=1}^n x_i"),
        ("d i s t_{i j} + R e c a l l", r"\mathrm{dist}_{ij} + \mathrm{Recall}"),
        ("c o s^2 x + v a r(x)", r"\cos^2 x + \mathrm{var}(x)"),
        (r"KL(p \mid\mid q)", r"KL(p \| q)"),
        (r"a \cdot\cdot\cdot z", r"a \cdots z"),
        (r"\underbrace{A \cdots A}_{n \text{ times}}", "(A)^n"),
    ],
)
def test_typed_text_is_read_as_its_latex(typed, latex):
    assert side_of(typed).syntax == side_of(latex).syntax


@pytest.mark.parametrize("product", ["m a x", "a c x y", "a b e u x y"])
def test_spaced_letters_that_spell_no_name_stay_a_product(product):
    assert [s.spell(item) for item in side_of(product).syntax.items] == product.split()


def test_letters_that_only_look_like_a_derivative_stay_a_quotient():
    assert "/" in side_of("cd/de").syntax.signs


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("sqrt(x^2) = abs(x)", "sqrt(x^2) = x"),
        ("d/dx sqrt(1+x²) = x/sqrt(1+x²)", "d/dx sqrt(1+x²) = 2x/sqrt(1+x²)"),
        ("sum_{i=1}^n i**2 = n(n+1)(2n+1)/6", "sum_{i=1}^n i**2 = n(n+1)(2n+1)/3"),
    ],
)
def test_typed_statements_are_judged(true, false):
    assert prove(true)
    assert prove(false).verdict == "refuted"


def test_a_node_knows_its_place_but_is_not_told_apart_by_it():
    one, other = side_of("a + b^2").syntax, side_of("a+b^{2}").syntax
    assert [item.span[1:] for item in one.items] == [(0, 1), (4, 7)]
    assert (one, hash(one), repr(one)) == (other, hash(other), repr(other))
    assert one.items[0] == s.Letter("a")


def test_notation_without_a_value_is_pointed_at():
    (step,) = prove(r"1 + x = 2 + \|A\|_*").steps
    assert step.verdict == "undecided"
    assert step.formula[step.column - 1 :] == r"\|A\|_*"
