"""Derivatives, limits, sums and scripts that lack a part, and chain rules and updates whose parts do not meet."""

from collections import Counter
from collections.abc import Iterator

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import FOLDS
from melon_proofs.reading.scope import head_of, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_PARTIAL = s.Sign(r"\partial")
_MARKS = (_PARTIAL, s.Letter("d"))
_PARAMETERS = {"w", "W", "b", r"\theta", r"\phi", r"\beta"}
_OPTIMA = (s.Word("argmax"), s.Word("argmin"))


def missing_parts(side: Syntax) -> Iterator[Reason]:
    for node in s.descend(side):
        match node:
            case s.Command(r"\frac", (top, bottom)) if _is_half_a_derivative(top, bottom):
                yield Suspects.PART_MISSING(place=s.spell(node), part=_PARTIAL.text)
            case s.Command(r"\frac", (top, bottom)) if _is_of_two_orders(top, bottom):
                yield Suspects.ORDERS_DIFFER(place=s.spell(node))
            case s.Script(base, lower, upper) if base in FOLDS and lower and upper and _sets_no_index(lower, side):
                yield Suspects.LIMIT_SETS_NO_INDEX(operator=s.spell(node))
            case s.Script(s.Word("lim"), s.Related((s.NOTHING, _), ("", r"\to"))):
                yield Suspects.LIMIT_WITHOUT_VARIABLE(place=s.spell(node))
    last = s.scripted(s.factors(side)[-1])
    if (last.base in FOLDS and isinstance(last.lower, s.Related)) or (last.base in _OPTIMA and last.lower):
        yield Suspects.SUM_WITHOUT_TERM(operator=s.spell(last))


def _is_of_two_orders(top: Syntax, bottom: Syntax) -> bool:
    """A first derivative may be taken by a square, such as a variance."""
    mark, below = s.scripted(s.factors(top)[0]), s.factors(bottom)
    if mark.base != _PARTIAL or below[0] != _PARTIAL or s.DOTS in below:
        return False
    if mark.upper == s.Digits("2"):
        return len(below) == 2 and name_of(below[1]) is not None and not s.scripted(below[1]).upper
    return mark.upper is None and below.count(_PARTIAL) == 2 and list(s.descend(top)).count(_PARTIAL) == 1


def _sets_no_index(lower: Syntax, side: Syntax) -> bool:
    """i - 1 or 1 = 1 for i = 1. An i that stands in no subscript may be where the sum starts."""
    match lower:
        case s.Terms((s.Letter() as index, s.Digits("0" | "1")), ("", "-")):
            return any(index in name.slots for name in names_in(side))
        case s.Related((s.Digits(), _), ("", "=")):
            return True
    return False


def lost_script_marks(side: Syntax, step: tuple[Syntax, Syntax]) -> Iterator[Reason]:
    """Braces or a digit stand right after a letter that has a subscript elsewhere in the step. L1 is a name."""
    for run in (node for node in s.descend(side) if isinstance(node, s.Run)):
        for at, (letter, sign, after) in enumerate(zip(run.items, run.signs[1:], run.items[1:], strict=False)):
            is_differential = at > 0 and run.items[at - 1] in _MARKS
            is_vector = any(s.Script(after, upper=mark) in run.items for mark in TRANSPOSE_MARKS)  # as in 1^T H 1
            is_adjacent = not (sign or is_differential or is_vector) and isinstance(after, s.Terms | s.Digits)
            if (
                is_adjacent
                and letter != s.Letter("L")
                and any(name.stem == letter and name.lower for name in names_in(*step))
            ):
                place = f"{s.spell(letter)}{{{s.spell(after)}}}"
                yield Suspects.SCRIPT_MARK_LOST(place=place, meant=s.spell(s.Script(letter, after)))


def _is_half_a_derivative(top: Syntax, bottom: Syntax) -> bool:
    """With a subscript, the sign is a whole derivative."""
    if _PARTIAL in s.descend(top) and _PARTIAL in s.descend(bottom):
        return False
    marked, other = (top, bottom) if _PARTIAL in s.descend(top) else (bottom, top)
    mark = s.scripted(s.factors(marked)[0])
    is_marked_otherwise = s.base_of(s.factors(other)[0]) in (*_MARKS, s.Letter(r"\delta"), s.Sign(r"\nabla"))
    return mark.base == _PARTIAL and mark.lower is None and bool(s.stems(other)) and not is_marked_otherwise


def broken_chain_rules(left: Syntax, right: Syntax) -> Iterator[Reason]:
    """All factors of a product of derivatives cancel as fractions would, but for one pair."""
    whole = _derivative(left)
    for term in right.items if isinstance(right, s.Terms) else (right,):
        links = [_derivative(factor) for factor in s.factors(term) if s.base_of(factor) not in FOLDS]
        if whole is None or len(links) < 2 or None in links:
            continue
        tops = Counter([whole[1], *(link[0] for link in links if link)])
        bottoms = Counter([whole[0], *(link[1] for link in links if link)])
        if (tops - bottoms).total() == 1:
            (one,), (other,) = tops - bottoms, bottoms - tops
            if name_of(one, any_upper=True) and name_of(other, any_upper=True):
                yield Suspects.CHAIN_RULE_BREAKS(one=s.spell(one), other=s.spell(other))


def _derivative(node: Syntax) -> tuple[Syntax, Syntax] | None:
    """What is differentiated, without its arguments, and by what."""
    match node:
        case s.Command(r"\frac", (s.Run((mark, top, *rest)), s.Run((again, bottom)))) if mark == again in _MARKS:
            is_named = not rest or (len(rest) == 1 and isinstance(rest[0], s.Group))
            return (top, bottom) if is_named else None
    return None


def mixed_updates(left: Syntax, right: Syntax) -> Iterator[Reason]:
    """In w = w - r dL/dw, one of the three is another parameter."""
    match right:
        case s.Terms((start, s.Run((_, *step))), ("", "-")):
            slopes = list(filter(None, map(_variable_of, step)))
        case _:
            return
    own, *others = (name_of(x, any_upper=True) for x in (left, start, *slopes))
    if own is None or len(others) != 2 or others[0] is None or others[1] is None:
        return
    old, by = others[0], others[1]
    is_operator = s.base_of(step[0]) == s.Sign(r"\nabla") or any(part in _MARKS for part in s.parts(step[0]))
    # A further factor may finish the chain rule.
    is_chained = len(step) > 1 and not (is_operator and head_of(s.run_of(step[1:])))
    is_parameter = {x.stem.text for x in (own, old, by)} <= _PARAMETERS
    if is_parameter and own.stem == old.stem and own.stem.text.lower() != by.stem.text.lower() and not is_chained:
        yield Suspects.UPDATE_MIXED(name=own.spelled, other=by.spelled)
    elif is_parameter and own.stem == by.stem and own.stem.text.lower() != old.stem.text.lower():
        yield Suspects.UPDATE_MIXED(name=own.spelled, other=old.spelled)
    elif own == old and own.stem == by.stem and own.is_numbered and by.is_numbered and own.lower != by.lower:
        yield Suspects.UPDATE_MIXED(name=own.spelled, other=by.spelled)


def _variable_of(factor: Syntax) -> Syntax | None:
    """By what a derivative is taken."""
    match factor:
        case s.Command(r"\frac", (top, s.Run((mark, by)))) if mark in _MARKS and s.factors(top)[0] == mark:
            return by
        case s.Script(s.Sign(r"\nabla"), by):
            return by
    return None
