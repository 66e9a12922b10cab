"""A definition that comes to nothing, because two parts that must differ are the same."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, applications, name_of, with_digits_apart
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.sides import is_derivative
from melon_proofs.reading.scope import head_of, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_CHOICES = ("min", "max", "clip", "clamp")
_STRICT = {r"\le": "<", r"\ge": ">"}


def degenerate(left: Syntax, right: Syntax) -> Iterator[Reason]:
    """For a statement of one relation. In a calculation, such forms come of putting a value in."""
    found = [(right, twice) for twice in _mixed_with_itself(right) if twice != left]
    if head := head_of(left):
        arguments = s.listed(head[1]) if head[1] else ()
        places = (*with_digits_apart(head[0]).slots, *arguments)
        if len(set(places)) == len(places):  # else it is an entry of the diagonal
            found += [*_factors_twice(right), *_arguments_twice(right, arguments), *_cancelled(right)]
    elif all(isinstance(factor, s.Letter) for factor in s.factors(left)):  # a name of several letters
        found += [*_factors_twice(right), *_cancelled(right)]
    for place, twice in found:
        if s.stems(twice):
            yield Suspects.SAME_THING_TWICE(place=s.spell(place), twice=s.spell(twice))


def _factors_twice(formula: Syntax) -> Iterator[tuple[Syntax, Syntax]]:
    """A fraction that is 1, or a factor that its author would have squared."""
    match formula:
        case s.Command(r"\frac", (top, bottom)) if top == bottom and not is_derivative(formula):
            yield formula, top
    subscripts = {s.scripted(node).lower for node in s.descend(formula)}  # as in a second derivative
    for run in (node for node in s.descend(formula) if isinstance(node, s.Run) and node not in subscripts):
        is_of_vectors = any(s.scripted(item).upper in TRANSPOSE_MARKS for item in run.items)  # v^T u u
        for (one, other), sign in zip(pairwise(run.items), run.signs[1:], strict=True):
            if one == other and not sign and not is_of_vectors and _is_squarable(one):
                yield run, one


def _cancelled(formula: Syntax) -> Iterator[tuple[Syntax, Syntax]]:
    """A member is taken from itself, or a choice is made with a ratio that has one function's value above and below."""
    for node in s.descend(formula):
        match node:
            case s.Terms((one, other), ("", "-")) if one == other and (name := name_of(one)) and name.slots:
                yield from [] if name.is_numbered else [(node, one)]
            case s.Listing((_, s.Command(r"\frac", halves) as ratio)):
                above, below = ({s.run_of(x) for x in pairwise(s.factors(y)) if head_of(s.run_of(x))} for y in halves)
                yield from ((ratio, call) for call in sorted(above & below, key=s.spell))


def _is_squarable(factor: Syntax) -> bool:
    """Plain letters in a row may be a word, capitals matrices, and x_1 x_1 a term of a form that is written out."""
    if (name := name_of(factor)) and isinstance(name.stem, s.Letter):
        return isinstance(name.lower, s.Letter) and not name.font and not name.is_capital
    return isinstance(factor, s.Command) and factor.name == r"\sqrt"


def _arguments_twice(formula: Syntax, arguments: tuple[Syntax, ...]) -> Iterator[tuple[Syntax, Syntax]]:
    """There is nothing to choose between, or a member stands twice while the argument of its letter is not used."""
    unused = set(arguments) - {name.syntax for name in names_in(formula)}
    for function, group in applications(formula):
        for one, other in pairwise(s.listed(group.body)):
            if one == other and (s.base_of(one) in unused or getattr(function.base, "text", "") in _CHOICES):
                yield s.run_of([function, group]), one


def _mixed_with_itself(side: Syntax) -> Iterator[Syntax]:
    """The x of a x + (1 - a) x."""
    if isinstance(side, s.Terms) and side.signs == ("", "+"):
        for (weight, *one), (rest, *other) in (map(s.factors, order) for order in (side.items, side.items[::-1])):
            if one and one == other and s.unbracketed(rest) == s.Terms((s.Digits("1"), weight), ("", "-")):
                yield s.run_of(one)


def same_cases(side: Syntax) -> Iterator[Reason]:
    """Two cases give different values under one condition."""
    for grid in (node for node in s.descend(side) if isinstance(node, s.Grid) and node.environment == "cases"):
        rows = [[item for cell in row for item in s.listed(cell)] for row in grid.rows]
        cases = [row for row in rows if len(row) == 2 and not isinstance(row[0], s.Related)]
        for (value, one), (other_value, other) in combinations(cases, 2):
            is_chance = not s.stems(one).isdisjoint("pP")  # each value may have the chance p = 1/2
            if value != other_value and _strict(one) == _strict(other) is not None and not is_chance:
                yield Suspects.CASES_OVERLAP(one=s.spell(one), other=s.spell(other))


def _strict(condition: Syntax) -> s.Related | None:
    if not isinstance(condition, s.Related):
        return None
    return s.Related(condition.items, tuple(_STRICT.get(sign, sign) for sign in condition.signs))
