"""Random well-shaped formulas, and random instances of true and of tempting rules."""

import itertools
from fractions import Fraction

from hypothesis import strategies as st

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Problem, Setting, Symbol
from melon_proofs.formula.tree import ONE, TWO, number, subtract
from melon_proofs.formula.walk import rewrite, substitute, walk

M, D = t.Variable("m"), t.Variable("d")
X, Y, P = t.Variable("x"), t.Variable("y"), t.Variable("p")
U, V = t.Variable("u", shape=(D, ONE)), t.Variable("v", shape=(D, ONE))
A, B = t.Variable("A", shape=(D, D)), t.Variable("B", shape=(D, D))
W = t.Variable("W", shape=(M, D))
SIZE, POSITIVE = Domain(whole=True, low=Fraction(1)), Domain(low=Fraction(0), low_open=True)
DOMAINS = {"m": SIZE, "d": SIZE, "p": POSITIVE, "w_{#}": POSITIVE}
NAMES = ["m", "d", "x", "y", "p", "u", "v", "A", "B", "W", "a_{#}", "w_{#}", "c_{#,#}"]
SETTING = Setting({name: Symbol(name[0], DOMAINS.get(name, Domain())) for name in NAMES})
HALF = t.Divide(ONE, TWO)


def add(*terms):
    return t.Add(terms)


def times(first, *factors):
    for factor in factors:
        first = t.Multiply(first, factor)
    return first


def call(name, *arguments):
    return t.Function(name, arguments)


def sqrt(x):
    return call("root", x, TWO)


def square(x):
    return t.Power(x, TWO)


def inverse(x):
    return t.Power(x, t.Negate(ONE))


def total(index, body, low=ONE, high=M):
    return t.Fold("sum", index, t.Range(low, high), body)


def dot(left, right):
    return times(t.Transpose(left), right)


class Maker:
    """The first option of every choice is the simplest, so Hypothesis shrinks towards small formulas."""

    def __init__(self, draw, derivatives=True):
        self.draw, self.derivatives, self.serials = draw, derivatives, itertools.count(1)

    def pick(self, *options):
        return options[self.draw(st.integers(0, len(options) - 1))]

    def index(self, around=()):
        return t.Bound("ijklrs"[len(around)], next(self.serials))

    def leaf(self, indices=()):
        members = [t.Variable(name, (index,)) for index in indices for name in ("a_{#}", "w_{#}")]
        pairs = [t.Variable("c_{#,#}", pair) for pair in itertools.permutations(indices, 2)]
        return self.pick(*members, *members, *pairs, *indices, X, Y, P, X, ONE, TWO, number(3), M)

    def scalar(self, depth, indices=()):
        if depth <= 0:
            return self.leaf(indices)

        def part():
            return self.scalar(depth - self.pick(2, 1), indices)

        def fold(operation):
            index = self.index(indices)
            return t.Fold(operation, index, t.Range(ONE, M), self.scalar(depth - 1, (*indices, index)))

        return self.pick(
            lambda: self.leaf(indices),
            lambda: add(part(), part()),
            lambda: subtract(part(), part()),
            lambda: times(part(), part()),
            lambda: t.Divide(part(), part()),
            lambda: t.Negate(part()),
            lambda: t.Power(part(), self.pick(TWO, number(3), t.Negate(ONE), HALF)),
            lambda: call(self.pick("ln", "exp", "abs", "ln", "tanh", "sin"), part()),
            lambda: call("root", part(), self.pick(TWO, TWO, number(3))),
            lambda: call(self.pick("max", "min"), part(), part()),
            lambda: fold("sum"),
            lambda: fold(self.pick("sum", "sum", "product")),
            lambda: dot(self.vector(depth - 1), self.vector(depth - 1)),
            lambda: call(self.pick("trace", "trace", "det"), self.matrix(depth - 1)),
            lambda: t.Derivative(part(), X) if self.derivatives else part(),
        )()

    def vector(self, depth):
        if depth <= 0:
            return self.pick(U, V)
        return self.pick(
            lambda: self.vector(0),
            lambda: add(self.vector(depth - 1), self.vector(0)),
            lambda: times(self.matrix(depth - 1), self.vector(0)),
            lambda: times(self.leaf(), self.vector(depth - 1)),
            lambda: t.Derivative(dot(self.vector(depth - 1), U), U) if self.derivatives else V,
        )()

    def matrix(self, depth):
        if depth <= 0:
            return self.pick(A, B)
        return self.pick(
            lambda: self.matrix(0),
            lambda: t.Transpose(self.matrix(depth - 1)),
            lambda: add(self.matrix(depth - 1), self.matrix(0)),
            lambda: times(self.matrix(depth - 1), self.matrix(0)),
            lambda: times(self.vector(0), t.Transpose(self.vector(0))),
            lambda: dot(W, W),
            lambda: inverse(self.matrix(0)),
        )()

    def around(self, left, right):
        """Two numbers, put into the same surroundings."""
        other = self.scalar(1)
        wrap = self.pick(
            lambda x: x,
            lambda x: x,
            lambda x: add(x, other),
            lambda x: times(other, x),
            lambda x: t.Divide(other, x),
            lambda x: call("ln", x),
            sqrt,
            square,
            lambda x: t.Derivative(x, X),
        )
        return wrap(left), wrap(right)


