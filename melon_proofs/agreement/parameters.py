"""Which letter of a formula each parameter of a function stands for, and its value at a point as NumPy has it."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Kind, Setting
from melon_proofs.formula.walk import substitute, unknown_names, walk
from melon_proofs.numeric.sampling.points import Point
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reasons.agreement import Agreement

_OTHER_SPELLINGS = {"lam": "lambda_", "lmbda": "lambda_", "eps": "epsilon"}
_VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


@dataclass(frozen=True)
class Argument:
    parameter: inspect.Parameter
    unknown: t.Variable
    is_whole: bool
    is_position: bool  # in an array, so that Python counts it from 0

    def value_at(self, point: Point) -> Any:
        """A family has an axis for each index, from the first member that the formula reads, and a vector one axis."""
        cells = [cell for cell in point.read if cell.name == self.unknown.name]
        ranges = [range(min(axis), max(axis) + 1) for axis in zip(*(cell.indices for cell in cells), strict=True)]
        rows, columns = (
            1 + max(axis) for axis in zip((0, 0), *((cell.row, cell.column) for cell in cells), strict=True)
        )
        members = [point.member(self.unknown.name, indices, rows, columns) for indices in product(*ranges)]
        sides = [length for length, size in zip((rows, columns), self.unknown.shape, strict=True) if size != t.ONE]
        array = np.array(members, dtype=np.int64 if self.is_whole else np.float64).reshape([*map(len, ranges), *sides])
        return array if array.ndim else array.item() - self.is_position


def parameters_of(function: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        return [own for own in inspect.signature(function).parameters.values() if own.kind not in _VARIADIC]
    except ValueError:
        raise NoMeaning(Agreement.NO_SIGNATURE()) from None


def arguments_for(parameters: list[inspect.Parameter], expr: t.Expr, setting: Setting) -> list[Argument]:
    """A parameter that is no letter keeps its default. Sizes and positions need no parameter."""
    unknowns = {node.name: node for node in walk(expr, *setting.conditions) if isinstance(node, t.Variable | t.Call)}
    for name in unknown_names(expr):
        if isinstance(unknowns[name], t.Call) or not setting.unknowns[name].arbitrary:
            raise NoMeaning(Agreement.FUNCTION_UNDEFINED(name=name.replace("#", r"\cdot")))
    by_keyword = {setting.unknowns[name].keyword: name for name in unknowns if setting.unknowns[name].written}
    positions = _positions(setting)
    found = {}
    for parameter in parameters:
        if meant := _letter_for(parameter.name, by_keyword):
            found[meant] = parameter
        elif parameter.default is inspect.Parameter.empty:
            raise NoMeaning(Agreement.PARAMETER_UNKNOWN(name=parameter.name, letters=", ".join(by_keyword)))
    for name in unknown_names(expr):
        symbol, letter = setting.unknowns[name], name.replace("#", "i")
        if name not in found and symbol.kind is not Kind.SIZE and unknowns[name] not in positions:
            raise NoMeaning(Agreement.PARAMETER_MISSING(letter=letter, name=symbol.keyword))
    return [
        Argument(parameter, unknown, setting.unknowns[name].domain.whole, unknown in positions)
        for name, parameter in found.items()
        if isinstance(unknown := unknowns[name], t.Variable)
    ]


def _letter_for(parameter: str, by_keyword: Mapping[str, str]) -> str | None:
    """Case and underscores matter only where they tell two letters apart."""

    def loosely(name: str) -> str:
        return _OTHER_SPELLINGS.get(name, name).replace("_", "").lower()

    alike = [name for keyword, name in by_keyword.items() if loosely(keyword) == loosely(parameter)]
    return by_keyword.get(parameter) or (alike[0] if len(alike) == 1 else None)


def _positions(setting: Setting) -> dict[t.Expr, t.Expr]:
    """The free indices that pick a member of an array, like the i of softmax(z)_i, each with its last value."""
    found: dict[t.Expr, t.Expr] = {}
    for condition in setting.conditions:
        match condition:
            case t.Compare(t.Variable(name, ()) as index, r"\le", last) if setting.unknowns[name].kind is Kind.INDEX:
                found[index] = last
    return found


def over_positions(expr: t.Expr, setting: Setting, arguments: list[Argument]) -> t.Expr:
    """A formula for entry i, or i and j, stands for the whole array, unless the function takes that index."""
    taken = {argument.unknown for argument in arguments}
    free = sorted((index for index in _positions(setting) if index not in taken and index in walk(expr)), key=to_latex)
    if not free:
        return expr
    row, column = t.Bound("i", -1), t.Bound("j", -2)
    rows, columns, *_ = *(_positions(setting)[index] for index in free), t.ONE
    return t.Table(row, column, (rows, columns), substitute(expr, dict(zip(free, (row, column), strict=False))))
