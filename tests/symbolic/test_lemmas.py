"""Each lemma, checked by plain loops over all small cases, and seen to be cited by a proof that needs it."""

import math
import re
from fractions import Fraction
from itertools import permutations, product
from pathlib import Path

import pytest
import sympy

import melon_proofs.symbolic
from melon_proofs.reading.readings import meanings, problem_of, scope_of, side_of
from melon_proofs.symbolic.derive.simplifying import simplified
from melon_proofs.symbolic.lemmas import LEMMAS
from melon_proofs.symbolic.nodes import Folded
from melon_proofs.symbolic.prover import prove

SMALL = (-1, 0, 2)
ROUNDING = 1e-12
SQUARE = (r"A, B \in \mathbb{R}^{n \times n}", r"x \in \mathbb{R}^n")
USES = {
    "count-of-functions": (r"\sum_{s \in \{0,1,2\}^n} 1 = 3^n",),
    "sum-over-functions": (r"\sum_{s \in \{0,1,2\}^n} s_1^2 = 5 \cdot 3^{n-1}",),
    "sum-of-products": (r"\sum_{s \in \{0,1\}^n} \prod_{k=1}^n (x_k + s_k) = \prod_{k=1}^n (2 x_k + 1)",),
    "sum-of-indicator": (r"\sum_{i=1}^n \mathbb{I}(i = 1) a_i = a_1",),
    "sum-of-powers": (r"\sum_{k=1}^n k^3 = (\sum_{k=1}^n k)^2",),
    "geometric-sum": (r"\sum_{k=1}^n 2^{-k} = 1 - 2^{-n}",),
    "binomial-theorem": (r"\sum_{k=0}^n \binom{n}{k} 2^k = 3^n",),
    "induction": (r"\sum_{k=1}^n k \cdot k! = (n+1)! - 1",),
    "inverse-of-product": (r"(AB)^{-1} = B^{-1} A^{-1}", *SQUARE),
    "determinant-of-product": (r"\det(AB) = \det(BA)", *SQUARE),
    "tangent-to-exp": (r"e^{-x} \ge 1 - x",),
    "tangent-to-ln": (r"\ln(1+x) \le x",),
    "log-sum-inequality": (r"\sum_{i=1}^n p_i \ln p_i \ge -\ln n", "p_i > 0", r"\sum_{i=1}^n p_i = 1"),
    "jensen": (r"e^{\frac1n \sum_{i=1}^n x_i} \le \frac1n \sum_{i=1}^n e^{x_i}",),
    "cauchy-schwarz": (r"(\sum_{i=1}^n a_i b_i)^2 \le \sum_{i=1}^n a_i^2 \sum_{j=1}^n b_j^2",),
    "semidefinite-pairing": (r"\operatorname{tr}(AB) \ge 0", *SQUARE, r"A \succeq 0", r"B \succeq 0"),
    "maximum-is-attained": (r"\max_{1 \le i \le n} a_i \ge a_1",),
    "sign-of-derivative": (r"\sin x \le x", r"x \ge 0"),
}


def is_proved(latex):
    return prove(problem_of(latex)) is not None


def closed_form(latex, *given):
    """What the normal form makes of an expression, as a function of the values of its letters."""
    (expr,), setting = meanings([side_of(latex)], scope_of(given))
    value = simplified(expr, setting).value
    assert not value.has(Folded)
    return lambda **at: value.xreplace({symbol: sympy.Rational(at[symbol.name]) for symbol in value.free_symbols})


def vectors(length, values=SMALL):
    return product(values, repeat=length)


def matrices(size, values):
    return product(list(vectors(size, values)), repeat=size)


def times(a, b):
    return tuple(
        tuple(sum(map(math.prod, zip(row, column, strict=True))) for column in zip(*b, strict=True)) for row in a
    )


def determinant(a):
    def sign(order):
        return (-1) ** sum(order[i] > order[j] for j in range(len(order)) for i in range(j))

    return sum(sign(order) * math.prod(a[i][j] for i, j in enumerate(order)) for order in permutations(range(len(a))))


def inverse(m):
    (a, b), (c, d) = m
    return tuple(tuple(Fraction(entry, determinant(m)) for entry in row) for row in ((d, -b), (-c, a)))


@pytest.mark.parametrize("name", LEMMAS)
def test_a_proof_cites_it(name):
    latex, *given = USES[name]
    assert name in prove(problem_of(latex, given)).lemmas


def test_every_name_that_is_cited_has_a_statement_and_a_check():
    source = "".join(path.read_text("utf-8") for path in Path(melon_proofs.symbolic.__file__).parent.rglob("*.py"))
    assert set(re.findall(r'(?:cite\(|lemma=)"([^"]+)"', source)) == set(LEMMAS)
    assert all(f"test_{name.replace('-', '_')}" in globals() for name in LEMMAS)


def test_count_of_functions():
    for points, values in product(range(5), range(1, 4)):
        assert len(set(vectors(points, range(values)))) == values**points


def test_sum_over_functions():
    for points, values in product(range(1, 5), range(1, 4)):
        for x, g in product(range(points), vectors(values)):
            assert sum(g[f[x]] for f in vectors(points, range(values))) == values ** (points - 1) * sum(g)
    found = closed_form(r"\sum_{s \in \{0,1,2\}^n} (s_1 + s_2)^2 s_1", r"n \ge 2")
    assert all(found(n=n) == sum((s[0] + s[1]) ** 2 * s[0] for s in vectors(n, range(3))) for n in range(2, 6))


