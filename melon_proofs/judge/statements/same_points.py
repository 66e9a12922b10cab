"""Whether two objectives have the same best points."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import product

from melon_proofs.formula import tree as t
from melon_proofs.formula.copies import SecondPoint
from melon_proofs.formula.definedness import requirements
from melon_proofs.formula.moving import mentions, new_bounds
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem, Setting
from melon_proofs.formula.statements import SameBestPoints
from melon_proofs.formula.terms import Term, term
from melon_proofs.formula.tree import ZERO, Expr
from melon_proofs.formula.walk import substitute
from melon_proofs.judge.statements.best_points import is_best
from melon_proofs.judge.statements.candidates import seemingly_best, variables_of
from melon_proofs.judge.statements.monotone import parts, stages
from melon_proofs.judge.statements.obligations import Obligations, given, problems_of
from melon_proofs.numeric.search.finding import GLANCE
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.results import StepResult, Verdict

_MOST_FACTORS = 4
_MOST_RELATIONS = 2


def are_alike(statement: SameBestPoints, ranked: Problem, judge: Obligations) -> StepResult:
    """`ranked` says that both objectives rank any two points alike."""
    first, second, setting = statement.first, statement.second, statement.setting
    other = SecondPoint(setting, first.variables, first.objective, second.objective)
    if judge.seems_so(Problem(other.change(first.objective), "=", ZERO, other.setting)):
        return StepResult(Verdict.UNDECIDED, why=Calculus.OBJECTIVE_CONSTANT())
    held = judge.tested(ranked)
    if held.verdict.holds:
        # Signs may agree by luck, so the evaluator's word counts only for an equation between the objectives.
        relation = _relating(first.loss, second.loss, other, judge)
        for problems in (*relation, [ranked]) if judge.options.prove else ():
            standing = judge.standing(*problems)
            if standing is Verdict.PROVED:
                return judge.concluded(held, Calculus.BY_MONOTONE_MAP())
            if not standing.holds:
                relation = [other for other in relation if other is not problems]
        if relation:
            return judge.concluded(held, None)
    if judge.options.prove or judge.options.effort >= GLANCE:  # the rest takes the prover
        proving = replace(judge, options=replace(judge.options, prove=True))
        is_opposite = judge.seems_so(replace(ranked, right=t.Negate(ranked.right)))
        opposite = _relating(first.loss, t.Negate(second.loss), other, judge) if is_opposite else []
        if any(proving.proves(*problems) for problems in opposite):
            return StepResult(Verdict.REFUTED, why=Calculus.OPPOSITE_OPTIMA(), assuming=setting.assuming)
        if found := _by_listing(statement, judge) or _by_solving(statement, judge):
            return found
    for factor in factors(first.loss, second.loss, other.names):
        if judge.seems_so(_scaled(first.loss, factor, second.loss, other, other.setting)):
            return StepResult(Verdict.UNDECIDED, why=Calculus.FACTOR_SIGN_UNKNOWN(factor=to_latex(factor.tree)))
    why = held.why if held.verdict is Verdict.UNDECIDED else Calculus.OBJECTIVES_DIFFER()
    return StepResult(Verdict.UNDECIDED, why=why, assuming=held.assuming)


def factors(first: Expr, second: Expr, names: Collection[str]) -> Iterator[Term]:
    """What the second may have to be multiplied by, to differ from the first by a constant."""
    ratios = (mine.factor / theirs.factor for mine in parts(first, names)[:1] for theirs in parts(second, names))
    return iter(list(dict.fromkeys([term(1), *ratios]))[:_MOST_FACTORS])


def _scaled(first: Expr, factor: Term, second: Expr, other: SecondPoint, setting: Setting) -> Problem:
    return Problem(other.change(first), "=", (factor * other.change(second)).tree, setting)


def _relating(first: Expr, second: Expr, other: SecondPoint, judge: Obligations) -> list[list[Problem]]:
    """Ways in which, with rising maps taken off, one seems to be a positive multiple of the other plus a constant."""
    setting = given(other.setting, *requirements(first, other.setting), *requirements(second, other.setting))
    found: list[list[Problem]] = []
    for mine, theirs in product(stages(first, other.names), stages(second, other.names)):
        for factor in factors(mine.value, theirs.value, other.names):
            needs = [*mine.needs, *theirs.needs, *([factor > 0] if factor.value != 1 else [])]
            problems = [_scaled(mine.value, factor, theirs.value, other, setting)]
            problems += [problem for need in needs for problem in problems_of(need, setting)]
            if all(map(judge.seems_so, problems)):
                found.append(problems)
                break
        if len(found) == (_MOST_RELATIONS if judge.options.prove else 1):
            break
    return found


def _by_listing(statement: SameBestPoints, judge: Obligations) -> StepResult | None:
    """Over an index, the evaluator can look for a value that is best for the first side and not for the second."""
    first, second, setting = statement.first, statement.second, statement.setting
    match variables_of(first, setting), [x for x in setting.conditions if mentions(x, first.variables)]:
        case [variable], [t.Compare(left, r"\le", high)] if left == variable and not mentions(high, first.variables):
            domain = setting.unknowns[variable.name].domain
        case _:
            return None
    if not domain.whole or domain.low != 1:
        return None
    indices = new_bounds(variable.name, first.loss, second.loss)

    def least(loss: Expr, among: Expr | None = None) -> Expr:
        """The least loss, among the values at which another is least."""
        index = next(indices)
        where = t.Compare(substitute(among, {variable: index}), r"\le", least(among)) if among else None
        return t.Fold("min", index, t.Range(t.ONE, high), substitute(loss, {variable: index}), where)

    result = judge.tested(Problem(least(second.loss, among=first.loss), "=", least(second.loss), setting))
    return replace(result, why=Calculus.NO_COMMON_OPTIMUM()) if result.verdict is Verdict.REFUTED else None


def _by_solving(statement: SameBestPoints, judge: Obligations) -> StepResult | None:
    """Each best point that is found for one side is one of the other, or it is not."""
    setting, proving = statement.setting, replace(judge, options=replace(judge.options, prove=True))
    shared: StepResult | None = None
    for solved, compared in ((statement.first, statement.second), (statement.second, statement.first)):
        for point in seemingly_best(solved, setting, judge):
            result = is_best(compared, point, setting, judge)
            is_certain = is_best(solved, point, setting, proving).verdict is Verdict.PROVED
            shown = ", ".join(f"{to_latex(variable)} = {to_latex(value)}" for variable, value in point.items())
            if result.verdict is Verdict.REFUTED and is_certain:
                return replace(result, why=Calculus.BEST_FOR_ONE_SIDE(point=shown))
            if not result.verdict.holds:
                return None
            is_proved = is_certain and result.verdict is Verdict.PROVED
            result = replace(result, assuming=(*result.assuming, r"\text{each optimum is unique}"))
            shared = shared or judge.concluded(result, Calculus.BEST_FOR_BOTH(point=shown) if is_proved else None)
    return shared
