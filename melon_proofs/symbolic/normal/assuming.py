"""Adding a fact to a context."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from melon_proofs.symbolic.normal import equations, factoring, powers, signs, substitution, sums
from melon_proofs.symbolic.normal.context import Context, Fact, Rule
from melon_proofs.symbolic.normal.polynomials import ZERO, Atom, Poly, is_whole, of, term

MOST_INDICES = 3
HALF = Fraction(1, 2)
ALLOWED = {"=": {0}, "!=": {-1, 1}, ">": {1}, ">=": {0, 1}}


class Contradiction(Exception):
    """The facts cannot all hold."""


def assume(context: Context, fact: Fact) -> Context:
    """The context with one more fact, whose value must be in normal form there."""
    used = _used(fact)
    if not all(signs.is_nonempty(context, variable) for variable in fact.variables if variable not in used):
        return context  # it may say nothing at all
    fact = replace(fact, variables=used)
    possible = signs.signs(context, fact.value)
    if not possible & ALLOWED[fact.relation]:
        if used:
            return context
        raise Contradiction
    if possible <= ALLOWED[fact.relation] and (fact.relation != "=" or not fact.value):
        return context
    if fact.relation == "!=" and not {-1, 1} <= possible:
        fact = Fact(">", fact.value * (1 if 1 in possible else -1), used)
    if fact.relation == "=":
        return _with_equality(context, fact)
    return context.changed(facts=tuple(dict.fromkeys((*context.facts, *_consequences(context, fact)))))


def _used(fact: Fact) -> tuple[Atom, ...]:
    return tuple(variable for variable in fact.variables if fact.value.mentions(variable))


def _consequences(context: Context, fact: Fact) -> list[Fact]:
    scale, factors = factoring.factored(context, fact.value)
    found = [] if fact.relation == "!=" else [own for own in (fact, _squared(context, fact)) if own]
    if fact.relation != ">=":
        found += [Fact("!=", _uncovered(factor), fact.variables) for factor, _ in factors]
    if fact.relation != "!=":
        sign, unsettled = (1 if scale > 0 else -1), []
        for factor, exponent in factors:
            own = signs.of_power(signs.signs(context, factor), exponent) - ({0} if fact.relation == ">" else set())
            if own in ({1}, {-1}):
                sign *= min(own)
            else:
                unsettled.append((factor, 1 if exponent % 2 == 1 else exponent))
        core = powers.assembled(sign, unsettled)
        found.append(Fact(fact.relation, core, fact.variables))
        if fact.relation == ">" and is_whole(core):
            found.append(Fact(">=", core - 1, fact.variables))
    narrowed = [replace(own, variables=_used(own), lemma=fact.lemma) for own in found if own.value.value is None]
    return [
        own
        for own in narrowed
        if all(variable in own.variables or signs.is_nonempty(context, variable) for variable in fact.variables)
    ]


def _squared(context: Context, fact: Fact) -> Fact | None:
    """What a fact about a square root, such as a norm, says of the number under it."""
    for atom in fact.value.atoms():
        parts = fact.value.by_powers(atom)
        slope, rest = parts.get(HALF, ZERO).value, parts.get(0, ZERO)
        if slope and set(parts) <= {0, HALF} and atom.kind != "exp":
            gap = term([(atom, 1)], slope**2) - rest**2
            if fact.relation == "=" or (fact.relation != "!=" and (slope < 0 or signs.is_nonnegative(context, -rest))):
                return replace(fact, value=gap if slope > 0 else -gap)
    return None


def _uncovered(factor: Poly) -> Poly:
    return factor.atom.args[0] if factor.atom and factor.atom.kind in ("base", "abs") else factor


def _with_equality(context: Context, fact: Fact) -> Context:
    if symmetry := equations.symmetry(fact):
        return _restated(context, context.changed(symmetries=(*context.symmetries, symmetry)), symmetry.first.names)
    scale, factors = factoring.factored(context, fact.value)
    vanishing = [(_uncovered(f), 1) for f, exponent in factors if exponent > 0 and not signs.is_nonzero(context, f)]
    if not scale:
        return context
    core = Fact("=", powers.assembled(1, [(factor, 1) for factor, _ in vanishing]), fact.variables)
    if len(vanishing) > 1 or _used(core) == fact.variables:
        fact = core
    if squared := _squared(context, fact):
        context, fact = context.changed(facts=(*context.facts, fact)), squared
    rule = equations.solved(context, fact) or (equations.leading_rule(context, fact) if context.oriented else None)
    if rule is None:
        return context.changed(facts=(*context.facts, fact))
    names = frozenset().union(*(atom.names for atom, _ in rule.factors))
    result = _restated(context, context.changed(rules=(*context.rules, rule)), names)
    for bound in [] if rule.summed else signs.bounds(rule.factors[0][0], rule.result):
        result = assume(result, refreshed(result, Fact(bound.relation, bound.value, rule.variables)))
    for bound in _partial_sums(context, rule):
        result = assume(result, refreshed(result, bound))
    return result


def _partial_sums(context: Context, rule: Rule) -> Iterator[Fact]:
    """No part of a sum of terms that are not negative exceeds the whole."""
    summand = _left_side(rule)
    if 0 < len(rule.summed) <= MOST_INDICES and signs.is_nonnegative(context, summand):
        for kept in (kept for length in range(len(rule.summed)) for kept in combinations(rule.summed, length + 1)):
            part = sums.sum_over(context, [index for index in rule.summed if index not in kept], summand)
            yield Fact(">=", rule.result - part, (*rule.variables, *kept))


def _restated(before: Context, after: Context, names: frozenset[str]) -> Context:
    """The new context, with what the old one knew of these names said again in the new normal form."""

    def is_stale(*parts: Poly) -> bool:
        return any(names <= part.names() for part in parts)

    stale = [fact for fact in before.facts if is_stale(fact.value, *map(of, fact.variables))]
    context = after.changed(facts=tuple(fact for fact in after.facts if fact not in stale or fact.variables))
    context = context.changed(definite=tuple(refreshed(context, fact) for fact in context.definite))
    for fact in stale:
        context = assume(context, refreshed(context, fact))
    for rule in before.rules:
        if rule.summed and rule in context.rules and is_stale(_left_side(rule), rule.result):
            value = sums.sum_over(before.changed(rules=()), rule.summed, _left_side(rule)) - rule.result
            without = context.changed(rules=tuple(other for other in context.rules if other != rule))
            restated = refreshed(without, Fact("=", value, rule.variables))
            if restated.value != value:
                context = assume(without, restated)
    return context


def _left_side(rule: Rule) -> Poly:
    return Poly({rule.factors: 1})


def refreshed(context: Context, fact: Fact) -> Fact:
    variables = tuple(substitution.refreshed(context, of(variable)).atoms()[0] for variable in fact.variables)
    return replace(fact, value=substitution.refreshed(context, fact.value), variables=variables)
