"""Each lemma as the prover applies it.

A test gives the prover alone a family of statements, some with a condition or a coefficient wrong. It must prove just
those that plain loops over all small cases find true, and cite the lemma.
"""

import math
import re
from fractions import Fraction
from itertools import permutations, product
from pathlib import Path

import pytest
import sympy

import melon_proofs.symbolic
from melon_proofs import limits
from melon_proofs.reading.readings import problem_of
from melon_proofs.symbolic.lemmas import LEMMAS
from melon_proofs.symbolic.prover import prove

SMALL = (-1, 0, 2)
GRID = [k / 8 for k in range(-40, 41)]
ROUNDING = 1e-12
SQUARE = r"A, B \in \mathbb{R}^{n \times n}"
TWO_BY_TWO = [sympy.ImmutableMatrix(2, 2, entries) for entries in ((1, 2, 0, 1), (2, 0, 1, 1), (0, -1, 3, 1))]


@pytest.fixture
def family(request, monkeypatch):
    """Takes triples of a statement, its conditions and its truth. The lemma is the one that the test is named for."""
    monkeypatch.setattr(limits, "PROOF_WORK", 8_000)  # a false statement uses it all

    def check(members):
        cited, truths = set(), set()
        for latex, given, true in members:
            proof = prove(problem_of(latex, given))
            assert (proof is not None) == true, (latex, given)
            cited.update(proof.lemmas if proof else ())
            truths.add(true)
        assert truths == {True, False}
        assert request.node.name.removeprefix("test_").replace("_", "-") in cited

    return check


def vectors(length, values=SMALL):
    return list(product(values, repeat=length))


def dot(*factors):
    return sum(map(math.prod, zip(*factors, strict=True)))


def test_every_name_that_is_cited_has_a_statement_and_a_test():
    source = "".join(path.read_text("utf-8") for path in Path(melon_proofs.symbolic.__file__).parent.rglob("*.py"))
    assert set(re.findall(r'(?:cite\(|lemma=)"([^"]+)"', source)) == set(LEMMAS)
    assert all(f"test_{name.replace('-', '_')}" in globals() for name in LEMMAS)


def test_count_of_functions(family):
    family(
        (
            rf"\sum_{{s \in \{{{', '.join(map(str, values))}\}}^n}} 1 = {base}^{{n + {shift}}}",
            [],
            all(len(vectors(n, values)) == base ** (n + shift) for n in range(1, 5)),
        )
        for values, base, shift in product(((0, 1), (0, 1, 2)), (2, 3), (0, 1))
    )


def test_sum_over_functions(family):
    family(
        (
            rf"\sum_{{s \in \{{0,1,2\}}^n}} s_1^2 s_{j} = {c} \cdot 3^{{n-2}}",
            [r"n \ge 2"],
            all(sum(s[0] ** 2 * s[j - 1] for s in vectors(n, range(3))) == c * 3 ** (n - 2) for n in range(2, 6)),
        )
        for j, c in product((1, 2), (9, 15, 27))
    )


def test_sum_of_products(family):
    def holds(a, b, x):
        terms = (math.prod(own + bit for own, bit in zip(x, s, strict=True)) for s in vectors(len(x), (0, 1)))
        return sum(terms) == math.prod(a * own + b for own in x)

    family(
        (
            rf"\sum_{{s \in \{{0,1\}}^n}} \prod_{{k=1}}^n (x_k + s_k) = \prod_{{k=1}}^n ({a} x_k + {b})",
            [],
            all(holds(a, b, x) for n in (1, 2, 3) for x in vectors(n)),
        )
        for a, b in product((1, 2), (1, 2))
    )


def test_sum_of_indicator(family):
    family(
        (
            rf"\sum_{{i={start}}}^n \mathbb{{I}}(i = {j}) i^2 = {j * j}",
            [rf"n \ge {least}"],
            all(sum((i == j) * i * i for i in range(start, n + 1)) == j * j for n in range(least, 6)),
        )
        for start, j, least in product((1, 2), (1, 2, 3), (2, 3))
    )


def test_sum_of_powers(family):
    family(
        (
            rf"\sum_{{k={start}}}^n k^{p} = \frac{{n^2 (n+1)^2}}{{4}} - {c}",
            [],
            all(4 * (sum(k**p for k in range(start, n + 1)) + c) == (n * (n + 1)) ** 2 for n in range(1, 9)),
        )
        for start, p, c in product((1, 2), (2, 3), (0, 1))
    )


def test_geometric_sum(family):
    def holds(start, shift, n, r):
        return (r - 1) * sum(r**k for k in range(start, n + 1)) == r ** (n + shift) - r**start

    family(
        (
            rf"\sum_{{k={start}}}^n r^k = \frac{{r^{{n + {shift}}} - r^{start}}}{{r - 1}}",
            [],
            all(holds(start, shift, n, r) for n, r in product(range(1, 6), (-2, 0, Fraction(1, 2), 3))),
        )
        for start, shift in product((0, 1, 2), (0, 1))
    )


def test_binomial_theorem(family):
    family(
        (
            rf"\sum_{{k={start}}}^n \binom{{n}}{{k}} {a}^k = {b}^n - {c}",
            [],
            all(sum(math.comb(n, k) * a**k for k in range(start, n + 1)) == b**n - c for n in range(1, 7)),
        )
        for start, (a, b), c in product((0, 1), ((2, 3), (3, 3), (3, 4)), (0, 1))
    )