def test_sum_of_products():
    for points, values in ((0, 2), (1, 3), (2, 2), (2, 3), (3, 2)):
        for g in product(list(vectors(values)), repeat=points):
            terms = (math.prod(g[x][f[x]] for x in range(points)) for f in vectors(points, range(values)))
            assert sum(terms) == math.prod(map(sum, g))


def test_sum_of_indicator():
    for a, j in product(vectors(4), range(4)):
        assert sum((i == j) * value for i, value in enumerate(a)) == a[j]


def test_sum_of_powers():
    for n, p in product(range(12), range(8)):
        assert (p + 1) * sum(math.perm(k, p) for k in range(n)) == math.perm(n, p + 1)
    for p in range(1, 7):
        found = closed_form(rf"\sum_{{k=2}}^n k^{p}")
        assert all(found(n=n) == sum(k**p for k in range(2, n + 1)) for n in range(1, 9))


def test_geometric_sum():
    for n, r in product(range(10), (Fraction(top, 2) for top in range(-6, 7) if top != 2)):
        assert sum(r**k for k in range(n)) == (r**n - 1) / (r - 1)
    for p in range(4):
        found = closed_form(rf"\sum_{{k=1}}^n k^{p} a^k b^{{n-k}}", r"a \ne b")
        for n, (a, b) in product(range(1, 5), permutations(SMALL, 2)):
            assert found(n=n, a=a, b=b) == sum(k**p * a**k * b ** (n - k) for k in range(1, n + 1))


def test_binomial_theorem():
    for n, a, b in product(range(9), range(-3, 4), range(-3, 4)):
        assert sum(math.comb(n, k) * a**k * b ** (n - k) for k in range(n + 1)) == (a + b) ** n
    for p in range(4):
        found = closed_form(rf"\sum_{{k=0}}^n k^{p} \binom{{n}}{{k}} a^k b^{{n-k}}", r"a + b \ne 0")
        for n, a, b in product(range(1, 5), SMALL, (1, 3)):
            if a + b:
                assert found(n=n, a=a, b=b) == sum(k**p * math.comb(n, k) * a**k * b ** (n - k) for k in range(n + 1))


def test_induction():
    for a, b, c in product((0, 1), (0, 1), (-1, 0)):
        true = all(
            sum((k + a) * math.factorial(k) for k in range(1, n + 1)) == math.factorial(n + b) + c for n in range(1, 9)
        )
        assert is_proved(rf"\sum_{{k=1}}^n (k + {a}) k! = (n + {b})! + ({c})") == true


def test_inverse_of_product():
    for a, b in product(matrices(2, SMALL), repeat=2):
        if determinant(times(a, b)):
            assert inverse(times(a, b)) == times(inverse(b), inverse(a))


def test_determinant_of_product():
    for a, b in product(matrices(2, SMALL), repeat=2):
        assert determinant(times(a, b)) == determinant(a) * determinant(b)


def test_tangent_to_exp():
    assert all(math.exp(x / 16) > 1 + x / 16 for x in range(-200, 200) if x)


def test_tangent_to_ln():
    assert all(math.log(x / 16) < x / 16 - 1 for x in range(1, 400) if x != 16)


def test_log_sum_inequality():
    def entropy_term(w, v):
        return w * math.log(w / v) if w else 0

    for w, v in product(vectors(3, range(4)), vectors(3, range(1, 4))):
        pooled = entropy_term(sum(w), sum(v))
        assert sum(map(entropy_term, w, v)) + ROUNDING >= pooled >= sum(w) - sum(v) - ROUNDING


def test_jensen():
    convex = (math.exp, abs, lambda x: x**4, lambda x: 1 / (x + 2), lambda x: -math.sqrt(x + 1))
    for f, w, x in product(convex, vectors(3, range(3)), vectors(3)):
        if sum(w):
            mean = sum(a * b for a, b in zip(w, x, strict=True)) / sum(w)
            assert sum(a * f(b) for a, b in zip(w, x, strict=True)) / sum(w) + ROUNDING >= f(mean)


def test_cauchy_schwarz():
    def inner(w, a, b):
        return sum(map(math.prod, zip(w, a, b, strict=True)))

    for w, a, b in product(vectors(3, (0, 1, 3)), vectors(3), vectors(3)):
        assert inner(w, a, b) ** 2 <= inner(w, a, a) * inner(w, b, b)


def test_semidefinite_pairing():
    semidefinite = [(a, b, c) for a, b, c in product(range(5), range(-4, 5), range(5)) if a * c >= b * b]
    assert all(a * x + 2 * b * y + c * z >= 0 for (a, b, c), (x, y, z) in product(semidefinite, repeat=2))


def test_maximum_is_attained():
    for p, q, c in product((0, 1), (0, 1), (0, 1)):
        true = all(max(a) >= p * a[0] + q * a[-1] + c for length in range(1, 4) for a in vectors(length))
        assert is_proved(rf"\max_{{1 \le i \le n}} a_i \ge {p} a_1 + {q} a_n + {c}") == true


def test_sign_of_derivative():
    """For all small cubics on a grid of an interval around 0."""
    grid = [Fraction(k, 8) for k in range(-8, 9)]
    checked = 0
    for a, b, c in product(range(-3, 4), repeat=3):
        if all(x * (3 * a * x * x + 2 * b * x + c) >= 0 for x in grid):
            assert all(a * x**3 + b * x * x + c * x >= 0 for x in grid)
            checked += 1
    assert checked > 5
