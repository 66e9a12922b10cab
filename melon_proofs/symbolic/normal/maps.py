"""Sums over all the functions from a finite set into a few values.

Such a sum is the number of functions times an average in which the values at different keys are independent and
uniform. A key outside the set is read only under a guard that is 0, so it may be treated like any other.
"""

from melon_proofs.symbolic.normal import indicators, powers, products, signs, substitution, sums
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import Atom, Monomial, Poly, constant, of, product, ratio, term, total


def count(context: Context, function: Atom) -> Poly:
    context.cite("count-of-functions")
    keys = sums.sum_over(context, *substitution.opened(context, function.args[0].atoms()[0]))
    return powers.general_power(context, constant(len(function.args) - 1), keys)


def over_functions(context: Context, function: Atom, monomial: Monomial) -> Poly | None:
    if function.kind != "function":
        return None
    body = Poly({monomial: 1})
    reads = _reads(body, function)
    if not reads or not _only_through(body, function, reads) or any(read.args[1].mentions(function) for read in reads):
        return _key_by_key(context, function, monomial)
    context.cite("sum-over-functions")
    first, *others = reads
    same = {read: indicators.zero(context, read.args[1] - first.args[1]) for read in others}
    values = function.args[1:]
    fixed = total(
        substitution.substitute(
            context, body, {first: value} | {read: same[read] * value + (1 - same[read]) * of(read) for read in others}
        )
        for value in values
    )
    return sums.sum_over(context, [function], fixed * ratio(1, len(values)))


def _only_through(poly: Poly, function: Atom, reads: list[Atom]) -> bool:
    return all(
        atom in reads
        or not atom.mentions([function])
        or (
            atom != function
            and all(_only_through(part, function, reads) for part in (*atom.args, *map(of, atom.bound)))
        )
        for atom in poly.atoms()
    )


def _key_by_key(context: Context, function: Atom, monomial: Monomial) -> Poly | None:
    """A product over all keys, each factor reading its own key, sums to the product of the sums over the values.

    Further factors may read one more key. They change the sum at that key only.
    """
    keys, values = function.args[0].atoms()[0], function.args[1:]
    if keys.args[0].value != 1:
        return None
    key = context.like(keys.bound[0])
    reading = [factor for factor in monomial if factor[0].mentions([function])]
    pieces = {factor: piece for factor in reading if (piece := products.factor_at(context, *factor, key)) is not None}
    factor, further = product(pieces.values()), term(factor for factor in reading if factor not in pieces)
    own = [read for read in _reads(factor, function) if read.args[1] == of(key)]
    other = _reads(further, function)[:1]
    if not (pieces and _only_through(factor, function, own) and _only_through(further, function, other)):
        return None
    at_values = [substitution.substitute(context, factor, dict.fromkeys(own, value)) for value in values]
    result = term(factor for factor in monomial if factor not in reading)
    for read in other:
        if read.args[1].mentions(function) or not signs.is_within(context, read.args[1], key):
            return None
        there = [substitution.substitute(context, part, {key: read.args[1]}) for part in at_values]
        if not signs.is_nonzero(context, total(there)):
            return None
        extra = [substitution.substitute(context, further, {read: value}) for value in values]
        result *= powers.divide(context, total(a * b for a, b in zip(there, extra, strict=True)), total(there))
    context.cite("sum-of-products")
    return result * products.product_over(context, key, total(at_values))


def _reads(poly: Poly, function: Atom) -> list[Atom]:
    return [atom for atom in poly.all_atoms() if atom.kind == "at" and atom.args[0].atom == function]
