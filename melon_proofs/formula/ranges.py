"""Bounds on an expression, wherever it has a value and the setting holds. They are sure, and may be far from tight."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import reduce
from math import inf
from typing import TypeAlias

from melon_proofs.formula import tree as t
from melon_proofs.formula.functions import FUNCTIONS
from melon_proofs.formula.intervals import ANY, NOT_NEGATIVE, Interval, closed, of_domain
from melon_proofs.formula.problem import Setting
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import unknown_names

Terms: TypeAlias = dict[t.Expr, Fraction]  # a sum: the coefficient of each term, with the constant under ONE
_MOST_TERMS = 40
_CONSTANTS = {"e": closed(2, 3), "pi": closed(3, 4), "infinity": Interval(0, inf)}
_REVERSED: dict[t.Relation, t.Relation] = {"<": ">", r"\le": r"\ge"}


def worth_saying(conditions: Iterable[t.Condition], setting: Setting) -> list[t.Condition]:
    """Of conditions that hold somewhere, those that constants, domains, the setting and one another do not settle."""
    conditions = list(conditions)
    if not conditions:
        return []
    ranges = Ranges(setting)
    parts = dict.fromkeys(part for whole in conditions if not ranges.imply(whole) for part in _simplest(whole))
    kept = [part for part in parts if unknown_names(part) and not ranges.imply(part)]
    return [part for part in kept if not any(stronger in kept for stronger in _stronger(part))]


def _stronger(condition: t.Condition) -> Iterator[t.Condition]:
    match condition:
        case t.Compare(left, r"\ne" | r"\ge", right):
            yield t.Compare(left, ">", right)
        case t.ForAll(index, over, body, where):
            yield from (t.ForAll(index, over, stronger, where) for stronger in _stronger(body))


def _simplest(condition: t.Condition) -> list[t.Condition]:
    """2 x^2 is not 0 if 2 and x are not."""
    parts: tuple[t.Expr, ...]
    match condition:
        case t.Compare(t.Multiply(a, b), r"\ne", t.ZERO) if is_scalar(a) and is_scalar(b):
            parts = (a, b)
        case t.Compare(t.Power(a, t.Number()) | t.Divide(a) | t.Negate(a), r"\ne", t.ZERO) if is_scalar(a):
            parts = (a,)
        case t.Compare(t.Function("abs" | "root", (a, *_)), r"\ne", t.ZERO):
            parts = (a,)
        case _:
            return [condition]
    return [simple for part in parts for simple in _simplest(t.Compare(part, r"\ne", t.ZERO))]


class Ranges:
    """The bounds of a matrix hold for each entry."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._spans: dict[t.Bound, t.Span] = {}
        self._done: dict[int, tuple[t.Expr, Interval]] = {}  # holding the node keeps its id from being reused
        self._ordered = [_as_greater(stated) for stated in setting.conditions if isinstance(stated, t.Compare)]
        self._ordered = [stated for stated in self._ordered if stated.relation in (">", r"\ge")]

    def imply(self, condition: t.Condition) -> bool:
        match condition:
            case _ if condition in self._setting.conditions:
                return True
            case t.And(parts):
                return all(map(self.imply, parts))
            case t.Or(parts):
                return any(map(self.imply, parts))
            case t.ForAll(index, over, body):
                self.bind(index, over)
                return self.imply(body)
            case t.Compare(t.Notation(meaning=part), r"\ne", t.ZERO) if all(
                map(self.imply, _simplest(t.Compare(part, r"\ne", t.ZERO)))
            ):
                return True
            case t.Compare(t.Function("det", (matrix,)), r"\ne" | ">", t.ZERO):
                return self._is_positive_definite(matrix)
            case t.Compare(left, r"\ne", right):
                return self._exceeds(left, right, strictly=True) or self._exceeds(right, left, strictly=True)
            case t.Compare(_, "<" | ">" | r"\le" | r"\ge"):
                greater = _as_greater(condition)
                return self._exceeds(greater.left, greater.right, greater.relation == ">")
        return False

    def _is_positive_definite(self, matrix: t.Expr) -> bool:
        stated = (x for x in self._setting.conditions if isinstance(x, t.Compare) and x.relation == r"\succ")
        return any(x.left == matrix and self.of(x.right) == closed(0, 0) for x in stated)

    def _exceeds(self, left: t.Expr, right: t.Expr, strictly: bool) -> bool:
        """By itself, or by as much as a stated inequality does."""

        def gaps() -> Iterator[Interval]:
            yield self.of(gap)
            for stated in self._ordered if is_scalar(left) else ():
                if is_scalar(stated.left):
                    rest = self._of_terms(terms_of(t.Add((gap, t.Negate(stated.left), stated.right))))
                    yield rest.plus(Interval(0, inf, stated.relation == ">"))

        gap = t.subtract(left, right)
        return any(bounds.is_positive if strictly else bounds.low >= 0 for bounds in gaps())

    def bind(self, index: t.Bound, over: t.Span) -> None:
        if self._spans.get(index, over) != over:
            self._done.clear()
        self._spans[index] = over

    def of(self, expr: t.Expr) -> Interval:
        if id(expr) not in self._done:
            bounds = self._computed(expr)
            for stated in self._ordered:
                if isinstance(stated.right, t.Number) and stated.left == expr:
                    bounds = bounds.meet(Interval(stated.right.value, inf, stated.relation == ">"))
                elif isinstance(stated.left, t.Number) and stated.right == expr:
                    bounds = bounds.meet(Interval(-inf, stated.left.value, True, stated.relation == ">"))
            self._done[id(expr)] = expr, bounds
        return self._done[id(expr)][1]

    def _computed(self, expr: t.Expr) -> Interval:
        match expr:
            case t.Number(value):
                return closed(value, value)
            case t.Constant(name):
                return _CONSTANTS[name]
            case t.Variable(name) | t.Call(name) if name in self._setting.unknowns:
                return of_domain(self._setting.unknowns[name].domain)
            case t.Bound() if isinstance(span := self._spans.get(expr), t.Range):
                return closed(self.of(span.low).low, self.of(span.high).high)
            case t.Notation(meaning=part) | t.Entry(part) | t.Transpose(part) | t.Table(body=part):
                return self.of(part)
            case t.Negate(operand):
                return self.of(operand).negated()
            case t.Add(terms):
                return reduce(Interval.plus, map(self.of, terms)).meet(self._of_terms(terms_of(expr)))
            case t.Multiply(left, right) if is_scalar(left) or is_scalar(right):
                return self.of(left).times(self.of(right))
            case t.Multiply(t.Transpose(left), right) if left == right and is_scalar(expr):
                return NOT_NEGATIVE
            case t.Divide(numerator, denominator):
                return self.of(numerator).times(self.of(denominator).inverse())
            case t.Power(base, t.Number(value)) if is_scalar(base) and value > 0 and value % 2 == 0:
                size = self.of(base).absolute()
                return size.times(size) if value == 2 else size.only_sign()
            case t.Power(base) if is_scalar(base):
                return self.of(base).only_sign()
            case t.Fold(operation, index, over, body, where):
                self.bind(index, over)
                bounds = self.of(body).only_sign()
                has_a_term = not where and self._has_a_member(over)
                is_sure = has_a_term if operation == "sum" else getattr(over, "high", None) != t.INFINITY
                return bounds if is_sure or bounds == ANY else NOT_NEGATIVE
            case t.Indicator():
                return closed(0, 1)
            case t.Function(name, arguments):
                return of_domain(FUNCTIONS[name].range).meet(_of_function(name, list(map(self.of, arguments))))
        return ANY

    def _has_a_member(self, span: t.Span) -> bool:
        match span:
            case t.Range(low, high):
                return self._exceeds(high, low, strictly=False)
            case t.Values(items):
                return bool(items)
            case t.Maps(values=values):
                return self._has_a_member(values)

    def _of_terms(self, terms: Terms) -> Interval:
        """An index is followed to the ends of its range, which may cancel other terms: n - i is not negative."""
        parts = (self.of(term).times(closed(times, times)) for term, times in terms.items())
        bounds = reduce(Interval.plus, parts, closed(0, 0))
        for index, span in reversed(list(self._spans.items())):
            if index in terms and isinstance(span, t.Range):
                rest = [t.Multiply(t.Number(times), term) for term, times in terms.items() if term != index]
                ends = (t.Multiply(t.Number(terms[index]), end) for end in (span.low, span.high))
                first, last = (self._of_terms(terms_of(t.Add((end, *rest)))) for end in ends)
                least, most = (first, last) if terms[index] > 0 else (last, first)
                return bounds.meet(Interval(least.low, most.high, least.low_open, most.high_open))
        return bounds


