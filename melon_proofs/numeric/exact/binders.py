"""Code for the nodes that bind an index: sums, tables and quantifiers."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, assert_never

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import shape_of
from melon_proofs.formula.walk import walk
from melon_proofs.numeric.exact import extrapolation, landmarks
from melon_proofs.numeric.exact.operations import holds, weight
from melon_proofs.numeric.exact.runs import Choice, Code, Run, restoring
from melon_proofs.numeric.failures import OutOfWork, Unsure
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.duals import Dual
from melon_proofs.numeric.numbers.functions import greater, lesser
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Infinite, Scalar, is_exact, whole
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.reasons.parts import Part

if TYPE_CHECKING:
    from melon_proofs.numeric.exact.interpreter import Interpreter

HORIZON = 14  # how many members of an endless range a condition is tested on
LONG_FOLD = 3_000  # terms, after which a long fraction is no longer kept exact
_COMBINE: dict[str, Callable[[Value, Value], Value]] = {
    "sum": matrices.add,
    "product": operator.mul,
    "max": greater,
    "min": lesser,
}


class Endless:
    """The whole numbers from `start` on."""

    def __init__(self, start: int) -> None:
        self.start = start


def build(interpreter: Interpreter, node: t.Span | t.Fold | t.ForAll | t.Table) -> Code:
    match node:
        case t.Range(low, high):
            return _range(interpreter.part(low), interpreter.part(high))
        case t.Values(items):
            parts = [interpreter.part(item) for item in items]
            return lambda run: _distinct([part(run) for part in parts])
        case t.Maps():
            return _maps(interpreter, node)
        case t.Fold():
            return _fold(interpreter, node)
        case t.ForAll():
            return _for_all(interpreter, node)
        case t.Table():
            return _table(interpreter, node)
    assert_never(node)


def _distinct(values: list[Value]) -> list[Value]:
    """Raises Unsure if two inexact members may be one."""
    members = list(dict.fromkeys(values))
    if all(map(is_exact, members)):
        return members
    return [new for place, new in enumerate(members) if all(holds(old, r"\ne", new) for old in members[:place])]


def _range(low: Code, high: Code) -> Code:
    def members(run: Run) -> range | Endless:
        first, last = low(run), high(run)
        if type(first) is int and type(last) is int and first - 1 <= last <= first + run.budget.left:
            return range(first, last + 1)
        if last == Infinite(1):
            return Endless(whole(first, Part.RANGE_START()))
        if is_exact(last) and last.denominator != 1:
            raise Unsure(Evaluation.RANGE_END_NOT_WHOLE())
        first, last = whole(first, Part.RANGE_START()), whole(last, Part.RANGE_END())
        if last < first - 1:
            raise Unsure(Evaluation.RANGE_BACKWARDS())  # some take the sum for 0, and some for negative
        if last - first > run.budget.left:
            raise OutOfWork
        return range(first, last + 1)

    return members


def _selection(interpreter: Interpreter, index: t.Bound, where: t.Condition | None) -> Callable[[Run, Any], Any]:
    """The members of a finite span that meet `where`."""
    if where is None:
        return lambda run, members: members
    slot, (test, cost) = interpreter.slot(index), interpreter.scope(where, index)

    def select(run: Run, members: Sequence[Value]) -> list[Value]:
        run.budget.spend(cost * len(members))
        outer, chosen = run.slots.get(slot), []
        try:
            for member in members:
                run.slots[slot] = member
                if test(run):
                    chosen.append(member)
        finally:
            run.slots[slot] = outer
        return chosen

    return select


def members_of(interpreter: Interpreter, node: t.Fold | t.ForAll) -> Code:
    """Code for the values that an index takes. Of an endless range, it gives the first few."""
    over, select = interpreter.part(node.over), _selection(interpreter, node.index, node.where)

    def members(run: Run) -> Sequence[Value]:
        span = over(run)
        chosen: Sequence[Value] = select(
            run, range(span.start, span.start + HORIZON) if type(span) is Endless else span
        )
        return chosen

    return members


def _maps(interpreter: Interpreter, node: t.Maps) -> Code:
    keys, values = interpreter.part(node.keys), interpreter.part(node.values)
    select = _selection(interpreter, node.key, node.where)

    def members(run: Run) -> list[Choice]:
        if type(span := keys(run)) is Endless:
            raise Unsure(Evaluation.FUNCTIONS_ON_INFINITE_SET())
        domain, outputs = tuple(select(run, span)), tuple(values(run))
        run.budget.spend(len(outputs) ** min(len(domain), 64) + len(domain))
        return _all_functions(domain, outputs)

    return members


@lru_cache(maxsize=64)
def _all_functions(domain: tuple[int, ...], outputs: tuple[Scalar, ...]) -> list[Choice]:
    if len(outputs) ** len(domain) > 1 << 16:
        raise OutOfWork
    functions = [Choice(zip(domain, row, strict=True)) for row in itertools.product(outputs, repeat=len(domain))]
    for rank, function in enumerate(functions, start=1):
        function.at, function.rank = dict(function), rank
    return functions


def _fold(interpreter: Interpreter, node: t.Fold) -> Code:
    slot, (body, cost) = interpreter.slot(node.index), interpreter.scope(node.body, node.index)
    over, select = interpreter.part(node.over), _selection(interpreter, node.index, node.where)
    operation, combine = node.operation, _COMBINE[node.operation]
    interpreter.charge(4)
    size = interpreter.size_on_demand(shape_of(node.body))
    named = landmarks.named_indices(node) if t.is_endless(node.over) else []

    def nothing(run: Run) -> Value:
        if operation == "sum":
            return matrices.filled(0, *size(run))
        if operation == "product":
            return 1
        raise Unsure(Evaluation.EXTREMUM_OF_NOTHING())

    def term(run: Run, index: int) -> Value:
        run.budget.spend(cost + 4)
        run.slots[slot] = index
        return body(run) if select(run, [index]) else nothing(run)

    def fold(run: Run) -> Value:
        span = over(run)
        if type(span) is Endless:
            with restoring(run.slots, slot):
                return extrapolation.endless_fold(run, operation, lambda index: term(run, index), span.start, named)
        members = select(run, span)
        run.budget.spend((cost + 1) * len(members))
        slots, total = run.slots, None
        outer = slots.get(slot)
        try:
            for count, member in enumerate(members, start=1):
                slots[slot] = member
                value = body(run)
                if type(value) is tuple or type(value) is Dual:
                    run.budget.spend(weight(value if total is None else total))
                total = value if total is None else combine(total, value)
                if count > 4:
                    total = run.tamed(total, limits.EXACT_BITS if count < LONG_FOLD else 0)
        finally:
            slots[slot] = outer
        return nothing(run) if total is None else total

    return fold


def _for_all(interpreter: Interpreter, node: t.ForAll) -> Code:
    slot, (body, cost) = interpreter.slot(node.index), interpreter.scope(node.body, node.index)
    members = members_of(interpreter, node)
    # The first members of a family can be continued, but a number that meets x < 1/n for some n need not for all.
    indices = (index for part in walk(node.body) if isinstance(part, t.Variable) for index in part.indices)
    untestable = isinstance(node.over, t.Range) and node.over.high == t.INFINITY and node.index not in walk(*indices)

    def for_all(run: Run) -> bool:
        if untestable:
            raise Unsure(Evaluation.CONDITION_IS_INFINITE())
        with restoring(run.slots, slot):
            for member in members(run):
                run.budget.spend(cost)
                run.slots[slot] = member
                if not body(run):
                    return False
        return True

    return for_all


def _table(interpreter: Interpreter, node: t.Table) -> Code:
    down, across = interpreter.slot(node.row), interpreter.slot(node.column)
    size, (body, cost) = interpreter.size(node.shape), interpreter.scope(node.body, node.row, node.column)
    interpreter.charge(8)

    def table(run: Run) -> Value:
        rows, columns = size(run)
        run.budget.spend(cost * rows * columns)

        def cell(row: int, column: int) -> Scalar:
            run.slots[down], run.slots[across] = row + 1, column + 1
            return body(run)

        with restoring(run.slots, down), restoring(run.slots, across):
            return matrices.from_rows([cell(row, column) for column in range(columns)] for row in range(rows))

    return table
