"""Turning a tree into closures that evaluate it. No code is generated, and no name is ever looked up in Python."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple, assert_never

from melon_proofs.formula import tree as t
from melon_proofs.numeric.exact import binders, calculus, operations
from melon_proofs.numeric.exact.runs import Choice, Code, Indices, Run
from melon_proofs.numeric.failures import Undefined, Unsure
from melon_proofs.numeric.numbers import balls, matrices, scalars
from melon_proofs.numeric.numbers.duals import Dual
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Infinite, whole
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.reasons.parts import Part

HEAVY = 40  # a part that costs more is worth remembering, in case a loop or a definition asks for it again
_ALWAYS_REMEMBERED = (t.Fold, t.Table, t.Derivative, t.Integral, t.Limit)
_SIZE, _ARGUMENT = Part.SIZE(), Part.ARGUMENT()
_ARITHMETIC = (t.Add, t.Multiply, t.Divide, t.Power, t.Function, t.Constant)
_MATRIX_WORK = (t.Multiply, t.Power, t.Function)


class Compiled(NamedTuple):
    code: Code
    cost: int  # the operations that the caller must pay for; loops and matrices pay for themselves
    free: frozenset[int]  # the slots of the bound variables that it reads


class Interpreter:
    """Compiles trees that may share parts. The trees must outlive it, since parts are known by their identity."""

    def __init__(self) -> None:
        self._done: dict[int, tuple[t.Node, Compiled]] = {}
        self._slots: dict[tuple[str, int], int] = {}
        self._cost = 0
        self._free: set[int] = set()
        self._loops = 0  # around the node being compiled

    def evaluator(self, node: t.Node) -> Code:
        """The node's value, its truth, or a span's members."""
        code, cost, _ = self.compiled(node)

        def paid(run: Run) -> Value:
            run.budget.spend(cost)
            return code(run)

        return paid

    def slot(self, bound: t.Bound) -> int:
        return self._slots.setdefault((bound.name, bound.serial), len(self._slots))

    def part(self, node: t.Node) -> Code:
        """Code for a part that the node being compiled evaluates once."""
        code, cost, free = self.compiled(node)
        self._cost += cost
        self._free |= free
        return code

    def scope(self, node: t.Node, *bound: t.Bound) -> tuple[Code, int]:
        """Code for a part that is evaluated many times, and its cost each time."""
        self._loops += 1
        try:
            code, cost, free = self.compiled(node)
        finally:
            self._loops -= 1
        self._free |= free - {self.slot(variable) for variable in bound}
        return code, cost + 1

    def charge(self, operations: int) -> None:
        self._cost += operations

    def compiled(self, node: t.Node) -> Compiled:
        if id(node) not in self._done:
            outer = self._cost, self._free
            self._cost, self._free = 1, set()
            code = self._build(node)
            compiled = Compiled(code, self._cost, frozenset(self._free))
            is_invariant = self._loops and not compiled.free and isinstance(node, _ARITHMETIC)
            if is_invariant or isinstance(node, _ALWAYS_REMEMBERED) or compiled.cost > HEAVY or _is_matrix_work(node):
                compiled = _remembered(compiled)
            self._cost, self._free = outer
            self._done[id(node)] = node, compiled
        return self._done[id(node)][1]

    def size(self, shape: t.Shape) -> Callable[[Run], tuple[int, int]]:
        if shape is t.SCALAR or shape == t.SCALAR:
            return _one_by_one
        rows, columns = map(self.part, shape)

        def size(run: Run) -> tuple[int, int]:
            height, width = whole(rows(run), _SIZE), whole(columns(run), _SIZE)
            if height < 1 or width < 1:
                raise Undefined(Evaluation.EMPTY_MATRIX())
            run.budget.spend(2 * height * width)
            return height, width

        return size

    def size_on_demand(self, shape: t.Shape) -> Callable[[Run], tuple[int, int]]:
        """A size that is seldom asked for, so that the node being compiled does not pay for it."""
        outer = self._cost, set(self._free)
        size = self.size(shape)
        self._cost, self._free = outer
        return size

    def indices(self, indices: tuple[t.Expr, ...]) -> Callable[[Run], Indices]:
        parts = [self.part(index) for index in indices]
        only = parts[0] if len(parts) == 1 else None

        def evaluate(run: Run) -> Indices:
            values = (only(run),) if only else tuple([part(run) for part in parts])
            for value in values:
                if type(value) is not int and not is_key(value):
                    raise Unsure(Evaluation.INDEX_INEXACT())
            return values

        return evaluate

    def _build(self, node: t.Node) -> Code:
        match node:
            case t.Number():
                return _number(node)
            case t.Constant("infinity"):
                return lambda run: Infinite(1)
            case t.Constant(name):
                self.charge(10)
                return (lambda run: balls.pi(run.bits)) if name == "pi" else (lambda run: scalars.exp(1, run.bits))
            case t.Variable():
                return self._variable(node)
            case t.Bound():
                slot = self.slot(node)
                self._free.add(slot)
                return lambda run: run.slots[slot]
            case t.Call(name, arguments, shape):
                parts, size = [self.part(argument) for argument in arguments], self.size(shape)
                self.charge(4)
                return lambda run: run.source.call(name, tuple([part(run) for part in parts]), *size(run), run)
            case t.Notation(meaning=meaning):
                return self.part(meaning)
            case t.Add(terms):
                return _sum([self.part(term) for term in terms])
            case t.Negate(operand):
                inner = self.part(operand)
                return lambda run: matrices.each(operator.neg, inner(run))
            case t.Multiply(left, right):
                return operations.product(self, left, right)
            case t.Divide(numerator, denominator):
                return operations.quotient(self.part(numerator), self.part(denominator))
            case t.Power(base, exponent):
                return operations.power(self, base, exponent)
            case t.Function():
                return operations.function(self, node)
            case t.Transpose(operand):
                inner = self.part(operand)
                return lambda run: matrices.transpose(inner(run))
            case t.Entry(matrix, row, column):
                return operations.entry(self.part(matrix), self.part(row), self.part(column))
            case t.Matrix(rows):
                cells = [[self.part(cell) for cell in row] for row in rows]
                return lambda run: matrices.from_blocks([[cell(run) for cell in row] for row in cells])
            case t.Lookup(function, key):
                return _lookup(self.part(function), self.part(key))
            case t.Indicator(condition):
                holds = self.part(condition)
                return lambda run: int(holds(run))
            case t.Piecewise(branches, otherwise):
                choices = [(self.part(condition), self.part(value)) for condition, value in branches]
                return _piecewise(choices, None if otherwise is None else self.part(otherwise))
            case t.Compare(left, relation, right):
                return operations.comparison(self.part(left), relation, self.part(right))
            case t.And(conditions) | t.Or(conditions):
                parts, combine = [self.part(part) for part in conditions], all if isinstance(node, t.And) else any
                return lambda run: combine(part(run) for part in parts)
            case t.Not(operand):
                holds = self.part(operand)
                return lambda run: not holds(run)
            case t.Range() | t.Values() | t.Maps() | t.Fold() | t.ForAll() | t.Table():
                return binders.build(self, node)
            case t.Derivative():
                return calculus.derivative(self, node)
            case t.Integral():
                return calculus.integral(self, node)
            case t.Limit():
                return calculus.limit(self, node)
        assert_never(node)

    def _variable(self, variable: t.Variable) -> Code:
        name, size, indices = variable.name, self.size(variable.shape), self.indices(variable.indices)
        plain_key = None if variable.indices else (name, ())
        self.charge(len(variable.indices))
        only = self.compiled(variable.indices[0]).code if len(variable.indices) == 1 else None

        def read(run: Run) -> Value:
            key = plain_key or (name, (index,) if only and type(index := only(run)) is int else indices(run))
            value = run.members.get(key)
            if value is None:
                run.budget.spend(6)
                value = run.members[key] = run.source.member(name, key[1], *size(run))
            return value

        return read


def _one_by_one(run: Run) -> tuple[int, int]:
    return 1, 1


def is_key(value: Value) -> bool:
    """Whether a value is exact, so that it can name a member of a family."""
    return type(value) is Choice or all(map(scalars.is_exact, matrices.entries(value)))


def _is_matrix_work(node: t.Node) -> bool:
    if not isinstance(node, _MATRIX_WORK):
        return False
    if isinstance(node, t.Function):
        return node.name in ("det", "rank")
    operand = node.right if isinstance(node, t.Multiply) else node.base
    operand = operand.operand if isinstance(operand, t.Transpose) else operand
    return isinstance(operand, t.Variable) and operand.shape != t.SCALAR


def _remembered(compiled: Compiled) -> Compiled:
    code, cost, free = compiled
    slots = sorted(free)

    def remembered(run: Run) -> Value:
        key = (code, *[run.slots[slot] for slot in slots]) if slots else code
        value = run.cache.get(key)
        if value is None:
            run.budget.spend(cost)
            value = run.cache[key] = run.tamed(code(run))
        return value

    return Compiled(remembered, 2, free)


def _number(number: t.Number) -> Code:
    value = scalars.simplest(number.value)
    if number.places is None:
        return (lambda run: value) if scalars.length(value) < 32 else (lambda run: run.noted(value))
    half_unit = Fraction(10) ** -number.places / 2

    def decimal(run: Run) -> Value:
        if id(number) in run.blurred:
            return value + balls.ball(half_unit, run.bits).spread()
        return run.noted(value)

    return decimal


def _sum(terms: list[Code]) -> Code:
    first, *rest = terms

    def total(run: Run) -> Value:
        value = first(run)
        if type(value) is tuple or type(value) is Dual:
            run.budget.spend(len(rest) * operations.weight(value))
        for term in rest:
            value = matrices.add(value, term(run))
        return value

    return total


def _lookup(function: Code, key: Code) -> Code:
    def lookup(run: Run) -> Value:
        value = function(run).at.get(whole(key(run), _ARGUMENT))
        if value is None:
            raise Undefined(Evaluation.OUTSIDE_DOMAIN())
        return value

    return lookup


def _piecewise(branches: list[tuple[Code, Code]], otherwise: Code | None) -> Code:
    def choose(run: Run) -> Value:
        for holds, value in branches:
            if holds(run):
                return value(run)
        if otherwise is None:
            raise Undefined(Evaluation.NO_CASE_APPLIES())
        return otherwise(run)

    return choose
