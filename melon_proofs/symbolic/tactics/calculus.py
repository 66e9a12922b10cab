"""A function that falls up to some point and rises after it is nowhere less than it is there."""

from collections.abc import Iterator
from functools import partial

from melon_proofs.symbolic.nodes import OutOfReach
from melon_proofs.symbolic.normal import factoring, intervals, powers, signs, special, substitution, totality
from melon_proofs.symbolic.normal.assuming import Contradiction, assume
from melon_proofs.symbolic.normal.context import Context, Fact
from melon_proofs.symbolic.normal.polynomials import ONE, ZERO, Atom, Poly, of, term, total
from melon_proofs.symbolic.tactics import inequalities
from melon_proofs.symbolic.tactics.attempts import succeeds

CURVED = ("exp", "ln", "sin", "cos")


def by_derivative(context: Context, poly: Poly, strict: bool, depth: int) -> bool:
    atoms = poly.all_atoms()
    for atom in atoms:
        holders = [other for other in atoms if atom in other.inner]
        kinds = {other.kind for other in holders} - {"base"}
        if atom.kind in ("unknown", "call", "sum") and kinds and kinds <= set(CURVED):
            for closed in (True, False):
                if succeeds(context, partial(_along, context, poly, atom, closed, strict, depth)):
                    context.cite("sign-of-derivative")
                    return True
    return False


def _along(context: Context, poly: Poly, atom: Atom, closed: bool, strict: bool, depth: int) -> bool:
    """A new real unknown takes the atom's place, and runs over an interval that holds the atom's value."""
    x = Atom("unknown", name=context.new_name())
    lower, upper = intervals.ends(context, atom)
    limits = [(side, end) for side, own in ((1, lower), (-1, upper)) for end in own]
    if not closed and not any(end.open for _, end in limits):
        return False

    def inside(point: Poly) -> list[Fact]:
        return [Fact(">" if end.open and not closed else ">=", (point - end.value) * side) for side, end in limits]

    along = context
    try:
        for fact in inside(of(x)):
            along = assume(along, fact)
    except Contradiction:
        return False
    curve = totality.defined_at(along, poly, {atom: of(x)})
    if curve is None:
        return False
    slope = _derivative(along, curve, x)
    for point in dict.fromkeys([*_turning_points(along, slope, x), *(end.value for _, end in limits), ZERO, ONE]):
        if not all(inequalities.is_nonnegative(context, own.value, own.relation == ">", 1) for own in inside(point)):
            continue
        least = substitution.substitute(context, curve, {x: point})
        if not inequalities.is_nonnegative(context, least, False, min(depth, 1)):
            continue
        steep = strict and not inequalities.is_nonnegative(context, least, True, min(depth, 1))
        if steep and not signs.is_nonzero(context, of(atom) - point):
            continue
        if all(
            _rises(context, along, slope * side, (of(x) - point) * side, (of(atom) - point) * side, steep, depth)
            for side in (1, -1)
        ):
            return True
    return False


def _rises(context: Context, along: Context, slope: Poly, ahead: Poly, reached: Poly, steep: bool, depth: int) -> bool:
    """Whether the curve rises on one side of the point, if the atom can lie on that side at all."""
    if signs.is_nonnegative(context, -reached):
        return True
    try:
        side = assume(along, Fact(">", ahead))
    except Contradiction:
        return True
    return inequalities.is_nonnegative(side, slope, steep, depth)


def _turning_points(context: Context, slope: Poly, x: Atom) -> Iterator[Poly]:
    for factor, exponent in factoring.factored(context, slope)[1]:
        line = factor.linear_in(x)
        if exponent > 0 and line and signs.is_nonzero(context, line[0]):
            yield -powers.divide(context, line[1], line[0])
        for atom in factor.atoms():
            line = factor.linear_in(atom)
            if exponent < 0 or not line or any(part.mentions(x) for part in line) or atom.args != (of(x),):
                continue
            if signs.is_nonzero(context, line[0]):
                value = -powers.divide(context, line[1], line[0])
                if atom.kind == "ln":
                    yield powers.exponential(context, value)
                elif atom.kind == "exp" and signs.is_positive(context, value):
                    yield powers.logarithm(context, value)


def _derivative(context: Context, poly: Poly, x: Atom) -> Poly:
    """Raises unless the polynomial is smooth at every value of x."""
    parts = []
    for monomial, coefficient in poly.terms.items():
        for atom, exponent in monomial:
            if atom.mentions([x]):
                if exponent < 1 and not signs.is_nonzero(context, of(atom)):
                    raise OutOfReach("a root is not smooth at 0")
                parts.append(term([*monomial, (atom, -1)], coefficient * exponent) * _of_atom(context, atom, x))
    return total(parts)


def _of_atom(context: Context, atom: Atom, x: Atom) -> Poly:
    if atom == x:
        return ONE
    inner = _derivative(context, atom.args[0], x) if atom.kind in (*CURVED, "base") else None
    match atom.kind:
        case "base" if inner is not None:
            return inner
        case "exp" if inner is not None:
            return inner * of(atom)
        case "ln" if inner is not None and signs.is_nonzero(context, atom.args[0]):
            return powers.divide(context, inner, atom.args[0])
        case "sin" | "cos" if inner is not None:
            sine, cosine = special.sine_and_cosine(atom.args[0])
            return inner * (cosine if atom.kind == "sin" else -sine)
    raise OutOfReach("it is not known to be smooth")
