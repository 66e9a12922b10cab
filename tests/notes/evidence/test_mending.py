from random import Random

import pytest

from melon_proofs import prove
from melon_proofs.judge import Options
from melon_proofs.latex.edits import small_edits
from melon_proofs.notes.evidence.differences import edit_between
from melon_proofs.notes.evidence.edits import mend
from melon_proofs.reading.dialect import NOTES
from melon_proofs.reading.readings import Scope, scope_of, side_of, steps_of


def mended(latex, *given, sides="right"):
    return mend(steps_of(latex)[0], scope_of(given, Scope(dialect=NOTES)), Options(), sides)


@pytest.mark.parametrize(
    ("left", "wrong", "right"),
    [
        ("(a-b)^2", "a^2+2ab+b^2", "a^2-2ab+b^2"),
        ("(a+b)^3", "a^3+6a^2b+3ab^2+b^3", "a^3+3a^2b+3ab^2+b^3"),
        (r"\frac{d}{dx}\frac{1}{1+x}", r"-\frac{1}{(1+x)}", r"-\frac{1}{(1+x)^2}"),
        (r"\frac{1}{n}\sum_{i=1}^n (x_i - c)", r"\sum_{i=1}^n x_i - c", r"\frac{1}{n}\sum_{i=1}^n x_i - c"),
        ("(AB)^T", "A^T B^T", "B^T A^T"),
        (r"\|Xw\|^2", "w^T X X w", r"w^T X^{\top} X w"),
        (
            r"\sum_{i=1}^n \sum_{j=1}^m a_i b_j",
            r"\sum_{j=1}^m b_j \sum_{i=1}^n a_j",
            r"\sum_{j=1}^m b_j \sum_{i=1}^n a_i",
        ),
        (r"\sum_{k=1}^{n} x_k - x_n", r"\sum_{k=1}^{n} x_k", r"\sum_{k=1}^{n-1} x_k"),
        ("p(a|b)", r"\frac{p(a,b)}{p(a)}", r"\frac{p(a,b)}{p(b)}"),
        (r"\mathrm{Var}(X)", "E[X^2] - E[X]", "E[X^2] - E[X]^2"),
        (r"\frac{d}{dx} f(x)g(x)", "f'(x)g(x) - f(x)g'(x)", "f'(x)g(x) + f(x)g'(x)"),
        (r"e^{\ln a - \ln b}", r"\frac{b}{a}", r"\frac{a}{b}"),
        (r"\exp\left(\sum_i x_i\right)", r"\sum_i e^{x_i}", r"\prod_i e^{x_i}"),
    ],
)
def test_it_undoes_the_typo(left, wrong, right):
    found = mended(f"{left} = {wrong}")
    assert found.says_something
    assert found.step.right.syntax == side_of(right).syntax


def test_the_typo_may_be_on_the_left():
    found = mended(r"\frac{x^2+1}{x-1} = x+1", sides="both")
    assert (found.on_left, found.latex) == (True, r"\frac{x^2-1}{x-1} = x+1")
    assert str(found.why) == r"it holds with $\frac{x^{2}-1}{x-1}$ in the place of $\frac{x^{2}+1}{x-1}$"


def test_an_inequality_is_turned_round():
    assert mended(r"a^2 + b^2 \le 2ab").latex == r"a^2 + b^2 \ge 2ab"


def test_the_ends_of_a_difference_trade_places():
    found = mended(r"\ln\frac{a}{b} = f(b) - f(a)", r"f(x) = \ln x")
    assert found.latex == r"\ln\frac{a}{b} = f(a) - f(b)"


def test_a_rounded_formula_gets_its_lost_factor():
    assert mended(r"\sqrt{128} B D \approx 11.3 B").latex == r"\sqrt{128} B D \approx 11.3 D B"


def test_no_factor_is_telling_that_only_makes_both_sides_vanish():
    found = mended("b + c = 3 x y", "b = 0", "c = 0")
    assert found is None or not found.says_something


def test_the_objective_of_an_optimum_is_mended():
    found = mended(r"\arg\min_w \sum_i (f(x_i) - y_i)^2 = \arg\min_w \sum_i (y_i - f(x_j))^2")
    assert found.says_something and found.step.right.text == r"\arg\min_w \sum_i (y_i - f(x_i))^2"


