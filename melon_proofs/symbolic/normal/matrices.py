"""Inverses and determinants of matrices of any size."""

from collections.abc import Iterator
from dataclasses import dataclass

from melon_proofs.symbolic.normal import (
    equations,
    factoring,
    indicators,
    matching,
    powers,
    products,
    signs,
    substitution,
    sums,
)
from melon_proofs.symbolic.normal.context import Context, Fact, Rule
from melon_proofs.symbolic.normal.polynomials import ONE, Atom, Monomial, Poly, of, term


@dataclass(frozen=True)
class _Diagonal:
    pass


@dataclass(frozen=True)
class _Inverse:
    of: Atom


@dataclass(frozen=True)
class _Scaled:
    scale: Poly
    matrix: Atom


@dataclass(frozen=True)
class _Product:
    left: Atom
    right: Atom


Structure = _Diagonal | _Inverse | _Scaled | _Product | None


def grid(context: Context, row: Atom, column: Atom, body: Poly) -> Atom:
    return substitution.binder(context, "grid", [row, column], body)


def inverse_entry(context: Context, matrix: Atom, row: Poly, column: Poly) -> Poly:
    if not (signs.is_within(context, row, matrix.bound[0]) and signs.is_within(context, column, matrix.bound[0])):
        return of(Atom("inverse", (of(matrix), row, column)))
    match _structure(context, matrix):
        case _Diagonal():
            return powers.divide(
                context, indicators.zero(context, row - column), substitution.body_at(context, matrix, row, row)
            )
        case _Inverse(inner):
            return substitution.body_at(context, inner, row, column)
        case _Scaled(scale, inner):
            return powers.divide(context, inverse_entry(context, inner, row, column), scale)
        case _Product(left, right):
            context.cite("inverse-of-product")
            k = context.like(matrix.bound[0])
            body = inverse_entry(context, right, row, of(k)) * inverse_entry(context, left, of(k), column)
            return sums.sum_over(context, [k], body)
    flipped = transposed(context, matrix)
    return of(min(Atom("inverse", (of(matrix), row, column)), Atom("inverse", (of(flipped), column, row)), key=_order))


def _order(entry: Atom) -> tuple[int, int]:
    return hash(entry.args[0]), entry.digest


def determinant(context: Context, matrix: Atom) -> Poly:
    match _structure(context, matrix):
        case _Diagonal():
            k = context.like(matrix.bound[0])
            return products.product_over(context, k, substitution.body_at(context, matrix, of(k), of(k)))
        case _Inverse(inner):
            return powers.power(context, determinant(context, inner), -1)
        case _Scaled(scale, inner):
            return powers.general_power(context, scale, sums.count(context, matrix.bound[0])) * determinant(
                context, inner
            )
        case _Product(left, right):
            context.cite("determinant-of-product")
            return determinant(context, left) * determinant(context, right)
    return of(Atom("det", (of(min(matrix, transposed(context, matrix), key=lambda own: own.digest)),)))


def transposed(context: Context, matrix: Atom) -> Atom:
    if ("transposed", matrix) not in context.memo:
        (row, column), body = substitution.opened(context, matrix)
        context.memo["transposed", matrix] = grid(context, column, row, body)
    return context.memo["transposed", matrix]  # type: ignore[no-any-return]


def _structure(context: Context, matrix: Atom) -> Structure:
    if ("structure", matrix) not in context.memo:
        context.memo["structure", matrix] = next(_structures(context, matrix), None)
    return context.memo["structure", matrix]  # type: ignore[no-any-return]


