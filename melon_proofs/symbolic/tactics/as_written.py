"""What a formula shows as it is written, and no longer shows once it is multiplied out."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

import sympy as sp

from melon_proofs.symbolic import nodes as n
from melon_proofs.symbolic.nodes import OutOfReach, Sym, is_sum
from melon_proofs.symbolic.normal import matrices, powers, signs, substitution, sums
from melon_proofs.symbolic.normal.assuming import assume
from melon_proofs.symbolic.normal.context import Context, Fact
from melon_proofs.symbolic.normal.polynomials import Atom, Poly, of
from melon_proofs.symbolic.normal.reading import Reader
from melon_proofs.symbolic.tactics.attempts import allowance
from melon_proofs.symbolic.to_sympy.places import Statement

MOST_SUMS = 8
MOST_VECTORS = 6
Spans = tuple[tuple[Sym, Sym], ...]


def vanishing_terms(reader: Reader, statement: Statement) -> Statement | None:
    """A sum that is 0 and whose terms all have one sign consists of zeros."""
    spans, body = _nest(statement.value.as_coeff_Mul()[1])
    if statement.relation == "=" and spans:
        inside = reader.over(spans)[1]
        if _is_evidently_nonnegative(inside, body) or signs.is_nonnegative(reader.context, -inside.read(body)):
            return Statement("=", body, (*statement.indices, *spans))
    return None


def with_written_facts(reader: Reader, goal: Statement) -> Context:
    """Adds the signs of sums of squares and the like, and the standard inequalities between the goal's parts."""
    context = reader.context
    has_root = not all(power.exp.is_Integer for power in goal.value.atoms(sp.Pow))
    if goal.relation != "=" or has_root or goal.value.has(n.Absolute, sp.Abs, n.IsPositive):
        for source in (_signs, _forms, _tangents, _means_of_logarithms):
            with suppress(OutOfReach), allowance(context):
                for fact in list(source(reader, goal)):
                    context = assume(context, fact)
    return context


def _signs(reader: Reader, goal: Statement) -> Iterator[Fact]:
    context = reader.context
    bodies: dict[tuple[object, ...], list[tuple[Poly, Poly, bool]]] = {}
    shared: dict[tuple[object, ...], tuple[Atom, ...]] = {}
    for part in list(dict.fromkeys(_separate_sums(goal.value)))[:MOST_SUMS]:
        spans, body = _nest(part)
        variables, inside = reader.over(spans)
        summand = inside.read(body)
        signed = _is_evidently_nonnegative(inside, body)
        if signed or signs.is_nonnegative(context, -summand):
            yield Fact(">=", reader.read(part) * (1 if signed else -1))
        if not any(variable.mentions([other]) for other, variable in combinations(variables, 2)):
            key = tuple(variable.args for variable in variables)
            names = dict(zip(variables, map(of, shared.setdefault(key, variables)), strict=True))
            bodies.setdefault(key, []).append(
                (reader.read(part), substitution.substitute(context, summand, names), signed)
            )
    for alike in bodies.values() if goal.relation != "=" else []:
        for (first, a, _), (second, b, _) in combinations([own for own in alike if own[2]], 2):
            for cross, c, _ in alike:
                if c not in (a, b) and c * c == a * b:
                    yield Fact(">=", first * second - cross * cross, lemma="cauchy-schwarz")


def _forms(reader: Reader, goal: Statement) -> Iterator[Fact]:
    """u^T M u >= 0, for each matrix that is given to be semidefinite and each vector that the goal multiplies by."""
    context = reader.context
    folds = [part for part in sp.preorder_traversal(goal.value) if is_sum(part)] if context.definite else []
    unknown = {part.args[1] for part in folds} | {index for grid in goal.value.atoms(n.Grid) for index in grid.args[:2]}
    for fact in (fact for fact in context.definite if not fact.variables):
        matrix = fact.value.atoms()[0]
        row, column = map(context.like, matrix.bound)
        entries = [substitution.body_at(context, matrix, of(row), of(column))]
        if fact.relation == ">" and goal.value.has(n.InverseEntry):
            entries.append(matrices.inverse_entry(context, matrix, of(row), of(column)))
        vectors: dict[Poly, None] = {}
        for _, index, span, body in (part.args for part in folds):
            if span.free_symbols & unknown or reader.over(((index, span),))[0][0].args != row.args:
                continue
            for factor in (factor.as_base_exp()[0] for factor in sp.Mul.make_args(body)):
                if len(vectors) < MOST_VECTORS and _free_symbols(factor) & unknown == {index}:
                    vectors[reader.binding(index, row).read(factor)] = None
        for vector in vectors:
            both = vector * substitution.substitute(context, vector, {row: of(column)})
            for entry in entries:
                yield Fact(">=", sums.sum_over(context, [row, column], both * entry), lemma="semidefinite-pairing")


