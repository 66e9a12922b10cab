"""The likeliest reading decides. A less likely one only holds a refutation back, and a chain keeps one convention."""

import pytest

from melon_proofs import prove
from melon_proofs.judge import Options, judge
from melon_proofs.reading.dialect import NOTES
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Scope, meanings, scope_of, side_of, steps_of
from melon_proofs.reasons.reading import Reading


def result(latex, given=()):
    (step,) = steps_of(latex)
    return judge(step, scope_of(given), Options(prove=False, effort=0.5))


@pytest.mark.parametrize(
    ("likeliest", "less_likely"),
    [
        (r"\ln ab = \ln(ab)", r"\ln ab = b \ln a"),
        (r"-b/2a = -\frac{b}{2a}", r"-b/2a = -\frac{ab}{2}"),
        (r"a \cdot b / c \cdot b = \frac{a b^2}{c}", r"a \cdot b / c \cdot b = \frac{a}{c}"),
        (r"1/2 m v^2 = \frac{m v^2}{2}", r"1/2 m v^2 = \frac{1}{2 m v^2}"),
        (r"\prod_{i=1}^n x_i c = c^n \prod_{i=1}^n x_i", r"\prod_{i=1}^n x_i c = c \prod_{i=1}^n x_i"),
        (r"\frac{d}{dx} x^2 + 3x = 2x + 3", r"\frac{d}{dx} x^2 + 3x = 5x"),
        ("A(B + C) = AB + AC", "(A + B)(A - B) = A^2 - B^2"),
        ("u(2h) + u(x+h) = u(x+h) + u(2h)", "u(x+h) - u(x-h) = u(2h)"),
        (r"x^{(2)} + x = x + x^{(2)}", r"x^{(2)} = x \cdot x"),
    ],
)
def test_a_less_likely_reading_proves_nothing(likeliest, less_likely):
    assert result(likeliest).verdict.holds
    held_back = result(less_likely)
    assert held_back.verdict == "undecided"
    assert held_back.is_because(Reading.HOLDS_IF_READ_AS)


def test_the_reason_shows_the_reading():
    assert r"\ln(a) b = b \ln(a)" in result(r"\ln ab = b \ln a").reason


def test_a_reading_that_nobody_means_holds_nothing_back():
    assert result(r"\sin 2x = x \sin 2").verdict == "refuted"


def test_a_chain_keeps_to_one_base():
    assert prove(r"\log 4 = 2 = \log 8 - 1")
    assert prove(r"\log e^2 = 2 = 2 \log e")
    assert not prove(r"\log 10^3 = 3 = \log e^3")
    assert [step.verdict for step in prove(r"\log 4 = 2 = \log e^2").steps] == ["proved", "refuted"]


def test_a_step_that_holds_in_every_convention_lists_that_of_its_chain():
    first, second = prove(r"\log 2 + \log 4 = \log 8 = 3").steps
    assert first.verdict == second.verdict == "proved"
    assert first.assuming == second.assuming == (r"\log = \log_2",)


@pytest.mark.parametrize(
    ("true", "false", "given"),
    [
        ("tr(ABC) = tr(CAB)", "tr(ABC) = tr(BAC)", []),
        ("tr(CAB) = tr(BCA)", "tr(CAB) = tr(CBA)", []),
        (r"\det(AKB) = \det(KAB)", r"\nabla_A tr(ABK) = B^T K^T", []),
        ("(I + AB)^{-1} A = A (I + BA)^{-1}", "(I + AB)^{-1} = (I + BA)^{-1}", []),
        ("(P^{-1} A P)^2 = P^{-1} A^2 P", "P^{-1} A P = A", []),
        ("tr(MNP) = tr(NPM)", "tr(MNP) = tr(NMP)", []),
        ("(I - A)^2 = I - 2A + A^2", "(I - A)^2 = I - A^2", []),
        (r"(I - Q) \sum_{k=0}^2 Q^k = I - Q^3", r"(I - Q) \sum_{k=0}^2 Q^k = I - Q^2", []),
        ("(N A)^T = N A^T", "(N A)^T = N A", []),
    ],
)
def test_evident_shapes_bind(true, false, given):
    assert result(true, given).verdict.holds
    assert result(false, given).verdict == "refuted"


def test_capitals_that_cannot_be_matrices_are_numbers():
    assert result(r"\frac{2}{P^{-1} + R^{-1}} = \frac{2PR}{P + R}").verdict.holds
    assert result(r"\ln(AB) = \ln A + \ln B").verdict.holds


def test_two_declared_columns_side_by_side_prove_nothing_in_notes():
    scope = scope_of([r"\theta \in \mathbb{R}^d"], Scope(dialect=NOTES))
    (step,) = steps_of(r"\|\theta\|_2 = \sqrt{\theta\theta}")
    assert judge(step, scope).is_because(Reading.HOLDS_IF_READ_AS)


def test_conditions_may_trail_a_statement():
    assert prove(r"\sqrt{x^2} = x, \quad x > 0")
    assert prove(r"\sqrt{x^2} = x, \quad x < 0").verdict == "refuted"
    assert prove("x = 1, y = 2").verdict == "unread"


@pytest.mark.parametrize("gradient", [r"\nabla_w \|Xw-y\|^2 + \lambda\|w\|^2", r"\nabla_w \|Xw-y\|^2 + \lambda w^T w"])
def test_a_coefficient_stays_a_number(gradient):
    assert result(gradient + r" = 2X^T(Xw - y) + 2\lambda w").verdict.holds
    with pytest.raises(NoMeaning):
        meanings([side_of(r"\nabla_w (\|Xw-y\|^2) + \lambda\|w\|^2")], Scope())


def test_a_word_with_a_value_may_be_an_exponent():
    assert prove(r"1/p = p^{\mathrm{loss}}", given=[r"\mathrm{loss} = -1"]).verdict == "undecided"
