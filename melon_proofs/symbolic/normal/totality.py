"""Whether a polynomial is defined, for the steps that carry one to values at which nothing vouches for it."""

from melon_proofs.symbolic.normal import matrices, signs, substitution
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import Atom, Poly, Undefined, is_whole, of


def defined_at(context: Context, poly: Poly, values: dict[Atom, Poly], everything: bool = False) -> Poly | None:
    """The polynomial at those values, if it is known to be defined there.

    The parts that hold none of the values are taken to be defined, unless `everything` is to be checked.
    """
    try:
        if _is_defined_at(context, poly, values, everything):
            return substitution.substitute(context, poly, values)
    except Undefined:
        pass
    return None


def is_defined(context: Context, poly: Poly) -> bool:
    return _is_defined_at(context, poly, {}, everything=True)


def _is_defined_at(context: Context, poly: Poly, values: dict[Atom, Poly], everything: bool = False) -> bool:
    """Parts are checked before they are multiplied, since a factor that vanishes could cancel."""

    def at(part: Poly) -> Poly:
        return substitution.substitute(context, part, values) if values else part

    for atom, exponent in dict.fromkeys(factor for monomial in poly.terms for factor in monomial):
        if not (everything or atom.mentions(values)):
            continue
        if atom not in values and not _atom_is_defined(context, atom, values, everything):
            return False
        if exponent < 0 or exponent.denominator != 1:
            possible = signs.signs(context, at(atom.args[0] if atom.kind == "base" else of(atom)))
            if (exponent < 0 and 0 in possible) or (exponent.denominator != 1 and -1 in possible):
                return False
    return True


def _atom_is_defined(context: Context, atom: Atom, values: dict[Atom, Poly], everything: bool) -> bool:
    def at(part: Poly) -> Poly:
        return substitution.substitute(context, part, values)

    if atom.kind == "opaque":
        return False
    if atom.is_variable:
        return not atom.mentions(values)
    if atom.bound:
        variables = [context.like(variable, tuple(map(at, variable.args))) for variable in atom.bound]
        least = 0 if atom.kind == "max" else -1
        inside = values | dict(zip(atom.bound, map(of, variables), strict=True))
        return all(
            signs.is_nonnegative(context, variable.args[1] - variable.args[0] - least)
            for variable in variables
            if variable.kind == "index"
        ) and _is_defined_at(context, atom.args[0], inside, everything=True)
    if not all(_is_defined_at(context, arg, values, everything) for arg in atom.args):
        return False
    if atom.kind == "inverse":
        return signs.is_nonzero(context, matrices.determinant(context, at(atom.args[0]).atoms()[0]))
    if atom.kind == "power":
        base, exponent = signs.signs(context, at(atom.args[0])), at(atom.args[1])
        return (-1 not in base or is_whole(exponent)) and (0 not in base or signs.is_nonnegative(context, exponent))
    return True
