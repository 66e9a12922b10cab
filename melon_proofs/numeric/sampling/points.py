"""A point gives every unknown its values. They are drawn only when an expression reads them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from melon_proofs import limits
from melon_proofs.numeric.exact.interpreter import Interpreter, is_key
from melon_proofs.numeric.exact.runs import BASE_BITS, Code, Indices, Run
from melon_proofs.numeric.failures import OutOfWork, Unsure
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.balls import ball
from melon_proofs.numeric.numbers.duals import Dual
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Exact, Scalar
from melon_proofs.numeric.sampling import smooth
from melon_proofs.numeric.sampling.survey import Survey
from melon_proofs.reasons.evaluation import Evaluation

ROUGHNESS = -110  # a rough cell is within 2 to this power of the value that it stands for


class Cell(NamedTuple):
    """One number of a point: an entry, counted from 0, of a member of a family or of a function's table."""

    name: str
    indices: Indices = ()
    row: int = 0
    column: int = 0


class Space:
    """What the points of one problem share."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.interpreter = survey, Interpreter()
        self._functions: dict[tuple[str, int], tuple[Code, list[int]]] = {}

    def smooth_call(self, name: str, arguments: Indices, rows: int, columns: int, run: Run) -> Value:
        numbers = [number for argument in arguments for number in matrices.entries(argument)]
        if any(isinstance(number, tuple) for number in numbers):
            raise Unsure(Evaluation.FUNCTION_AS_ARGUMENT())
        count = len(numbers)
        if count > limits.SMOOTH_ARGUMENTS:  # each count gets a stand-in of its own, which no budget pays for
            raise OutOfWork
        if (name, count) not in self._functions:
            body = smooth.generic_function(name, count, self.survey.domain(name))
            bound = (*smooth.parameters(count), smooth.ROW, smooth.COLUMN)
            self._functions[name, count] = self.interpreter.evaluator(body), list(map(self.interpreter.slot, bound))
        code, slots = self._functions[name, count]

        def entry(row: int, column: int) -> Scalar:
            run.slots.update(zip(slots, (*numbers, row, column), strict=True))
            return run.tamed(code(run))

        return matrices.from_rows([entry(row, column) for column in range(columns)] for row in range(rows))


class Point:
    def __init__(self, space: Space, draw: Callable[[Cell], Exact], cells: dict[Cell, Exact] | None = None) -> None:
        self.space, self.draw = space, draw
        self.cells = dict(cells or {})
        self.read: dict[Cell, Exact] = {}  # the cells that were used since this was last cleared
        self.rough: frozenset[Cell] = frozenset()  # the cells that only approximate a solution of the conditions
        self.moving: frozenset[str] = frozenset()  # the unknowns whose cells carry their own derivative

    def copy(self) -> Point:
        twin = Point(self.space, self.draw, self.cells)
        twin.rough = self.rough
        return twin

    def _number(self, cell: Cell) -> Scalar:
        value = self.cells.get(cell)
        if value is None:
            value = self.cells[cell] = self.draw(cell)
        self.read[cell] = value
        number = ball(value, BASE_BITS).widened(ROUGHNESS) if self.rough and cell in self.rough else value
        return Dual(0, number, {cell: 1}) if cell.name in self.moving else number

    def member(self, name: str, indices: Indices, rows: int, columns: int) -> Value:
        if rows == 1 == columns:
            return self._number(Cell(name, indices))
        return tuple([tuple([self._number(Cell(name, indices, r, c)) for c in range(columns)]) for r in range(rows)])

    def call(self, name: str, arguments: Indices, rows: int, columns: int, run: Run) -> Value:
        if name in self.space.survey.smooth:
            return self.space.smooth_call(name, arguments, rows, columns, run)
        if not all(map(is_key, arguments)):
            raise Unsure(Evaluation.ARGUMENT_INEXACT())
        return self.member(name, arguments, rows, columns)
