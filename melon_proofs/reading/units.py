"""Letters after a number that may be its unit, as in 6 cm, or its scale, as in 5k."""

from collections.abc import Iterator, Sequence

from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.algebra.functions import standard_name

_MEASURES = frozenset(
    r"m mm cm km nm \mum ft in mi g mg kg lb oz s ms \mus ns h hr min Hz kHz MHz GHz B KB MB GB TB "  # noqa: SIM905
    r"W kW J kJ N V \Omega dB L mL ml C F K".split()
)


def _is_name(node: Syntax) -> bool:
    return isinstance(node, s.Letter | s.Word)


def _units_in(run: s.Run) -> Iterator[tuple[Syntax, ...]]:
    """The names that follow a number, one stretch for each unit: km and h in 72 km/h."""
    stretch: list[Syntax] = []
    for at, (sign, item) in enumerate(zip(run.signs, run.items, strict=True)):
        follows = bool(stretch) or (at > 0 and not s.stems(run.items[at - 1]))
        is_joined = not sign or isinstance(item, s.Word) or (sign == "/" and bool(stretch))
        if stretch and (sign or not _is_name(item)):
            yield tuple(stretch)
            stretch = []
        if _is_name(item) and follows and is_joined:
            stretch.append(item)
    yield from [tuple(stretch)] if stretch else []


def _spelled(unit: Sequence[Syntax]) -> str:
    return "".join(getattr(name, "text", "") for name in unit)


def _is_scale(unit: Sequence[Syntax]) -> bool:
    """A word after a number counts as one, since nobody multiplies by it."""
    return all(not standard_name(x) if isinstance(x, s.Word) else _spelled([x]) in habits.UNITS for x in unit)


def _units(*formulas: Syntax) -> list[tuple[Syntax, ...]]:
    """None at all, unless each name of the formulas is in one."""
    nodes = list(s.descend(*formulas))
    units = [unit for node in nodes if isinstance(node, s.Run) for unit in _units_in(node)]
    are_known = all(_is_scale(unit) or _spelled(unit) in _MEASURES for unit in units)
    return units if are_known and sum(map(len, units)) == sum(map(_is_name, nodes)) else []


def converts(sides: Sequence[Syntax]) -> bool:
    """As 6 m = 600 cm does."""
    units = [frozenset(map(_spelled, _units(side))) for side in sides if isinstance(side, s.Run)]
    return len(set(units)) == len(sides) > 1 and all(units) and not frozenset.intersection(*units)


def doubtful_unit(sides: Sequence[Syntax], formulas: Sequence[Syntax]) -> str | None:
    """A scale, or a unit that is converted. 2m + 3m = 6m is as wrong in metres as with an unknown m."""
    units = _units(*formulas)
    return s.spell(s.run_of(units[0])) if units and (all(map(_is_scale, units)) or converts(sides)) else None


def without_unit(sides: tuple[Syntax, ...]) -> tuple[Syntax, ...]:
    """A unit that ends a side is that of its whole value: 6 * 5/9 C is no quotient by C."""
    units = [_units(side) for side in sides]
    if len({unit for own in units for unit in own}) != 1:
        return sides
    bare = []
    for side, own in zip(sides, units, strict=True):
        if len(own) == 1 and isinstance(side, s.Run) and side.items[(cut := -len(own[0])) :] == own[0]:
            bare.append(s.run_of(side.items[:cut], side.signs[:cut]))
        elif s.stems(side):
            return sides
        else:
            bare.append(side)
    return tuple(bare)
