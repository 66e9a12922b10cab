"""Cancelling, collecting, multiplying out and factoring, for numbers and matrices alike."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import gcd, lcm, prod

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import walk
from melon_proofs.symbolic.derive.algebra.parts import as_power, ln, put, sqrt
from melon_proofs.symbolic.derive.algebra.terms import (
    Term,
    identity,
    is_inner_product,
    links_of,
    opposite,
    plus,
    power,
    rational,
    term_of,
    terms_of,
    times,
    total,
    transposed,
    value_of,
)

_MOST_TERMS = 24
_HIGHEST_POWER = 6
_ANY_INDEX = t.Bound("", 0)
INVERSE = rational(-1)


def cancelled(term: Term, always: bool = False) -> Term:
    """Powers of one base gathered. Unless `always`, e^a e^b stays as it is if nothing in a + b comes together."""
    coefficient = term.coefficient
    groups: list[tuple[Expr, list[Term], list[Term]]] = []  # a base, the terms of its exponent, and its factors
    for sign, factor in [(1, factor) for factor in term.above] + [(-1, factor) for factor in term.below]:
        base, exponent = as_power(factor)
        order = value_of(exponent)
        if order and order.denominator == 1 and isinstance(base, t.Add):
            turned = next((other for other, *_ in groups if is_same(other, opposite(base))), None)
            if turned is not None:
                base, coefficient = turned, coefficient * (-1) ** abs(int(order))
        group = next((group for group in groups if is_same(group[0], base)), None)
        if group is None:
            groups.append(group := (base, [], []))
        group[1].extend(part if sign > 0 else -part for part in terms_of(exponent))
        group[2].append(Term(above=(factor,)) if sign > 0 else Term(below=(factor,)))
    result = Term(coefficient, chain=_without_inverse_pairs(term.chain))
    for base, exponents, factors in groups:
        exponent = total(collected(exponents))
        order, letters = value_of(exponent), sum(bool(part.factors) for part in exponents)
        comes_together = letters < 2 or sum(bool(part.factors) for part in terms_of(exponent)) < letters
        is_negative_power = order is not None and isinstance(
            term_of(as_power(factors[0].factors[0])[1]).tree(), t.Negate
        )
        if (len(factors) > 1 and (always or comes_together)) or (is_negative_power and base != t.Constant("e")):
            result *= _raised(base, exponent)
        else:
            result = prod(factors, start=result)
    return result


def _raised(base: Expr, exponent: Expr) -> Term:
    order = value_of(exponent)
    if order is not None and order < 0:
        return _raised(base, rational(-order)).reciprocal()
    return term_of(sqrt(base) if order == Fraction(1, 2) else power(base, exponent))


def _without_inverse_pairs(chain: tuple[Expr, ...]) -> tuple[Expr, ...]:
    for at, link in enumerate(chain):
        if isinstance(link, t.Power) and link.exponent == INVERSE:
            inside = tuple(links_of(link.base))
            for start, end in ((at, at + 1 + len(inside)), (at - len(inside), at + 1)):
                if start >= 0 and chain[start:end] in ((link, *inside), (*inside, link)):
                    return _without_inverse_pairs((*chain[:start], *chain[end:])) or (identity(shape_of(link)[0]),)
    return chain


def is_same(first: Expr, second: Expr) -> bool:
    """Whether they differ in nothing but order."""
    return first == second or _key(first) == _key(second)


def _key(expr: Expr) -> Hashable:
    match expr:
        case t.Add():
            return frozenset(Counter((term.coefficient, _like(term)) for term in terms_of(expr)).items())
        case t.Multiply() if is_inner_product(expr):
            return frozenset((tuple(links := links_of(expr)), tuple(map(transposed, links[::-1]))))
        case t.Multiply() | t.Divide() | t.Negate():
            return term_of(expr).coefficient, _like(term_of(expr))
        case t.Fold(_, index, _, body, None) if not any(isinstance(node, t.Fold) for node in walk(body)):
            return expr.operation, expr.over, _key(put(body, index, _ANY_INDEX))
        case t.Function("trace", (square,)):
            return "trace", frozenset((square, transposed(square)))
    return expr


def _like(term: Term) -> Hashable:
    above, below = (frozenset(Counter(map(_key, factors)).items()) for factors in (term.above, term.below))
    return above, below, term.chain


def collected(terms: list[Term]) -> list[Term]:
    found: dict[Hashable, Term] = {}
    for term in terms:
        earlier = found.get(key := _like(term))
        found[key] = replace(earlier, coefficient=earlier.coefficient + term.coefficient) if earlier else term
    return [term for term in found.values() if term.coefficient]


def expanded(expr: Expr, wanted: Callable[[Expr], bool] = lambda _: True) -> list[Term]:
    """With the wanted brackets multiplied out, unless that gives too many terms."""
    found = []
    for term in terms_of(expr):
        options = [
            _opened(factor, wanted) if wanted(factor) else [term_of(factor)] for factor in term.above + term.chain
        ]
        if prod(map(len, options)) > _MOST_TERMS:
            found.append(term)
            continue
        start = Term(term.coefficient, below=term.below)
        found += [cancelled(prod(choice, start=start)) for choice in product(*options)]
    return found


def multiplied_out(expr: Expr, wanted: Callable[[Expr], bool] = lambda _: True) -> Expr:
    return total(collected(expanded(expr, wanted)), shape_of(expr))


def _opened(factor: Expr, wanted: Callable[[Expr], bool]) -> list[Term]:
    match factor:
        case t.Add():
            return expanded(factor, wanted)
        case t.Transpose(t.Add() as inside):
            return [term_of(transposed(term.tree())) for term in expanded(inside, wanted)]
        case t.Multiply():
            options = [_opened(link, wanted) if wanted(link) else [term_of(link)] for link in links_of(factor)]
            if prod(map(len, options)) <= _MOST_TERMS:
                return [prod(choice, start=Term()) for choice in product(*options)]
        case t.Function("trace", (square,)):
            parts = expanded(square, wanted)
            traces = (t.Function("trace", (Term(chain=part.chain).tree(),)) for part in parts)
            return [
                replace(part, above=(*part.above, trace), chain=()) for part, trace in zip(parts, traces, strict=True)
            ]
        case t.Power(t.Add() | t.Multiply() | t.Negate() | t.Divide() as base, t.Number(order)) if (
            is_scalar(base) and not is_inner_product(base) and order in range(2, _HIGHEST_POWER + 1)
        ):
            terms = first = expanded(base, wanted)
            for _ in range(int(order) - 1):
                terms = collected([cancelled(a * b, always=True) for a in terms for b in first])
                if len(terms) > _MOST_TERMS:
                    return [term_of(factor)]
            return terms
    return [term_of(factor)]


def logarithm(expr: Expr) -> Expr:
    """Of a product, as a sum."""
    term = term_of(expr)
    if term.coefficient <= 0:
        return ln(expr)
    parts = [term_of(ln(rational(term.coefficient)))]
    for sign, factor in [(1, factor) for factor in term.above] + [(-1, factor) for factor in term.below]:
        base, exponent = as_power(factor)
        is_product = isinstance(base, t.Fold) and base.operation == "product"
        value = (
            replace(base, operation="sum", body=logarithm(base.body))
            if isinstance(base, t.Fold) and is_product
            else ln(base)
        )
        parts.append(term_of(times(rational(sign), exponent, value)))
    return total(parts)


def common_factors(terms: list[Term]) -> tuple[Term, list[Term], Term]:
    """What all the terms share on the left, what remains of each, and the matrices that they share on the right."""
    numerators, denominators = zip(*(term.coefficient.as_integer_ratio() for term in terms), strict=True)
    sign = -1 if all(term.coefficient < 0 for term in terms) else 1
    left = Term(Fraction(sign * gcd(*numerators), lcm(*denominators)))
    left *= Term(above=_shared([term.above for term in terms]), below=_shared([term.below for term in terms]))
    chains = [term.chain for term in terms]
    spare = min(map(len, chains)) - (len(set(chains)) > 1)  # a matrix must be left of each term, unless of none
    first = _alike_at_start(chains)[:spare]
    last = _alike_at_start([chain[::-1] for chain in chains])[: spare - len(first)][::-1]
    middles = [chain[len(first) : len(chain) - len(last)] for chain in chains]
    rest = [
        replace(cancelled(term * left.reciprocal()), chain=middle) for term, middle in zip(terms, middles, strict=True)
    ]
    return replace(left, chain=first), rest, Term(chain=last)


def factored(expr: Expr) -> Expr:
    left, rest, right = common_factors(terms_of(expr))
    rest.sort(key=lambda term: term.coefficient < 0)
    return (left * term_of(plus(*(term.tree() for term in rest))) * right).tree()


def _shared(lists: list[tuple[Expr, ...]]) -> tuple[Expr, ...]:
    """Each base that is in every list, to its least power."""
    found: list[Expr] = []
    for factor in dict.fromkeys(lists[0]):
        base = as_power(factor)[0]
        orders = [[value_of(as_power(f)[1]) for f in factors if as_power(f)[0] == base] for factors in lists]
        if all(any(is_same(factor, other) for other in factors) for factors in lists):
            found.append(factor)
        elif all(len(own) == 1 and own[0] and own[0].denominator == 1 for own in orders):
            found.append(power(base, rational(min(own[0] or 0 for own in orders))))
    return tuple(found)


def _alike_at_start(chains: list[tuple[Expr, ...]]) -> tuple[Expr, ...]:
    count = 0
    while all(len(chain) > count and chain[count] == chains[0][count] for chain in chains):
        count += 1
    return chains[0][:count]