def test_induction(family):
    family(
        (
            rf"\sum_{{k=1}}^n (k + {a}) k! = (n + {b})! - {c}",
            [],
            all(
                sum((k + a) * math.factorial(k) for k in range(1, n + 1)) == math.factorial(n + b) - c
                for n in range(1, 9)
            ),
        )
        for a, b, c in product((0, 1), repeat=3)
    )


def test_inverse_of_product(family):
    def holds(order, a, b):
        first, second = ({"A": a, "B": b}[letter] for letter in order)
        return (a * b).inv() == first.inv() * second.inv()

    family(
        (
            rf"(AB)^{{-1}} = {order[0]}^{{-1}} {order[1]}^{{-1}}",
            [SQUARE],
            all(holds(order, a, b) for a, b in permutations(TWO_BY_TWO, 2)),
        )
        for order in ("AB", "BA", "BB")
    )


def test_determinant_of_product(family):
    family(
        (
            rf"\det(AB) = \det(A)^{power} \det(B)",
            [SQUARE],
            all((a * b).det() == a.det() ** power * b.det() for a, b in permutations(TWO_BY_TWO, 2)),
        )
        for power in (1, 2)
    )
    # Factors that are not square cannot change places.
    assert prove(problem_of(r"\det(X^T X) = \det(X X^T)", [r"X \in \mathbb{R}^{m \times n}"])) is None


def test_tangent_to_exp(family):
    family(
        (
            rf"e^{{{a} x}} {relation} 1 + {b} x",
            [],
            all(math.exp(a * x) > 1 + b * x - (ROUNDING if relation == r"\ge" else 0) for x in GRID),
        )
        for a, b, relation in product((2, 3), (2, 3), (r"\ge", ">"))
    )


def test_tangent_to_ln(family):
    family(
        (
            rf"\ln({a} + x) {relation} x + {b}",
            [],
            all(math.log(a + x) < x + b + (ROUNDING if relation == r"\le" else 0) for x in GRID if a + x > 0),
        )
        for a, b, relation in product((1, 2), (0, 1), (r"\le", "<"))
    )


def test_log_sum_inequality(family):
    def holds(mass_p, mass_q, p, q):
        p, q = ([mass * own / sum(row) for own in row] for mass, row in ((mass_p, p), (mass_q, q)))
        return sum(a * math.log(a / b) for a, b in zip(p, q, strict=True)) >= -ROUNDING

    family(
        (
            r"\sum_{i=1}^n p_i \ln \frac{p_i}{q_i} \ge 0",
            ["p_i > 0", "q_i > 0", rf"\sum_{{i=1}}^n p_i = {mass_p}", rf"\sum_{{i=1}}^n q_i = {mass_q}"],
            all(holds(mass_p, mass_q, p, q) for p, q in product(vectors(3, (1, 2, 5)), repeat=2)),
        )
        for mass_p, mass_q in product((1, 2), repeat=2)
    )


def test_jensen(family):
    def holds(f, mass, w, x):
        w = [mass * own / sum(w) for own in w]
        return f(dot(w, x)) <= dot(w, map(f, x)) + ROUNDING

    functions = {r"\exp(#)": math.exp, r"-\ln(#)": lambda x: -math.log(x), r"\ln(#)": math.log}
    family(
        (
            latex.replace("#", r"\sum_{i=1}^n w_i x_i") + rf" \le \sum_{{i=1}}^n w_i ({latex.replace('#', 'x_i')})",
            ["w_i > 0", "x_i > 0", rf"\sum_{{i=1}}^n w_i = {mass}"],
            all(holds(f, mass, w, x) for w, x in product(vectors(2, (1, 3)), vectors(2, (0.5, 1, 4)))),
        )
        for (latex, f), mass in product(functions.items(), (1, 2))
    )


def test_cauchy_schwarz(family):
    def holds(w, a, b, times):
        return times * dot(w, a, b) ** 2 <= dot(w, a, a) * dot(w, b, b)

    family(
        (
            rf"{times} (\sum_{{i=1}}^n w_i a_i b_i)^2 \le \sum_{{i=1}}^n w_i a_i^2 \sum_{{j=1}}^n w_j b_j^2",
            [rf"w_i \ge {least}"],
            all(holds(*each, times) for each in product(vectors(2, (least, 3)), vectors(2), vectors(2))),
        )
        for times, least in product((1, 2), (-1, 0))
    )


def test_semidefinite_pairing(family):
    symmetric = list(product(range(-1, 3), repeat=3))
    kinds = {
        r"\succeq 0": [(a, b, c) for a, b, c in symmetric if a >= 0 <= c and a * c >= b * b],
        "= B^T": symmetric,
    }
    family(
        (
            rf"\operatorname{{tr}}(AB) {relation} 0",
            [SQUARE, r"A \succeq 0", f"B {kind}"],
            all(dot((1, 2, 1), a, b) >= (relation == ">") for a, b in product(kinds[r"\succeq 0"], kinds[kind])),
        )
        for kind, relation in product(kinds, (r"\ge", ">"))
    )


def test_maximum_is_attained(family):
    family(
        (
            rf"\max_{{1 \le i \le n}} a_i \ge {p} a_1 + {q} a_n + {c}",
            [],
            all(max(a) >= p * a[0] + q * a[-1] + c for length in range(1, 4) for a in vectors(length)),
        )
        for p, q, c in product((0, 1), repeat=3)
    )


def test_sign_of_derivative(family):
    family(
        (
            rf"{a} \sin x \le x",
            [rf"x \ge {least}"],
            all(a * math.sin(x) <= x for x in GRID if x >= least),
        )
        for a, least in product((1, 2), (-1, 0))
    )
