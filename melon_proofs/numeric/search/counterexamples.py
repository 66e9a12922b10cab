"""A failing point as a reader sees it, and as trees to put into the formula."""

from collections import defaultdict
from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.walk import rewrite
from melon_proofs.numeric.display import sides_latex, value_tree
from melon_proofs.numeric.exact.runs import Choice, Indices
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Exact
from melon_proofs.numeric.sampling import smooth
from melon_proofs.numeric.sampling.points import Cell, Space
from melon_proofs.numeric.search.shrinking import Failure
from melon_proofs.numeric.search.worked import worked_latex
from melon_proofs.results import Counterexample

MOST_SHOWN = 60  # values that only the conditions read are left out beyond this


def counterexample_of(problem: Problem, failure: Failure) -> Counterexample:
    cells = failure.used | failure.constrained
    shown = values_of(failure.point.space, cells if len(cells) <= MOST_SHOWN else failure.used)
    left, right = sides_latex(failure.result.left, failure.result.right, failure.point.space.survey.has_decimals)
    return Counterexample(
        at={to_latex(unknown): to_latex(value) for unknown, value in shown.items()},
        left=left,
        right=right,
        left_worked=worked_latex(problem.left, failure.point, left),
        right_worked=worked_latex(problem.right, failure.point, right),
    )


def _exact_tree(value: Value) -> t.Expr:
    if type(value) is Choice:
        return value_tree(value)
    if type(value) is tuple:
        return t.Matrix(tuple(tuple(map(t.number, row)) for row in value))
    return t.number(value)


def values_of(space: Space, cells: dict[Cell, Exact]) -> dict[t.Variable | t.Call, t.Expr]:
    """Sizes first, then each unknown in reading order. A smooth function is a Call on its parameters."""
    members: dict[str, dict[Indices, dict[tuple[int, int], Exact]]] = defaultdict(lambda: defaultdict(dict))
    for cell, value in cells.items():
        members[cell.name][cell.indices][cell.row, cell.column] = value
    values: dict[t.Variable | t.Call, t.Expr] = {}
    for name in sorted(space.survey.unknowns, key=lambda name: name not in space.survey.sizes):
        unknown = space.survey.unknowns[name]
        if isinstance(unknown, t.Call) and (coefficients := members.get(smooth.coefficients_of(name))):
            values.update([_function(space, unknown, {key: entry[0, 0] for key, entry in coefficients.items()})])
        for indices in sorted(members[name], key=lambda key: [matrices.entries(index) for index in key]):
            entries, trees = members[name][indices], tuple(map(_exact_tree, indices))
            rows, columns = (size + 1 for size in max(entries))
            key = (
                replace(unknown, indices=trees)
                if isinstance(unknown, t.Variable)
                else replace(unknown, arguments=trees)
            )
            values[key] = _exact_tree(matrices.from_rows([entries[r, c] for c in range(columns)] for r in range(rows)))
    return values


def _function(space: Space, call: t.Call, coefficients: dict[Indices, Exact]) -> tuple[t.Call, t.Expr]:
    count = next(iter(coefficients))[-1]
    body = smooth.generic_function(call.name, count, space.survey.domain(call.name))

    def entry(row: int, column: int) -> t.Expr:
        def put_in(node: t.Node) -> t.Node:
            match node:
                case t.Variable(indices=(t.Number(label), *_)):
                    return t.number(coefficients.get((label, row, column, count), 0))
            return node

        return smooth.tidied(rewrite(body, put_in))

    rows, columns = (max(key[axis] for key in coefficients) + 1 for axis in (1, 2))
    cells = tuple(tuple(entry(row, column) for column in range(columns)) for row in range(rows))
    parameters: tuple[t.Expr, ...] = smooth.parameters(count)
    if count != call.name.count("#"):  # the arguments are vectors, whose entries are numbered in one run
        call = t.Call(call.name.partition("(")[0].replace("#", r"\cdot") + "(" + ", ".join("#" * count) + ")", ())
    return replace(call, arguments=parameters), cells[0][0] if rows == columns == 1 else t.Matrix(cells)
