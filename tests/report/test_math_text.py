import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from melon_proofs.report.math_text import inert, math_text, prose_text


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{2PR}{P+R}", "2PR/(P + R)"),
        (r"\frac{a+b}{2c}", "(a + b)/(2c)"),
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"\frac{\frac{a}{b}}{\frac{c}{d}}", "(a/b)/(c/d)"),
        (r"\frac{a}{b}^2 + {a+b}^2", "(a/b)² + (a + b)²"),
        (r"\frac{1}{(a+b)(c+d)}", "1/((a + b)(c + d))"),
        (r"\frac{1}{(a+b)^2}", "1/(a + b)²"),
        (r"\lim_{m\to\infty}\left(1-\frac1m\right)^m \approx 0.368", "lim(m→∞) (1 − 1/m)ᵐ ≈ 0.368"),
        (r"\sum_{i=1}^{m}\mathbb{I}(f(x_i)\ne y_i)", "∑ᵢ₌₁ᵐ 𝕀(f(xᵢ) ≠ yᵢ)"),
        (r"2^{|\mathcal{X}|-1}", "2^(|𝒳| − 1)"),
        (r"\frac{\partial L}{\partial w} = -2X^\top y", "∂L/∂w = −2Xᵀy"),
        (r"\sqrt{x^2+1}\,\sqrt[3]{y}", "√(x² + 1) ³√y"),
        (r"\begin{pmatrix}1&-2\\3&4\end{pmatrix}", "[1, −2; 3, 4]"),
        (r"\log_2 p + \operatorname{tr}(AB) + \Gamma(\lambda)", "log₂ p + tr(AB) + Γ(λ)"),
        (r"\text{好瓜 rate} := \binom{n}{k}", "好瓜 rate := C(n, k)"),
        (r"\unknown x", r"\unknown x"),
    ],
)
def test_latex_reads_as_mathematics(latex, text):
    assert math_text(latex) == text


def test_prose_keeps_its_words():
    assert prose_text(r"It holds if $x_1 \ge 0$, at a_b.") == "It holds if x₁ ≥ 0, at a_b."


def test_escapes_and_direction_marks_are_replaced_one_for_one():
    assert inert("a\x1b[2J\x9b\u202e\nb") == "a\ufffd[2J\ufffd\ufffd b"


@pytest.mark.parametrize("opening", ["{", r"\frac", r"\sqrt[", "x^", r"\begin{pmatrix}"])
def test_any_depth_gives_a_result(opening):
    assert math_text(opening * 3000 + "@").count("@") == 1


PIECES = [*"{}^_&[]()x1 -\x1b\n\\", r"\frac", r"\sqrt", r"\text", r"\begin", r"\end", r"\left", r"\not", r"\mathbb"]


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES) | st.characters()).map("".join))
def test_any_text_gives_one_inert_line(latex):
    assert not any(unicodedata.category(character).startswith(("Cc", "Cf")) for character in math_text(latex))
