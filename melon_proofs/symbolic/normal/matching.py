"""Finding where a fact or a rule with variables applies. A variable takes only values that lie in its range."""

from collections.abc import Iterator, Sequence
from itertools import product

from melon_proofs.symbolic.normal import signs, substitution, sums, totality
from melon_proofs.symbolic.normal.context import Context, Fact, Rule
from melon_proofs.symbolic.normal.polynomials import Atom, Monomial, Poly, Rational, Undefined, of, term

Found = dict[Atom, Poly]
MOST_GUESSES = 30


def arguments(pattern: Atom, target: Atom, variables: Sequence[Atom], found: Found) -> Found | None:
    """The values of the variables, where each argument of the pattern is a variable or is free of them."""
    if (pattern.kind, pattern.name, len(pattern.args)) != (target.kind, target.name, len(target.args)):
        return None
    found = dict(found)
    for mine, theirs in zip(pattern.args, target.args, strict=True):
        variable = mine.atom
        if (found.setdefault(variable, theirs) if variable and variable in variables else mine) != theirs:
            return None
    return found


def is_plain(pattern: Atom, variables: Sequence[Atom]) -> bool:
    return pattern.kind in ("unknown", "call", "at") and all(
        arg.atom in variables or not arg.mentions(*variables) for arg in pattern.args
    )


def in_range(context: Context, found: Found) -> bool:
    return all(
        signs.is_within(context, value, _range_of(context, variable, found)) for variable, value in found.items()
    )


def _range_of(context: Context, variable: Atom, found: Found) -> Atom:
    if variable.inner.isdisjoint(found):
        return variable
    return context.like(variable, tuple(substitution.substitute(context, arg, found) for arg in variable.args))


def atoms(context: Context, pattern: Atom, target: Atom, variables: Sequence[Atom], found: Found) -> Iterator[Found]:
    """Each way of giving the pattern's variables values that make it the target."""
    if (pattern.kind, pattern.name) != (target.kind, target.name) and pattern not in variables:
        return
    if is_plain(pattern, variables) and all(own.first.name != pattern.name for own in context.symmetries):
        if (direct := arguments(pattern, target, variables, found)) is not None:
            yield direct
        return
    if not pattern.names <= target.names.union(*(variable.names for variable in variables)):
        return
    missing = [variable for variable in variables if variable not in found and pattern.mentions([variable])]
    candidates = positions(target) if missing else []
    if len(candidates) ** len(missing) > MOST_GUESSES:
        return
    for values in product(candidates, repeat=len(missing)):
        guess = found | dict(zip(missing, values, strict=True))
        if any(_is_function(value.atom) != _is_function(variable) for variable, value in guess.items()):
            continue
        try:
            exponent = -1 if pattern.kind == "base" else 1  # or it would be multiplied out
            if substitution.substitute(context, term([(pattern, exponent)]), guess) == term([(target, exponent)]):
                yield guess
        except Undefined:
            continue


def _is_function(atom: Atom | None) -> bool:
    return atom is not None and atom.kind == "function"


def positions(target: Atom) -> list[Poly]:
    """The free expressions that serve as indices somewhere in the atom."""
    found: dict[Poly, None] = {}
    pending = [target]
    for atom in pending:  # grows
        if atom.kind == "index" and target.mentions([atom]):
            found[of(atom)] = None
        elif not atom.is_variable:
            pending.extend(part for arg in atom.args for part in arg.atoms())
            if atom.kind in ("unknown", "at", "call", "inverse"):
                found.update((arg, None) for arg in atom.args if target.inner.issuperset(arg.atoms()))
    return [value for value in found if not (value.atom and value.atom.kind == "grid")]


def instances_about(context: Context, target: Atom) -> list[Fact]:
    """The facts, with values for their variables, in which the atom occurs."""
    instances = []
    for fact in context.facts:
        if not fact.variables:
            instances += [fact] if target in fact.value.atoms() else []
            continue
        for pattern in fact.value.atoms():
            if pattern.kind == target.kind and all(pattern.mentions([variable]) for variable in fact.variables):
                for found in atoms(context, pattern, target, fact.variables, {}):
                    if len(found) == len(fact.variables) and in_range(context, found):
                        value = substitution.substitute(context, fact.value, found, everything=True)
                        instances += [Fact(fact.relation, value)] if value else []
    return instances


def applications(context: Context, rule: Rule, indices: Sequence[Atom], monomial: Monomial) -> Iterator[Poly]:
    """The sum of the monomial over the indices, with the rule applied in each way that it can be."""
    present = {(atom.kind, atom.name) for atom, _ in monomial}
    if len(rule.summed) > len(indices) or any(
        (atom.kind, atom.name) not in present for atom, _ in rule.factors if not atom.is_variable
    ):
        return
    variables = (*rule.variables, *rule.summed)
    for found, rest in _factors(context, rule.factors, dict(monomial), variables, {}):
        if len(found) < len(variables):
            continue
        taken = [index for variable in rule.summed if (index := found[variable].atom) and index in indices]
        free = {variable: found[variable] for variable in rule.variables}
        leftover = term(rest.items())
        if (
            len(set(taken)) == len(rule.summed)
            and all(
                _range_of(context, own, free).args == index.args for own, index in zip(rule.summed, taken, strict=True)
            )
            and not any(part.mentions(*taken) for part in (leftover, Poly({rule.factors: 1}), *free.values()))
            and in_range(context, free)
            and (all(signs.is_nonempty(context, index) for index in taken) or totality.is_defined(context, leftover))
        ):
            result = leftover * substitution.substitute(context, rule.result, free)
            yield sums.sum_over(context, [index for index in indices if index not in taken], result)


def _factors(
    context: Context, patterns: Monomial, targets: dict[Atom, Rational], variables: Sequence[Atom], found: Found
) -> Iterator[tuple[Found, dict[Atom, Rational]]]:
    if not patterns:
        yield found, targets
        return
    context.spend(1)
    pattern, needed = patterns[0]
    for target, available in targets.items():
        if available >= needed > 0 or available <= needed < 0:
            for more in atoms(context, pattern, target, variables, found):
                yield from _factors(context, patterns[1:], targets | {target: available - needed}, variables, more)
