"""Where SymPy alone goes wrong, and where a proof could overlook a point at which something is 0 or empty."""

import os
import subprocess
import sys

import pytest

from melon_proofs.formula.printing import to_latex
from melon_proofs.reading.readings import problem_of
from melon_proofs.symbolic.prover import prove
from tests.symbolic.twins import changing, each, needing

SQUARE = r"A \in \mathbb{R}^{n \times n}"
FROM_ZERO = r"n \in \mathbb{N}"


def proof_of(latex, *given):
    return prove(problem_of(latex, given))


@each(
    changing(r"\sum_{k=0}^n \binom{n}{k} (n-k)! = n! \sum_{k=0}^n \frac{1}{k!}", r"\sum_{k=0}^n \frac{1}{k!}", "e"),
    changing(r"\sum_{i=1}^3 x_i j = j (x_1 + x_2 + x_3)", "j (x_1 + x_2 + x_3)", "x_1 + 2 x_2 + 3 x_3"),
    changing(r"\ln \tanh 40 < 0", "<", "="),
    changing(r"\frac{1}{2^{99}} + \frac{1}{2^{99}} = \frac{1}{2^{98}}", "98", "100"),
    changing(r"\ln(1+e^{x^2+40}) > x^2+40", ">", "="),
    changing(
        r"\sum_{k=0}^3 \binom{n-1}{k} = \frac{n^3 - 3n^2 + 8n}{6}",
        r"\frac{n^3 - 3n^2 + 8n}{6}",
        "2^{n-1}",
        r"n \in \mathbb{N}^+",
    ),
    needing(r"\sqrt[3]{x} \ge 0", r"x \ge 0"),
    needing(r"\ln(xy) \ge \ln x", r"y \ge 1"),
)
def test_what_sympy_or_floats_get_wrong(twins):
    twins.check()


@each(
    needing(r"\sum_{i=1}^n \frac{x}{n} = x", "n > 0", FROM_ZERO),
    needing(r"\sum_{x \in S} \frac{1}{|S|} = 1", "|S| > 0", r"S \subseteq \mathcal{X}"),
    changing(r"\sum_{i=1}^m \sum_{j=1}^{i-1} \frac{i-1}{i} \le m^2", r"\le m^2", r"\ge m"),
    needing(r"\sum_{k=1}^n \frac{e^{z_k}}{\sum_{l=1}^n e^{z_l}} = 1", "n > 0", FROM_ZERO),
    needing(r"\sum_{i=1}^n e^{x_i} > 0", "n > 0", FROM_ZERO),
    needing(r"\exp(x \ln x) > 0 + \mathbb{I}(x = 0)", "x > 0"),
    needing(r"x^n > 0", "x > 0", r"x \ge 0", FROM_ZERO),
)
def test_empty_sums_and_zeros(twins):
    twins.check()


@pytest.mark.parametrize(
    "statement",
    [
        (r"\sum_{i=1}^m \sum_{j=1}^{i-1} \frac{1}{i-1} = m",),
        (r"\sum_{k=5}^{2} k = -7",),
        (r"\arccos\frac{7823207}{7823209} = 0",),
        (r"e^{\pi\sqrt{163}} = 640320^3+744",),
        (r"\lim_{x \to 0} \frac{|x|}{x} = 1",),
        (r"\frac{1}{0} = \frac{1}{0}",),
        (r"\operatorname{sign}(\sin^2 1 + \cos^2 1 - 1) = -1",),
        (r"\ln(-2) = \ln 2",),
        (r"x = 1", "x^2 < 0"),
        (r"\nabla_A \det A = 0 A", SQUARE, r"\det A = 0"),
        (r"f'(0) = 0", r"f(x) = \max(x, 0) - \max(-x, 0)"),
        (r"\operatorname{tr}(AB) = \operatorname{tr}(A) \operatorname{tr}(B)", r"A, B \in \mathbb{R}^{n \times n}"),
    ],
    ids=lambda statement: statement[0],
)
def test_no_proof_of_what_is_false_or_undefined(statement):
    assert proof_of(*statement) is None


@pytest.mark.parametrize(
    "latex",
    [r"9^{9^{9^9}} = x", r"(10^7)! = x", r"2^{2^{34}} = x", r"(x+y+z+a+b)^{60} = x", r"e^{10^9 \ln 2} = x"],
)
def test_giving_up_on_what_is_too_large_to_build(latex):
    assert proof_of(latex) is None


def test_a_long_explicit_sum_is_closed_and_not_written_out():
    assert proof_of(r"\sum_{k=1}^{10^{12}} k x = \frac{10^{12} (10^{12} + 1)}{2} x")


def test_a_derivative_across_a_kink_says_what_it_assumes():
    assert list(map(to_latex, proof_of(r"\frac{d}{dx} \max(0, x) = \mathbb{I}(x > 0)").kinks)) == [r"0 \ne x"]


@pytest.mark.parametrize(
    ("latex", "kink"),
    [
        (r"\frac{d}{dx} \max_{k \in \{2, 3\}} k x = \frac{5 + \operatorname{sign}(x)}{2}", r"2 x \ne 3 x"),
        (r"\int_0^1 \frac{d}{dy} (x \max(y, 0)) dx = \frac{1 + \operatorname{sign}(y)}{4}", r"y \ne 0"),
    ],
)
def test_a_kink_is_not_lost_inside_a_fold_or_a_closed_form(latex, kink):
    proof = proof_of(latex)
    assert list(map(to_latex, proof.kinks + proof.provided)) == [kink]


def test_the_work_does_not_depend_on_the_process():
    script = r"""
from melon_proofs.reading.readings import problem_of
from melon_proofs.symbolic import prover

contexts = []
premises = prover.premises
prover.premises = lambda *arguments: contexts.append(premises(*arguments)) or contexts[-1]
assert prover.prove(problem_of(r"|\sum_{i=1}^m x_i y_i| \le \sqrt{\sum_{i=1}^m x_i^2} \sqrt{\sum_{i=1}^m y_i^2}"))
print(contexts[0].ledger.work_left)
"""
    runs = [
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    ]
    assert runs[0] == runs[1]
