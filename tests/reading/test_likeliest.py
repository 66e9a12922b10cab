"""The likeliest reading decides. A less likely one only holds a refutation back, and a chain keeps one convention."""

import pytest

from melon_proofs.judge import Options, judge
from melon_proofs.reading.readings import scope_of, steps_of
from melon_proofs.reasons.reading import Reading


def result(latex, given=()):
    (step,) = steps_of(latex)
    return judge(step, scope_of(given), Options(prove=False, effort=0.5))


@pytest.mark.parametrize(
    ("likeliest", "less_likely"),
    [
        (r"\ln ab = \ln(ab)", r"\ln ab = b \ln a"),
        (r"-b/2a = -\frac{b}{2a}", r"-b/2a = -\frac{ab}{2}"),
        (r"1/2 m v^2 = \frac{m v^2}{2}", r"1/2 m v^2 = \frac{1}{2 m v^2}"),
        (r"\prod_{i=1}^n x_i c = c^n \prod_{i=1}^n x_i", r"\prod_{i=1}^n x_i c = c \prod_{i=1}^n x_i"),
        (r"\frac{d}{dx} x^2 + 3x = 2x + 3", r"\frac{d}{dx} x^2 + 3x = 5x"),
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
