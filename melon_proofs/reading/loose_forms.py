"""What a step of a note may stand for, where its author has been loose with the notation."""

from dataclasses import replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.braces import as_printed
from melon_proofs.reading.habits import RANDOM_VARIABLES, WHOLE_NUMBERS
from melon_proofs.reading.loose_numbers import Sides, loose_numbers
from melon_proofs.reading.scope import Scope, bound_by, free_letters

_BIG_LETTERS: dict[Syntax, Syntax] = {s.Letter(r"\Sigma"): s.Sign(r"\sum"), s.Letter(r"\Pi"): s.Sign(r"\prod")}
_PROBABILITIES = ("P", "Pr")
_TIES_BELOW = {"<": r"\le", r"\ge": ">"}, {r"\le": "<", ">": r"\ge"}  # with the variable on the left, and on the right


def loose_forms(sides: Sides, scope: Scope) -> list[Sides]:
    """The likeliest first. Another can only hold a refutation back."""
    sides = _with_bars(sides)
    summed = _with_sums(sides)
    first = summed if len({frozenset(free_letters(side) & INDEX_LETTERS) for side in summed}) == 1 else sides
    is_tied = bool(scope.laws) or s.Sign(r"\sum") in s.descend(*sides)
    changes = _without_number, _with_any_constant, _as_printed, _with_limit, *([] if is_tied else [_without_ties])
    return list(dict.fromkeys([first, sides, summed, *(change(first) for change in changes), *loose_numbers(first)]))


def _events(sides: Sides) -> list[Syntax]:
    return [group.body for head, group in applications(*sides) if getattr(head.base, "text", "") in _PROBABILITIES]


def _replaced(sides: Sides, parts: dict[Syntax, Syntax]) -> Sides:
    return tuple(s.rewrite(side, lambda node: parts.get(node, node)) for side in sides) if parts else sides


def _with_bars(sides: Sides) -> Sides:
    """P(A/B) is P(A | B)."""
    bars: dict[Syntax, Syntax] = {}
    for event in _events(sides):
        names = map(name_of, s.factors(event))
        if (
            isinstance(event, s.Run)
            and [*filter(None, event.signs)] == ["/"]
            and all(x and x.is_capital for x in names)
        ):
            at = event.signs.index("/")
            bars[event] = s.Listing((s.run_of(event.items[:at]), s.run_of(event.items[at:])), ("", r"\mid"))
    return _replaced(sides, bars)


def _with_sums(sides: Sides) -> Sides:
    r"""\Sigma_i before a term with an i is a sum, unless there is such a matrix in another place."""
    runs = [node for node in s.descend(*sides) if isinstance(node, s.Run)]
    signs: list[tuple[Syntax, Syntax]] = [
        (item, replace(item, base=_BIG_LETTERS[item.base]))
        for run in runs
        for at, item in enumerate(run.items)
        if isinstance(item, s.Script) and item.base in _BIG_LETTERS and item.lower and not item.upper
        if s.spell(item.lower) in INDEX_LETTERS & s.stems(*run.items[at + 1 :])
    ]
    is_every = len(signs) == sum(node in _BIG_LETTERS for node in s.descend(*sides))
    return _replaced(sides, dict(signs)) if is_every else sides


def _without_number(sides: Sides) -> Sides:
    """A last (2) may be the number of the equation."""
    *others, side = sides
    match side.items[-1] if isinstance(side, s.Terms) else side:
        case s.Run((*kept, s.Group("(", ")", s.Digits())), (*signs, "")):
            rest = s.run_of(kept, signs)
            return *others, replace(side, items=(*side.items[:-1], rest)) if isinstance(side, s.Terms) else rest
    return sides


def _as_printed(sides: Sides) -> Sides:
    r"""The braces of \sum_k {a_k - b} do not show, so they may be misplaced."""
    return tuple(as_printed(side, in_operands=True) for side in sides)


def _with_limit(sides: Sides) -> Sides:
    r"""In \lim_{h \to 0} \dots = 2x + h, the side that still has the h may only have lost its sign."""
    operator, last = s.factors(sides[0])[0], sides[-1]
    if not isinstance(operator, s.Script) or operator.base != s.Word("lim") or operator.base in s.descend(last):
        return sides
    is_pending = any(s.spell(name) in free_letters(last) for name in bound_by(operator))
    return (*sides[:-1], s.run_of([operator, s.Group("(", ")", last)])) if is_pending else sides


def _with_any_constant(sides: Sides) -> Sides:
    """A + C that ends both sides may have taken in a term."""
    is_ending = all(s.signed_terms(side)[1:][-1:] == [("+", s.Letter("C"))] for side in sides)
    return _replaced(sides, {s.Letter("C"): s.Word("const")}) if is_ending else sides


def _without_ties(sides: Sides) -> Sides:
    """A variable with no stated law may be continuous. Then X < x and X <= x are the same to its author."""
    tied: dict[Syntax, Syntax] = {}
    for event in (x for body in _events(sides) for x in s.listed(body) if isinstance(x, s.Related)):
        is_random = [bool(s.stems(item) & RANDOM_VARIABLES) for item in event.items]
        signs = [_TIES_BELOW[not is_random[at]].get(sign, sign) for at, sign in enumerate(event.signs[1:])]
        if sum(is_random) == 1 and not s.stems(*event.items) & WHOLE_NUMBERS:
            tied[event] = replace(event, signs=("", *signs))
    return _replaced(sides, tied)