def d(body):
    return t.Derivative(body, X)


def algebra(make):
    """Rules that hold wherever both sides have a value, then rules that only look as if they do."""
    a, b, c = make.scalar(2), make.scalar(1), make.scalar(1)
    true = [
        (times(a, add(b, c)), add(times(b, a), times(a, c))),
        (square(subtract(a, b)), add(square(a), t.Negate(times(TWO, a, b)), square(b))),
        (add(t.Divide(a, b), c), t.Divide(add(a, times(b, c)), b)),
        (call("ln", times(a, b)), add(call("ln", a), call("ln", b))),
        (call("ln", square(a)), times(TWO, call("ln", call("abs", a)))),
        (call("exp", add(a, b)), times(call("exp", a), call("exp", b))),
        (call("ln", call("exp", a)), a),
        (sqrt(square(a)), call("abs", a)),
        (sqrt(times(a, b)), times(sqrt(a), sqrt(b))),
        (t.Power(call("root", a, number(3)), number(3)), a),
        (call("max", a, b), t.Divide(add(a, b, call("abs", subtract(a, b))), TWO)),
        (d(times(a, b)), add(times(d(a), b), times(a, d(b)))),
        (d(call("ln", a)), t.Divide(d(a), a)),
        (d(sqrt(a)), t.Divide(d(a), times(TWO, sqrt(a)))),
        (d(t.Divide(a, b)), t.Divide(subtract(times(d(a), b), times(a, d(b))), square(b))),
    ]
    tempting = [
        (sqrt(square(a)), a),
        (t.Power(square(a), HALF), a),
        (sqrt(times(square(a), b)), times(a, sqrt(b))),
        (call("root", t.Power(a, number(3)), number(3)), call("abs", a)),
        (call("abs", times(a, b)), times(a, call("abs", b))),
        (call("ln", add(a, b)), add(call("ln", a), call("ln", b))),
        (times(c, call("max", a, b)), call("max", times(c, a), times(c, b))),
        (d(call("abs", a)), d(a)),
        (d(times(a, b)), times(d(a), b)),
    ]
    return true, tempting


def sums(make):
    i = make.index()
    j = make.index((i,))
    a, b, both, free = make.scalar(2, (i,)), make.scalar(1, (i,)), make.scalar(1, (i, j)), make.scalar(1)
    b_of_j, before_last = substitute(b, {i: j}), subtract(M, ONE)
    product = t.Fold("product", i, t.Range(ONE, M), a)
    true = [
        (total(i, add(a, b)), add(total(i, a), total(j, b_of_j))),
        (total(i, times(free, a)), times(free, total(i, a))),
        (total(i, add(a, free)), add(total(i, a), times(M, free))),
        (total(i, total(j, both)), total(j, total(i, both))),
        (times(total(i, a), total(i, b)), total(i, total(j, times(a, b_of_j)))),
        (total(i, a), add(total(i, a, high=before_last), substitute(a, {i: M}))),
        (total(i, a), total(i, substitute(a, {i: add(i, ONE)}), t.ZERO, before_last)),
        (total(i, total(j, both, high=i)), total(j, total(i, both, low=j))),
        (total(i, total(j, times(t.Indicator(t.Compare(i, "=", j)), both))), total(i, substitute(both, {j: i}))),
        (call("ln", product), total(i, call("ln", a))),
        (d(total(i, a)), total(i, d(a))),
    ]
    tempting = [
        (times(total(i, a), total(i, b)), total(i, times(a, b))),
        (total(i, add(a, free)), add(total(i, a), free)),
        (total(i, total(j, both, high=i)), total(j, total(i, both, high=j))),
        (total(i, a), total(i, substitute(a, {i: add(i, ONE)}))),
        (total(i, t.Divide(a, b)), t.Divide(total(i, a), total(i, b))),
        (t.Fold("product", i, t.Range(ONE, M), times(free, a)), times(free, product)),
        (sqrt(t.Fold("product", i, t.Range(ONE, M), square(a))), product),
    ]
    return true, tempting