def _tangents(reader: Reader, goal: Statement) -> Iterator[Fact]:
    for logarithm in list(dict.fromkeys(_outermost(goal.value, sp.log)))[:MOST_SUMS] if goal.relation != "=" else []:
        argument, value = reader.read(logarithm.args[0]), reader.read(logarithm)
        if len(value.terms) > 1 and signs.is_positive(reader.context, argument):
            yield Fact(">=", argument - 1 - value, lemma="tangent-to-ln")


def _means_of_logarithms(reader: Reader, goal: Statement) -> Iterator[Fact]:
    """Jensen's inequality for each weighted sum of logarithms, if the goal has a logarithm outside its sums too."""
    context = reader.context
    if goal.relation == "=" or not list(_outermost(goal.value, sp.log)):
        return
    for part in list(dict.fromkeys(_separate_sums(goal.value)))[:MOST_SUMS]:
        _, index, span, body = part.args
        factors = sp.Mul.make_args(body)
        for logarithm in [factor for factor in factors if isinstance(factor, sp.log)][:1]:
            variables, inside = reader.over(((index, span),))
            weight = inside.read(sp.Mul(*(factor for factor in factors if factor != logarithm)))
            argument = inside.read(logarithm.args[0])
            if signs.is_nonnegative(context, weight) and signs.is_positive(context, argument):
                mass, moment = (sums.sum_over(context, variables, own) for own in (weight, weight * argument))
                if signs.is_positive(context, mass):
                    of_mean = powers.logarithm(context, moment) - powers.logarithm(context, mass)
                    yield Fact(">=", mass * of_mean - reader.read(part), lemma="jensen")


def _free_symbols(expr: Sym) -> set[Sym]:
    bound = {part.args[1] for part in expr.atoms(n.Folded)} | {i for grid in expr.atoms(n.Grid) for i in grid.args[:2]}
    return set(expr.free_symbols - bound)


def _outermost(expr: Sym, kind: type) -> Iterator[Sym]:
    if isinstance(expr, kind):
        yield expr
    elif not isinstance(expr, n.Folded | n.Grid | n.Opaque | n.Guarded):
        for part in expr.args:
            yield from _outermost(part, kind)


def _separate_sums(expr: Sym) -> Iterator[Sym]:
    """The outermost sums. One that stands as a factor inside another, and lacks its index, counts as well."""
    for outer in filter(is_sum, _outermost(expr, n.Folded)):
        _, index, span, body = outer.args
        loose = [factor for factor in sp.Mul.make_args(body) if is_sum(factor) and not factor.has(index)]
        yield n.Folded(
            outer.args[0], index, span, sp.Mul(*(factor for factor in sp.Mul.make_args(body) if factor not in loose))
        )
        for factor in loose:
            yield from _separate_sums(factor)


def _nest(expr: Sym) -> tuple[Spans, Sym]:
    spans: Spans = ()
    while is_sum(expr):
        spans, expr = (*spans, expr.args[1:3]), expr.args[3]
    return spans, expr


def _is_evidently_nonnegative(reader: Reader, expr: Sym) -> bool:
    if expr.is_Pow and expr.exp.is_even:
        return True
    if is_sum(expr):
        spans, body = _nest(expr)
        return _is_evidently_nonnegative(reader.over(spans)[1], body)
    if (expr.is_Add or expr.is_Mul) and all(_is_evidently_nonnegative(reader, part) for part in expr.args):
        return True
    return signs.is_nonnegative(reader.context, reader.read(expr))
