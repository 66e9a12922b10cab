"""Solving an equation for one unknown, a move to a line."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.definedness import requirements
from melon_proofs.formula.problem import conditions_of
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import map_parts, walk
from melon_proofs.reasons import Explained
from melon_proofs.reasons.deriving import Deriving
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.derive.algebra.expanding import is_same
from melon_proofs.symbolic.derive.algebra.known import Known, denial, positive
from melon_proofs.symbolic.derive.algebra.parts import depends, fresh_bound, put
from melon_proofs.symbolic.derive.algebra.terms import neat
from melon_proofs.symbolic.derive.board import Board
from melon_proofs.symbolic.derive.plans import Plan
from melon_proofs.symbolic.derive.rules import tidying
from melon_proofs.symbolic.derive.rules.rule import equation, math
from melon_proofs.symbolic.derive.rules.working import tidied, worked
from melon_proofs.symbolic.derive.solving import rearranging, roots
from melon_proofs.symbolic.derive.solving.sides import Sides

Point = dict[Expr, Expr]
# The first that applies is made.
MOVES = (
    rearranging.opening_sums,
    rearranging.simplifying,
    rearranging.cancelling_across,
    rearranging.dividing_each_term,
    rearranging.isolating,
    rearranging.clearing_fractions,
    rearranging.clearing_inverses,
    rearranging.dividing,
    roots.zero_product,
    roots.undoing,
    roots.one_logarithm,
    rearranging.inverting,
    rearranging.collecting,
    roots.squaring,
    rearranging.multiplying_out,
    roots.factoring,
    roots.quadratic_formula,
    roots.by_sympy,
)


class Stuck(Explained):
    """No rule leads further."""


@dataclass(frozen=True)
class Root:
    value: Expr
    needs: tuple[t.Condition, ...] = ()


def solved(sides: Sides, board: Board) -> Plan:
    x, found = sides.x, []
    for root in roots_of(sides, board):
        if is_admitted({x: root.value}, root.needs, requirements(sides.gap), board):
            found.append(root.value)
    if not board.lines:
        raise Stuck(Deriving.SOLVED_ALREADY())
    for value in found:
        left, right = (substituted(side, {x: value}) for side in (sides.left, sides.right))
        board.confirm(t.Compare(left, "=", right))
    return board.plan(*found, why_none=None if found else Deriving.NO_REAL_SOLUTION())


def roots_of(
    sides: Sides, board: Board, needs: tuple[t.Condition, ...] = (), moves: int = limits.DERIVED_LINES
) -> list[Root]:
    if not sides.has(sides.gap):
        raise Stuck(Deriving.UNKNOWN_DROPS_OUT(unknown=math(sides.x)))
    if not sides.has(sides.left):
        sides = sides.to(sides.right, sides.left)
    if sides.left == sides.x and not sides.has(sides.right):
        return [Root(_tidy_value(sides, board), needs)]
    move = next(filter(None, (move(sides, board.known) for move in MOVES)), None)
    if move is None or not moves:
        raise Stuck(Deriving.NOT_SOLVED(unknown=math(sides.x)))
    for need in move.needs:
        if isinstance(need, t.Compare) and not sides.has(need) and board.known.rules_out(need):
            board.write(By.NO_VALUE_FITS(need=math(need)), denial(need))
            return []
    board.known = board.known.assuming(need for need in move.needs if not sides.has(need))
    found: list[Root] = []
    for number, case in enumerate(move.cases, 1):
        why = move.why if len(move.cases) == 1 else By.CASE(number=number, why=move.why)
        board.write(why, t.Compare(case.left, "=", case.right), move.claims)
        of_case = roots_of(case, board, (*needs, *filter(sides.has, move.needs)), moves - 1)
        found += [root for root in of_case if not any(is_same(root.value, other.value) for other in found)]
    return found


def _tidy_value(sides: Sides, board: Board) -> Expr:
    value = sides.right
    for line in worked(value, tidying.RULES, board.known):
        board.write(line.why, t.Compare(sides.x, "=", line.value), [t.Compare(value, "=", line.value)])
        value = line.value
    return value


def substituted(node: Any, point: Point) -> Any:
    """The value of p_j, where j is free, gives that of every p_k."""
    for x, value in point.items():
        value = _with_own_indices(value, node)
        is_family = isinstance(x, t.Variable) and x.indices and all(isinstance(j, t.Variable) for j in x.indices)
        node = (
            neat(_for_each_member(node, x, value)) if isinstance(x, t.Variable) and is_family else put(node, x, value)
        )
    return node


def _with_own_indices(value: Any, host: t.Node) -> Any:
    """A sum that is put inside another gets another index."""
    if not isinstance(value, t.Fold):
        return (
            value
            if isinstance(value, t.Notation | t.Variable)
            else map_parts(value, lambda part: _with_own_indices(part, host))
        )
    if not any(isinstance(node, t.Fold) and node.index.name == value.index.name for node in walk(host)):
        return value
    index = fresh_bound(("j", "k", "l", "r"), value, host)
    return replace(value, index=index, body=put(value.body, value.index, index))


def _for_each_member(node: Any, x: t.Variable, value: Expr) -> Any:
    if not isinstance(node, t.Variable) or node.name != x.name:
        return map_parts(node, lambda part: _for_each_member(part, x, value))
    for free, index in zip(x.indices, node.indices, strict=True):
        value = put(value, free, index)
    return value


def conditions_on(x: Expr, known: Known) -> list[t.Condition]:
    """What the user gave of the unknown."""
    stated = [condition for condition in known.setting.conditions if depends(condition, x)]
    symbol = known.setting.unknowns.get(x.name) if isinstance(x, t.Variable) and is_scalar(x) else None
    return list(dict.fromkeys([*(conditions_of(x, symbol.domain) if symbol else ()), *stated]))


def is_admitted(point: Point, needs: Iterable[t.Condition], defined: Iterable[t.Condition], board: Board) -> bool:
    """A point that breaks a condition is struck out. That it meets the others is assumed, unless it can be shown."""
    wanted = [*needs, *(condition for x in point for condition in conditions_on(x, board.known))]
    for condition in (*wanted, *defined):
        there = substituted(condition, point)
        if there != condition and (grounds := _against(there, board.known)):
            values = ", ".join(equation(x, value) for x, value in point.items())
            board.write(By.STRIKING_OUT(values=values, need=math(condition)), grounds[0], grounds)
            return False
    for condition in wanted:
        there = substituted(condition, point)
        if isinstance(there, t.Compare) and there.relation == ">" and there.right == t.ZERO:
            there = board.known.plainest(positive(tidied(there.left, board.known)))
        if not board.known.proves(there):
            board.known = board.known.assuming([there])
    return True


def _against(condition: t.Condition, known: Known) -> list[t.Compare]:
    """The comparisons by which it plainly fails, if it does."""
    match condition:
        case t.Compare() if known.rules_out(condition):
            return [denial(condition)]
        case t.Not(t.Compare() as opposite) if known.shows(opposite):
            return [opposite]
        case t.And(parts):
            return next(filter(None, (_against(part, known) for part in parts)), [])
        case t.Or(parts) if all(each := [_against(part, known) for part in parts]):
            return [ground for grounds in each for ground in grounds]
    return []