def _of_function(name: t.FunctionName, arguments: list[Interval]) -> Interval:
    x = arguments[0]
    match name:
        case "abs":
            return x.absolute()
        case "floor" | "ceiling":  # each keeps to its side of 0
            return Interval(0 if x.low >= 0 else -inf, 0 if x.high <= 0 else inf, x.low < 0, x.high > 0)
        case "root" | "gamma":
            return x.only_sign()
        case "ln":  # between 1 - 1/x and x - 1
            below, above = closed(1, 1).plus(x.inverse().negated()), x.plus(closed(-1, -1))
            return Interval(below.low if x.low >= 0 else -inf, above.high, below.low_open, above.high_open)
        case "max":
            low, low_open = max((each.low, each.low_open) for each in arguments)
            return Interval(low, max(each.high for each in arguments), low_open, False)
        case "min":
            return _of_function("max", [each.negated() for each in arguments]).negated()
    return ANY


def terms_of(expr: t.Expr) -> Terms:
    """So that terms which cancel, as in m - TN with m = TP + TN, do not widen the bounds."""
    terms: Terms = defaultdict(Fraction)
    pending = [(expr, Fraction(1))]
    for _ in range(_MOST_TERMS):
        if not pending:
            break
        match pending.pop():
            case t.Add(parts), times:
                pending += [(part, times) for part in reversed(parts)]
            case t.Negate(part), times:
                pending.append((part, -times))
            case t.Notation(meaning=t.Add() as part), times:
                pending.append((part, times))
            case t.Multiply(t.Number(value), part), times:
                pending.append((part, times * value))
            case t.Number(value), times:
                terms[t.ONE] += times * value
            case term, times:
                terms[term] += times
    for term, times in pending:
        terms[term] += times
    return {term: times for term, times in terms.items() if times}


def _as_greater(stated: t.Compare) -> t.Compare:
    return t.Compare(stated.right, _REVERSED[stated.relation], stated.left) if stated.relation in _REVERSED else stated
