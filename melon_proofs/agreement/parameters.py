"""Which letter of a formula each parameter of a function stands for, and its value at a point as NumPy has it."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, TypeAlias

import numpy as np

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Kind, Setting
from melon_proofs.formula.walk import substitute, unknown_names, walk
from melon_proofs.numeric.sampling.points import Point
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reasons.agreement import Agreement

_Slot: TypeAlias = tuple[str, int, t.Expr]
_OTHER_SPELLINGS = {"lam": "lambda_", "lmbda": "lambda_", "eps": "epsilon"}
_INDEX_LETTERS = frozenset("ijklst")
_NO_SIZES = ("i", "j")
_FARTHEST_MEMBER = 1_000  # a point that needs a longer array is passed over
_VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


@dataclass(frozen=True)
class Argument:
    parameter: inspect.Parameter
    unknown: t.Variable
    is_whole: bool
    is_position: bool  # in an array, so that Python counts it from 0
    reaches: tuple[tuple[int, t.Expr], ...]  # of a family: an axis, and an end of what a position can pick on it
    picks: tuple[tuple[str, int], ...]  # of a position: each family that it is an index of, with the axis


def values_at(arguments: list[Argument], point: Point, whole: Callable[[t.Expr], int]) -> list[Any]:
    """A family has an axis for each index, from the first member that the formula can read, and a vector one axis."""
    ranges = {own.unknown.name: _ranges(own, point, whole) for own in arguments}
    values = []
    for argument in arguments:
        array = _array(argument, ranges[argument.unknown.name], point)
        first = min((ranges[name][axis].start for name, axis in argument.picks if ranges.get(name)), default=1)
        values.append(array if array.ndim else array.item() - first * argument.is_position)
    return values


def _ranges(argument: Argument, point: Point, whole: Callable[[t.Expr], int]) -> list[range]:
    cells = [cell for cell in point.read if cell.name == argument.unknown.name]
    axes = [[cell.indices[axis] for cell in cells] for axis in range(len(argument.unknown.indices))]
    for axis, end in argument.reaches:
        axes[axis].append(whole(end))
        if abs(axes[axis][-1]) > _FARTHEST_MEMBER:
            raise OverflowError
    return [range(min(axis, default=1), max(axis, default=0) + 1) for axis in axes]


def _array(argument: Argument, ranges: list[range], point: Point) -> Any:
    unknown = argument.unknown
    entries = ((cell.row, cell.column) for cell in point.read if cell.name == unknown.name)
    rows, columns = (1 + max(axis) for axis in zip((0, 0), *entries, strict=True))
    members = [point.member(unknown.name, indices, rows, columns) for indices in product(*ranges)]
    sides = [length for length, size in zip((rows, columns), unknown.shape, strict=True) if size != t.ONE]
    return np.array(members, dtype=np.int64 if argument.is_whole else np.float64).reshape([*map(len, ranges), *sides])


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
    taken = [unknowns[name] for name in found if setting.unknowns[name].kind is Kind.INDEX]
    slots = _slots(expr, taken)
    lasts = {x.low: x.high for x in walk(expr) if isinstance(x, t.Range) and x.high != t.INFINITY} | positions
    spans = {index: (_first(index, setting), lasts.get(index, index)) for index in taken}
    spare = _spare_members(expr, setting, [unknowns[name] for name in found if name in _NO_SIZES])
    ends = [{index: span[side] for index, span in spans.items()} for side in (0, 1)]
    return [
        Argument(
            parameter,
            unknown,
            setting.unknowns[name].domain.whole,
            is_position=unknown in positions or (unknown in taken and any(unknown in walk(slot) for *_, slot in slots)),
            reaches=tuple((axis, substitute(slot, end)) for own, axis, slot in slots if own == name for end in ends)
            + tuple((axis, last) for own, axis, last in spare if own == name),
            picks=tuple((family, axis) for family, axis, slot in slots if slot == unknown),
        )
        for name, parameter in found.items()
        if isinstance(unknown := unknowns[name], t.Variable)
    ]


def with_ends_as_indices(expr: t.Expr, setting: Setting) -> Setting | None:
    r"""The i of z_i - \sum_{j=1}^{i-1} z_j is read as a size, since it ends a sum. To code it may be a position."""
    ends = {
        name: replace(symbol, kind=Kind.INDEX)
        for name, symbol in setting.unknowns.items()
        if symbol.kind is Kind.SIZE and name in _INDEX_LETTERS and _slots(expr, [t.Variable(name)])
    }
    return replace(setting, unknowns={**setting.unknowns, **ends}) if ends else None


def _slots(expr: t.Expr, indices: Sequence[t.Expr]) -> list[_Slot]:
    """Each family, axis and subscript that these indices move."""
    return _picked(expr, indices) + _ended(expr, indices)


def _picked(expr: t.Expr, indices: Sequence[t.Expr]) -> list[_Slot]:
    """Those that no sum runs over."""
    return [
        (node.name, axis, slot)
        for node in walk(expr)
        if isinstance(node, t.Variable)
        for axis, slot in enumerate(node.indices)
        if any(part in indices for part in walk(slot)) and not any(isinstance(part, t.Bound) for part in walk(slot))
        if not any(isinstance(part, t.Variable) and part.indices for part in walk(slot))
    ]


def _ended(expr: t.Expr, indices: Sequence[t.Expr]) -> list[_Slot]:
    """An index that ends a sum is a position among the members that the sum runs over."""
    folds = [(x, index) for x in walk(expr) if isinstance(x, t.Fold) for index in indices if index in walk(x.over)]
    return [
        (node.name, node.indices.index(fold.index), index)
        for fold, index in folds
        for node in walk(fold.body)
        if isinstance(node, t.Variable) and fold.index in node.indices
    ]


def _spare_members(expr: t.Expr, setting: Setting, indices: Sequence[t.Expr]) -> list[_Slot]:
    """Were the array to end where a partial sum does, code that reads too far would agree."""
    sizes = {t.Variable(name) for name, symbol in setting.unknowns.items() if symbol.kind is Kind.SIZE}
    is_partial = sizes <= set(indices) and not _picked(expr, indices)
    return [(name, axis, t.Add((end, t.TWO))) for name, axis, end in _ended(expr, indices) if is_partial]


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


def _first(index: t.Expr, setting: Setting) -> t.Expr:
    """The least value of a free index."""
    for condition in setting.conditions:
        if isinstance(condition, t.Compare) and (condition.relation, condition.right) == (r"\le", index):
            return condition.left
    assert isinstance(index, t.Variable)
    domain = setting.unknowns[index.name].domain
    return t.ONE if domain.low is None else t.number(domain.low + domain.low_open)


def over_positions(expr: t.Expr, setting: Setting, arguments: list[Argument]) -> t.Expr:
    """A formula for entry i, or i and j, stands for the whole array, unless the function takes that index."""
    taken = {argument.unknown for argument in arguments}
    free = sorted((index for index in _positions(setting) if index not in taken and index in walk(expr)), key=to_latex)
    if not free:
        return expr
    row, column = t.Bound("i", -1), t.Bound("j", -2)
    sizes: list[t.Expr] = [t.ONE, t.ONE]
    values: dict[t.Expr, t.Expr] = {}
    for axis, (index, bound) in enumerate(zip(free, (row, column), strict=False)):
        first, last = _first(index, setting), _positions(setting)[index]
        skipped = t.subtract(first, t.ONE)
        sizes[axis], values[index] = (
            (last, bound) if first == t.ONE else (t.subtract(last, skipped), t.Add((bound, skipped)))
        )
    return t.Table(row, column, (sizes[0], sizes[1]), substitute(expr, values))
