"""The points at which every derivative of an objective, or of its Lagrangian, is 0."""

from dataclasses import dataclass

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Setting, Symbol
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.reasons.deriving import Deriving
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.derive.algebra.expanding import logarithm
from melon_proofs.symbolic.derive.algebra.known import Known
from melon_proofs.symbolic.derive.algebra.parts import as_power, depends, fresh_name, ln, size, written
from melon_proofs.symbolic.derive.algebra.terms import (
    Term,
    minus,
    plus,
    rational,
    term_of,
    times,
    transposed,
    value_of,
)
from melon_proofs.symbolic.derive.board import Board
from melon_proofs.symbolic.derive.rules import derivatives, sums, tidying
from melon_proofs.symbolic.derive.rules.rule import equation, math
from melon_proofs.symbolic.derive.rules.working import DIFFERENTIATING, is_unworked, tidied
from melon_proofs.symbolic.derive.solving.equations import Point, Stuck, roots_of, substituted
from melon_proofs.symbolic.derive.solving.sides import Sides, against_zero

_MULTIPLIERS = (r"\lambda", r"\nu", r"\eta", r"\gamma", r"\kappa")
SLOPE_RULES = (*derivatives.BRIEFLY, *DIFFERENTIATING, *sums.DELTAS, *tidying.SHORTENING)


@dataclass(frozen=True)
class Stationary:
    slopes: dict[Expr, Expr]  # of the Lagrangian, by each variable
    points: list[Point]  # with the multipliers


def stationary_points(
    objective: Expr, variables: tuple[Expr, ...], equalities: tuple[t.Compare, ...], setting: Setting
) -> list[Point]:
    """Candidates for an optimum, without the lines that lead to them."""
    board = Board(Known(setting))
    try:
        found = stationary(in_logarithms(objective, variables, board), variables, equalities, board)
    except Stuck:
        return []
    return [{x: point[x] for x in variables} for point in found.points]


def in_logarithms(objective: Expr, variables: tuple[Expr, ...], board: Board) -> Expr:
    """The logarithm of a likelihood, as a sum. Any other objective stays as it is."""

    def varies(expr: Expr) -> bool:
        return any(depends(expr, x) for x in variables)

    term = term_of(objective)
    match term.factors:
        case [t.Function("ln", (inside,))] if (opened := logarithm(inside)) != term.factors[0]:
            value = times(rational(term.coefficient), opened)
            board.write(By.LAWS_OF_LOGARITHMS(), t.Compare(objective, "=", value))
            return value
    powers = [as_power(factor) for factor in term.factors if varies(factor)]
    is_likelihood = any(isinstance(base, t.Fold) and base.operation == "product" for base, _ in powers)
    is_positive = all(value_of(n) is None or board.known.shows(t.Compare(base, ">", t.ZERO)) for base, n in powers)
    has_powers = len(powers) > 1 and any(exponent != ONE for _, exponent in powers)
    if term.coefficient < 0 or not (is_likelihood or (is_positive and has_powers)):
        return objective
    board.write(By.LOGARITHM_KEEPS_OPTIMUM(), t.Compare(ln(objective), "=", value := logarithm(objective)))
    return value


def stationary(
    objective: Expr, variables: tuple[Expr, ...], constraints: tuple[t.Compare, ...], board: Board
) -> Stationary:
    lagrangian, multipliers = objective, []
    for constraint in constraints:
        gap = minus(constraint.left, constraint.right)
        if shape_of(gap)[1] != ONE:
            raise Stuck(Deriving.CONSTRAINT_ON_MATRIX())
        name = fresh_name(_MULTIPLIERS, lagrangian, *constraints, *board.known.setting.conditions)
        multipliers.append(multiplier := t.Variable(name, (), shape_of(gap)))
        board.known = board.known.with_unknown(name, Symbol(name.lstrip("\\")))
        lagrangian = plus(lagrangian, (-Term() * term_of(transposed(multiplier)) * term_of(gap)).tree())
    if constraints:
        why = By.LAGRANGIAN(multipliers=", ".join(map(math, multipliers)))
        board.write(why, t.Compare(t.Variable(r"\mathcal{L}"), "=", lagrangian), ())
    slopes = {x: _slope(lagrangian, x, board) for x in variables}
    pending = sorted((against_zero(slope, x) for x, slope in slopes.items()), key=lambda sides: size(sides.left))
    pending += [Sides(c.left, c.right, multiplier) for c, multiplier in zip(constraints, multipliers, strict=True)]
    return Stationary(slopes, _solutions(pending, {}, [*variables, *multipliers], len(variables), board))


def _slope(objective: Expr, x: Expr, board: Board) -> Expr:
    assert isinstance(x, t.Variable | t.Entry)
    slope = board.work(t.Derivative(objective, x), SLOPE_RULES)
    if any(map(is_unworked, written(slope))):
        raise Stuck(Deriving.NOT_DIFFERENTIATED(unknown=math(x)))
    return slope


def _solutions(pending: list[Sides], point: Point, unknowns: list[Expr], slopes: int, board: Board) -> list[Point]:
    """Each equation in turn gives one unknown in terms of the later ones. The first `slopes` are derivatives."""
    if not pending:
        return [_back_substituted(point, board)]
    first, *rest = pending
    why = By.CONSTRAINT_HOLDS_TOO()
    if slopes > 0:
        why = By.DERIVATIVE_SET_TO_ZERO(unknown=math(first.x)) if is_scalar(first.x) else By.GRADIENT_SET_TO_ZERO()
    board.write(why, t.Compare(first.left, "=", first.right), ())
    used = {x: value for x, value in point.items() if depends(first.gap, x)}
    left, right = (substituted(side, point) for side in (first.left, first.right))
    if used:
        values = ", ".join(equation(x, value) for x, value in used.items())
        board.write(By.PUTTING_IN(values=values), t.Compare(left, "=", right), ())
    open_ = [x for x in (first.x, *unknowns) if x not in point and depends(t.subtract(left, right), x)]
    roots = roots_of(Sides(left, right, next(iter(open_), first.x)), board)
    return [
        found
        for root in roots
        for found in _solutions(rest, {**point, open_[0]: root.value}, unknowns, slopes - 1, board)
    ]


def _back_substituted(point: Point, board: Board) -> Point:
    done: Point = {}
    for x, value in reversed(point.items()):
        used = {other: known for other, known in done.items() if depends(value, other)}
        done[x] = tidied(there := substituted(value, used), board.known) if used else value
        if used:
            values = ", ".join(equation(other, known) for other, known in used.items())
            board.write(By.PUTTING_IN(values=values), t.Compare(x, "=", done[x]), [t.Compare(there, "=", done[x])])
    return done
