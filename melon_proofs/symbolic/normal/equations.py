"""Turning an equality into rules."""

from collections.abc import Iterator

from melon_proofs.symbolic.normal import matching, powers, signs, sums
from melon_proofs.symbolic.normal.context import Context, Fact, Rule, Symmetry
from melon_proofs.symbolic.normal.polynomials import Atom, Monomial, Poly, Rational, is_whole, of, ratio, size


def symmetry(fact: Fact) -> Symmetry | None:
    sides = [Poly({monomial: 1}).atom for monomial in fact.value.terms]
    match sides:
        case [Atom() as first, Atom() as second] if sum(fact.value.terms.values()) == 0:
            if (
                (first.kind, first.name, len(first.args)) == (second.kind, second.name, len(second.args))
                and fact.variables
                and matching.is_plain(first, fact.variables)
                and set(first.args) == set(second.args) >= set(map(of, fact.variables))
            ):
                return Symmetry(fact.variables, first, second)
    return None


def solved(context: Context, fact: Fact) -> Rule | None:
    """The equality solved for an unknown that stands in it once, preferably one of which little else is known."""

    def cost(atom: Atom) -> tuple[bool, bool, int, int]:
        line = fact.value.linear_in(atom)
        return not (line and line[0].value), atom.domain.whole, len(signs.bounds(atom, fact.value)), -atom.digest

    has_sum = any(atom.kind == "sum" for atom in fact.value.atoms())
    plain = [atom for atom in fact.value.atoms() if matching.is_plain(atom, fact.variables)]
    indices = [atom for atom in fact.value.atoms() if atom.kind == "index" and not fact.variables]
    for atom in [*indices, *sorted(plain, key=cost)]:
        line = fact.value.linear_in(atom)
        if line is None or not all(any(arg.atom == v for arg in atom.args) for v in fact.variables):
            continue
        slope, rest = line
        if (fact.variables or has_sum) and atom.name in slope.names() | rest.names():
            continue
        if (atom.domain.values and rest.value is None) or (has_sum and (slope.value is None or atom.domain.whole)):
            continue
        if atom.kind == "index" and not (slope.value in (1, -1) and is_whole(rest)):
            continue
        if signs.is_nonzero(context, slope):
            return Rule(fact.variables, (), ((atom, 1),), -powers.divide(context, rest, slope))
    return None


def leading_rule(context: Context, fact: Fact) -> Rule | None:
    """The equality solved for its largest sum, which keeps rewriting from going round in circles."""
    candidates = [atom for atom in fact.value.atoms() if atom.kind == "sum"]
    if not candidates:
        return None
    largest = max(candidates, key=lambda atom: (_size(atom), atom.digest))
    line = fact.value.linear_in(largest)
    if line is None or (fact.variables and [_size(atom) for atom in candidates].count(_size(largest)) > 1):
        return None
    slope, rest = line
    if any(atom.kind == "sum" for atom in slope.atoms()) or not signs.is_nonzero(context, slope):
        return None
    return _rule(context, fact, ((largest, 1),), -powers.divide(context, rest, slope))


def _size(atom: Atom) -> tuple[int, Rational, int]:
    degree = sum(size(exponent) for monomial in atom.args[0].terms for _, exponent in monomial)
    return len(atom.bound), degree, atom.outline


def all_rules(context: Context, fact: Fact) -> Iterator[Rule]:
    """The equality solved for each of its terms in turn."""
    for monomial, coefficient in fact.value.terms.items():
        rest = (Poly({monomial: coefficient}) - fact.value) * ratio(1, coefficient)
        if monomial and (rule := _rule(context, fact, monomial, rest)):
            yield rule


def _rule(context: Context, fact: Fact, monomial: Monomial, result: Poly) -> Rule | None:
    indices, body = sums.unfolded(context, monomial)
    if len(body.terms) != 1 or not all(body.mentions(variable) for variable in fact.variables):
        return None
    ((factors, scale),) = body.terms.items()
    return Rule(fact.variables, indices, factors, result * ratio(1, scale))
