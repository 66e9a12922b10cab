"""From a left side alone to its closed form. SymPy proposes it, and the judge checks it like any other claim."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem, Setting
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import unknown_names
from melon_proofs.judge import DEFAULTS, Options, judge, judge_problem, not_judged
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.syntax import factors
from melon_proofs.numeric.display import value_tree
from melon_proofs.numeric.exact.evaluate import value_at
from melon_proofs.numeric.failures import NoValue
from melon_proofs.reading.calculus.rephrasing import differentiated
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Scope, Side, Step, meanings, scope_of, side_of
from melon_proofs.reasons.deriving import Deriving
from melon_proofs.results import Derivation, StepResult
from melon_proofs.workers import Stopped, call_limited, warm_up

DERIVER = "melon_proofs.symbolic.tasks:derive"
INTEGRATOR = "melon_proofs.symbolic.tasks:antiderivative"
_UNCONFIRMED = Deriving.UNCONFIRMED_FORM()


def derive(
    latex: str, given: str | Sequence[str] = (), names: str | Sequence[str] = (), *, seed: int = 0
) -> Derivation:
    r"""Find a closed form of the expression, in the quantities with these `names` if there are any, and check it.

    >>> derive(r"\lim_{m \to \infty} (1 - 1/m)^m").result
    '\\frac{1}{e}'
    """
    warm_up(DERIVER)
    try:
        scope = scope_of([given] if isinstance(given, str) else given)
        side = side_of(latex)
    except (Unread, NoMeaning) as error:
        return _not_read(error)
    return derive_side(side, scope, [names] if isinstance(names, str) else names, Options(seed=seed))


def derive_side(side: Side, scope: Scope, names: Sequence[str] = (), options: Options = DEFAULTS) -> Derivation:
    try:
        found = _antiderivative(side, scope, options)
        return _closed_form(side, scope, names, options) if found is None else found
    except (Unread, NoMeaning) as error:
        return _not_read(error)
    except Stopped as stop:
        return Derivation(None, why=Deriving.SOLVER_STOPPED(why=stop.reason))


def _closed_form(side: Side, scope: Scope, names: Sequence[str], options: Options) -> Derivation:
    (expr, *named), setting = meanings([side, *map(side_of, names)], scope)
    defined = frozenset(definition.name.root for definition in scope.definitions)
    proposals, setting = call_limited(DERIVER, expr, tuple(named), defined, setting, seconds=options.proof_seconds)
    if not proposals:
        wanted = ", ".join(f"${name}$" for name in names)
        return Derivation(None, why=Deriving.NO_CLOSED_FORM_IN(names=wanted) if names else Deriving.NO_CLOSED_FORM())
    for lines in proposals:
        first, *rest = _judged([expr, *lines], setting, options)
        steps = (replace(first, left=side.text), *rest)
        if all(step.verdict.holds for step in steps):
            return Derivation(to_latex(lines[-1]), steps, decimal=_decimal(lines[-1], setting))
    return Derivation(None, steps, _UNCONFIRMED)


def _antiderivative(side: Side, scope: Scope, options: Options) -> Derivation | None:
    """None unless the side is an integral with no limits."""
    variable = factors(side.syntax)[-1]
    integrand, _ = differentiated(side.syntax, variable)
    if integrand == side.syntax:
        return None
    (body, unknown), setting = meanings([Side("", integrand), Side("", variable)], scope)
    found = call_limited(INTEGRATOR, body, unknown, setting, seconds=options.proof_seconds)
    if found is None:
        return Derivation(None, why=Deriving.NO_ANTIDERIVATIVE())
    result = f"{to_latex(found)} + C"
    step = judge(Step(side, "=", side_of(result)), scope, options)
    return Derivation(result, (step,)) if step.verdict.holds else Derivation(None, (step,), _UNCONFIRMED)


def _decimal(result: Expr, setting: Setting) -> str | None:
    """The first digits of a result that is a number, unless it shows them already."""
    if unknown_names(result) or not is_scalar(result):
        return None
    try:
        digits = to_latex(value_tree(value_at(result, setting, {}), as_decimal=True))
    except NoValue:
        return None
    return None if digits == to_latex(result) else digits


def _judged(lines: list[Expr], setting: Setting, options: Options) -> tuple[StepResult, ...]:
    return tuple(judge_problem(Problem(left, "=", right, setting), options) for left, right in pairwise(lines))


def _not_read(error: Unread | NoMeaning) -> Derivation:
    step = not_judged(error)
    return Derivation(None, (step,) if isinstance(error, Unread) else (), step.why)
