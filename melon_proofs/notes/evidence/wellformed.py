"""Flaws that a formula has whatever it claims, so that they can be found in definitions too."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import applications
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import between_sides, in_operators
from melon_proofs.notes.evidence.patterns import broken_patterns
from melon_proofs.reading.errors import IllShaped, NoMeaning
from melon_proofs.reading.readings import Scope, Step, readings
from melon_proofs.reading.scope import names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_PROBABILITIES = ("p", "P", "q", "Pr")


def flaw_in(step: Step, scope: Scope, context: str = "", *, first: bool = False) -> Reason | None:
    r"""The first flaw in the right side or between the sides, and in the left side if it is the `first` of its chain.

    `context` is the text round the formula, which may say what a letter is.

    >>> from melon_proofs.reading.readings import steps_of
    >>> print(flaw_in(steps_of(r"F = \sum_i f(x_j)")[0], Scope()))
    $\sum_{i}$ runs over $i$, but its term has only $j$
    """
    left, right = sides = step.left.syntax, step.right.syntax
    flaws = chain(
        *(
            chain(in_operators(side, sides), broken_patterns(side), _repetitions(side))
            for side in (sides if first else (right,))
        ),
        between_sides(left, right, context) if step.relation in ("=", ":=") and s.NOTHING not in sides else (),
        _in_shapes(step, scope),
    )
    return next(flaws, None)


def _repetitions(side: Syntax) -> Iterator[Reason]:
    for head, group in applications(side):
        arguments = [argument for argument in s.listed(group.body) if s.stems(argument)]
        twice = next((argument for argument in arguments if arguments.count(argument) > 1), None)
        if twice and getattr(head.base, "text", "") in _PROBABILITIES and r"\mid" in s.separators(group.body):
            yield Suspects.SAME_THING_TWICE(place=s.spell(head.base) + s.spell(group), twice=s.spell(twice))
    for node in s.descend(side):
        match node:
            case s.Script(s.Group(body=s.Terms((one, other), ("", "-")))) if one == other and s.stems(one):
                yield Suspects.SAME_THING_TWICE(place=s.spell(node), twice=s.spell(one))


def _in_shapes(step: Step, scope: Scope) -> Iterator[Reason]:
    """Only a clash of declared shapes counts, for which no guess of ours is to blame."""
    names = set(names_in(step.left.syntax, step.right.syntax))
    declared = [scope.declaration_of(name, name.family) for name in names]
    if sum(bool(declaration and declaration.shape) for declaration in declared) < 2 or step.relation not in ("=", ":="):
        return
    try:
        readings(step, replace(scope, definitions=(), conditions=()), most=1)
    except IllShaped as error:
        if error.declared:
            yield Suspects.SHAPES_CLASH(why=error.reason)
    except NoMeaning:
        return
