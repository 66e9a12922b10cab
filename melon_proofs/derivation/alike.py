"""A bound on sums may fail only for long ones, which no sample can afford unless their terms are alike."""

from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.walk import rewrite, walk
from melon_proofs.judge import Options, judge_problem
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.results import StepResult, Verdict


def refuted_when_alike(problem: Problem, options: Options) -> StepResult | None:
    special = _with_members_alike(problem)
    result = judge_problem(special, replace(options, prove=False)) if special else None
    is_refuted = result is not None and result.verdict is Verdict.REFUTED and result.why is None
    return replace(result, why=Calculus.FAILS_WHEN_ALIKE()) if result and is_refuted else None


def _with_members_alike(problem: Problem) -> Problem | None:
    """Each sum is then a multiple of its term, and its length a number like any other."""
    setting = problem.setting
    nodes = list(walk(problem.left, problem.right, *setting.conditions))
    families = {x.name: x.name.replace("#", r"\cdot") for x in nodes if isinstance(x, t.Variable) and x.indices}
    if not families or not families.keys() <= setting.unknowns.keys():
        return None

    def alike(node: t.Node) -> t.Node:
        match node:
            case t.Variable(name) if name in families:
                return replace(node, name=families[name], indices=())
            case t.Fold("sum", index, t.Range(t.ONE, t.Variable() as count), body, None) if index not in walk(body):
                return t.Multiply(count, body)
        return node

    left, right = rewrite(problem.left, alike), rewrite(problem.right, alike)
    if any(isinstance(node, t.Fold) for node in walk(left, right)):
        return None
    unknowns = {families.get(name, name): symbol for name, symbol in setting.unknowns.items()}
    conditions = tuple(rewrite(condition, alike) for condition in setting.conditions)
    return replace(problem, left=left, right=right, setting=replace(setting, unknowns=unknowns, conditions=conditions))
