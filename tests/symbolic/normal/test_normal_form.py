"""The parts under the normal form, each against a plain computation."""

import math
from fractions import Fraction
from itertools import combinations

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from melon_proofs.symbolic.normal import cones, factoring, powers
from melon_proofs.symbolic.normal.context import Context, Ledger
from melon_proofs.symbolic.normal.polynomials import Atom, of, product, term, total

ATOMS = [Atom("unknown", name=name) for name in "xyz"]
terms = st.builds(
    lambda exponents, value: term(zip(ATOMS, exponents, strict=True), value),
    st.tuples(*[st.integers(0, 2)] * 3),
    st.integers(-3, 3).filter(bool),
)
polynomials = st.lists(terms, min_size=1, max_size=3).map(total).filter(bool)
points = st.fixed_dictionaries(dict.fromkeys(ATOMS, st.fractions(-3, 3, max_denominator=4).filter(bool)))
plane = st.tuples(st.integers(-3, 3), st.integers(-3, 3))
quick = settings(max_examples=60, deadline=None, database=None)


def new_context():
    return Context(Ledger(10**6))


def value_of(poly, point):
    def of_atom(atom):
        return point[atom] if atom.kind == "unknown" else value_of(atom.args[0], point)

    return sum(
        value * math.prod(of_atom(atom) ** own for atom, own in monomial) for monomial, value in poly.terms.items()
    )


@seed(0)
@quick
@given(polynomials, polynomials, points)
def test_arithmetic_keeps_the_value(a, b, point):
    x, y = value_of(a, point), value_of(b, point)
    assert value_of(a * b - b**2 + 1, point) == x * y - y**2 + 1
    if y:
        assert value_of(powers.divide(new_context(), a, b), point) == Fraction(x) / y


@seed(0)
@quick
@given(st.lists(polynomials, min_size=1, max_size=3))
def test_factors_multiply_back(parts):
    whole = product(parts)
    assert powers.assembled(*factoring.factored(new_context(), whole)) == whole


def test_a_difference_of_squares_is_factored():
    x, y = map(of, ATOMS[:2])
    _, factors = factoring.factored(new_context(), x * x - y * y)
    assert {factor for factor, _ in factors} == {factoring.primitive(x + y * sign)[1] for sign in (1, -1)}


def in_plane_cone(target, vectors):
    """A point of a cone in the plane lies on one of its rays or between two."""

    def cross(a, b):
        return a[0] * b[1] - a[1] * b[0]

    on_ray = any(cross(v, target) == 0 and v[0] * target[0] + v[1] * target[1] > 0 for v in vectors)
    between = any(
        cross(a, b) and cross(target, b) * cross(a, b) >= 0 and cross(a, target) * cross(a, b) >= 0
        for a, b in combinations(vectors, 2)
    )
    return target == (0, 0) or on_ray or between


@seed(0)
@settings(quick, max_examples=200)
@given(plane, st.lists(plane, max_size=5))
def test_the_simplex_method_finds_weights_exactly_when_there_are_some(target, vectors):
    def sparse(vector):
        return {axis: value for axis, value in enumerate(vector) if value}

    weights = cones.combination(new_context(), sparse(target), list(map(sparse, vectors)))
    assert (weights is not None) == in_plane_cone(target, vectors)
    if weights is not None:
        assert all(weight >= 0 for weight in weights.values())
        assert tuple(sum(weights.get(k, 0) * v[axis] for k, v in enumerate(vectors)) for axis in (0, 1)) == target
