"""Splitting into cases: by an indicator, by the sign of an argument, or by the value of an unknown that has few."""

from collections.abc import Callable, Iterable

from melon_proofs.symbolic.normal import substitution, sums, totality
from melon_proofs.symbolic.normal.assuming import Contradiction, assume
from melon_proofs.symbolic.normal.context import Context, Fact
from melon_proofs.symbolic.normal.polynomials import Atom, Poly, constant, equals, of, total

Goal = Callable[[Context, Poly], bool]


def alternatives(context: Context, poly: Poly, polynomial_too: bool) -> list[Fact]:
    """Facts of which one must hold, and each of which removes an atom. None if there is no such atom.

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
            return [Fact(">", atom.args[0]), Fact(">=", -atom.args[0])]
    return []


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
