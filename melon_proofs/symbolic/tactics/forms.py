"""Quadratic forms of a matrix that is given to be positive (semi)definite."""

from collections.abc import Iterator

from melon_proofs.symbolic.normal import matrices, substitution, sums
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import ZERO, Atom, Monomial, Poly, of, ratio
from melon_proofs.symbolic.tactics import inequalities


def by_definiteness(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    """The sum of A[r, c] K[r, c] is not negative if both matrices are semidefinite."""
    if not context.definite:
        return False
    uses = {monomial: list(_uses(context, monomial)) for monomial in poly.terms}
    for matrix, relation in dict.fromkeys((use[0], use[1]) for found in uses.values() for use in found):
        row, column = context.like(matrix.bound[0]), context.like(matrix.bound[0])
        kernel, rest = ZERO, poly
        for monomial, coefficient in poly.terms.items():
            for _, _, (a, b), cofactor in [use for use in uses[monomial] if use[0] == matrix][:1]:
                rest -= Poly({monomial: coefficient})
                for first, second in ((row, column), (column, row)):
                    kernel += substitution.substitute(context, cofactor, {a: of(first), b: of(second)}) * ratio(
                        coefficient, 2
                    )
        name = context.new_name()
        probe = of(Atom("unknown", (of(row),), name)) * of(Atom("unknown", (of(column),), name))
        form = sums.sum_over(context, [row, column], probe * kernel)
        if not all(inequalities.is_nonnegative(context, part, False, depth) for part in (form, rest)):
            continue
        trace = sums.sum_over(context, [row], substitution.substitute(context, kernel, {column: of(row)}))
        if not strict or any(
            inequalities.is_nonnegative(context, part, True, 1) for part in [rest, trace][: 1 + (relation == ">")]
        ):
            context.cite("semidefinite-pairing")
            return True
    return False


def _uses(context: Context, monomial: Monomial) -> Iterator[tuple[Atom, str, tuple[Atom, Atom], Poly]]:
    """Each definite matrix whose row and column the monomial sums over, these two, and what multiplies its entry."""
    indices, body = sums.unfolded(context, monomial)
    for atom in body.atoms():
        a, b = [None, None, *(arg.atom for arg in atom.args)][-2:]
        if atom.kind not in ("unknown", "inverse") or not (a and b and a != b and a in indices and b in indices):
            continue
        others = [index for index in indices if index not in (a, b)]
        if a.args != b.args or atom.mentions(others) or min(body.by_powers(atom)) < 1:
            continue
        if relation := matrices.definiteness_of_entry(context, a, b, of(atom)):
            cofactor = sums.sum_over(context, others, body.times([(atom, -1)]))
            yield matrices.grid(context, a, b, of(atom)), relation, (a, b), cofactor
