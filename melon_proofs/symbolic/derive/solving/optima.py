"""The optimum of an objective. A stationary point alone proves nothing, so each plan ends in a ground for it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.definedness import requirements
from melon_proofs.formula.functions import FUNCTIONS
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, ZERO, Expr
from melon_proofs.formula.walk import walk
from melon_proofs.reasons import Reason
from melon_proofs.reasons.deriving import Deriving
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.derive.algebra.expanding import expanded
from melon_proofs.symbolic.derive.algebra.known import Known, positive
from melon_proofs.symbolic.derive.algebra.parts import depends
from melon_proofs.symbolic.derive.algebra.terms import (
    identity,
    minus,
    neat,
    negated,
    terms_of,
    times,
    total,
    zero,
)
from melon_proofs.symbolic.derive.board import Board
from melon_proofs.symbolic.derive.plans import Optimum, Plan
from melon_proofs.symbolic.derive.rules import sums, tidying
from melon_proofs.symbolic.derive.rules.rule import Rewrite, equation
from melon_proofs.symbolic.derive.rules.working import DIFFERENTIATING, at_once, derivative_of, tidied
from melon_proofs.symbolic.derive.solving.equations import (
    Point,
    Stuck,
    conditions_on,
    is_admitted,
    roots_of,
    substituted,
)
from melon_proofs.symbolic.derive.solving.sides import Sides
from melon_proofs.symbolic.derive.solving.stationary import in_logarithms, stationary

_INEQUALITIES = ("<", r"\le", ">", r"\ge")


@dataclass(frozen=True)
class Candidate:
    question: Optimum
    objective: Expr  # or its logarithm
    slopes: dict[Expr, Expr]  # of the Lagrangian, with the multipliers put in
    point: Point

    @property
    def is_minimum(self) -> bool:
        return self.question.sense == "min"

    @property
    def values(self) -> str:
        return ", ".join(equation(x, self.point[x]) for x in self.question.variables)

    @property
    def extreme(self) -> Reason:
        return By.MINIMUM() if self.is_minimum else By.MAXIMUM()

    def curved(self, curvature: Expr) -> t.Compare:
        """That it bends the right way."""
        if is_scalar(curvature):
            return t.Compare(curvature, r"\ge" if self.is_minimum else r"\le", ZERO)
        return t.Compare(curvature if self.is_minimum else negated(curvature), r"\succeq", zero(shape_of(curvature)))

    def conclusion(self) -> Reason:
        shape = By.CONVEX() if self.is_minimum else By.CONCAVE()
        why = By.OPTIMUM_BY_LAGRANGIAN if self.question.constraints else By.OPTIMUM_BY_CURVATURE
        return why(shape=shape, values=self.values, extreme=self.extreme)


def optima(question: Optimum, board: Board) -> Iterator[Plan]:
    """Plans that differ in their grounds, the most telling first."""
    variables = question.variables
    objective = in_logarithms(neat(question.objective), variables, board)
    defined = [need for need in requirements(objective, board.known.setting) if _is_about(need, variables)]
    bounds = (
        _as_bound(need, board.known)
        for need in defined
        if isinstance(need, t.Compare) and need.relation in _INEQUALITIES
    )
    board.known = board.known.assuming(bounds)
    given = [condition for x in variables for condition in conditions_on(x, board.known)]
    before = board.known
    found = stationary(objective, variables, question.constraints, board)
    smooth = [need for slope in found.slopes.values() for need in requirements(slope) if _is_about(need, variables)]
    is_regular = not _has_kinks(objective, variables) and all(
        _is_convex(need, variables, before) for need in (*given, *defined, *smooth)
    )
    points = [point for point in found.points if is_admitted({x: point[x] for x in variables}, (), defined, board)]
    if not points:
        raise Stuck(Deriving.NO_STATIONARY_POINT())
    candidates = [_candidate(question, objective, found.slopes, point) for point in points]
    for ground in _GROUNDS if is_regular else ():
        for candidate in candidates:
            if ground(candidate, trial := board.copy()):
                yield _finished([candidate], trial)
    for best in _best(candidates, board.known):
        trial = board.copy()
        for candidate in best:
            by_comparison(candidate, trial)
        yield _finished(best, trial)


def _candidate(question: Optimum, objective: Expr, slopes: dict[Expr, Expr], point: Point) -> Candidate:
    multipliers = {x: value for x, value in point.items() if x not in question.variables}
    return Candidate(question, objective, {x: substituted(slope, multipliers) for x, slope in slopes.items()}, point)


def _is_about(node: t.Node, variables: tuple[Expr, ...]) -> bool:
    return any(depends(node, x) for x in variables)


def _as_bound(need: t.Compare, known: Known) -> t.Compare:
    return known.plainest(positive(need.left)) if (need.relation, need.right) == (">", ZERO) else need


def _has_kinks(objective: Expr, variables: tuple[Expr, ...]) -> bool:
    """A second derivative says nothing of them."""
    branching = (
        node
        for node in walk(objective)
        if isinstance(node, t.Indicator | t.Piecewise)
        or (isinstance(node, t.Function) and FUNCTIONS[node.name].branches and FUNCTIONS[node.name].rational)
    )
    return any(_is_about(node, variables) for node in branching)


def _is_convex(condition: t.Condition, variables: tuple[Expr, ...], known: Known) -> bool:
    """Whether it leaves a region with no hole or gap, as the grounds below need."""
    match condition:
        case t.ForAll(body=body):
            return _is_convex(body, variables, known)
        case t.Compare(left, relation, right) if is_scalar(left):
            gap = minus(left, right)
            if relation == r"\ne":
                return any(known.shows(t.Compare(gap, side, ZERO)) for side in ("<", ">"))
            moving = {node for node in walk(gap) if isinstance(node, t.Variable) and _is_about(node, variables)}
            slopes = [known.slope(gap, x) for x in moving]
            is_flat = all(slope is not None and not any(depends(slope, x) for x in moving) for slope in slopes)
            return relation in _INEQUALITIES and is_flat
    return False


def _is_coupled(candidate: Candidate) -> bool:
    """Whether a slope holds other members of a family that varies. One member's curvature is then not the whole's."""
    variables = candidate.question.variables
    members = tuple(x for x in variables if isinstance(x, t.Variable))
    return any(
        isinstance(node, t.Variable) and node not in variables and _is_about(node, members)
        for node in walk(*candidate.slopes.values())
    )


def _second_derivative(candidate: Candidate, board: Board, tidy: bool = True) -> Expr | None:
    ((x, slope),) = candidate.slopes.items()
    assert isinstance(x, t.Variable | t.Entry)
    if _is_coupled(candidate) or shape_of(x)[1] != ONE or derivative_of(slope, x, board.known) is None:
        return None
    rules = (*DIFFERENTIATING, *tidying.PLAIN, *((sums.on_sums(sums.linearity, over_data=True),) * (not tidy)))
    value = at_once(t.Derivative(slope, x), (*rules, sums.on_sums(_equal_terms, over_data=True)), board.known)
    value = tidied(value, board.known) if tidy and len(terms_of(value)) < 2 else value
    board.write(By.SECOND_DERIVATIVE() if is_scalar(x) else By.HESSIAN(), t.Compare(t.Derivative(slope, x), "=", value))
    return value


def _equal_terms(sum_: sums.Sum, known: Known) -> Rewrite | None:
    return None if sum_.varies(sum_.body) else sums.linearity(sum_, known)


def by_curvature(candidate: Candidate, board: Board) -> bool:
    curvature = _second_derivative(candidate, board) if len(candidate.slopes) == 1 else None
    if curvature is None or board.known.rules_out(candidate.curved(curvature)):
        return False
    board.write(candidate.conclusion(), candidate.curved(curvature))
    return True


def by_assumed_curvature(candidate: Candidate, board: Board) -> bool:
    """With the signs of the parameters that make each term bend the right way, as a > 0 in ax^2 + bx."""
    x, before = candidate.question.variables[0], board.known
    curvature = (
        _second_derivative(candidate, board, tidy=False) if len(candidate.slopes) == 1 and is_scalar(x) else None
    )
    for term in terms_of(curvature or ZERO):
        fixed = term.split(lambda factor: depends(factor, x))[0].tree()
        need = board.known.plainest(positive(fixed if candidate.is_minimum else negated(fixed)))
        if board.known.rules_out(need):
            return False
        board.known = board.known.assuming([need])
    if curvature is None or board.known == before:
        return False
    board.write(candidate.conclusion(), candidate.curved(curvature))
    return True


def by_each_column(candidate: Candidate, board: Board) -> bool:
    """The gradient by a matrix W is MW + B, or WM + B, so that M is the Hessian for each column, or row."""
    ((w, slope), *others) = candidate.slopes.items()
    terms = [term for term in expanded(slope) if depends(term.tree(), w)]
    if others or shape_of(w)[1] == ONE:
        return False
    for end, size in ((-1, shape_of(w)[0]), (0, shape_of(w)[1])):
        if all(term.chain[end] == w for term in terms):
            rests = (replace(term, chain=term.chain[end + 1 : end or None] or (identity(size),)) for term in terms)
            hessian = total(rests)
            if not depends(hessian, w):
                change = t.Compare(t.subtract(slope, substituted(slope, {w: zero(shape_of(w))})), "=", total(terms))
                board.write(
                    By.HESSIAN_OF_EACH_PART(), t.Compare(t.Variable("H", (), (size, size)), "=", hessian), [change]
                )
                board.write(candidate.conclusion(), candidate.curved(hessian))
                return True
    return False


def by_hessian(candidate: Candidate, board: Board) -> bool:
    variables = candidate.question.variables
    if len(variables) < 2 or not all(map(is_scalar, variables)) or _is_coupled(candidate):
        return False
    cells = [[derivative_of(candidate.slopes[x], y, board.known) for y in variables] for x in variables]
    if any(cell is None for row in cells for cell in row):
        return False
    hessian = t.Matrix(tuple(tuple(cell or ZERO for cell in row) for row in cells))
    claims = [
        t.Compare(t.Derivative(candidate.slopes[x], y), "=", hessian.rows[i][j])  # type: ignore[arg-type]
        for i, x in enumerate(variables)
        for j, y in enumerate(variables)
    ]
    board.write(By.HESSIAN(), t.Compare(t.Variable("H", (), shape_of(hessian)), "=", hessian), claims)
    board.write(candidate.conclusion(), candidate.curved(hessian))
    return True


def along_the_constraint(candidate: Candidate, board: Board) -> bool:
    """Two numbers on a straight line."""
    question = candidate.question
    if len(question.variables) != 2 or len(question.constraints) != 1 or not all(map(is_scalar, question.variables)):
        return False
    (x, y), (line,) = question.variables, question.constraints
    gap = minus(line.left, line.right)
    slopes = [board.known.slope(gap, variable) for variable in (x, y)]
    if any(slope is None or _is_about(slope, (x, y)) for slope in slopes):
        return False
    (root,) = roots_of(Sides(neat(line.left), neat(line.right), y), Board(board.known))
    along = substituted(candidate.objective, {y: root.value})
    slope = derivative_of(along, x, board.known)
    curvature = slope and derivative_of(slope, x, board.known)
    if curvature is None or not isinstance(x, t.Variable):
        return False
    why = By.ALONG_THE_CONSTRAINT(values=equation(y, root.value))
    on_line = t.Compare(substituted(gap, {y: root.value}), "=", ZERO)
    shown = t.Compare(t.Derivative(t.Derivative(along, x), x), "=", curvature)
    board.write(why, shown, [on_line, shown])
    board.write(
        replace(candidate, question=replace(question, constraints=())).conclusion(), candidate.curved(curvature)
    )
    return True


def by_change_of_sign(candidate: Candidate, board: Board) -> bool:
    ((x, slope), *others) = candidate.slopes.items()
    if others or not is_scalar(x) or candidate.question.constraints:
        return False
    why = By.FALLS_THEN_RISES if candidate.is_minimum else By.RISES_THEN_FALLS
    board.write(why(values=candidate.values), candidate.curved(times(minus(x, candidate.point[x]), slope)))
    return True


def by_comparison(candidate: Candidate, board: Board) -> None:
    there = tidied(substituted(candidate.objective, candidate.point), board.known)
    shown = t.Compare(candidate.objective, r"\ge" if candidate.is_minimum else r"\le", there)
    value = t.Compare(substituted(candidate.objective, candidate.point), "=", there)
    known, setting = board.known, board.known.setting
    board.known = replace(
        known, setting=replace(setting, conditions=(*setting.conditions, *candidate.question.constraints))
    )
    board.write(By.OPTIMUM_BY_COMPARISON(values=candidate.values, extreme=candidate.extreme), shown, [value, shown])
    board.known = known


def _best(candidates: list[Candidate], known: Known) -> list[list[Candidate]]:
    """In groups of equal value, without those that another is seen to beat."""
    values = [tidied(substituted(c.objective, c.point), known) for c in candidates]
    better: t.Relation = "<" if candidates[0].is_minimum else ">"
    groups: dict[Expr, list[Candidate]] = {}
    for candidate, value in zip(candidates, values, strict=True):
        if not any(known.shows(t.Compare(other, better, value)) for other in values):
            groups.setdefault(next((old for old in groups if known.is_zero(minus(old, value))), value), []).append(
                candidate
            )
    return list(groups.values())


def _finished(best: list[Candidate], board: Board) -> Plan:
    question, point = best[0].question, best[0].point
    for candidate in best:  # the point is what the lines before say that it is
        there = [substituted(slope, candidate.point) for slope in candidate.slopes.values()]
        claims = [t.Compare(slope, "=", zero(shape_of(slope))) for slope in there]
        claims += [substituted(constraint, candidate.point) for constraint in question.constraints]
        board.confirm(*claims)
    if question.is_argument:
        return board.plan(*(_as_one(question.variables, candidate.point) for candidate in best))
    value = tidied(there_value := substituted(question.objective, point), board.known)
    why = By.VALUE_THERE(values=best[0].values, extreme=best[0].extreme)
    board.write(why, t.Compare(question.objective, "=", value), [t.Compare(there_value, "=", value)])
    return board.plan(value)


def _as_one(variables: tuple[Expr, ...], point: Point) -> Expr:
    values = tuple(point[x] for x in variables)
    if len(values) == 1:
        return values[0]
    template = r"\left(" + ", ".join("#" * len(values)) + r"\right)"
    return t.Notation(template, values, t.Matrix(tuple((value,) for value in values)))


_GROUNDS: tuple[Callable[[Candidate, Board], bool], ...] = (
    by_curvature,
    by_each_column,
    by_hessian,
    along_the_constraint,
    by_change_of_sign,
    by_assumed_curvature,
)
