"""From a left side alone to its closed form. SymPy proposes it, and the judge checks it like any other claim."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from melon_proofs.formula.errors import NoMeaning, Unread
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem, Setting
from melon_proofs.formula.reading import Scope, Side, meanings, scope_of, side_of
from melon_proofs.formula.tree import Expr
from melon_proofs.judge import DEFAULTS, Options, judge_problem, not_judged
from melon_proofs.results import Derivation, StepResult
from melon_proofs.workers import Stopped, call_limited, warm_up

DERIVER = "melon_proofs.symbolic.tasks:derive"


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
        (expr, *named), setting = meanings([side, *map(side_of, names)], scope)
        proposals = call_limited(DERIVER, expr, tuple(named), setting, seconds=options.proof_seconds)
    except (Unread, NoMeaning) as error:
        return _not_read(error)
    except Stopped as stop:
        return Derivation(None, reason=f"the solver {stop}")
    if not proposals:
        wanted = f" in {', '.join(f'${name}$' for name in names)}" if names else ""
        return Derivation(None, reason=f"no closed form{wanted} was found")
    for lines, needed in proposals:
        steps = _judged([expr, *lines], needed, options)
        steps = (replace(steps[0], left=side.text), *steps[1:])
        if all(step.verdict.holds for step in steps):
            return Derivation(to_latex(lines[-1]), steps)
    return Derivation(None, steps, "the form that was found could not be confirmed")


def _judged(lines: list[Expr], setting: Setting, options: Options) -> tuple[StepResult, ...]:
    return tuple(judge_problem(Problem(left, "=", right, setting), options) for left, right in pairwise(lines))


def _not_read(error: Unread | NoMeaning) -> Derivation:
    step = not_judged(error)
    return Derivation(None, (step,) if isinstance(error, Unread) else (), step.reason)
