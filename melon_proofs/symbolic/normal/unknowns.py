"""Members of families and values of unknown functions, rewritten by what the conditions say of them."""

import math
from dataclasses import replace
from fractions import Fraction

from melon_proofs.formula.problem import Domain
from melon_proofs.symbolic.normal import indicators, matching, substitution
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import Atom, Poly, constant, of

MOST_VALUES = 4  # with more, polynomials in the atom get long


def member(context: Context, atom: Atom) -> Poly:
    values = atom.domain.values
    if values and len(values) == 1:
        return constant(values[0])
    by_values = indicators.over_values(context, atom.args, lambda args: member(context, _with(atom, args)))
    if by_values is not None:
        return by_values
    partials = [arg for arg in atom.args if arg.atom and arg.atom.kind == "partial"]
    if len(partials) > 1:  # the order of differentiation does not matter
        atom = _with(atom, (*atom.args[: -len(partials)], *sorted(partials, key=hash)))
    for symmetry in context.symmetries:
        found = matching.arguments(symmetry.first, atom, symmetry.variables, {})
        if found is not None and matching.in_range(context, found):
            permuted = _with(atom, tuple(substitution.substitute(context, arg, found) for arg in symmetry.second.args))
            atom = min(atom, permuted, key=lambda own: own.digest)
    return rewritten(context, atom)


def rewritten(context: Context, atom: Atom) -> Poly:
    for rule in context.rules:
        if not rule.summed:
            found = matching.arguments(rule.factors[0][0], atom, rule.variables, {})
            if found is not None and matching.in_range(context, found):
                return substitution.substitute(context, rule.result, found, everything=True)
    return of(atom)


def _with(atom: Atom, args: tuple[Poly, ...]) -> Atom:
    return Atom(atom.kind, args, atom.name, domain=atom.domain)


def sharpened(domain: Domain) -> Domain:
    """The same domain with closed ends if it is of whole numbers, and with its values listed only if they are few."""
    if domain.values:
        values = tuple(sorted({value for value in domain.values if value in domain}))
        whole = all(value.denominator == 1 for value in values)
        if values:
            return Domain(whole, values[0], values[-1], values=values if len(values) <= MOST_VALUES else None)
    if not domain.whole:
        return domain
    low, high = domain.low, domain.high
    if low is not None:
        low = Fraction(math.floor(low) + 1 if domain.low_open else math.ceil(low))
    if high is not None:
        high = Fraction(math.ceil(high) - 1 if domain.high_open else math.floor(high))
    closed = Domain(True, low, high)
    return replace(closed, values=(low, high)) if low is not None and high is not None and high == low + 1 else closed
