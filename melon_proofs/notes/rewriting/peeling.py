"""Taking off what two sides have in common. They are equal if the parts in which they differ are."""

from dataclasses import dataclass

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import is_label
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.rewriting import forms
from melon_proofs.notes.sides import is_derivative
from melon_proofs.reading.scope import is_binder

_PRODUCT_SIGNS = {"", r"\cdot", r"\times", "*"}
_ZERO = s.Digits("0")


@dataclass(frozen=True)
class Difference:
    left: Syntax
    right: Syntax
    bound: frozenset[str] = frozenset()  # the letters that the operators round it move

    def within(self, left: Syntax, right: Syntax) -> "Difference":
        return Difference(forms.bare(left), forms.bare(right), self.bound | forms.bound_in(self.left))


def peeled(difference: Difference) -> list[Difference] | None:
    """The differences one layer further in. None if the sides share no layer."""
    left, right = difference.left, difference.right
    if any(map(_has_pattern, (left, right))):
        return None
    if isinstance(left, s.Terms) or isinstance(right, s.Terms):
        pairs = _of_terms(left, right)
    elif isinstance(left, s.Run) or isinstance(right, s.Run):
        pairs = _of_runs(left, right)
    else:
        pairs = _of_like_nodes(left, right)
    return None if pairs is None else [difference.within(*pair) for pair in pairs if not forms.are_same(*pair)]


def under_one_operator(difference: Difference) -> tuple[Difference, frozenset[str]] | None:
    """The terms or integrands, with the factors that stand before the operator taken in. Also the factors' letters."""
    ours, theirs = _split(difference.left), _split(difference.right)
    if ours is None or theirs is None or (ours.operator, ours.ending) != (theirs.operator, theirs.ending):
        return None
    bound = forms.bound_in(s.run_of([ours.operator, s.Digits("1"), *ours.ending]))
    letters = frozenset(s.stems(*ours.before, *theirs.before))
    if not bound or not letters or {x.lower() for x in letters} & {x.lower() for x in bound}:
        return None
    return Difference(ours.taken_in, theirs.taken_in, difference.bound | bound), letters


@dataclass(frozen=True)
class _Linear:
    before: tuple[Syntax, ...]
    operator: Syntax
    body: Syntax
    ending: tuple[Syntax, ...]  # the differential of an integral

    @property
    def taken_in(self) -> Syntax:
        factors = [forms.bracketed(part) for part in (*self.before, self.body)]
        return forms.bare(s.run_of(factors))


def _split(side: Syntax) -> _Linear | None:
    """A product that ends in one sum or one integral."""
    if not isinstance(side, s.Run) or set(side.signs) - {"", r"\cdot"} or s.DOTS in side.items:
        return None
    items = side.items
    at = next((at for at in range(len(items)) if forms.takes_operand(items, at)), 0)
    sign = s.base_of(items[at])
    end = len(items) - 2 if sign == s.Sign(r"\int") and items[-2] == s.Letter("d") else len(items)
    is_one = end > at + 1 and not any(is_binder(item) or item == s.Letter("d") for item in items[at + 1 : end])
    if not is_one or (sign != s.Sign(r"\sum") and end == len(items)):
        return None
    return _Linear((_part(side, 0, at),) if at else (), items[at], _part(side, at + 1, end), items[end:])


def _has_pattern(side: Syntax) -> bool:
    r"""Whether dots stand for parts that are not written, other than the differentials of dx_1 \dots dx_k."""
    parts = s.parts(side)
    is_integral = isinstance(side, s.Run) and s.Sign(r"\int") in map(s.base_of, parts) and s.Letter("d") in parts
    return s.DOTS in (parts[: parts.index(s.Letter("d"))] if is_integral else parts)


def innermost(difference: Difference) -> Difference:
    """The smallest pair of values outside of which the sides are the same."""
    found = difference
    while (parts := peeled(difference)) and len(parts) == 1:
        difference = parts[0]
        found = found if isinstance(difference.left, s.Listing | s.Related) else difference
    return found


Pairs = list[tuple[Syntax, Syntax]]


def _of_like_nodes(left: Syntax, right: Syntax) -> Pairs | None:
    if not s.parts(left) or forms.outline(forms.plain(left)) != forms.outline(forms.plain(right)):
        return None
    if isinstance(left, s.Script) and isinstance(right, s.Script):
        is_same_above = forms.plain(s.Script(s.NOTHING, upper=left.upper)) == forms.plain(
            s.Script(s.NOTHING, upper=right.upper)
        )
        if left.lower == right.lower and is_same_above and isinstance(left.base, s.Group):
            return _of_like_nodes(left.base, right.base)
        is_power = left.base == right.base == s.Letter("e") and not left.lower
        return (
            [(left.upper, right.upper)]
            if is_power and left.upper and right.upper and not is_label(left.upper)
            else None
        )
    if is_derivative(left) or is_derivative(right):
        (ours, below), (theirs, other) = s.parts(left), s.parts(right)
        is_alike = below == other and s.factors(ours)[0] == s.factors(theirs)[0]
        has_operands = isinstance(ours, s.Run) and isinstance(theirs, s.Run)
        return [(_part(ours, 1), _part(theirs, 1))] if is_alike and has_operands else None
    return list(zip(s.parts(left), s.parts(right), strict=True))


