"""Putting values in the place of atoms, and opening and closing binders without capture.

A bound variable has a canonical name, from the height of its binder. It is never worked on under that name: the binder
is first opened, which gives the variable a name that nothing else has.
"""

from collections.abc import Mapping, Sequence

from melon_proofs.symbolic.nodes import OutOfReach
from melon_proofs.symbolic.normal import indicators, matrices, powers, products, special, sums, unknowns
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import ONE, Atom, Kind, Poly, Rational, constant, of, total

Values = Mapping[Atom, Poly]


def substitute(context: Context, poly: Poly, values: Values, everything: bool = False) -> Poly:
    """With `everything`, the atoms that hold none of the values are built anew too, under the context's facts."""
    context.spend(len(poly.terms))
    parts = []
    for monomial, coefficient in poly.terms.items():
        kept, changed = [], ONE
        for atom, exponent in monomial:
            if everything or atom in values or not atom.inner.isdisjoint(values):
                changed *= _power(context, atom, exponent, values, everything)
            else:
                kept.append((atom, exponent))
        context.spend(len(changed.terms))
        parts.append(Poly({tuple(kept): coefficient}) * changed)
    return total(parts)


def refreshed(context: Context, poly: Poly) -> Poly:
    return substitute(context, poly, {}, everything=True)


def opened(context: Context, binder: Atom) -> tuple[tuple[Atom, ...], Poly]:
    variables = tuple(context.like(variable) for variable in binder.bound)
    return variables, body_at(context, binder, *map(of, variables))


def body_at(context: Context, binder: Atom, *values: Poly) -> Poly:
    return substitute(context, binder.args[0], dict(zip(binder.bound, values, strict=True)))


def renamed(context: Context, variables: Sequence[Atom], body: Poly) -> tuple[tuple[Atom, ...], Poly]:
    """The variables and the body under the names that they have when bound in this order."""
    height = max((atom.height for atom in (*body.atoms(), *variables)), default=0)
    bound = tuple(Atom(v.kind, v.args, f"{height}.{k}", domain=v.domain) for k, v in enumerate(variables))
    if body.mentions(*bound):
        raise OutOfReach("a bound variable would be captured")
    return bound, substitute(context, body, dict(zip(variables, map(of, bound), strict=True)))


def binder(context: Context, kind: Kind, variables: Sequence[Atom], body: Poly, *ends: Poly, name: str = "") -> Atom:
    bound, body = renamed(context, variables, body)
    return Atom(kind, (body, *ends), name, bound)


def _power(context: Context, atom: Atom, exponent: Rational, values: Values, everything: bool) -> Poly:
    if atom in values:
        return powers.power(context, values[atom], exponent, nonnegative=True)
    relevant = {key: value for key, value in values.items() if key in atom.inner}
    key = "substituted", atom, frozenset(relevant.items()), everything
    if key not in context.memo:
        context.spend(3)
        context.memo[key] = _rebuilt(context, atom, relevant, everything)
    return powers.power(context, context.memo[key], exponent, nonnegative=True)


def _rebuilt(context: Context, atom: Atom, values: Values, everything: bool) -> Poly:
    def each(parts: Sequence[Poly]) -> tuple[Poly, ...]:
        return tuple(substitute(context, part, values, everything) for part in parts)

    if not atom.bound:
        return _remade(context, atom, each(atom.args))
    variables = tuple(context.like(variable, each(variable.args)) for variable in atom.bound)
    inside = {**values, **dict(zip(atom.bound, map(of, variables), strict=True))}
    body = substitute(context, atom.args[0], inside, everything)
    match atom.kind:
        case "sum":
            return sums.sum_over(context, variables, body)
        case "product":
            return products.product_over(context, variables[0], body)
        case "max":
            return products.greatest(context, variables[0], body)
    return of(binder(context, atom.kind, variables, body, *each(atom.args[1:]), name=atom.name))


def _remade(context: Context, atom: Atom, args: tuple[Poly, ...]) -> Poly:
    match atom.kind:
        case "unknown" | "call" | "at":
            return unknowns.member(context, Atom(atom.kind, args, atom.name, domain=atom.domain))
        case "base":
            return args[0]
        case "exp":
            return powers.exponential(context, args[0])
        case "ln":
            return powers.logarithm(context, args[0], harmless_at_zero=False)
        case "power":
            return powers.general_power(context, *args)
        case "abs":
            return powers.magnitude(context, args[0])
        case "zero":
            return indicators.zero(context, args[0])
        case "positive":
            return indicators.positive(context, args[0])
        case "floor":
            return special.floor(args[0])
        case "sin" | "cos":
            return special.sine_and_cosine(args[0])[atom.kind == "cos"]
        case "rgamma":
            return special.reciprocal_gamma(context, args[0])
        case "inverse":
            return matrices.inverse_entry(context, args[0].atoms()[0], args[1], args[2])
        case "det":
            return matrices.determinant(context, args[0].atoms()[0])
        case "prime":
            return constant(int(atom.name))
        case "index":
            return unknowns.rewritten(context, Atom("index", args, atom.name, domain=atom.domain))
    return of(Atom(atom.kind, args, atom.name, domain=atom.domain))