def _structures(context: Context, matrix: Atom) -> Iterator[Structure]:
    (row, column), body = substitution.opened(context, matrix)
    delta = indicators.zero(context, of(row) - of(column))
    if body * delta == body:
        yield _Diagonal()
    number, factors = factoring.factored(context, body)
    scale = powers.assembled(number, [factor for factor in factors if not factor[0].mentions(row, column)])
    if number < 0 and len(body.terms) > 1:  # the sign of a primitive polynomial depends on the names of its indices
        scale = -scale
    if scale != ONE:
        sign = -1 if number < 0 and len(body.terms) > 1 else 1
        rest = powers.assembled(sign, [factor for factor in factors if factor[0].mentions(row, column)])
        yield _Scaled(scale, grid(context, row, column, rest))
    atom = body.atom
    if atom and atom.kind == "inverse" and not atom.args[0].mentions(row, column):
        inner = atom.args[0].atoms()[0]
        if inner.bound[0].args == row.args and {*atom.args[1:]} == {of(row), of(column)}:
            yield _Inverse(inner if atom.args[1] == of(row) else transposed(context, inner))
    if len(body.terms) == 1:
        indices, inside = sums.unfolded(context, next(iter(body.terms)))
        if len(inside.terms) == 1 and set(inside.terms.values()) == {1}:
            yield from _as_product(context, row, column, indices, next(iter(inside.terms)))


def _as_product(
    context: Context, row: Atom, column: Atom, indices: tuple[Atom, ...], monomial: Monomial
) -> Iterator[Structure]:
    """The ways to cut a chain of factors at an index that makes both halves square."""
    for middle in (index for index in indices if index.args == row.args):
        side = {row}
        for _ in indices:
            reached = [atom for atom, _ in monomial if atom.mentions(side)]
            side |= {index for index in indices if index != middle and any(atom.mentions([index]) for atom in reached)}
        left = term(factor for factor in monomial if factor[0].mentions(side))
        right = term(factor for factor in monomial if not factor[0].mentions(side))
        if not left.mentions(column):
            first = sums.sum_over(context, [index for index in indices if index in side], left)
            second = sums.sum_over(context, [index for index in indices if index not in {*side, middle}], right)
            yield _Product(grid(context, row, middle, first), grid(context, middle, column, second))


def inverse_rules(context: Context, monomial: Monomial) -> list[Rule]:
    """For each inverse in the monomial, that it undoes its matrix from either side."""
    rules: list[Rule] = []
    for matrix in dict.fromkeys(atom.args[0].atoms()[0] for atom, _ in monomial if atom.kind == "inverse"):
        if ("undoes", matrix) not in context.memo:
            context.memo["undoes", matrix] = []  # while the rules themselves are summed
            leading = [equations.leading_rule(context, fact) for fact in undoing(context, matrix)]
            context.memo["undoes", matrix] = [rule for rule in leading if rule]
        rules += context.memo["undoes", matrix]
    return rules


def undoing(context: Context, matrix: Atom) -> list[Fact]:
    a, b, k = (context.like(matrix.bound[0]) for _ in range(3))
    before = inverse_entry(context, matrix, of(a), of(k)) * substitution.body_at(context, matrix, of(k), of(b))
    after = substitution.body_at(context, matrix, of(a), of(k)) * inverse_entry(context, matrix, of(k), of(b))
    delta = indicators.zero(context, of(a) - of(b))
    return [Fact("=", sums.sum_over(context, [k], body) - delta, (a, b)) for body in (before, after)]


def definiteness(context: Context, matrix: Atom) -> str | None:
    """The relation `>` if a condition makes the matrix positive definite, `>=` if semidefinite."""
    for fact in sorted(context.definite, key=lambda fact: fact.relation):
        for found in matching.atoms(context, fact.value.atoms()[0], matrix, fact.variables, {}):
            if len(found) == len(fact.variables) and matching.in_range(context, found):
                return fact.relation
    return None


def sign_of_determinant(context: Context, atom: Atom) -> frozenset[int]:
    relation = definiteness(context, atom.args[0].atoms()[0])
    return signs.ANY if relation is None else signs.POSITIVE if relation == ">" else signs.NONNEGATIVE


def definiteness_of_entry(context: Context, row: Atom, column: Atom, entry: Poly) -> str | None:
    """The same for the matrix with this entry. The inverse of a semidefinite matrix is definite."""
    atom = entry.atom
    if atom and atom.kind == "inverse" and {*atom.args[1:]} == {of(row), of(column)}:
        inner = atom.args[0].atoms()[0]
        if inner.bound[0].args == row.args and not inner.mentions([row, column]) and definiteness(context, inner):
            return ">"
    return definiteness(context, grid(context, row, column, entry))
