"""Arithmetic as it is written by hand. The loose step is not reported, and its wrong twin is refuted."""

import pytest

from melon_proofs import prove
from melon_proofs.results import Verdict

QUOTIENT = r"\lim_{h \to 0} \frac{(x+h)^2 - x^2}{h}"


@pytest.mark.parametrize(
    ("loose", "wrong"),
    [
        (r"0.49 \times 2.6/2.3 = 0.54", r"0.5 \times 0.4 = 0.22"),
        (r"9.8 \times 70 = 686.7", r"9.0 \times 70 = 631.4"),
        (r"\sqrt{8/3} = \sqrt{2.66}", r"\sqrt{8/3} = \sqrt{2.64}"),
        (r"0.26 \times 4 = 1.07", r"0.25 \times 4 = 1.03"),
        (r"\pi \cdot 5^2 = 78.50", r"\pi \cdot 5^2 = 78.60"),
        (r"\frac13 + \frac13 + \frac13 = 0.99", r"\frac13 + \frac13 = 0.68"),
        (r"\sqrt{800/3} = \sqrt{267} = 16.33", r"\sqrt{800/3} = \sqrt{267} = 16.43"),
        (r"224 \times 224 \times 3 = 150000", r"12 \times 11 = 130"),
        ("1/3 = 0.33333334", r"\sqrt{2} = 1.41422356"),
        ("3 + 4 = 7 + 5 = 12", "3 + 4 = 8 + 5 = 13"),
        (r"100 - 68 = 32\%", r"1/4 = 0.25\%"),
        (r"\frac{80 + 90 + 70}{3} = 80\%", r"\frac{12 - 10}{10} = 0.2\%"),
        (r"(100\% - 95\%)/2 = 2.5", r"5\% \times 10\% = 50\%"),
        (r"100 \times \frac{1}{400} = 0.25\%", r"100 \times \frac{1}{400} = 0.35\%"),
        (r"6 * 5/9 C \approx 3.3 C", "(2h)^2 = 4h"),
        ("72 km/h = 20 m/s", "2m + 3m = 6m"),
        (r"3 \times \$4.50 = \$13.50", r"3 \times \$4.50 = \$12.50"),
        (r"10 \sin(37) = 6.02", r"10 \sin(37) = 7.99"),
        (r"\arctan(1) = 45", r"\arctan(1) = 60"),
        ("1011 + 110 = 10001", "1011 + 110 = 10011"),
        ("1101 = 8 + 4 + 1", "1101 = 8 + 2 + 1"),
        ("2.500 + 500 = 3.000", "2.500 + 500 = 4.000"),
        ("2.3 + 1.4 = 6 + 4", "2.3 + 1 = 6 + 1"),
        (r"15 = 1 \bmod 7", r"17 \bmod 5 = 7"),
        (r"3 + 5 = 1 \quad (\bmod 7)", r"3 + 5 = 2 \quad (\bmod 7)"),
        (r"1/3 = 0.\dot{3}", r"1/3 = 0.\dot{4}"),
        (r"\exp(-d^2 / 2 \cdot \frac12) = \exp(-d^2)", r"3/4 \cdot 2 = 3/8"),
        ("(3, 4) = (0.6, 0.8)", "(3, 4)/5 = (0.6, 0.9)"),
        (f"{QUOTIENT} = 2x + h", f"{QUOTIENT} = 3x + h"),
        (
            r"\lim_{n \to \infty} \frac{n+1}{n} = \frac{n}{n} + \frac{1}{n} = 1 + 0",
            r"\lim_{n \to \infty} \frac{n+1}{n} = 2",
        ),
    ],
)
def test_a_loose_step_and_its_wrong_twin(steps, loose, wrong):
    results = steps(f"So $${loose}$$")
    assert results
    assert not any(step.is_finding or step.suspect or step.verdict is Verdict.UNREAD for step in results)
    assert any(step.verdict is Verdict.REFUTED for step in steps(f"So $${wrong}$$"))


@pytest.mark.parametrize(
    ("text", "loose", "wrong"),
    [
        (r"In $\mathbb{Z}_7$, $$3 \times 5 = %s$$", "1", "2"),
        (r"So $$\left\| \begin{bmatrix} 3 & 0 \\ 0 & 4 \end{bmatrix} \right\|_%s = 4$$", "2", "F"),
        (
            r"For five, $${n \choose k} = {5 \choose 3} = 10$$ For six, $${n \choose k} = {6 \choose 2} = %s$$",
            "15",
            "12",
        ),
    ],
)
def test_what_stands_round_a_step_may_excuse_it(steps, text, loose, wrong):
    assert not any(step.is_finding or step.suspect for step in steps(text % loose))
    assert any(step.is_finding or step.suspect for step in steps(text % wrong))


def test_a_mixed_number_that_holds_needs_no_edit(steps):
    (step,) = steps(r"So $$2\frac{1}{2} \times 2 = 5$$")
    assert (step.verdict, step.suspect) == (Verdict.UNDECIDED, None)


def test_a_statement_is_not_excused_by_rounding_on_the_way():
    assert prove(r"\pi \cdot 5^2 = 78.50").verdict is Verdict.REFUTED