def _of_terms(left: Syntax, right: Syntax) -> Pairs | None:
    if any(isinstance(side, s.Terms) and forms.reaches_past_a_term(side) for side in (left, right)):
        return None
    ours, theirs = s.signed_terms(left), s.signed_terms(right)
    if {sign for sign, _ in ours + theirs} - {"+", "-"}:
        return None
    count = len(ours)
    for term in list(ours):
        twin = next((x for x in theirs if x[0] == term[0] and forms.are_same(x[1], term[1])), None)
        if twin:
            ours.remove(term)
            theirs.remove(twin)
    if len(ours) == count and [sign for sign, _ in ours] == [sign for sign, _ in theirs]:
        return [(one, other) for (_, one), (_, other) in zip(ours, theirs, strict=True)]
    return [(_sum(ours), _sum(theirs))] if len(ours) < count else None


def _sum(terms: list[tuple[str, Syntax]]) -> Syntax:
    signs = tuple("" if at == 0 and sign == "+" else sign for at, (sign, _) in enumerate(terms))
    return forms.bare(s.Terms(tuple(term for _, term in terms), signs)) if terms else _ZERO


def _part(run: Syntax, start: int, end: int | None = None) -> Syntax:
    signs = run.signs if isinstance(run, s.Run) else ("",)
    return s.run_of(s.factors(run)[start:end], signs[start:end])


def _operands(run: Syntax) -> list[tuple[int, int]]:
    """Where each factor starts and ends. A call is one factor."""
    items, signs = s.factors(run), getattr(run, "signs", ("",))
    starts = [at for at in range(len(items)) if not at or signs[at] or not forms.is_applied(items[at - 1], items[at])]
    return list(zip(starts, [*starts[1:], len(items)], strict=True))


def _of_runs(left: Syntax, right: Syntax) -> Pairs | None:
    if any(isinstance(side, s.Run) and set(side.signs) - _PRODUCT_SIGNS for side in (left, right)):
        return None
    if any(isinstance(side, s.Run) and r"\times" in side.signs for side in (left, right)) and _has_bold(left, right):
        return None
    ours, theirs = ([_part(side, *ends) for ends in _operands(side)] for side in (left, right))
    if len(ours) == len(theirs) == 1:
        (head, *bracket), (other, *other_bracket) = s.factors(left), s.factors(right)
        is_call = len(bracket) == len(other_bracket) == 1 and forms.plain(head) == forms.plain(other)
        return _of_like_nodes(bracket[0], other_bracket[0]) if is_call else None
    most = min(len(ours), len(theirs)) - 1
    before = next((at for at in range(most) if not forms.are_same(ours[at], theirs[at])), most)
    after = next((at for at in range(most - before) if not forms.are_same(ours[~at], theirs[~at])), most - before)
    for kept in dict.fromkeys([after, _differentials(ours[len(ours) - after :])]):
        if (before or kept) and (pair := _middles(left, right, before, kept)):
            return [pair]
    return None


def _has_bold(*sides: Syntax) -> bool:
    return any(getattr(node, "font", "") in ("bold", "arrow") for node in s.descend(*sides))


def _differentials(ending: list[Syntax]) -> int:
    """How many of these last factors close an integral."""
    return next((len(ending) - at for at, item in enumerate(ending) if s.factors(item)[0] == s.Letter("d")), 0)


def _middles(left: Syntax, right: Syntax, before: int, after: int) -> tuple[Syntax, Syntax] | None:
    """What is left of each, unless an operator would then reach otherwise than it did."""
    found = []
    for side in (left, right):
        ends, items = _operands(side), s.factors(side)
        start, end = ends[before][0], ends[-after][0] if after else len(items)
        middle = _part(side, start, end)
        is_closed = end == len(items) or (items[end] == s.Letter("d") and s.Sign(r"\int") not in s.descend(middle))
        functions = [at for at in range(start) if forms.takes_operand(items, at) and not is_binder(items[at])]
        if (forms.has_open_operator(middle) and not is_closed) or s.Letter("d") in items[max(start - 1, 0) : end]:
            return None
        if functions and (functions[-1] == start - 1) and len(_operands(middle)) > 1:
            return None
        found.append(middle)
    return found[0], found[1]
