"""Indicators: of a value being 0, and of its being positive."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from melon_proofs.formula.problem import Domain
from melon_proofs.symbolic.normal import factoring, signs, substitution
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import ONE, ZERO, Atom, Poly, constant, equals, of, product, total

BINARY = Domain(whole=True, values=(Fraction(0), Fraction(1)))


def zero(context: Context, value: Poly) -> Poly:
    possible = signs.signs(context, value)
    if 0 not in possible or possible == {0}:
        return ONE if 0 in possible else ZERO
    by_values = over_values(context, [value], lambda args: zero(context, args[0]))
    if by_values is not None:
        return by_values
    scale, factors = factoring.factored(context, value)
    vanishing = [factor for factor, exponent in factors if exponent > 0 and not signs.is_nonzero(context, factor)]
    return 1 - product(1 - _zero_of_factor(context, factor) for factor in vanishing) if scale else ONE


def _zero_of_factor(context: Context, factor: Poly) -> Poly:
    if factor.atom and factor.atom.kind in ("abs", "base"):
        return zero(context, factor.atom.args[0])
    return of(Atom("zero", (factor,), domain=BINARY))


def positive(context: Context, value: Poly) -> Poly:
    possible = signs.signs(context, value)
    if 1 not in possible:
        return ZERO
    if -1 not in possible:
        return 1 - zero(context, value)
    by_values = over_values(context, [value], lambda args: positive(context, args[0]))
    if by_values is not None:
        return by_values
    scale, factors = factoring.factored(context, value)
    rest = constant((scale > 0) - (scale < 0))
    for factor, exponent in factors:
        own = signs.of_power(signs.signs(context, factor), exponent)
        if len(own) == 1:
            rest *= min(own)
        elif exponent.denominator == 1:
            rest *= factor ** (1 if exponent % 2 else 2)
        else:
            rest = rest.times([(factor.atoms()[0], exponent)])
    if rest.value is not None:
        return ONE if rest.value > 0 else ZERO
    return of(Atom("positive", (rest,), domain=BINARY))


def over_values(context: Context, args: Sequence[Poly], build: Callable[[tuple[Poly, ...]], Poly]) -> Poly | None:
    """A function of arguments that hold an atom with few values, as a polynomial in that atom."""
    for atom in (atom for arg in args for atom in arg.atoms() if atom.domain.values):
        if all(part == atom or not part.mentions([atom]) for arg in args for part in arg.atoms()):
            return total(
                equals(atom, value)
                * build(tuple(substitution.substitute(context, arg, {atom: constant(value)}) for arg in args))
                for value in atom.domain.values or ()
            )
    return None
