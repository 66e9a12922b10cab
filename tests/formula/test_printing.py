from fractions import Fraction

import pytest
from hypothesis import HealthCheck, assume, given, settings

from melon_proofs.formula import tree as t
from melon_proofs.formula.definedness import requirements
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.walk import rewrite, walk, without_notation
from melon_proofs.reading.readings import meanings, scope_of, side_of
from tests.soundness.formulas import expressions

SHAPES = [
    r"u \in \mathbb{R}^{d}",
    r"v \in \mathbb{R}^{d}",
    r"A \in \mathbb{R}^{d \times d}",
    r"B \in \mathbb{R}^{d \times d}",
    r"W \in \mathbb{R}^{m \times d}",
]


def read(latex, given=SHAPES):
    return meanings([side_of(latex)], scope_of(given))[0][0]


def without_serials(expr):
    return rewrite(without_notation(expr), lambda node: t.Bound(node.name, 0) if isinstance(node, t.Bound) else node)


@settings(max_examples=300, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(expressions())
def test_reading_a_printed_tree_gives_the_tree_back(expr):
    # A reader takes d y / d x for a dependence that is not written down, and gives it no meaning.
    assume(all(node.variable in walk(node.body) for node in walk(expr) if isinstance(node, t.Derivative)))
    assert without_serials(read(to_latex(expr))) == without_serials(expr), to_latex(expr)


@pytest.mark.parametrize(
    "latex",
    [
        "x - (y - z) + 2 \\cdot 3",
        r"x \cdot (y + 1)",
        r"2 \cdot \frac{1}{3} x",
        "(-x)^{2} - (x^{2})^{3}",
        r"0.370 + 2.986 \times 10^{262}",
        r"\log_{2}(x) + \sqrt[3]{x} + (n + 1)! + \binom{n}{2}",
        r"\lfloor x \rfloor + \lceil x \rceil + \lvert x - |y| \rvert",
        r"\Gamma(x) + \operatorname{erf}(x) + \operatorname{sign}(x) + \arctan(x)",
        r"\left(\sum_{i=1}^{m} x_{i}\right) \prod_{j=1}^{m} (y_{j} + 1)",
        r"\sum_{i=1}^{m} \sum_{j=1, j \ne i}^{m} x_{j}",
        r"\sum_{y \in \{0, 1\}} y",
        r"\max_{i=1}^{m} x_{i}",
        r"\int_{0}^{\infty} e^{-x} \, \mathrm{d}x",
        r"\lim_{x \to 0^{+}} x \ln(x)",
        r"\mathbb{I}(x > 0) + \mathbb{I}(x > 0 \land y \le 1)",
        r"\begin{cases} x & x > 0 \\ 0 & \text{otherwise} \end{cases}",
        r"\begin{pmatrix} 1 & x \\ y & 2 \end{pmatrix}^{-1}",
        r"(A u)_{1} + (A B)_{1, 2} + \operatorname{rank}(W)",
        r"\left. \frac{\partial}{\partial x} x^{2} \right|_{x = 3}",
    ],
)
def test_latex_in_the_printed_form_is_printed_as_it_is(latex):
    assert to_latex(read(latex)) == latex


def test_an_index_that_would_capture_its_namesake_is_primed():
    outer, inner, span = t.Bound("i", 1), t.Bound("i", 2), t.Range(t.ONE, t.TWO)
    nested = t.Fold("sum", outer, span, t.Fold("sum", inner, span, t.Multiply(outer, inner)))
    assert to_latex(nested) == r"\sum_{i=1}^{2} \sum_{i'=1}^{2} i i'"


def test_a_long_whole_number_is_printed_in_full():
    assert to_latex(t.Number(Fraction(10**5000))) == "1" + "0" * 5000


@pytest.mark.parametrize(
    ("latex", "needs"),
    [
        (r"\frac{x}{x} + \frac{1}{2}", [r"x \ne 0"]),
        (r"\ln(\sqrt{x} - 1)", [r"x \ge 0", r"\sqrt{x} - 1 > 0"]),
        (r"\sqrt[3]{x} + \frac{1}{1 + e^{-x}} + \sqrt{x^2 + y^2}", []),
        (r"x^{-2} + y^{1/2} + z^c", [r"x \ne 0", r"y \ge 0", "z > 0"]),
        (r"\log_b x", ["x > 0", "b > 0", r"b \ne 1"]),
        (r"p \ln p", [r"p \ge 0"]),
        ("A^{-1}", [r"\det(A) \ne 0"]),
        (r"\sum_{i=1}^{m} \frac{\ln x_i}{y}", [r"x_{i} > 0 \quad \forall i \in \{1, \dots, m\}", r"y \ne 0"]),
        (r"\lim_{x \to 0} \frac{\sin x}{x} \ln a", ["a > 0"]),
        (r"\begin{cases} \frac{1}{y} & x > 0 \\ 0 & \text{otherwise} \end{cases}", [r"\neg (x > 0) \lor y \ne 0"]),
    ],
)
def test_requirements(latex, needs):
    assert [to_latex(need) for need in requirements(read(latex))] == needs


def test_a_whole_exponent_asks_nothing_of_its_base():
    (power,), setting = meanings([side_of("(1 - p)^{n - 2}")], scope_of([r"n \in \mathbb{N}"]))
    assert requirements(power, setting) == []
    assert [to_latex(need) for need in requirements(power)] == ["1 - p > 0"]
