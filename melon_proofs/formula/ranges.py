"""Which conditions go without saying, by rough bounds on each expression. This shortens a report; it proves nothing."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Setting
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import unknown_names

# Stand-ins for infinity and for the gap at an open end keep the arithmetic to plain fractions.
_HUGE = Fraction(10**60)
_TINY = 1 / _HUGE
_MOST_TERMS = 40
_Bounds = tuple[Fraction, Fraction]
_ANY: _Bounds = (-_HUGE, _HUGE)
_POSITIVE: _Bounds = (_TINY, _HUGE)
_NOT_NEGATIVE: _Bounds = (Fraction(0), _HUGE)
_UNIT: _Bounds = (Fraction(0), Fraction(1))


def worth_saying(conditions: Iterable[t.Condition], setting: Setting) -> list[t.Condition]:
    """Of conditions that hold somewhere, those that constants, domains and the stated conditions do not settle."""
    estimates = _Estimates(setting)
    parts = dict.fromkeys(part for whole in conditions if not estimates.imply(whole) for part in _simplest(whole))
    return [part for part in parts if unknown_names(part) and not estimates.imply(part)]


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


class _Estimates:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.indices: dict[t.Bound, _Bounds] = {}
        self.done: dict[int, tuple[t.Expr, _Bounds]] = {}  # holding the node keeps its id from being reused

    def imply(self, condition: t.Condition) -> bool:
        match condition:
            case _ if condition in self.setting.conditions:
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
                return any(_is_positive_definite(matrix, stated) for stated in self.setting.conditions)
            case t.Compare(left, relation, right):
                low, high = _sum(self.of(left), _negated(self.of(right)))
                settled = {">": low > 0, r"\ge": low >= 0, "<": high < 0, r"\le": high <= 0}
                return (settled | {r"\ne": low > 0 or high < 0}).get(relation, False)
        return False

    def bind(self, index: t.Bound, over: t.Span) -> None:
        if isinstance(over, t.Range):
            self.indices[index] = self.of(over.low)[0], self.of(over.high)[1]

    def of(self, expr: t.Expr) -> _Bounds:
        if id(expr) not in self.done:
            low, high = self._computed(expr)
            for stated in self.setting.conditions:
                match stated:
                    case t.Compare(left, ">" | r"\ge" as relation, t.Number(bound)) if left == expr:
                        low = max(low, bound + _TINY * (relation == ">"))
                    case t.Compare(left, "<" | r"\le" as relation, t.Number(bound)) if left == expr:
                        high = min(high, bound - _TINY * (relation == "<"))
            self.done[id(expr)] = expr, (_clamped(low), _clamped(high))
        return self.done[id(expr)][1]

    def _computed(self, expr: t.Expr) -> _Bounds:
        match expr:
            case t.Number(value):
                return value, value
            case t.Constant(name):
                return (_HUGE, _HUGE) if name == "infinity" else (Fraction(2), Fraction(4))
            case t.Variable(name) | t.Call(name) if name in self.setting.unknowns:
                return _of_domain(self.setting.unknowns[name].domain)
            case t.Bound():
                return self.indices.get(expr, _ANY)
            case t.Notation(meaning=part) | t.Entry(part) | t.Transpose(part) | t.Table(body=part):
                return self.of(part)
            case t.Negate(operand):
                return _negated(self.of(operand))
            case t.Add(terms):
                counts = _term_counts(expr)
                net = (_product(self.of(term), (Fraction(count), Fraction(count))) for term, count in counts.items())
                (low, high), (net_low, net_high) = reduce(_sum, map(self.of, terms)), reduce(_sum, net)
                return max(low, net_low), min(high, net_high)
            case t.Multiply(left, right) if is_scalar(left) or is_scalar(right):
                return _product(self.of(left), self.of(right))
            case t.Multiply(t.Transpose(left), right) if left == right and is_scalar(expr):
                return _NOT_NEGATIVE
            case t.Divide(numerator, denominator):
                low, high = self.of(denominator)
                return _product(self.of(numerator), (1 / high, 1 / low)) if low > 0 or high < 0 else _ANY
            case t.Power(base, exponent) if is_scalar(base):
                even = isinstance(exponent, t.Number) and exponent.value % 2 == 0
                return _like(self.of(base)[0], at_least_zero=even)
            case t.Fold(operation, index, over, body, where):
                self.bind(index, over)
                low = self.of(body)[0]
                return _like(min(low, Fraction(0)) if where and operation == "sum" else low)
            case t.Indicator():
                return _UNIT
            case t.Function(name, arguments):
                return self._of_function(name, [self.of(argument) for argument in arguments])
        return _ANY

    def _of_function(self, name: t.FunctionName, arguments: list[_Bounds]) -> _Bounds:
        low, high = arguments[0]
        match name:
            case "exp" | "cosh" | "factorial":
                return _POSITIVE
            case "abs":
                return max(low, -high, Fraction(0)), max(high, -low)
            case "root" | "gamma":
                return _like(low)
            case "ln":
                return _like(low - 1)
            case "sin" | "cos" | "sign":
                return Fraction(-1), Fraction(1)
            case "tanh":
                return _TINY - 1, 1 - _TINY
            case "max" | "min":
                choose = max if name == "max" else min
                return choose(low for low, _ in arguments), choose(high for _, high in arguments)
        return _ANY


def _term_counts(expr: t.Expr) -> Counter[t.Expr]:
    """So that terms which cancel, as in m - TN with m = TP + TN, do not widen the bounds."""
    counts: Counter[t.Expr] = Counter()
    pending = [(expr, 1)]
    for _ in range(_MOST_TERMS):
        if not pending:
            break
        match pending.pop():
            case t.Add(terms), sign:
                pending += [(term, sign) for term in terms]
            case t.Negate(part), sign:
                pending.append((part, -sign))
            case t.Notation(meaning=t.Add() as part), sign:
                pending.append((part, sign))
            case term, sign:
                counts[term] += sign
    for term, sign in pending:
        counts[term] += sign
    return counts


def _is_positive_definite(matrix: t.Expr, stated: t.Condition) -> bool:
    return isinstance(stated, t.Compare) and (stated.left, stated.relation) == (matrix, r"\succ")


def _of_domain(domain: Domain) -> _Bounds:
    if domain.values:
        return min(domain.values), max(domain.values)
    gap = Fraction(1) if domain.whole else _TINY
    low = -_HUGE if domain.low is None else domain.low + gap * domain.low_open
    high = _HUGE if domain.high is None else domain.high - gap * domain.high_open
    return low, high


def _like(low: Fraction, at_least_zero: bool = False) -> _Bounds:
    """Anything of the sign that this lower bound shows."""
    return _POSITIVE if low > 0 else _NOT_NEGATIVE if low == 0 or at_least_zero else _ANY


def _negated(bounds: _Bounds) -> _Bounds:
    return -bounds[1], -bounds[0]


def _sum(a: _Bounds, b: _Bounds) -> _Bounds:
    return -_HUGE if -_HUGE in (a[0], b[0]) else a[0] + b[0], _HUGE if _HUGE in (a[1], b[1]) else a[1] + b[1]


def _product(a: _Bounds, b: _Bounds) -> _Bounds:
    corners = [x * y for x in a for y in b]
    return min(corners), max(corners)


def _clamped(value: Fraction) -> Fraction:
    size = min(max(abs(value), _TINY), _HUGE) if value else value
    return -size if value < 0 else size
