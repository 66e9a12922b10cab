"""The bounds that the facts put on one atom."""

from dataclasses import dataclass

from melon_proofs.symbolic.normal import signs
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import Atom, Poly, of, ratio


@dataclass(frozen=True)
class End:
    value: Poly
    open: bool


def ends(context: Context, atom: Atom) -> tuple[list[End], list[End]]:
    """The lower and the upper bounds that the facts put on the atom."""
    found: dict[bool, dict[End, None]] = {True: {}, False: {}}
    for fact in [*signs.relevant_facts(context, of(atom)), *signs.signs_of_monomials(context, [of(atom)])]:
        line = fact.value.linear_in(atom) if fact.relation in (">", ">=") else None
        if line and line[0].value:
            found[line[0].value > 0][End(line[1] * ratio(-1, line[0].value), fact.relation == ">")] = None
    # A bound by other unknowns says more than one by a number, and of numbers the tightest says all.
    lower, upper = (
        sorted(found[side > 0], key=lambda end: (end.value.value is not None, -side * end.value.offset, not end.open))
        for side in (1, -1)
    )
    return _tightest(lower), _tightest(upper)


def _tightest(bounds: list[End]) -> list[End]:
    return [end for end in bounds if end.value.value is None] + [end for end in bounds if end.value.value is not None][
        :1
    ]
