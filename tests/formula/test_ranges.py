from fractions import Fraction
from random import Random

import pytest

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Setting, Symbol
from melon_proofs.formula.ranges import Ranges
from melon_proofs.formula.walk import substitute
from melon_proofs.numeric.exact.evaluate import value_at
from melon_proofs.numeric.failures import NoValue
from melon_proofs.reading.readings import problem_of

X, Y = t.Variable("x"), t.Variable("y")
GRID = [Fraction(top, 2) for top in range(-4, 5)]


def expression(random, depth):
    if not depth:
        return random.choice((X, Y, X, t.number(random.choice(GRID))))
    a, b = expression(random, depth - 1), expression(random, random.randrange(depth))
    unary = t.Function(random.choice(("abs", "ln", "exp", "tanh", "floor")), (a,))
    extreme = t.Function(random.choice(("max", "min")), (a, b))
    power = t.Power(a, t.number(random.choice((-2, -1, 0, 2, 3, 4))))
    return random.choice((t.Add((a, b)), t.subtract(a, b), t.Multiply(a, b), t.Divide(a, b), power, unary, extreme))


def domain(random):
    low, high = sorted(random.sample(GRID, 2))
    ends = random.choice((low, low, None)), random.choice((high, high, None))
    return Domain(random.random() < 0.2, *ends, random.random() < 0.5, random.random() < 0.5)


def test_every_value_lies_within_the_bounds():
    random, bounded = Random(0), 0
    for _ in range(400):
        expr, domains = expression(random, 2), {"x": domain(random), "y": domain(random)}
        bounds = Ranges(Setting({name: Symbol(name, own) for name, own in domains.items()})).of(expr)
        inside = [[value for value in GRID if value in own] for own in domains.values()]
        for x, y in ((x, y) for x in inside[0][::2] + inside[0][-1:] for y in inside[1][:1] + inside[1][-1:]):
            try:
                value = Fraction(str(value_at(substitute(expr, {X: t.number(x), Y: t.number(y)}), Setting(), {}, 20)))
            except NoValue:
                continue
            assert bounds.low < value or (bounds.low == value and not bounds.low_open), (expr, domains, x, y)
            assert value < bounds.high or (bounds.high == value and not bounds.high_open), (expr, domains, x, y)
            bounded += bounds.high - bounds.low < 100
    assert bounded > 300


@pytest.mark.parametrize(
    ("latex", "given", "implied"),
    [
        ("k < n + 1", ["k < n"], True),
        (r"\det A > 0", [r"A \in \mathbb{R}^{n \times n}", r"A \succ 0"], True),
        (r"\det A > 0", [r"A \in \mathbb{R}^{n \times n}", r"A \succ -I"], False),
        ("k + 1 < n", ["k < n"], False),
        (r"\sum_{i=1}^n e^{x_i} > 0", [], True),
        (r"\sum_{i=2}^n e^{x_i} > 0", [], False),
        (r"\sum_{i=1}^n (n - i) \ge 0", [], True),
    ],
)
def test_what_the_setting_implies(latex, given, implied):
    problem = problem_of(latex, given)
    assert Ranges(problem.setting).imply(t.Compare(problem.left, problem.relation, problem.right)) is implied
