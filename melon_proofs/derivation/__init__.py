"""From a question to its answer, a rule to a line. The worker proposes the lines, and the judge checks each."""

from collections.abc import Sequence
from dataclasses import replace

from melon_proofs.derivation.judging import first_that_holds
from melon_proofs.derivation.questions import Asked, asked, expression
from melon_proofs.judge import DEFAULTS, Options, not_judged
from melon_proofs.judge.inputs import Formula, listed, source_of, spelled
from melon_proofs.latex.errors import Unread
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Scope, Side
from melon_proofs.reasons import Reason
from melon_proofs.reasons.deriving import Deriving
from melon_proofs.results import Derivation
from melon_proofs.symbolic.derive.plans import Expression, Optimum
from melon_proofs.workers import Stopped, call_limited, warm_up

BY_RULES = "melon_proofs.symbolic.tasks:derive_by_rules"
BY_SYMPY = "melon_proofs.symbolic.tasks:derive_by_sympy"


def derive(
    latex: Formula,
    given: Formula | Sequence[Formula] = (),
    names: Formula | Sequence[Formula] = (),
    *,
    solve_for: Formula | None = None,
    lang: str = "en",
    seed: int = 0,
) -> Derivation:
    r"""Work out an expression, find an optimum, or solve an equation for a letter, and check each line.

    The result is written in the quantities with these `names`, if there are any.

    >>> derive(r"\lim_{m \to \infty} (1 - 1/m)^m").result
    '\\frac{1}{e}'
    """
    if lang not in ("en", "zh"):
        raise ValueError(f"lang is 'en' or 'zh', not {lang!r}")
    warm_up(BY_RULES)
    source = source_of(latex, given)
    wanted = [spelled(name, source) for name in listed(names)]
    unknown = None if solve_for is None else spelled(solve_for, source)
    try:
        for question in asked(source, wanted, unknown):
            if found := _answered(question, Options(seed=seed, literal=True)):
                break
    except (Unread, NoMeaning) as error:
        found = _not_read(error)
    return replace(found, language=lang, source=source)


def derive_side(side: Side, scope: Scope, names: Sequence[str] = (), options: Options = DEFAULTS) -> Derivation:
    """The closed form alone, for a claim whose author explains the step."""
    try:
        return _answered(expression(side, scope, names, teach=False), options)
    except (Unread, NoMeaning) as error:
        return _not_read(error)


def _answered(question: Asked, options: Options) -> Derivation:
    found = Derivation(None, why=_nothing_found(question))
    for way in _ways(question):
        try:
            plans = call_limited(way, question.question, question.setting, seconds=options.proof_seconds)
        except Stopped as stop:
            found = Derivation(None, why=Deriving.SOLVER_STOPPED(why=stop.reason))
            continue
        if plans and (found := first_that_holds(plans, question, options)):
            break
    if isinstance(question.question, Optimum) and found.is_because(
        Deriving.UNCONFIRMED_FORM, Deriving.UNKNOWN_DROPS_OUT
    ):
        found = replace(found, steps=found.steps[:-1], why=Deriving.NOT_SHOWN_OPTIMAL())
    return replace(found, question=question.reading, unknown=question.unknown)


def _ways(question: Asked) -> list[str]:
    match question.question:
        case Expression(teach=False) if not question.is_antiderivative:
            return [BY_SYMPY]
        case Expression(chance=None) if not question.is_antiderivative:
            return [BY_RULES, BY_SYMPY]
    return [BY_RULES]


def _nothing_found(question: Asked) -> Reason:
    if question.is_antiderivative:
        return Deriving.NO_ANTIDERIVATIVE()
    if question.names:
        return Deriving.NO_CLOSED_FORM_IN(names=", ".join(f"${name}$" for name in question.names))
    return Deriving.NO_CLOSED_FORM()


def _not_read(error: Unread | NoMeaning) -> Derivation:
    step = not_judged(error)
    return Derivation(None, (step,) if isinstance(error, Unread) else (), step.why)
