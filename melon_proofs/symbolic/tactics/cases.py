"""Splitting into cases: by an indicator, by the sign of an argument, or by the value of an unknown that has few."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import product

from melon_proofs.symbolic.normal import signs, substitution, sums, totality
from melon_proofs.symbolic.normal.assuming import Contradiction, assume
from melon_proofs.symbolic.normal.context import Context, Fact
from melon_proofs.symbolic.normal.intervals import ends
from melon_proofs.symbolic.normal.polynomials import Atom, Poly, constant, equals, of, total
from melon_proofs.symbolic.tactics import combining

MOST_VALUES = 12
Goal = Callable[..., bool]  # of a context and a polynomial


def alternatives(context: Context, poly: Poly, polynomial_too: bool) -> list[Fact]:
    """Facts of which one must hold, and each of which removes an atom. Empty if there is no such atom.

    An unknown with few values needs no cases in an equality as long as it stands inside no other atom.
    """
    atoms = poly.all_atoms()
    for atom in atoms:
        if atom.kind in ("unknown", "call", "at") and atom.domain.values:
            if polynomial_too or any(atom in other.inner for other in atoms):
                return [Fact("=", of(atom) - value) for value in atom.domain.values]
        elif atom.kind == "zero":
            return [Fact("=", atom.args[0]), Fact("!=", atom.args[0])]
        elif atom.kind in ("positive", "abs"):
            return _by_sign(context, atom.args[0])
    return []


def _by_sign(context: Context, value: Poly) -> list[Fact]:
    """One case is enough if products of the facts show the sign, which the normal form does not try."""
    if any(len(monomial) > 1 for monomial in value.terms) or any(atom.kind in ("ln", "exp") for atom in value.atoms()):
        for side in (value, -value):
            if combining.by_products(context, side, False, 0):
                return [Fact(">" if combining.by_products(context, side, True, 0) else ">=", side)]
    return [Fact(">", value), Fact(">=", -value)]


def by_edge_cases(context: Context, poly: Poly, goal: Goal) -> bool:
    """Set apart what keeps the normal form from simplifying: a base of 0, an empty range, a few whole values."""
    facts = next(_edge_cases(context, poly), None)
    return facts is not None and in_every_case(context, poly, facts, goal)


def _edge_cases(context: Context, poly: Poly) -> Iterator[list[Fact]]:
    atoms = poly.all_atoms()
    for atom in (atom for atom in atoms if atom.domain.whole and atom.kind in ("unknown", "index", "floor")):
        lower, upper = ([end.value.value for end in side] for side in ends(context, atom))
        for low, high in product(lower, upper):
            if low is not None and high is not None and 0 <= high - low < MOST_VALUES:
                yield [Fact("=", of(atom) - value) for value in range(math.ceil(low), math.floor(high) + 1)]
    for atom in atoms:
        edges = [atom.args[0]] if atom.kind == "power" else []
        edges += [sums.count(context, index) for index in atom.bound if index.kind == "index"]
        for edge in edges:
            if len(signs.signs(context, edge)) > 1:
                yield [Fact("=", edge), Fact(">", edge), Fact(">", -edge)]


def in_every_case(context: Context, poly: Poly, facts: Iterable[Fact], goal: Goal) -> bool:
    for fact in facts:
        try:
            case = assume(context, fact)
        except Contradiction:
            continue
        value = substitution.refreshed(case, poly)
        if (case is context and value == poly) or not goal(case, value):
            return False
    return True


def by_values(context: Context, poly: Poly) -> Poly:
    """The same value, with each term of a sum split by the values of the unknowns inside its atoms that have few."""
    expanded = {}
    for atom in poly.all_atoms():
        if atom.kind == "sum":
            indices, body = substitution.opened(context, atom)
            split = total(_split(context, part, indices) for part in body.parts())
            if split != body:
                expanded[atom] = sums.sum_over(context, indices, split)
    return substitution.substitute(context, poly, expanded)


def _split(context: Context, part: Poly, indices: tuple[Atom, ...]) -> Poly:
    factors = part.atoms()
    for atom in part.all_atoms():
        if atom.domain.values and atom.mentions(indices) and any(atom in factor.inner for factor in factors):
            branches = {
                value: totality.defined_at(context, part, {atom: constant(value)}) for value in atom.domain.values
            }
            if all(branch is not None for branch in branches.values()):
                return total(
                    equals(atom, value) * _split(context, piece, indices)
                    for value, branch in branches.items()
                    if branch
                    for piece in branch.parts()
                )
    return part
