"""An assumption that the prover adds may only remove points at which a side has no value."""

import pytest

from melon_proofs import prove
from melon_proofs.judge import judge
from melon_proofs.reading.readings import scope_of, steps_of

WHOLE = r"m, n \in \mathbb{N}^+"
SQUARE = r"A, B, C \in \mathbb{R}^{3 \times 3}"
SPLIT = r"\sum_{i=1}^n x_i = \sum_{i=1}^k x_i + \sum_{i=k+1}^n x_i"
ACROSS_A_POLE = r"\int_1^b \frac{1}{x^2} dx = 1 - \frac{1}{b}"


def step(latex, *given):
    (result,) = prove(latex, given).steps
    return result


@pytest.mark.parametrize(
    ("row", "at"),
    [
        ((r"\lim_{n \to \infty} r^n = 0", r"0 \le r \le 1"), {"r": "1"}),
        ((r"\int_0^\pi \sin(mx) \sin(nx) dx = 0", WHOLE), {"m": "1", "n": "1"}),
        ((r"\sum_{k=1}^\infty p (1-p)^{k-1} = 1", r"0 \le p \le 1"), {"p": "0"}),
        ((r"\lim_{x \to \infty} \frac{(a - 4.1) x + 1}{(a - 4.1) x + 3} = 1",), {"a": r"\frac{41}{10}"}),
        ((r"\prod_{i=3}^n 2 = 2^{n-2}",), {"n": "1"}),
        ((r"\frac{d}{dx} (x |x|) = 2 |x| + \mathbb{I}(x = 0)",), {"x": "0"}),
        ((r"\ln x < x / e",), {"x": "e"}),
        ((r"x^2 \ne 3",), {"x": r"\sqrt{3}"}),
        ((r"\sum_{k=1}^n \frac{1}{k} < 9",), {"n": "4550"}),
        ((r"|\sin n| > 0.001", r"n \in \mathbb{N}^+"), {"n": "355"}),
    ],
)
def test_a_failure_at_one_special_point_is_found(row, at):
    assert step(*row).counterexample.at == at


@pytest.mark.parametrize(
    "row",
    [
        (SPLIT,),
        (ACROSS_A_POLE,),
        (r"\int_0^1 \frac{1}{(x-c)^2} dx = \frac{1}{c-1} - \frac{1}{c}",),
        (r"\|x\|_2 \le 2 \|x\|_\infty",),
        (r"\operatorname{rank}(A^2) = \operatorname{rank}(A)", SQUARE),
        (r"\operatorname{tr}(ABC) > 0", SQUARE, r"A \succ 0", r"B \succ 0", r"C \succ 0"),
        (r"-\sum_{i=1}^n p_i \ln p_i \le 4", "p_i > 0", r"\sum_{i=1}^n p_i = 1"),
        (r"\ln \ln x < 4", "x > 3"),
        (r"P(X \ge 10 E[X]) \le 0.09", "X > 0"),
        (r"10^{-8} \approx 10^{-2}",),
        (r"\lim_{n \to \infty} \frac{x^n}{e^{5n}} = 0", "x > 0"),
        (r"\int_a^b \frac{1}{x^2} dx \le \frac{1}{|a|} + \frac{1}{|b|}",),
        (r"\arg\min_{x \le 5} (x - \ln \ln a)^2 = \ln \ln a", "a > 3"),
    ],
)
def test_a_failure_far_from_the_usual_samples_is_found(row):
    assert step(*row).verdict == "refuted"


@pytest.mark.parametrize(
    ("row", "provided"),
    [
        ((r"\sum_{k=0}^\infty r^k = \frac{1}{1-r}",), ("|r| < 1",)),
        ((r"\int_0^\infty e^{-ax} dx = \frac{1}{a}",), ("a > 0",)),
        ((r"\lim_{n \to \infty} r^n = 0", r"0 \le r < 1"), ()),
        ((r"\int_1^x \frac{1}{t} dt = \ln x",), ()),
        ((ACROSS_A_POLE, "b > 1"), ()),
        ((SPLIT, "k < n"), ()),
        ((r"\sum_{i=1}^n \sum_{j=i+1}^n 1 = \binom{n}{2}",), ()),
        ((r"\sum_{i=5}^3 i = 0",), ()),
    ],
)
def test_a_proof_says_how_it_narrows_what_was_given(row, provided):
    result = step(*row)
    assert (result.verdict, result.provided) == ("proved", provided)
    assert set(provided) <= set(result.assuming)


@pytest.mark.parametrize(("latex", "provided"), [(SPLIT, r"k \le n"), (ACROSS_A_POLE, r"b \ge 0")])
def test_notes_are_understood_to_keep_ranges_in_order_and_clear_of_poles(latex, provided):
    result = judge(steps_of(latex)[0], scope_of([]))
    assert (result.verdict, result.provided) == ("proved", (provided,))


@pytest.mark.parametrize(("value", "verdict"), [("0.7", "proved"), ("0.8", "refuted")])
def test_conditions_may_leave_one_point_only(value, verdict):
    assert step(rf"P(A \cup B) = {value}", "P(A) = 0.3", "P(B) = 0.5", r"P(A \cap B) = 0.1").verdict == verdict


@pytest.mark.parametrize(
    ("latex", "verdict"),
    [
        (r"0.5 \times 0.5 = 0.2", "undecided"),
        (r"0.5 \times 0.5 = 0.3", "undecided"),
        (r"0.1 \times 0.1 = 0.0", "undecided"),
        (r"0.5 \times 0.5 \approx 0.3", "proved"),
        (r"0.697 \times 0.5 = 0.349", "proved"),
        (r"1/3 = 0.3", "proved"),
        (r"e^{-5} = 0.0", "undecided"),
        (r"\sqrt{x} + \sqrt{-x} = 5x", "undecided"),
        (r"\lim_{x \to \infty} \frac{(a^2 - 2) x + 1}{(a^2 - 2) x + 2} = 1", "undecided"),
        (r"\sum_{i=1}^n x_i = \sum_{i=1}^{j-1} x_i + x_j + \sum_{i=j+1}^n x_i", "proved"),
        (r"2^{100} \approx 10^{30}", "tested"),
        (r"\int_a^b \frac{1}{x^3} dx = \frac{1}{2a^2} - \frac{1}{2b^2}", "undecided"),
    ],
)
def test_what_is_neither_exact_nor_plainly_wrong(latex, verdict):
    assert step(latex).verdict == verdict


@pytest.mark.parametrize(
    "row",
    [
        (r"\ln \ln x < 5 + y", "y e^y = 1", "x > 3"),
        (r"\lfloor \ln \ln x / 5 \rfloor / 150 + 0.5 = 0.50", "x > 3"),
        (r"\arg\min_x (5 - \ln \ln a) (x^4 + e^x) = \arg\min_x (x^4 + e^x)", "a > 3"),
    ],
)
def test_a_failure_that_only_the_thorough_look_sees_and_that_refutes_nothing_still_counts(row):
    assert step(*row).verdict == "undecided"


@pytest.mark.parametrize(
    ("latex", "given", "verdict"),
    [
        ("r^n = o(1)", r"0 \le r \le 1", "undecided"),
        ("r^n = o(1)", r"0 \le r < 1", "proved"),
        ("r^n = O(1)", r"0 \le r \le 1", "proved"),
        (r"\frac{n}{a n + 1} = O(1)", r"a \ge 0", "undecided"),
    ],
)
def test_an_order_is_tried_where_the_limit_of_its_ratio_does_not_reach(latex, given, verdict):
    assert step(latex, given).verdict == verdict
