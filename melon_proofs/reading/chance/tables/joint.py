"""A joint table of masses. Marginals are sums over it, so the sum, product and Bayes rules follow by algebra."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Kind
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.latex.names import Name
from melon_proofs.reading.chance import facts
from melon_proofs.reading.chance.tables.layout import REST, layout
from melon_proofs.reading.context import Context

Places = Mapping[str, Expr]  # for some variables, the number of a value


@dataclass(frozen=True)
class Table:
    label: str  # a template, with a slot for each parameter
    variables: tuple[str, ...]
    parameters: tuple[Expr, ...] = ()
    is_written: bool = True


@dataclass(frozen=True)
class _Factor:
    """The probabilities of the targets, given the parents."""

    targets: tuple[str, ...]
    parents: tuple[str, ...] = ()


def conditional(cx: Context, table: Table, targets: Places, given: Places) -> Expr:
    joint = mass(cx, table, {**targets, **given})
    return t.Divide(joint, mass(cx, table, given)) if given else joint


def mass(cx: Context, table: Table, places: Places) -> Expr:
    needed = set(places)
    factors: list[_Factor] = []
    for factor in reversed(_factors(cx, table)):
        if needed & set(factor.targets):
            needed.update(factor.parents)
            factors.insert(0, factor)
    summed = _bounds(cx, [x for factor in factors for x in factor.targets if x not in places])
    weights = (_weight(cx, table, factor, {**places, **summed}) for factor in factors)
    return summed_over(cx, summed, reduce(t.Multiply, weights))


def _bounds(cx: Context, variables: list[str] | tuple[str, ...]) -> dict[str, t.Bound]:
    return {x: cx.bound(x or r"\omega", layout(cx).axes[x].span) for x in variables}


def summed_over(cx: Context, indices: Mapping[str, t.Bound], body: Expr) -> Expr:
    for index in reversed(list(indices.values())):
        body = t.Fold("sum", index, cx.attempt.spans[index], body)
    return body


def _weight(cx: Context, table: Table, factor: _Factor, places: Places) -> Expr:
    variables = factor.targets + factor.parents
    is_alone = len(table.variables) == 1
    if table.is_written or len(variables) > 1:
        slots = ["#" if is_alone or x == REST else f"{x}=#" for x in variables]
        template = f"{table.label}({','.join(slots)})"
    else:
        template = rf"{table.label}_{{{variables[0]}}}(#)" if variables[0] else f"{table.label}(#)"

    def cell(at: Places) -> Expr:
        indices = (*table.parameters, *(at[x] for x in variables))
        is_smooth = any(not isinstance(x, t.Bound) or x not in cx.attempt.spans for x in table.parameters)
        return t.Call(template, indices) if is_smooth else t.Variable(template, indices)

    def total(at: Places) -> Expr:
        indices = _bounds(cx, factor.targets)
        return summed_over(cx, indices, cell({**at, **indices}))

    # One table is held to a total of 1 by a condition. A family of them is divided by its totals.
    is_family = bool(factor.parents or table.parameters)
    if template not in cx.attempt.kinds:
        cx.mark(template, Kind.DENSITY, written=table.is_written)
        # An outcome of no weight is no outcome. But an event, or a value of a lone variable, may have none.
        are_events = not table.is_written and all(isinstance(layout(cx).axes[x].span, t.Values) for x in variables)
        may_vanish = not is_family and (are_events or (is_alone and table.is_written))
        cx.restrict(template, Domain(low=Fraction(0), low_open=not may_vanish))
        if is_family:
            cx.attempt.declared.add(template)
        else:
            cx.require(t.Compare(total({}), "=", ONE))
        if table.is_written and not is_alone:
            cx.attempt.chance.positive_tables.append(table.label.replace("#", r"\cdot"))
    return t.Divide(cell(places), total(places)) if is_family else cell(places)


def _factors(cx: Context, table: Table) -> list[_Factor]:
    """One factor, unless something is independent. Of several such facts, the one that says most is used."""
    best: tuple[facts.Independence, list[tuple[str, ...]], tuple[str, ...]] | None = None
    for group in facts.independences(cx.scope):
        blocks = [found for block in group.blocks if (found := _among(cx, table, block))]
        given = _among(cx, table, group.given)
        is_usable = len(blocks) > 1 and len(given) == len(group.given) and not group.is_within_family
        if (
            is_usable
            and len({*sum(blocks, given)}) == len(sum(blocks, given))
            and (not best or len(blocks) > len(best[1]))
        ):
            best = group, blocks, given
    if best is None:
        return [_Factor(table.variables)]
    group, blocks, given = best
    cx.attempt.chance.used_independence.add(group)
    placed = sum(blocks, given)
    rest = tuple(x for x in table.variables if x not in placed)
    factors = [_Factor(given), *(_Factor(block, given) for block in blocks), _Factor(rest, placed)]
    return [factor for factor in factors if factor.targets]


def _among(cx: Context, table: Table, names: tuple[Name, ...]) -> tuple[str, ...]:
    """The table's variables that these names stand for. X may be written x."""
    spellings = {name.spelled for name in names}
    exact = tuple(x for x in table.variables if x in spellings)
    others = {spelled.lower() for spelled in spellings - set(exact)}
    return exact + tuple(x for x in table.variables if x not in exact and x.lower() in others)
