"""Code for derivatives, integrals and limits."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.numeric.exact import extrapolation, landmarks, quadrature
from melon_proofs.numeric.exact.operations import place_in
from melon_proofs.numeric.exact.runs import Code, Run, restoring
from melon_proofs.numeric.failures import Unsure
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.duals import Dual, partials_of
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Scalar
from melon_proofs.reasons.evaluation import Evaluation

if TYPE_CHECKING:
    from melon_proofs.numeric.exact.interpreter import Interpreter


def derivative(interpreter: Interpreter, node: t.Derivative) -> Code:
    entry = node.variable if isinstance(node.variable, t.Entry) else None
    variable = entry.matrix if entry else node.variable
    while isinstance(variable, t.Notation):
        variable = variable.meaning
    if not isinstance(variable, t.Variable | t.Bound):
        raise Unsure(Evaluation.DERIVATIVE_BY_NON_VARIABLE())
    binds = (variable,) if isinstance(variable, t.Bound) and node.at is not None else ()
    body, cost = interpreter.scope(node.body, *binds)
    point = interpreter.part(variable if node.at is None else node.at)
    indices = interpreter.indices(variable.indices if isinstance(variable, t.Variable) else ())
    slot = interpreter.slot(variable) if isinstance(variable, t.Bound) else None
    place = [interpreter.part(entry.row), interpreter.part(entry.column)] if entry else []
    of_number, by_number = is_scalar(node.body), is_scalar(node.variable)

    def differentiate(run: Run) -> Value:
        value, depth = point(run), run.depth + 1
        rows, columns = matrices.size_of(value)
        only = place_in(value, place[0](run), place[1](run)) if place else None
        moving = matrices.from_rows(
            [Dual(depth, x, {(r, c): 1}) if only in (None, (r, c)) else x for c, x in enumerate(row)]
            for r, row in enumerate(matrices.rows_of(value))
        )
        values: dict[Any, Value] = run.members if slot is None else run.slots
        key = (variable.name, indices(run)) if slot is None else slot
        run.budget.spend(3 * cost + 2 * rows * columns)
        cache, run.cache, run.depth = run.cache, {}, depth
        try:
            with restoring(values, key):
                values[key] = moving
                result = body(run)
        finally:
            run.cache, run.depth = cache, depth - 1
        if by_number:
            return matrices.each(lambda x: partials_of(x, depth).get(only or (0, 0), 0), result)
        slopes = [partials_of(x, depth) for x in matrices.entries(result)]
        if of_number:
            return matrices.from_rows([slopes[0].get((r, c), 0) for c in range(columns)] for r in range(rows))
        if columns != 1 or matrices.size_of(result)[1] != 1:
            raise Unsure(Evaluation.MATRIX_BY_MATRIX())
        return matrices.from_rows([slope.get((r, 0), 0) for r in range(rows)] for slope in slopes)

    return differentiate


def _of_one_variable(interpreter: Interpreter, body: t.Expr, variable: t.Bound) -> Callable[[Run, Scalar], Value]:
    slot, (code, cost) = interpreter.slot(variable), interpreter.scope(body, variable)

    def at(run: Run, x: Scalar) -> Value:
        run.budget.spend(2 * cost + 4)
        outer, run.slots[slot] = run.slots.get(slot), x
        try:
            return code(run)
        finally:
            run.slots[slot] = outer

    return at


def integral(interpreter: Interpreter, node: t.Integral) -> Code:
    at, low, high = (
        _of_one_variable(interpreter, node.body, node.variable),
        *map(interpreter.part, (node.low, node.high)),
    )
    free = interpreter.compiled(node.body).free
    inner = [
        _of_one_variable(interpreter, part, node.variable)
        for part in landmarks.telling_parts(node.body)
        if interpreter.slot(node.variable) in interpreter.compiled(part).free <= free
    ]

    def integrate(run: Run) -> Value:
        if node.variable.shape != t.SCALAR:
            raise Unsure(Evaluation.INTEGRATES_OVER_VECTOR())
        marks = [mark for part in inner for mark in landmarks.marks_of(run, part)]
        return quadrature.integral(run, lambda x: at(run, x), low(run), high(run), marks)

    return integrate


def limit(interpreter: Interpreter, node: t.Limit) -> Code:
    at, point = _of_one_variable(interpreter, node.body, node.variable), interpreter.part(node.point)
    return lambda run: extrapolation.limit(run, lambda x: at(run, x), point, node.side, node.whole)
