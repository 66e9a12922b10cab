r"""Probabilities of a stretch of a sequence, as in p(x_t | x_1, \dots, x_{t-1}) and p(x_{1:T}).

That of a stretch, given all before it, is the ratio of those of two beginnings, so the chain rule telescopes.
"""

from dataclasses import dataclass, replace
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Kind
from melon_proofs.formula.terms import Term
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance import facts
from melon_proofs.reading.chance.named.stated import stated_of
from melon_proofs.reading.context import Context
from melon_proofs.reading.sizes import difference, from_linear, linear
from melon_proofs.reasons.chance import Chance

_BARS = (r"\mid", ";")


@dataclass(frozen=True)
class _Stretch:
    stem: s.Letter | s.Word
    first: t.Expr
    last: t.Expr


def has_stretch(argument: Syntax) -> bool:
    items = s.listed(argument)
    return s.DOTS in items or any(isinstance(s.scripted(item).lower, s.Related) or _ends(item) for item in items)


def _ends(item: Syntax) -> tuple[Syntax, ...]:
    lower = s.scripted(item).lower
    return lower.items if isinstance(lower, s.Listing) and lower.signs == ("", ":") else ()


def probability(cx: Context, name: Name, argument: Syntax) -> t.Expr | None:
    """None unless the variables are one stretch, and those given are all that come before it."""
    items, given = facts.split_at_bar(argument, _BARS)
    own = _stretch(cx, items)
    if own is None:
        return None
    before = tuple(item for item in given if item == s.DOTS or s.base_of(item) == own.stem)
    others = tuple(item for item in given if item not in before)
    member = Name(own.stem, s.Letter("i"))
    if stated_of(cx, member) and not s.stems(*others) & {"i"}:
        return None if own.first == own.last else _of_sample(cx, name, member, own, others)
    start = _shifted(own.first, -1)
    earlier = _stretch(cx, before) if before else _Stretch(own.stem, t.ONE, t.ZERO)
    if not earlier or earlier.first != t.ONE or difference(earlier.last, start) != {}:
        return None
    if s.stems(*others) & (cx.bindings.keys() | cx.survey.varied):
        return None
    if cx.attempt.chance.is_inequality or s.Sign(r"\sum") in s.descend(*cx.survey.sides):
        cx.doubt(Chance.PROBABILITIES_UNNORMALISED())
    labels = r" \mid " * bool(others) + ",".join(sorted(map(s.spell, others)))
    template = f"{name.spelled}({s.spell(own.stem)}_{{1:#}}{labels})"
    cx.attempt.chance.sequences.add(template)
    if len(cx.attempt.chance.sequences) > 1:
        cx.doubt(Chance.DEFINITIONS_SET_ASIDE())
    cx.mark(template, Kind.DENSITY)
    cx.restrict(template, Domain(low=Fraction(0), low_open=True))
    return t.Divide(t.Variable(template, (cx.counting(own.last),)), t.Variable(template, (start,)))


def _of_sample(cx: Context, name: Name, member: Name, own: _Stretch, others: tuple[Syntax, ...]) -> t.Expr:
    span = t.Range(own.first, cx.counting(own.last))
    index = cx.bound("i", span)
    argument = s.Listing((member.syntax, *others), ("", r"\mid", *[","] * len(others))[: len(others) + 1])
    call = s.run_of([name.syntax, s.Group("(", ")", argument if others else member.syntax)])
    return t.Fold("product", index, span, cx.binding("i", index).read(call))


def _shifted(index: t.Expr, step: int) -> t.Expr:
    moved = (Term(index) + step).tree
    form = linear(moved)
    return moved if form is None else from_linear(form)


def _stretch(cx: Context, items: tuple[Syntax, ...]) -> _Stretch | None:
    parts = [None if item == s.DOTS else _member(cx, item) for item in items]
    known = [part for part in parts if part]
    if len(known) + items.count(s.DOTS) < len(items) or len({part.stem for part in known}) != 1:
        return None
    for ordered in (parts, parts[::-1]):
        pairs = [(a, b) for a, b in zip(ordered, ordered[1:], strict=False) if a and b]
        first, last = ordered[0], ordered[-1]
        if first and last and all(difference(b.first, _shifted(a.last, 1)) == {} for a, b in pairs):
            gap = difference(last.last, first.first) or {}
            is_backward = any(value < 0 for part, value in gap.items() if part != t.ONE or len(gap) == 1)
            if not is_backward:
                return replace(first, last=last.last)
    return None


def _member(cx: Context, item: Syntax) -> _Stretch | None:
    name = name_of(item)
    if name is None or name.lower is None or name.upper or name.primes:
        return None
    match name.lower:
        case s.Related((s.NOTHING, end), ("", "<" | r"\le" as sign)):
            return _Stretch(name.stem, t.ONE, _shifted(cx.index(end), -(sign == "<")))
        case s.Listing((first, last), ("", ":")):
            return _Stretch(name.stem, cx.index(first), cx.index(last))
        case s.Digits() | s.Letter() | s.Terms():
            return _Stretch(name.stem, cx.index(name.lower), cx.index(name.lower))
    return None
