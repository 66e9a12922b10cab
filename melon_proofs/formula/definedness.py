"""What must hold for an expression to have a value, collected before anything is cancelled."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Setting
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import children, substitute, walk


def requirements(expr: t.Expr, setting: Setting | None = None) -> list[t.Condition]:
    """Non-zero denominators, positive arguments, invertible matrices and so on, innermost first.

    A requirement on the terms of a sum is a ForAll. One that is about numbers alone is left out, and so is one on the
    variable of a limit or an integral, which need not hold at every point.
    """
    whole = {name for name, unknown in setting.unknowns.items() if _is_whole(unknown.domain)} if setting else set()
    return [condition for condition in _needs(expr, _Context(whole)) if _has_unknown(condition)]


@dataclass
class _Context:
    whole: set[str]  # the unknowns that take whole values only
    done: dict[int, list[t.Condition]] = field(default_factory=dict)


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
            if otherwise is None:
                yield earlier[0] if len(earlier) == 1 else t.Or(earlier)
            else:
                yield from (_unless(earlier, need) for need in _needs(otherwise, context))
        case t.Multiply(weight, t.Function("ln" | "log", (argument, *base))) if weight == argument:
            yield from (need for part in (argument, *base) for need in _needs(part, context))
            yield from _signed(argument, r"\ge")
            yield from (need for part in base for need in _base_needs(part))
        case _:
            yield from (need for part in children(node) for need in _needs(part, context))
            yield from _own_needs(node, context)


def _for_all(index: t.Bound, over: t.Span, need: t.Condition, where: t.Condition | None = None) -> t.Condition:
    return t.ForAll(index, over, need, where) if _mentions(need, index) else need


def _unless(escapes: tuple[t.Condition, ...], need: t.Condition) -> t.Condition:
    return t.Or((*escapes, need)) if escapes else need


def _own_needs(node: t.Node, context: _Context) -> Iterator[t.Condition]:
    match node:
        case t.Divide(_, denominator):
            yield from _signed(denominator, r"\ne")
        case t.Power(base, exponent):
            yield from _power_needs(base, exponent, context)
        case t.Function("ln", (argument,)):
            yield from _signed(argument, ">")
        case t.Function("log", (argument, base)):
            yield from _signed(argument, ">")
            yield from _base_needs(base)
        case t.Function("root", (argument, degree)):
            value = _written_value(degree)
            if value is None or value % 2 != 1:
                yield from _signed(argument, r"\ge")
        case t.Function("arcsin" | "arccos", (argument,)):
            yield t.Compare(t.Function("abs", (argument,)), r"\le", t.ONE)
        case t.Function("tan", arguments):
            yield t.Compare(t.Function("cos", arguments), r"\ne", t.ZERO)
        case t.Function("factorial", (argument,)):
            yield from _signed(argument, r"\ge")
        case t.Function("gamma" | "digamma", (argument,)):
            yield from _signed(argument, ">")


def _base_needs(base: t.Expr) -> Iterator[t.Condition]:
    yield from _signed(base, ">")
    yield t.Compare(base, r"\ne", t.ONE)


def _power_needs(base: t.Expr, exponent: t.Expr, context: _Context) -> Iterator[t.Condition]:
    value = _written_value(exponent)
    if not is_scalar(base):
        if value is not None and value < 0:
            yield t.Compare(t.Function("det", (base,)), r"\ne", t.ZERO)
    elif value is None:
        if not _is_count(exponent, context):
            yield from _signed(base, ">")
        elif isinstance(exponent, t.Negate):
            yield from _signed(base, r"\ne")
    elif value.denominator != 1:
        yield from _signed(base, r"\ge" if value > 0 else ">")
    elif value < 0:
        yield from _signed(base, r"\ne")


def _is_count(exponent: t.Node, context: _Context) -> bool:
    """Whether an exponent is built from whole numbers and bound indices, so that a negative base is in order."""
    match exponent:
        case t.Number(value):
            return value.denominator == 1
        case t.Variable(name) | t.Call(name):
            return name in context.whole
        case t.Add() | t.Multiply() | t.Negate() | t.Notation():
            return all(_is_count(part, context) for part in children(exponent))
        case t.Fold(body=body):
            return _is_count(body, context)
        case _:
            return isinstance(exponent, t.Bound | t.Lookup | t.Indicator)


def _written_value(expr: t.Expr) -> Fraction | None:
    match expr:
        case t.Number(value):
            return value
        case t.Negate(operand) if (inner := _written_value(operand)) is not None:
            return -inner
        case t.Divide(t.Number(top), t.Number(bottom)) if bottom:
            return top / bottom
        case t.Divide(t.Negate(t.Number(top)), t.Number(bottom)) if bottom:
            return -top / bottom
        case _:
            return None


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
            times = _written_value(exponent)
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
