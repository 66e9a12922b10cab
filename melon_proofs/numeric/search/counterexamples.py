"""A failing point as a reader sees it, and as trees to put into the formula."""

import math
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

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
MOST_ALIKE = 12


def counterexample_of(problem: Problem, failure: Failure) -> Counterexample:
    cells = failure.used | failure.constrained
    shown = values_of(failure.point.space, cells if len(cells) <= MOST_SHOWN else failure.used)
    left, right = sides_latex(failure.result.left, failure.result.right, failure.point.space.survey.has_decimals)
    return Counterexample(
        at={to_latex(unknown): to_latex(value) for unknown, value in _shortened(shown).items()},
        left=left,
        right=right,
        left_worked=worked_latex(problem.left, failure.point, left),
        right_worked=worked_latex(problem.right, failure.point, right),
    )


def _shortened(values: dict[t.Variable | t.Call, t.Expr]) -> dict[t.Variable | t.Call, t.Expr]:
    """A long family or vector whose members are all alike is shown by one of them."""
    seen: dict[str, list[t.Expr]] = defaultdict(list)
    for unknown, value in values.items():
        seen[unknown.name].append(value)
    short: dict[t.Variable | t.Call, t.Expr] = {}
    for unknown, value in values.items():
        members = seen[unknown.name]
        if isinstance(unknown, t.Variable) and len(members) > MOST_ALIKE and len(set(members)) == 1:
            letters = tuple(t.Bound(letter, -1) for letter in "ijklrs"[: len(unknown.indices)])
            unknown = replace(unknown, indices=letters)
        if isinstance(value, t.Matrix) and len(value.rows) > MOST_ALIKE and set(value.rows) == {value.rows[0][:1]}:
            value = t.Multiply(value.rows[0][0], t.Variable(r"\mathbf{1}"))
        short[unknown] = value
    return short


def _exact_tree(value: Value) -> t.Expr:
    if type(value) is Choice:
        return value_tree(value)
    if type(value) is tuple:
        return t.Matrix(tuple(tuple(map(t.number, row)) for row in value))
    size = max(abs(value), 1 / abs(Fraction(value))) if value else 0
    if size > 10**9 and size == 10 ** (digits := round(math.log10(size.numerator))):
        power = t.Power(t.number(10), t.number(digits) if abs(value) > 1 else t.Negate(t.number(digits)))
        return power if value > 0 else t.Negate(power)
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
