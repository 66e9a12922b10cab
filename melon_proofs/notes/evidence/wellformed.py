"""Flaws that a formula has whatever it claims, so that they can be found in definitions too."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import between_sides, in_operators, letters_of
from melon_proofs.notes.evidence.patterns import broken_patterns, clashing_ends
from melon_proofs.reading.errors import IllShaped, NoMeaning
from melon_proofs.reading.readings import Scope, Step, readings
from melon_proofs.reading.scope import names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_ALSO_VALUES = ("p", "P", "q", "E", r"\pi")
_PROBABILITIES = ("p", "P", "q", "Pr")


def flaw_in(step: Step, scope: Scope, context: str = "", *, first: bool = False) -> Reason | None:
    r"""The first flaw in the right side or between the sides, and in the left side if it is the `first` of its chain.

    `context` is the text round the formula, which may say what a letter is.

    >>> from melon_proofs.reading.readings import steps_of
    >>> print(flaw_in(steps_of(r"F = \sum_i f(x_j)")[0], Scope()))
    $\sum_{i}$ runs over $i$, but its term has only $j$
    """
    left, right = sides = step.left.syntax, step.right.syntax
    calls = applications(left, right)
    functions = {head.base for head, group in calls if name_of(group.body) and head.base != group.body}
    flaws = chain(
        *(
            chain(in_operators(side, sides), broken_patterns(side), _repetitions(side, functions))
            for side in (sides if first else (right,))
        ),
        between_sides(left, right, context) if step.relation in ("=", ":=") and s.NOTHING not in sides else (),
        clashing_ends(left, right),
        _in_matrices(s.Terms((left, right), ("", "-"))) if step.relation == "=" else (),
        _in_shapes(step, scope),
    )
    return next(flaws, None)


def _is_applied_to_itself(head: s.Script, group: s.Group, functions: set[Syntax]) -> bool:
    """p(1 - p) is a product, and p(y | p) has a probability for its parameter."""
    letter, body = head.base, group.body
    if not isinstance(letter, s.Letter) or head.upper or group.opener != "(" or letter.text in _ALSO_VALUES:
        return False
    if head.lower and letter.text in letters_of(head.lower):
        return False  # the density of F at f
    return letter in s.listed(body) or (letter in functions and isinstance(body, s.Terms) and letter in body.items)


def _repetitions(side: Syntax, functions: set[Syntax]) -> Iterator[Reason]:
    for head, group in applications(side):
        place, arguments = (
            s.spell(head if head.lower or head.upper or head.primes else head.base) + s.spell(group),
            [part for part in s.listed(group.body) if s.stems(part)],
        )
        twice = next((argument for argument in arguments if arguments.count(argument) > 1), None)
        signs, name = set(s.separators(group.body)), getattr(head.base, "text", "")
        # P(x, x) is often a chance of staying at x.
        if twice and name in _PROBABILITIES and (r"\mid" in signs or (name == "p" and signs == {"", ","})):
            yield Suspects.SAME_THING_TWICE(place=place, twice=s.spell(twice))
        elif _is_applied_to_itself(head, group, functions):
            yield Suspects.APPLIED_TO_ITSELF(place=place, letter=s.spell(head.base))
    for node in s.descend(side):
        match node:
            case (
                s.Script(s.Group(body=s.Terms((one, other), ("", "-"))))
                | s.Command(r"\frac", (_, s.Terms((one, other), ("", "-"))))
                | s.Terms((s.Letter() as one, other), ("", "+"))
            ) if one == other and s.stems(one):
                yield Suspects.SAME_THING_TWICE(place=s.spell(node), twice=s.spell(one))


def _size(node: Syntax) -> tuple[int, int] | None:
    """Of a matrix that is written out in full. A capital or a bold letter in it may be a block."""
    script = s.scripted(node)
    grid = script.base.body if isinstance(script.base, s.Group) and script.base.opener in "([" else script.base
    if not isinstance(grid, s.Grid) or grid.environment not in ("bmatrix", "pmatrix") or s.DOTS in s.descend(grid):
        return None
    if any(name.is_bold or name.is_capital for name in names_in(grid)) or script.primes:
        return None
    size = len(grid.rows), len(grid.rows[0])
    return (size[1], size[0]) if script.upper in TRANSPOSE_MARKS else size


def _in_matrices(difference: s.Terms) -> Iterator[Reason]:
    """Matrices that are written out must fit where they are multiplied, and have as many rows where they are added."""
    clashes: list[tuple[tuple[int, int], tuple[int, int]]] = []
    for node in s.descend(difference):
        if isinstance(node, s.Run) and not any(node.signs):
            sizes = pairwise(map(_size, node.items))
            clashes += [(one, other) for one, other in sizes if one and other and one[1] != other[0]]
    terms = [term for side in difference.items for term in (side.items if isinstance(side, s.Terms) else (side,))]
    leading = [size for term in terms if not any(getattr(term, "signs", ())) and (size := _size(s.factors(term)[0]))]
    clashes += [(one, other) for one, other in pairwise(leading) if one[0] != other[0]]
    for one, other in clashes:
        yield Suspects.MATRICES_CLASH(one=f"{one[0]} × {one[1]}", other=f"{other[0]} × {other[1]}")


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
