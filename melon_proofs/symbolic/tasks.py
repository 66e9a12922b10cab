"""What the worker that can be killed is asked to do. Answers hold no SymPy, so that the caller need not load it."""

import sympy.core.random

from melon_proofs.formula.problem import Problem, Setting
from melon_proofs.formula.tree import Compare, Expr, Limit, is_analytic
from melon_proofs.formula.walk import walk
from melon_proofs.symbolic import orders, prover
from melon_proofs.symbolic.closed_forms import closing
from melon_proofs.symbolic.derive import planning
from melon_proofs.symbolic.derive.plans import Expression, Plan, Question
from melon_proofs.symbolic.derive.solving import stationary
from melon_proofs.symbolic.proof import Proof


def prove(problem: Problem) -> Proof | None:
    return prover.prove(problem)


def closed_forms(sides: tuple[Expr, ...], setting: Setting) -> tuple[Expr, ...] | None:
    """The sides with no limit, series or integral left in them, if that takes nothing more for granted."""
    _reseed()
    closed, needed = closing.close_all(sides, setting)
    return None if needed.assuming != setting.assuming or any(map(is_analytic, walk(*closed))) else closed


def derive_by_rules(question: Question, setting: Setting) -> list[Plan]:
    _reseed()
    return planning.plans(question, setting)


def derive_by_sympy(question: Expression, setting: Setting) -> list[Plan]:
    _reseed()
    return planning.plans_by_sympy(question, setting)


def stationary_points(
    objective: Expr, variables: tuple[Expr, ...], equalities: tuple[Compare, ...], setting: Setting
) -> list[dict[Expr, Expr]]:
    _reseed()
    return stationary.stationary_points(objective, variables, equalities, setting)


def limit_of_ratio(limit: Limit, setting: Setting) -> tuple[Expr, Setting, bool] | None:
    _reseed()
    return orders.limit_of_ratio(limit, setting)


def _reseed() -> None:
    """So that an answer does not depend on what this worker was asked before."""
    sympy.core.random.seed(0)
