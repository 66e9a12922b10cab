"""What must hold for an expression to have a value, collected before anything is cancelled."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

from melon_proofs.formula import tree as t
from melon_proofs.formula.degrees import number_in
from melon_proofs.formula.functions import FUNCTIONS
from melon_proofs.formula.problem import Domain, Setting
from melon_proofs.formula.ranges import terms_of
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import children, substitute, walk


def requirements(expr: t.Expr, setting: Setting | None = None) -> list[t.Condition]:
    """Non-zero denominators, positive arguments, invertible matrices and so on, innermost first.

    A requirement on the terms of a sum is a ForAll. One that is about numbers alone is left out, and so is one on the
    variable of a limit or an integral, which need not hold at every point.
    """
    whole = {name for name, unknown in setting.unknowns.items() if _is_whole(unknown.domain)} if setting else set()
    return [need for need in _needs(expr, _Context(partial(_own_needs, whole))) if _has_unknown(need)]


def ranges_in_order(expr: t.Expr) -> list[t.Condition]:
    """What it takes for no sum or product to run backwards: k <= n for one from k + 1 to n."""
    return _needs(expr, _Context(_in_order, with_cases=False))


@dataclass
class _Context:
    own_needs: Callable[[t.Node], Iterable[t.Condition]]  # of a node itself, apart from those of its parts
    with_cases: bool = True  # whether one of the cases of a Piecewise must apply, and the like
    done: dict[int, list[t.Condition]] = field(default_factory=dict)


def _in_order(node: t.Node) -> Iterator[t.Condition]:
    if isinstance(node, t.Range) and t.INFINITY not in walk(node):
        length = terms_of(t.Add((node.high, t.Negate(node.low), t.ONE)))
        if any(times < 0 for times in length.values()) or set(length) - {t.ONE}:
            yield t.Compare(_positive_part(length, -1), r"\le", _positive_part(length, 1))


def _positive_part(terms: dict[t.Expr, Fraction], sign: int) -> t.Expr:
    parts = [
        t.Number(sign * times)
        if term == t.ONE
        else term
        if sign * times == 1
        else t.Multiply(t.Number(sign * times), term)
        for term, times in sorted(terms.items(), key=lambda item: item[0] == t.ONE)
        if sign * times > 0
    ]
    return t.Add(tuple(parts)) if len(parts) > 1 else parts[0] if parts else t.ZERO


def _is_whole(domain: Domain) -> bool:
    return domain.whole or (domain.values is not None and all(value.denominator == 1 for value in domain.values))


def _has_unknown(node: t.Node) -> bool:
    return any(isinstance(part, t.Variable | t.Call) for part in walk(node))


def _mentions(node: t.Node, bound: t.Bound) -> bool:
    return any(isinstance(part, t.Bound) and part == bound for part in walk(node))


def _needs(node: t.Node, context: _Context) -> list[t.Condition]:
    if id(node) not in context.done:
        context.done[id(node)] = list(dict.fromkeys(_collect(node, context)))
    return context.done[id(node)]


def _collect(node: t.Node, context: _Context) -> Iterator[t.Condition]:
    match node:
        case t.Fold(_, index, over, body, where) | t.ForAll(index, over, body, where):
            yield from _needs(over, context)
            yield from (_for_all(index, over, need) for need in (_needs(where, context) if where else []))
            yield from (_for_all(index, over, need, where) for need in _needs(body, context))
        case t.Table(row, column, (rows, columns), body):
            for need in _needs(body, context):
                yield _for_all(row, t.Range(t.ONE, rows), _for_all(column, t.Range(t.ONE, columns), need))
        case t.Integral(variable=bound) | t.Limit(variable=bound) | t.Maps(key=bound):
            yield from (need for part in children(node) for need in _needs(part, context) if not _mentions(need, bound))
        case t.Derivative(body, t.Bound() as bound, at) if at is not None:
            yield from _needs(at, context)
            yield from (substitute(need, {bound: at}) for need in _needs(body, context))
        case t.Piecewise(branches, otherwise):
            earlier: tuple[t.Condition, ...] = ()
            for condition, value in branches:
                yield from (_unless(earlier, need) for need in _needs(condition, context))
                yield from (_unless((*earlier, t.Not(condition)), need) for need in _needs(value, context))
                earlier += (condition,)
            if otherwise is not None:
                yield from (_unless(earlier, need) for need in _needs(otherwise, context))
            elif context.with_cases:
                yield earlier[0] if len(earlier) == 1 else t.Or(earlier)
        case t.Multiply(weight, t.Function("ln" | "log", (argument, *base))) if (
            weight == argument and context.with_cases
        ):
            yield from (need for part in (argument, *base) for need in _needs(part, context))
            yield from _signed(argument, r"\ge")
            yield from (need for part in base for need in _base_needs(part))
        case _:
            yield from (need for part in children(node) for need in _needs(part, context))
            yield from context.own_needs(node)


def _for_all(index: t.Bound, over: t.Span, need: t.Condition, where: t.Condition | None = None) -> t.Condition:
    return t.ForAll(index, over, need, where) if _mentions(need, index) else need


def _unless(escapes: tuple[t.Condition, ...], need: t.Condition) -> t.Condition:
    return t.Or((*escapes, need)) if escapes else need


def _own_needs(whole: set[str], node: t.Node) -> Iterator[t.Condition]:
    """`whole` has the unknowns that take whole values only."""
    match node:
        case t.Divide(_, denominator):
            yield from _signed(denominator, r"\ne")
        case t.Power(base, exponent):
            yield from _power_needs(base, exponent, whole)
        case t.Function("log", (argument, base)):
            yield from _signed(argument, ">")
            yield from _base_needs(base)
        case t.Function("root", (argument, degree)):
            value = number_in(degree)
            if value is None or value % 2 != 1:
                yield from _signed(argument, r"\ge")
        case t.Function("tan", arguments):
            yield t.Compare(t.Function("cos", arguments), r"\ne", t.ZERO)
        case t.Function(name, (argument, *_)):
            domain = FUNCTIONS[name].domain
            if domain.high is not None:  # such a domain lies evenly about 0
                yield t.Compare(t.Function("abs", (argument,)), r"\le", t.Number(domain.high))
            elif domain.low is not None:
                yield from _signed(argument, ">" if domain.low_open else r"\ge")


def _base_needs(base: t.Expr) -> Iterator[t.Condition]:
    yield from _signed(base, ">")
    yield t.Compare(base, r"\ne", t.ONE)


def _power_needs(base: t.Expr, exponent: t.Expr, whole: set[str]) -> Iterator[t.Condition]:
    value = number_in(exponent)
    if not is_scalar(base):
        if value is not None and value < 0:
            yield t.Compare(t.Function("det", (base,)), r"\ne", t.ZERO)
    elif value is None:
        if not _is_count(exponent, whole):
            yield from _signed(base, ">")
        elif isinstance(exponent, t.Negate):
            yield from _signed(base, r"\ne")
    elif value.denominator != 1:
        yield from _signed(base, r"\ge" if value > 0 else ">")
    elif value < 0:
        yield from _signed(base, r"\ne")


def _is_count(exponent: t.Node, whole: set[str]) -> bool:
    """Whether an exponent is built from whole numbers and bound indices, so that a negative base is in order."""
    match exponent:
        case t.Number(value):
            return value.denominator == 1
        case t.Variable(name) | t.Call(name):
            return name in whole
        case t.Add() | t.Multiply() | t.Negate() | t.Notation():
            return all(_is_count(part, whole) for part in children(exponent))
        case t.Fold(body=body):
            return _is_count(body, whole)
        case _:
            return isinstance(exponent, t.Bound | t.Lookup | t.Indicator)


def _signed(expr: t.Expr, relation: t.Relation) -> Iterator[t.Condition]:
    """`expr relation 0`, unless its form shows that."""
    if not _plainly_positive(expr, or_zero=relation == r"\ge"):
        yield t.Compare(expr, relation, t.ZERO)


def _plainly_positive(expr: t.Expr, or_zero: bool = False) -> bool:
    match expr:
        case t.Number(value):
            return value > 0 or (or_zero and value == 0)
        case t.Constant() | t.Function("exp" | "cosh" | "factorial"):
            return True
        case t.Function("abs"):
            return or_zero
        case t.Notation(meaning=part) | t.Function("root", (part, _)):
            return _plainly_positive(part, or_zero)
        case t.Power(base, exponent) if is_scalar(base):
            times = number_in(exponent)
            return (or_zero and times is not None and times % 2 == 0) or _plainly_positive(base, or_zero)
        case t.Multiply(left, right) | t.Divide(left, right):
            return _plainly_positive(left, or_zero) and _plainly_positive(right, or_zero)
        case t.Add(terms):
            none_negative = all(_plainly_positive(term, or_zero=True) for term in terms)
            return none_negative and (or_zero or any(_plainly_positive(term) for term in terms))
        case t.Fold("sum", body=body):
            return or_zero and _plainly_positive(body, or_zero)
        case _:
            return False
