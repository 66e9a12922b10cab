"""Ellipses: the pattern that the terms around the dots share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from itertools import dropwhile, pairwise
from typing import Any, Literal

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.formula.walk import rewrite, substitute, unknown_names, walk
from melon_proofs.reading import habits
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names.indices import note_index
from melon_proofs.reading.sizes import Linear, combine, difference, from_linear, linear
from melon_proofs.reasons.parts import Part
from melon_proofs.reasons.reading import Reading

_UNCLEAR = Reading.DOTS_UNCLEAR()
_LARGEST_GROUP = 3


@dataclass(frozen=True)
class Pattern:
    """`term` as `index` runs over `span`, after the terms in `before`, which do not fit it."""

    before: tuple[Expr, ...]
    index: t.Bound
    span: t.Range
    term: Expr


def pattern(cx: Context, before: Sequence[Expr], after: Sequence[Expr]) -> tuple[Pattern, Sequence[Expr]]:
    """The pattern, and the terms after its end. With no terms after the dots it runs for ever."""
    if not before or (not after and len(before) < 2):
        raise NoMeaning(_UNCLEAR)
    if not after:
        return _geometric(cx, before) or _alternating(cx, before) or _endless(cx, before), ()
    if ended := _with_a_vanished_power(cx, before, after[0]):
        return ended, after[1:]
    pairs = _differences(before[-1], after[0])
    steps = _steps(before, pairs)
    counts = [combine((1 / step, difference(last, first))) for (first, last), step in zip(pairs, steps, strict=True)]
    if not pairs or counts[0] is None or any(count != counts[0] for count in counts):
        raise NoMeaning(_UNCLEAR)
    if any(_are_unrelated(*pair) for pair in pairs) or any(value.denominator != 1 for value in counts[0].values()):
        cx.doubt(_UNCLEAR)
    start, index, term = _general_term(cx, before[-1], after[0], pairs, steps)
    kept, low = _absorbed(before, index, term, start)
    counts_on = _has_slots(term, index) and all(abs(step) == 1 for step in steps)
    # 2 + 4 + ... + 64 may as well double, and a term that does not fit the pattern suggests that it is another.
    may_double = len(before) < 3 and set(counts[0]) <= {ONE} and any(abs(step) != 1 for step in steps)
    if len(kept) > 1 or (not counts_on and (kept or len(before) == 1 or may_double)):
        cx.doubt(_UNCLEAR)
    high = from_linear(combine((1, counts[0]), (start, {ONE: Fraction(1)})) or {})
    rest = list(after[1:])
    while rest and _is_term(rest[0], term, index, t.Add((high, ONE))):
        high, rest = from_linear(linear(t.Add((high, ONE))) or {}), rest[1:]
    return _finished(cx, Pattern(kept, index, t.Range(t.number(low), cx.counting(high)), term)), rest


def _are_unrelated(first: Expr, last: Expr) -> bool:
    """Whether each has letters that the other lacks, as in a + ... + z."""
    mine, theirs = set(unknown_names(first)), set(unknown_names(last))
    return bool(mine - theirs and theirs - mine)


def _geometric(cx: Context, before: Sequence[Expr]) -> Pattern | None:
    """Three or more plain numbers with one ratio, as in 1 + 1/2 + 1/4 + ..."""
    values = [value for value in map(_plain_number, before) if value]
    if len(values) < max(len(before), 3):
        return None
    ratio, *others = {later / earlier for earlier, later in pairwise(values)}
    if others or ratio == 1:
        return None
    cx.doubt(_UNCLEAR)
    index = cx.bound("i", t.Values(()))
    term = t.Multiply(before[0], t.Power(from_linear({ONE: ratio}), index))
    return _finished(cx, Pattern((), index, t.Range(t.ZERO, t.INFINITY), term))


def _plain_number(term: Expr) -> Fraction | None:
    match term:
        case t.Negate(operand) if value := _plain_number(operand):
            return -value
        case t.Divide(t.Number(top), t.Number(bottom)) if bottom:
            return top / bottom
    return term.value if isinstance(term, t.Number) else None


def _with_a_vanished_power(cx: Context, before: Sequence[Expr], last: Expr) -> Pattern | None:
    """In a^n + a^{n-1} b + a^{n-2} b^2 + ... + b^n, the last term leaves out a^0. Its place is a letter of it."""
    if len(before) < 2 or _are_alike(before[-1], last) or not _are_alike(before[-2], before[-1]):
        return None
    pairs = _differences(before[-2], before[-1])
    gaps = [difference(second, first) or {} for first, second in pairs]
    if any(set(gap) != {ONE} for gap in gaps):
        return None
    start, index, term = _general_term(cx, before[-2], before[-1], pairs, [gap[ONE] for gap in gaps])
    exponents = (linear(node.exponent) or {} for node in walk(term) if isinstance(node, t.Power))
    for exponent in (form for form in exponents if form.get(index) == -1):
        end = from_linear({part: value for part, value in exponent.items() if part != index})
        if _is_term(last, _without_powers_of_zero(substitute(term, {index: end})), index, end):
            cx.doubt(_UNCLEAR)
            span = t.Range(t.number(start), cx.counting(end))
            return _finished(cx, Pattern(tuple(before[:-2]), index, span, term))
    return None


def _without_powers_of_zero(term: Expr) -> Expr:
    def is_one(factor: Expr) -> bool:
        return isinstance(factor, t.Power) and linear(factor.exponent) == {}

    def rule(node: t.Node) -> t.Node:
        if not isinstance(node, t.Multiply):
            return node
        return node.right if is_one(node.left) else node.left if is_one(node.right) else node

    return rewrite(term, rule)


def _are_alike(first: Expr, last: Expr) -> bool:
    """Whether they may be two terms of one pattern."""
    try:
        pairs = _differences(first, last)
    except NoMeaning:
        return False
    return bool(pairs) and not any(_are_unrelated(*pair) for pair in pairs)


def _alternating(cx: Context, before: Sequence[Expr]) -> Pattern | None:
    """A series of three or more terms whose signs alternate."""
    are_negative = [isinstance(term, t.Negate) for term in before]
    if len(before) < 3 or any(one == other for one, other in pairwise(are_negative)):
        return None
    found = _endless(cx, [term.operand if isinstance(term, t.Negate) else term for term in before])
    kept = len(found.before)
    is_odd = (linear(found.span.low) or {}).get(ONE, 0) % 2 != are_negative[kept]
    sign = t.Power(t.Negate(ONE), t.Add((found.index, ONE)) if is_odd else found.index)
    return replace(found, before=tuple(before[:kept]), term=t.Multiply(sign, found.term))


def _endless(cx: Context, before: Sequence[Expr]) -> Pattern:
    pairs = _differences(before[-2], before[-1])
    gaps = [difference(second, first) or {} for first, second in pairs]
    if not gaps or any(set(gap) != {ONE} for gap in gaps):
        raise NoMeaning(_UNCLEAR)
    start, index, term = _general_term(cx, before[-2], before[-1], pairs, [gap[ONE] for gap in gaps])
    kept, low = _absorbed(before[:-1], index, term, start)
    if start == low and not _has_slots(term, index):
        cx.doubt(_UNCLEAR)
    return _finished(cx, Pattern(kept, index, t.Range(t.number(low), t.INFINITY), term))


def _finished(cx: Context, found: Pattern) -> Pattern:
    cx.attempt.spans[found.index] = found.span
    for node in walk(found.term):
        if isinstance(node, t.Variable) and found.index in node.indices:
            note_index(cx, (node.name, node.indices.index(found.index)), found.index)
        elif isinstance(node, t.Entry) and found.span.low == ONE and found.span.high != t.INFINITY:
            for index, size in zip((node.row, node.column), shape_of(node.matrix), strict=True):
                if index == found.index:
                    cx.sizes.unify(size, found.span.high)
    return found


def _has_slots(term: Expr, index: t.Bound) -> bool:
    """Whether the index is a subscript or an exponent, where counting on is the only thing that dots can mean."""
    slots: list[Expr] = []
    for node in walk(term):
        match node:
            case t.Variable(indices=indices):
                slots += indices
            case t.Power(exponent=exponent):
                slots.append(exponent)
            case t.Entry(_, row, column):
                slots += [row, column]
    return index in walk(*slots)


def _differences(first: Expr, last: Expr) -> list[tuple[Expr, Expr]]:
    pairs: list[tuple[Expr, Expr]] = []

    def note(mine: Expr, theirs: Expr) -> Expr:
        pairs.append((mine, theirs))
        return mine

    _merged(first, last, note)
    return list(dict.fromkeys(pairs))


def _merged(first: Any, last: Any, at_difference: Callable[[Expr, Expr], Expr]) -> Any:
    """The first tree, with `at_difference` of the two wherever they part."""
    if first == last:
        return first
    if isinstance(first, tuple) and isinstance(last, tuple) and len(first) == len(last):
        return tuple(_merged(mine, theirs, at_difference) for mine, theirs in zip(first, last, strict=True))
    if isinstance(first, t.Bound) and isinstance(last, t.Bound) and first.name == last.name:
        return first
    if isinstance(first, t.Notation) and isinstance(last, t.Notation) and first.template != last.template:
        return _merged(first.meaning, last.meaning, at_difference)
    if isinstance(first, t.Expr) and isinstance(last, t.Expr):
        if not isinstance(first, t.Multiply) and linear(first) is not None and linear(last) is not None:
            return at_difference(first, last)
        if isinstance(last, t.Power) and first == last.base:
            first = t.Power(first, ONE)
    if type(first) is not type(last) or not hasattr(first, "__match_args__"):
        raise NoMeaning(_UNCLEAR)
    changed = {name: _merged(getattr(first, name), getattr(last, name), at_difference) for name in first.__match_args__}
    return replace(first, **changed)


def _steps(before: Sequence[Expr], pairs: list[tuple[Expr, Expr]]) -> list[Fraction]:
    """How far each changing part moves from term to term: as the two terms before the dots show, else by one."""
    try:
        earlier = {second: first for first, second in _differences(before[-2], before[-1])} if len(before) > 1 else {}
    except NoMeaning:
        earlier = {}
    steps = []
    for first, last in pairs:
        gap = difference(first, earlier[first]) if first in earlier else None
        whole_way = difference(last, first) or {}
        downward = all(value < 0 for term, value in whole_way.items() if term != ONE or len(whole_way) == 1)
        steps.append(gap[ONE] if gap and set(gap) == {ONE} else Fraction(-1 if downward else 1))
    return steps


def _general_term(
    cx: Context, first: Expr, last: Expr, pairs: list[tuple[Expr, Expr]], steps: list[Fraction]
) -> tuple[int, t.Bound, Expr]:
    """The index at the first term, the index, and the term. Where it can be, the index is the changing number."""
    index = cx.bound("i", t.Values(()))
    model = pairs[0][0]
    start = int(model.value) if isinstance(model, t.Number) and model.value.denominator == 1 == steps[0] else 1

    def general(mine: Expr, theirs: Expr) -> Expr:
        step = steps[pairs.index((mine, theirs))]
        return from_linear(combine((1, linear(mine)), (step, {index: Fraction(1), ONE: Fraction(-start)})) or {})

    return start, index, _merged(first, last, general)


def _absorbed(before: Sequence[Expr], index: t.Bound, term: Expr, start: int) -> tuple[tuple[Expr, ...], int]:
    kept = list(before[:-1])
    while kept and _is_term(kept[-1], term, index, t.number(start - 1)):
        kept.pop()
        start -= 1
    return tuple(kept), start


def _is_term(candidate: Expr, term: Expr, index: t.Bound, at: Expr) -> bool:
    try:
        return all(difference(a, b) == {} for a, b in _differences(candidate, substitute(term, {index: at})))
    except NoMeaning:
        return False


def gaps_in(are_dots: Sequence[bool]) -> list[int]:
    """For each run of dots, how many other items stand before it."""
    return list(dict.fromkeys(at - sum(are_dots[:at]) for at, is_dots in enumerate(are_dots) if is_dots))


def stretches(items: Sequence[Expr], gaps: Sequence[int]) -> list[list[Expr]]:
    r"""The items between the dots. A general term, like the x_i of x_1 + ... + x_i + ... + x_n, is left out."""
    found = [list(items[start:end]) for start, end in pairwise([0, *gaps, len(items)])]
    for at in range(len(found) - 2, 0, -1):
        before, middle, after = found[at - 1 : at + 2]
        if len(middle) == 1 and before and after and _lies_between(before[-1], middle[0], after[0]):
            del found[at]
    return found


def _lies_between(first: Expr, middle: Expr, last: Expr) -> bool:
    is_own_letter = bool(set(unknown_names(middle)) - set(unknown_names(first, last)))
    if is_own_letter and _are_alike(first, middle) and not _are_alike(first, last) and isinstance(last, t.Multiply):
        return True  # the last term may have lost a power
    try:
        to_middle, to_last = _differences(first, middle), _differences(first, last)
    except NoMeaning:
        return False
    is_general = all(unknown_names(own) for _, own in to_middle)
    return is_general and [own for own, _ in to_middle] == [own for own, _ in to_last]


def folded(cx: Context, operation: Literal["sum", "product"], items: Sequence[Expr], gaps: Sequence[int]) -> list[Expr]:
    """The terms or factors, with a fold in the place of each gap and of the items that follow its pattern."""
    done: list[Expr] = []
    waiting, *later = stretches(items, gaps)
    for after in later:
        if waiting and after and waiting[-1] == after[0]:
            done += [*_past_copies(waiting[::-1])[::-1], _repeated(cx, operation, after[0])]
            waiting = _past_copies(after)
            continue
        found, rest = pattern(cx, *_in_groups(cx, operation, waiting, after))
        if operation == "product":
            arithmetic.scalar(cx, found.term, Part.FACTOR_BESIDE_DOTS())
        done, waiting = [*done, *found.before, t.Fold(operation, found.index, found.span, found.term)], list(rest)
    return done + waiting


def _in_groups(
    cx: Context, operation: Literal["sum", "product"], before: list[Expr], after: list[Expr]
) -> tuple[list[Expr], list[Expr]]:
    """Each term of the pattern may be written as several, as in a_1 - b_1 + ... + a_n - b_n."""

    def joined(items: Sequence[Expr]) -> Expr:
        return t.Add(tuple(items)) if operation == "sum" else reduce(t.Multiply, items)

    if not before or not after or _are_alike(before[-1], after[0]):
        return before, after
    for size in range(2, min(len(before), len(after), _LARGEST_GROUP) + 1):
        if all(is_scalar(item) for item in after[:size]) and all(map(_are_alike, before[-size:], after[:size])):
            cx.doubt(_UNCLEAR)
            odd = len(before) % size
            groups = [joined(before[at : at + size]) for at in range(odd, len(before), size)]
            return [*before[:odd], *groups], [joined(after[:size]), *after[size:]]
    return before, after


def _past_copies(items: Sequence[Expr]) -> list[Expr]:
    return list(dropwhile(lambda item: item == items[0], items))


def _repeated(cx: Context, operation: Literal["sum", "product"], term: Expr) -> Expr:
    """x + ... + x has as many terms as the one count in the step says, if it has one."""
    cx.doubt(_UNCLEAR)
    letters = [name for name in cx.survey.bare if name.spelled in habits.SAMPLE_SIZES]
    count = cx.counting(cx.read(letters[0].syntax)) if len(letters) == 1 else cx.sizes.fresh(r"\dots")
    if len(letters) == 1:
        cx.assume(rf"\text{{the dots stand for }} {letters[0].spelled} \text{{ in all}}")
    return t.Multiply(count, term) if operation == "sum" else arithmetic.power(cx, term, count)


def lined_up(cx: Context, before: Sequence[Expr], after: Sequence[Expr], as_column: bool) -> list[Expr]:
    """The cells of a row or a column, with one block in the place of the dots."""
    if before and after and len({*before, *after}) == 1 and is_scalar(before[0]):
        length = cx.sizes.fresh(r"\dots")
        cx.doubt(_UNCLEAR)
        return [arithmetic.table(cx, (length, ONE) if as_column else (ONE, length), lambda *_: before[0])]
    found, rest = pattern(cx, before, after)
    if not after or not isinstance(found.span.low, t.Number):
        raise NoMeaning(_UNCLEAR)
    along, across = shape_of(found.term)[:: 1 if as_column else -1]
    if along != ONE:
        raise NoMeaning(Reading.DOTS_BETWEEN_BLOCKS())
    shift: Linear = {ONE: found.span.low.value - 1}
    count = from_linear(combine((1, linear(found.span.high)), (-1, shift)) or {})

    def cell(row: Expr, column: Expr) -> Expr:
        place = from_linear(combine((1, linear(row if as_column else column)), (1, shift)) or {})
        term = substitute(found.term, {found.index: place})
        return term if is_scalar(term) else t.Entry(term, *((ONE, column) if as_column else (row, ONE)))

    return [*found.before, arithmetic.table(cx, (count, across) if as_column else (across, count), cell), *rest]
