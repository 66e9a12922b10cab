"""Products and greatest values over an index."""

from melon_proofs.formula.problem import Domain
from melon_proofs.symbolic.normal import factoring, powers, ranges, signs, special, substitution, sums, totality
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import (
    ONE,
    ZERO,
    Atom,
    Poly,
    Rational,
    constant,
    is_whole,
    of,
    product,
    ratio,
    size,
    term,
    total,
)


def product_over(context: Context, index: Atom, body: Poly) -> Poly:
    context.spend(5)
    if index.kind == "index":
        low, high = index.args

        def at(value: Poly) -> Poly:
            return substitution.substitute(context, body, {index: value})

        length = (high - low + 1).value
        if length is not None and 0 <= length <= (ranges.LONGEST_WRITTEN_OUT if context.unroll else 1):
            return product(at(low + offset) for offset in range(int(length)))
        if high.value is None and 0 < high.offset <= ranges.MOST_PEELED and signs.is_nonnegative(context, high - low):
            shorter = context.index(low, high - 1)
            return product_over(context, shorter, at(of(shorter))) * at(high)
        if (apart := _one_factor_apart(context, index, body)) is not None:
            return apart
        if moved := ranges.reindexed(context, index, body):
            return product_over(context, *moved)
    if not (signs.is_nonempty(context, index) or totality.is_defined(context, body)):
        return of(substitution.binder(context, "product", [index], body))
    scale, factors = factoring.factored(context, body)
    result = powers.general_power(context, constant(scale), sums.count(context, index))
    return result * product(_of_factor(context, index, factor, exponent) for factor, exponent in factors)


def _one_factor_apart(context: Context, index: Atom, body: Poly) -> Poly | None:
    """A product in which a Kronecker delta changes one factor, such as that over all i but j."""
    for delta in body.atoms():
        value = ranges.picked_by(context, delta, index)
        usual = None if value is None else totality.defined_at(context, body, {delta: ZERO})
        if value is not None and usual is not None and signs.is_nonzero(context, usual):
            own, replaced = (substitution.substitute(context, part, {index: value}) for part in (body, usual))
            return product_over(context, index, usual) * powers.divide(context, own, replaced)
    return None


def _of_factor(context: Context, index: Atom, factor: Poly, exponent: Rational) -> Poly:
    atom = factor.atom
    if atom and atom.kind in ("base", "prime"):
        factor = atom.args[0] if atom.args else constant(int(atom.name))
    if not factor.mentions(index):
        return powers.general_power(context, factor, sums.count(context, index) * exponent)
    if atom and atom.kind == "power" and not atom.args[0].mentions(index):
        return powers.general_power(context, atom.args[0], sums.sum_over(context, [index], atom.args[1] * exponent))
    if (
        exponent.denominator == 1
        and signs.is_nonnegative(context, -factor)
        and not signs.is_nonnegative(context, factor)
    ):
        alternating = powers.general_power(context, -ONE, sums.count(context, index) * exponent)
        return alternating * _of_factor(context, index, -factor, exponent)
    if signs.is_positive(context, factor):
        line = factor.linear_in(index)
        if line and line[0].value in (1, -1) and signs.is_nonempty(context, index):
            least, most = (line[0] * end + line[1] for end in index.args[:: int(line[0].value)])
            if signs.is_positive(context, least):
                whole = special.gamma(context, most + 1) * special.reciprocal_gamma(context, least)
                return powers.power(context, whole, exponent)
        return powers.exponential(
            context, sums.sum_over(context, [index], powers.logarithm(context, factor)) * exponent
        )
    if moved := ranges.reindexed(context, index, factor):
        return powers.power(context, product_over(context, *moved), exponent)
    bound, body = substitution.renamed(context, [index], factor)
    return term([(Atom("product", (body,), bound=bound, domain=Domain(whole=is_whole(body))), exponent)])


def factor_at(context: Context, atom: Atom, exponent: Rational, index: Atom) -> Poly | None:
    """The factor at the index, if this power of an atom is a product over the index's range."""
    if atom.kind == "product" and atom.bound[0].args == index.args:
        return powers.power(context, substitution.body_at(context, atom, of(index)), exponent)
    if atom.kind != "exp":
        return None
    (monomial,) = atom.args[0].terms
    indices, body = sums.unfolded(context, monomial)
    own = [other for other in indices if other.args == index.args]
    if len(own) != 1:
        return None
    body = substitution.substitute(context, body, {own[0]: of(index)})
    return powers.exponential(context, sums.sum_over(context, [i for i in indices if i != own[0]], body) * exponent)


def greatest(context: Context, index: Atom, body: Poly) -> Poly:
    """Terms without the index and positive factors without it come out."""
    fixed = total(part for part in body.parts() if not part.mentions(index))
    body -= fixed
    if not body:
        return fixed
    scale, factors = factoring.factored(context, body)
    outside = constant(size(scale))
    for factor, exponent in factors:
        if factor.atom and not factor.mentions(index) and signs.is_positive(context, factor):
            outside = outside.times([(factor.atom, exponent)])
    if not outside:
        return fixed
    ((monomial, number),) = outside.terms.items()
    inside = body.times((atom, -exponent) for atom, exponent in monomial) * ratio(1, number)
    return fixed + outside * of(substitution.binder(context, "max", [index], inside))
