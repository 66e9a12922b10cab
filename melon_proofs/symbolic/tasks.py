"""What the worker that can be killed is asked to do. Answers hold no SymPy, so that the caller need not load it."""

from contextlib import AbstractContextManager, nullcontext

import sympy.core.random
from sympy.core.cache import CACHE

from melon_proofs import limits
from melon_proofs.formula.problem import Problem, Setting
from melon_proofs.formula.tree import Compare, Expr, Limit, is_analytic
from melon_proofs.formula.walk import walk
from melon_proofs.symbolic import orders, prover, solving
from melon_proofs.symbolic.closed_forms import closing
from melon_proofs.symbolic.derive import planning
from melon_proofs.symbolic.derive.plans import Expression, Plan, Question
from melon_proofs.symbolic.derive.solving import stationary
from melon_proofs.symbolic.proof import Proof
from melon_proofs.workers.counting import at_most


def prove(problem: Problem) -> Proof | None:
    with _within_limit(problem.left, problem.right):
        return prover.prove(problem)


def closed_forms(sides: tuple[Expr, ...], setting: Setting) -> tuple[Expr, ...] | None:
    """The sides with no limit, series or integral left in them, if that takes nothing more for granted."""
    _reseed()
    with _within_limit(*sides):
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
    with _within_limit(limit):
        return orders.limit_of_ratio(limit, setting)


def rescuing_value(problem: Problem, name: str) -> Expr | None:
    return solving.rescuing_value(problem, name)


def _within_limit(*sides: Expr) -> AbstractContextManager[None]:
    """Our own algebra counts its steps. SymPy's closed forms do not, but each term that they build asks its cache."""
    if not any(map(is_analytic, walk(*sides))):
        return nullcontext()
    CACHE.clear_cache()  # so that the count does not depend on what was asked before
    return at_most(limits.SYMPY_WORK, lambda: sum(sum(cached.cache_info()[:2]) for cached in CACHE))


def _reseed() -> None:
    """So that an answer does not depend on what this worker was asked before."""
    sympy.core.random.seed(0)
