"""Induction on a whole unknown that ends a range or stands in an exponent."""

from functools import partial

from melon_proofs.symbolic.normal import signs, substitution, totality
from melon_proofs.symbolic.normal.assuming import Contradiction, assume
from melon_proofs.symbolic.normal.context import WHOLE, Context, Fact, Relation
from melon_proofs.symbolic.normal.polynomials import Atom, Poly, constant, of
from melon_proofs.symbolic.tactics.attempts import succeeds
from melon_proofs.symbolic.tactics.cases import Goal

STARTS = (4, 3, 2, 1, 0)


def by_induction(context: Context, poly: Poly, relation: Relation, goal: Goal) -> bool:
    holders = [atom for atom in poly.all_atoms() if atom.kind in ("sum", "product", "power", "exp", "rgamma")]
    for size in poly.all_atoms():
        fits = size.kind == "unknown" and size.domain.whole and any(size in holder.inner for holder in holders)
        if fits and succeeds(context, partial(_on, context, poly, size, relation, goal)):
            context.cite("induction")
            return True
    return False


def _on(context: Context, poly: Poly, size: Atom, relation: Relation, goal: Goal) -> bool:
    """A new unknown takes the size's place. No condition speaks of it, so none is carried to other sizes."""
    start = next((start for start in STARTS if signs.is_nonnegative(context, of(size) - start)), None)
    if start is None:
        return False
    n = of(Atom("unknown", name=context.new_name(), domain=WHOLE))
    later = assume(context, Fact(">=", n - start))
    first = totality.defined_at(context, poly, {size: constant(start)})
    here, following = (totality.defined_at(later, poly, {size: value}) for value in (n, n + 1))
    if first is None or here is None or following is None or not goal(context, first):
        return False
    try:
        step = assume(later, Fact(relation, here))
    except Contradiction:
        return False
    return goal(step, substitution.refreshed(step, following))
