"""Why no point is better than a given one. A slope of 0 is never enough: the objective must rise on every way out."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.copies import SecondPoint
from melon_proofs.formula.definedness import requirements
from melon_proofs.formula.degrees import degrees, number_in
from melon_proofs.formula.moving import Move, derivative_along, derivative_at_zero, mentions, moved, new_bounds
from melon_proofs.formula.problem import Domain, Problem, Setting
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, ZERO, Expr
from melon_proofs.formula.walk import walk
from melon_proofs.judge.statements.obligations import Obligations, given, problems_of, without
from melon_proofs.reasons import Reason
from melon_proofs.reasons.calculus import Calculus

_JUMPS = ("sign", "floor", "ceiling", "rank", "factorial", "binomial", "tan")
_KINKS = ("abs", "max", "min", "root")


def slope_out(loss: Expr, names: Collection[str], best: Move, setting: Setting) -> Problem:
    """That the loss does not fall on leaving the point towards any other."""
    time = next(new_bounds("s", loss, *map(best, _variables(loss, names))))
    path = moved(loss, names, lambda x: t.Add((best(x), t.Multiply(time, t.subtract(x, best(x))))))
    slope = t.Notation(r"\text{slope}", (), derivative_at_zero(path, time, 1))
    return Problem(slope, r"\ge", ZERO, given(setting, *requirements(loss, setting)))


def with_norms_squared(setting: Setting) -> Setting:
    """A constraint on a length is smooth as one on its square."""

    def squared(condition: t.Condition) -> t.Condition:
        match condition:
            case t.Compare(t.Notation(meaning=t.Function("root", (inner, t.TWO))), relation, t.Number(value)) if (
                value > 0
            ):
                return t.Compare(inner, relation, t.Number(value**2))
        return condition

    return replace(setting, conditions=tuple(map(squared, setting.conditions)))


def is_convex_set(names: Collection[str], setting: Setting) -> bool:
    """Whether the stated constraints are all linear, on real numbers."""
    domains = [setting.unknowns[name].domain for name in names if name in setting.unknowns]
    is_real = not any(domain.whole or domain.values for domain in domains)
    return is_real and all(_is_linear(condition, names) for condition in setting.conditions)


def argument(loss: Expr, names: Collection[str], best: Move, setting: Setting, judge: Obligations) -> Reason | None:
    """Why the loss is least at the point, which is known to meet the constraints."""
    if not is_convex_set(names, setting):
        lagrangian = _lagrangian(loss, names, best, setting, judge)
        is_shown = lagrangian and argument(lagrangian, names, best, without(setting, names), judge)
        return Calculus.BY_MULTIPLIER() if is_shown else None
    if _has(loss, names, _JUMPS) or (domain := _convex_domain(loss, names, setting, judge)) is None:
        return None
    slope = slope_out(loss, names, best, domain)
    is_convex = not has_kinks(loss, names) and judge.proves(_curvature(loss, names, best, domain))
    if is_convex and (judge.proves(replace(slope, relation="=")) or judge.proves(slope)):
        return Calculus.BY_CONVEXITY()
    outwards = derivative_along(loss, names, lambda x: t.subtract(x, best(x)))
    return Calculus.BY_SIGN_OF_SLOPE() if judge.proves(Problem(outwards, r"\ge", ZERO, domain)) else None


def _curvature(loss: Expr, names: Collection[str], best: Move, setting: Setting) -> Problem:
    """That the second derivative is not negative: towards the point if equations bind, else in any direction."""
    if any(isinstance(x, t.Compare) and x.relation == "=" and mentions(x, names) for x in setting.conditions):
        return Problem(derivative_along(loss, names, lambda x: t.subtract(x, best(x)), 2), r"\ge", ZERO, setting)
    other = SecondPoint(without(setting, names), names)
    free = {copy: replace(other.setting.unknowns[copy], domain=Domain()) for copy in other.names.values()}
    setting = replace(setting, unknowns={**setting.unknowns, **free})
    return Problem(derivative_along(loss, names, other.at, 2), r"\ge", ZERO, setting)


def _convex_domain(loss: Expr, names: Collection[str], setting: Setting, judge: Obligations) -> Setting | None:
    """The setting with the bounds within which the loss has a value, if it has one all the way between such points."""
    needs = [need for need in requirements(loss, setting) if mentions(need, names)]
    domain = given(setting, *(need for need in needs if _is_linear(need, names)))
    others = [problem for need in needs if not _is_linear(need, names) for problem in problems_of(need, domain)]
    constant = [need for need in requirements(loss, setting) if not mentions(need, names)]
    return domain if judge.proves(*(replace(x, setting=given(x.setting, *constant)) for x in others)) else None


def _is_linear(condition: t.Condition, names: Collection[str]) -> bool:
    if not mentions(condition, names):
        return True
    match condition:
        case t.Compare(left, relation, right) if relation != r"\ne":
            return is_affine(left, names) and is_affine(right, names)
        case t.And(parts):
            return all(_is_linear(part, names) for part in parts)
        case t.ForAll(_, over, body, where):
            return not any(mentions(part, names) for part in (over, where) if part) and _is_linear(body, names)
    return False


def is_affine(expr: Expr, names: Collection[str]) -> bool:
    for node in walk(expr):
        is_curved = isinstance(node, t.Power) or (isinstance(node, t.Function) and node.name != "trace")
        if (is_curved and mentions(node, names)) or (isinstance(node, t.Divide) and mentions(node.denominator, names)):
            return False
    found = degrees(expr, names)
    return found is not None and found <= {0, 1}


def has_kinks(expr: Expr, names: Collection[str]) -> bool:
    return _has(expr, names, _JUMPS + _KINKS)


def _has(expr: Expr, names: Collection[str], functions: tuple[str, ...]) -> bool:
    """Whether a variable stands in one of these functions, or in a case distinction."""
    for node in walk(expr):
        is_case = isinstance(node, t.Piecewise | t.Indicator) or (isinstance(node, t.Fold) and node.where is not None)
        is_listed = isinstance(node, t.Function | t.Fold) and _name(node) in functions
        is_fractional = "root" in functions and isinstance(node, t.Power) and 0 < (number_in(node.exponent) or 0) < 1
        varies = node.where if isinstance(node, t.Fold) and is_case and not is_listed else node
        if (is_case or is_listed or is_fractional) and varies and mentions(varies, names):
            return True
    return False


def _name(node: t.Function | t.Fold) -> str:
    return node.name if isinstance(node, t.Function) else node.operation


def _lagrangian(loss: Expr, names: Collection[str], best: Move, setting: Setting, judge: Obligations) -> Expr | None:
    """The loss plus that multiple of its one constraint which makes the point stationary."""
    match [condition for condition in setting.conditions if mentions(condition, names)]:
        case [t.Compare(left, "=" | r"\le" | r"\ge" as relation, right)] if is_scalar(left):
            gap = t.subtract(right, left) if relation == r"\ge" else t.subtract(left, right)
        case _:
            return None
    variables = list(_variables(t.Add((loss, gap)), names))
    if any(x.indices or shape_of(x)[1] != ONE for x in variables) or not is_convex_set(names, without(setting, names)):
        return None

    def along_normal(value: Expr) -> Expr:
        products = (t.Multiply(t.Transpose(t.Derivative(value, x)), t.Derivative(gap, x)) for x in variables)
        return moved(t.Add(tuple(products)), names, best)

    multiplier, outside = t.Negate(t.Divide(along_normal(loss), along_normal(gap))), without(setting, names)
    # A bound must bind, and push the right way.
    needs = [Problem(moved(gap, names, best), "=", ZERO, outside), Problem(multiplier, r"\ge", ZERO, outside)]
    return t.Add((loss, t.Multiply(multiplier, gap))) if relation == "=" or judge.proves(*needs) else None


def _variables(expr: Expr, names: Collection[str]) -> Iterator[t.Variable]:
    return iter(dict.fromkeys(node for node in walk(expr) if isinstance(node, t.Variable) and node.name in names))
