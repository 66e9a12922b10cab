"""Solving a condition for one letter, so that the points which meet it are exact."""

from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Problem, conditions_of
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import substitute, walk
from melon_proofs.numeric.sampling.degrees import degree_in


def eliminated(problem: Problem) -> Problem:
    """The problem without its first equation in exp, ln or roots that is affine in a number. Itself, if it has none.

    The evaluator draws fractions, so it meets such an equation only roughly, slowly, and at points that refute nothing.
    """
    setting = problem.setting
    for condition in () if problem.statement else setting.conditions:
        if not (isinstance(condition, t.Compare) and condition.relation == "=" and is_scalar(condition.left)):
            continue
        nodes = list(walk(condition))
        if not any(map(_is_irrational, nodes)):
            continue
        everywhere = list(walk(problem.left, problem.right, *setting.conditions))
        varied = {node.variable for node in everywhere if isinstance(node, t.Derivative)}
        for letter in nodes:
            if not isinstance(letter, t.Variable) or letter.indices or not is_scalar(letter) or letter in varied:
                continue
            domain = setting.unknowns[letter.name].domain
            if not domain.whole and not domain.values and degree_in(condition, frozenset([letter.name])) == 1:
                gap = t.subtract(condition.left, condition.right)
                at_zero, at_one = (substitute(gap, {letter: value}) for value in (t.ZERO, t.ONE))
                solved = {
                    letter: t.Notation(letter.name, (), t.Divide(at_zero, t.subtract(at_zero, at_one)), is_users=True)
                }
                others = [*(c for c in setting.conditions if c is not condition), *conditions_of(letter, domain)]
                left, right = substitute(problem.left, solved), substitute(problem.right, solved)
                conditions = tuple(substitute(other, solved) for other in others)
                return replace(problem, left=left, right=right, setting=replace(setting, conditions=conditions))
    return problem


def _is_irrational(node: t.Node) -> bool:
    if isinstance(node, t.Power):
        exponent = node.exponent.operand if isinstance(node.exponent, t.Negate) else node.exponent
        return not (isinstance(exponent, t.Number) and exponent.value.denominator == 1)
    return isinstance(node, t.Constant) or (isinstance(node, t.Function) and node.name in ("exp", "ln", "log", "root"))