def linear_algebra(make):
    first, second, u, v, i = make.matrix(1), make.matrix(1), make.vector(1), make.vector(1), make.index()
    turned, form = t.Transpose, lambda matrix: dot(u, times(matrix, v))
    gradient = dot(t.Derivative(dot(U, times(A, U)), U), v)
    true = [
        (form(turned(times(first, second))), form(times(turned(second), turned(first)))),
        (form(first), dot(v, times(turned(first), u))),
        (call("trace", times(first, second)), call("trace", times(second, first))),
        (call("trace", times(u, turned(v))), dot(v, u)),
        (call("det", times(first, second)), times(call("det", second), call("det", first))),
        (form(inverse(times(first, second))), form(times(inverse(second), inverse(first)))),
        (dot(u, v), total(i, times(t.Entry(u, i, ONE), t.Entry(v, i, ONE)), high=D)),
        (gradient, dot(times(add(A, turned(A)), U), v)),
        (form(t.Derivative(call("trace", times(A, B)), A)), form(turned(B))),
        (form(t.Derivative(call("ln", call("det", A)), A)), form(turned(inverse(A)))),
    ]
    tempting = [
        (form(turned(times(first, second))), form(times(turned(first), turned(second)))),
        (form(times(first, second)), form(times(second, first))),
        (form(first), dot(v, times(first, u))),
        (call("det", add(first, second)), add(call("det", first), call("det", second))),
        (call("det", times(X, first)), times(X, call("det", first))),
        (call("det", dot(W, W)), call("det", times(W, turned(W)))),
        (form(inverse(times(first, second))), form(times(inverse(first), inverse(second)))),
        (gradient, dot(times(TWO, A, U), v)),
        (form(t.Derivative(call("ln", call("det", A)), A)), form(inverse(A))),
    ]
    return true, tempting


def _changed(node):
    match node:
        case t.Add((first, *rest)):
            return t.Add((t.Negate(first), *rest))
        case t.Transpose(operand) if operand in (A, B):
            return operand
        case t.Function("abs", (argument,)) | t.Negate(argument):
            return argument
        case t.Function("max", arguments):
            return t.Function("min", arguments)
        case t.Divide(top, bottom):
            return t.Divide(bottom, top)
        case t.Power(base, t.TWO):
            return t.Power(base, number(3))
        case t.Fold(operation, index, t.Range(low, high), body):
            return t.Fold(operation, index, t.Range(add(low, ONE), high), body)
    return None


def perturbed(expr, make):
    changes = [(node, change) for node in walk(expr) if (change := _changed(node))]
    if not changes:
        return add(expr, ONE)
    old, new = make.pick(*changes)
    return rewrite(expr, lambda node: new if node == old else node)


@st.composite
def expressions(draw, derivatives=True):
    make = Maker(draw, derivatives)
    return make.pick(make.scalar, make.scalar, make.scalar, make.vector, make.matrix)(3)


@st.composite
def true_statements(draw):
    make = Maker(draw)
    left, right = make.around(*make.pick(*make.pick(algebra, sums, linear_algebra)(make)[0]))
    return Problem(left, "=", right, SETTING)


@st.composite
def doubtful_statements(draw):
    """Most are false, and some are true by luck."""
    make = Maker(draw)
    true, tempting = make.pick(algebra, sums, linear_algebra)(make)
    kind = make.pick("tempting", "perturbed", "inequality")
    left, right = make.pick(*(tempting if kind == "tempting" else true + tempting if kind == "inequality" else true))
    left, right = make.around(left, perturbed(right, make) if kind == "perturbed" else right)
    if kind != "inequality":
        return Problem(left, "=", right, SETTING)
    return Problem(left, make.pick(r"\ge", r"\le", ">", r"\ne"), make.pick(right, t.ZERO), SETTING)