@pytest.mark.parametrize(
    ("latex", "given"),
    [
        ("W R R^T W^T + C = W W^T + C", "R^T R = I"),
        ("-(P + P') y - c = -2 P y - c", "P^T = P"),
    ],
)
def test_an_edit_that_stands_in_for_an_unsaid_fact_is_not_telling(latex, given):
    found = mended(latex, given, sides="both")
    assert found is None or not found.says_something


def test_no_factor_is_telling_that_only_cancels_a_letter():
    found = mended("x - g = x + h d", "d = -g")
    assert found is None or not found.says_something


def test_it_uses_the_definitions_in_scope():
    assert mended("g'(k) = a k^{1-a}", "g(k) = k^a").latex == "g'(k) = a k^{a-1}"


@pytest.mark.parametrize(
    "latex",
    [
        "A = A^T", "f(x) = f(-x)", "AB = BA", "x - y = 0", "x_i = x_j", "x^2 + y > 0", "p(x,y) = p(x)p(y)",
        r"\frac{\partial}{\partial a}(a^2 + b) = 0", "(a+b)^2 = a^2 + b^2", "y = wx + b",
        r"1 - \frac{d!}{d^n (d-n)!} \approx 1 - \exp(-\frac{n(n-1)}{2d})",
        "HHv = Hv", "c v = c^2 v", "n = n - 1", "k = k + 1", r"L(g) = \min_h L(h)",
        r"\arg\max_w \ln(a w) = \arg\max_w \ln(w)", "(a+b)^2 = a^2 + 2ab + b^2",
    ],
)  # fmt: skip
def test_a_condition_or_a_true_step_has_no_telling_edit(latex):
    found = mended(latex, sides="both")
    assert found is None or not found.says_something


@pytest.mark.parametrize(
    ("written", "other", "kind"),
    [
        ("a + 2b", "a - 2b", "sign"),
        (r"\frac{(n+m-1) s}{v}", r"\frac{(n+m-2)s}{v}", "constant"),
        (r"\sum_i a_i x_i", r"\sum_i a_i x_j", "index"),
        ("X^T y", "X y", "transpose"),
        (r"\frac{1}{n}\sum_i x_i", r"\sum_i x_i", "factor"),
        ("A B c", "B A c", "order"),
        ("(x-y)^2", "(x-y)", "exponent"),
        ("a + b", r"a  +  {b}", None),
        ("a + b + c", "a - b - c", None),
        ("x_i y_i", "x_j y_j", None),
    ],
)
def test_one_edit_between_two_formulas(written, other, kind):
    change = edit_between(side_of(written), side_of(other))
    assert (change and change.kind) == kind


@pytest.mark.parametrize("seed", range(12))
def test_a_random_slip_in_an_expanded_product_is_mended_truly(seed):
    random = Random(seed)
    a, b, c, d = random.sample(range(2, 9), 4)
    left, right = f"({a}x + {b}y)({c}x - {d}y)", f"{a * c}x^2 {b * c - a * d:+}xy - {b * d}y^2"
    slip = random.choice([edit for edit in small_edits(right) if edit.kind in ("sign", "constant", "letter")])
    assert not prove(f"{left} = {slip.latex}")
    assert prove(mended(f"{left} = {slip.latex}").latex)


@pytest.mark.parametrize(
    ("latex", "given"),
    [
        (r"\sum_{i=1}^n x_i (y_i - b) = 0", r"\sum_{i=1}^n (y_i - b) = 0"),
        ("E[E[G | u] | s] = E[G | s]", "c > 0"),
        ("y - z = Iy - Hy", "z = Hy"),
    ],
)
def test_an_edit_that_makes_a_step_trivial_is_not_telling(latex, given):
    found = mended(latex, given, sides="both")
    assert found is None or not found.says_something


@pytest.mark.parametrize(
    ("wrong", "right", "given"),
    [
        ("E[g(X, Y)] = E[Y + X]", "E[Y - X]", "g(x, y) = y - x"),
        (r"P(T \le t) = P(X - Y \le t)", r"P(X + Y \le t)", "T = X + Y"),
        ("Var(T) = Var(X - Y)", "Var(X + Y)", "T = X + Y"),
    ],
)
def test_a_typo_is_found_inside_a_mean_a_probability_or_a_variance(wrong, right, given):
    found = mended(wrong, given)
    assert (found.says_something, found.step.right.text) == (True, right)
