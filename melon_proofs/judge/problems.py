"""One reading before the evaluator and the prover."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any, TypeAlias

from melon_proofs.formula import tree as t
from melon_proofs.formula.definedness import ranges_in_order, requirements
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.ranges import worth_saying
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import substitute, unknown_names, walk, without_notation
from melon_proofs.judge import left_out
from melon_proofs.judge.options import DEFAULTS, Options
from melon_proofs.judge.ties import ties
from melon_proofs.numeric.display import value_latex
from melon_proofs.numeric.exact.evaluate import value_at
from melon_proofs.numeric.laws import why_unconfirmed
from melon_proofs.numeric.search.finding import (
    GLANCE,
    Failed,
    FailedAt,
    Finding,
    Held,
    Inconclusive,
    Look,
    Nowhere,
    search,
)
from melon_proofs.reasons import Reason
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.reasons.judging import Judging
from melon_proofs.results import Counterexample, StepResult, Verdict
from melon_proofs.symbolic.proof import Proof
from melon_proofs.workers import Stopped, call_limited

PROVER = "melon_proofs.symbolic.tasks:prove"
CLOSED_FORMS = "melon_proofs.symbolic.tasks:closed_forms"
_SECOND_LOOK = 3  # times the effort
_AT_A_POLE = (
    Evaluation.INTEGRAL_DIVERGES,
    Evaluation.INTEGRAL_IMPRECISE,
    Evaluation.SIDES_IMPRECISE,
    Evaluation.INTEGRAND_WITHOUT_VALUE,
)
_TOO_CLOSE = (Evaluation.SIDES_TIED, Evaluation.TOO_CLOSE_TO_TELL, Evaluation.SIDES_IMPRECISE)
Unheld: TypeAlias = Failed | Inconclusive | Nowhere


def seems_to_hold(problem: Problem, options: Options = DEFAULTS) -> bool:
    """The evaluator's word alone, for trying out guesses. It is no verdict."""
    return isinstance(evaluated(problem, options), Held)


def evaluated(problem: Problem, options: Options, look: Look = Look.USUAL) -> Finding:
    try:
        if why := why_unconfirmed(problem.setting):
            return Inconclusive(why)
        return search(problem, seed=options.seed, effort=options.effort, look=look)
    except Exception as error:  # one step's trouble must not end a run over a whole book
        return Inconclusive(Judging.EVALUATOR_FAILED(kind=type(error).__name__, error=str(error)))


def first_look(problem: Problem, options: Options) -> Finding:
    """What the evaluator finds before a proof is sought."""
    return _first_look(_Same(problem), options)


class _Same:
    """A key for one reading, which is known by its very parts: trees are slow to compare."""

    def __init__(self, problem: Problem) -> None:
        setting = problem.setting
        parts = problem.left, problem.right, setting.conditions, setting.unknowns, setting.law_uses
        self.problem, self._key = problem, (problem.relation, *map(id, parts))

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self._key == other._key


@lru_cache(maxsize=16)  # the passes over a note come back to the same reading
def _first_look(same: _Same, options: Options) -> Finding:
    return evaluated(same.problem, options, Look.BRIEF if options.prove else Look.USUAL)


def examined(problem: Problem, options: Options) -> StepResult | Unheld:
    """`proved` or `tested`, or else what the evaluator found instead."""
    first = first_look(problem, options)
    if isinstance(first, Failed | Nowhere):
        return first
    if isinstance(first, Inconclusive) and not (first.cases and options.prove):
        return _second_chance(problem, first, options)
    in_order = worth_saying([*ranges_in_order(problem.left), *ranges_in_order(problem.right)], problem.setting)
    if options.literal and (failure := _where_backwards(problem, in_order, options)):
        return failure
    if isinstance(first, Held) and first.complete:
        return result_of(Verdict.PROVED, problem, in_order, cases=first.cases, why=Judging.COMPUTED_IN_FULL())
    if not options.prove:
        return result_of(Verdict.TESTED, problem, in_order, cases=first.cases, why=Judging.NO_PROOF_SOUGHT())
    try:
        proof, why = _proof_of(problem, options), Judging.NO_PROOF_FOUND()
    except Stopped as stop:
        proof, why = None, Judging.PROVER_STOPPED(why=stop.reason)
    if proof:
        match _beyond(proof, problem, options) or _at_kinks(proof, problem, options):
            case None:
                provided = (*in_order, *proof.provided, *proof.kinks)
                return result_of(Verdict.PROVED, problem, provided, cases=first.cases, lemmas=proof.lemmas)
            case Reason() as why:
                pass
            case unheld:
                return unheld
    last = _looked_at_again(problem, first, options)
    if not isinstance(last, Held):
        return last
    return result_of(Verdict.TESTED, problem, in_order, cases=max(first.cases, last.cases), why=why)


def _where_backwards(problem: Problem, in_order: list[t.Condition], options: Options) -> Failed | None:
    for condition in (own for own in in_order if not left_out.places_an_index(own, problem)):
        for region in left_out.outside(left_out.with_empty_ranges(problem), condition):
            if isinstance(failure := evaluated(region, options), Failed):
                return failure
    return None


def _looked_at_again(problem: Problem, first: Held | Inconclusive, options: Options) -> Finding:
    """For a step that has only the evaluator to vouch for it."""
    afresh = replace(options, seed=options.seed + 1, effort=_SECOND_LOOK * options.effort)
    closer = evaluated(problem, afresh, Look.THOROUGH)
    if failed := closer if isinstance(closer, Failed) else _tie(problem, options):
        return failed
    match closer:
        case Held(unsure=Reason() as why) if options.literal and why.code in _AT_A_POLE:
            return Inconclusive(why) if left_out.placing_poles(problem) else closer
        case Inconclusive(seen_to_fail=False):
            return first  # extreme points are often past what can be computed
    return closer


def _second_chance(problem: Problem, doubt: Inconclusive, options: Options) -> StepResult | Unheld:
    if doubt.reason.code is Evaluation.SIDES_TIED:
        return _tie(problem, options) or doubt
    if doubt.reason.code is Evaluation.RANGE_BACKWARDS:  # some count down, so it holds as an empty sum or is undecided
        held = evaluated(left_out.with_empty_ranges(problem), options)
        if isinstance(held, Held) and held.complete:
            return result_of(Verdict.PROVED, problem, cases=held.cases, why=Judging.COMPUTED_IN_FULL())
    return doubt


def _proof_of(problem: Problem, options: Options) -> Proof | None:
    if problem.relation == "=" and without_notation(problem.left) == without_notation(problem.right):
        return Proof()
    proof: Proof | None = call_limited(PROVER, problem, seconds=options.proof_seconds)
    if proof is None and _rounds_an_analytic_value(problem):
        # As in lim (1 - 1/m)^m = 0.368: what is left after the closed forms is a comparison of numbers.
        closed = _in_closed_form(problem, options)
        if closed and isinstance(outcome := evaluated(closed, options), Held) and outcome.complete:
            return Proof()
    return proof


def _beyond(proof: Proof, problem: Problem, options: Options) -> Unheld | Reason | None:
    """Try the points that a proof leaves out. None if a side has no value there; a reason if the step seems to hold."""
    tested = None
    for place, condition in enumerate(proof.provided):
        minds_poles = options.literal and not left_out.placing_poles(problem).isdisjoint(unknown_names(condition))
        for region in left_out.outside(problem, condition, proof.provided[:place]):
            match evaluated(region, replace(options, effort=min(options.effort, GLANCE))):
                case Failed() as failure:
                    return failure
                case Held(divergence=Failed() as failure) | Inconclusive(_, Failed() as failure) if minds_poles:
                    return failure
                case Held():
                    tested = Judging.PROVED_IN_PART(condition=", ".join(map(to_latex, proof.provided)))
                case Inconclusive(seen_to_fail=True):
                    return Inconclusive(Judging.EXCEPTION_UNCHECKED(condition=to_latex(condition)), seen_to_fail=True)
                case Inconclusive(why) if minds_poles and why.code in _AT_A_POLE:
                    return Inconclusive(Judging.POLE_IN_RANGE(condition=to_latex(condition)))
                case Inconclusive(why) if why.code in _TOO_CLOSE and getattr(condition, "relation", None) == r"\ne":
                    return Inconclusive(Judging.EXCEPTION_UNCHECKED(condition=to_latex(condition)))
    return tested


def _at_kinks(proof: Proof, problem: Problem, options: Options) -> Unheld | None:
    for kink in (own for own in proof.kinks if not any(isinstance(node, t.Bound) for node in walk(own))):
        for region in left_out.outside(left_out.with_difference_quotients(problem), kink):
            match evaluated(region, replace(options, effort=min(options.effort, GLANCE))):
                case Failed() as failure if not analytic_doubt(region, failure, options):
                    return FailedAt(failure.point, failure.counterexample)
                case Inconclusive(why) if why.code is Evaluation.SIDES_TIED:
                    return Inconclusive(Judging.EXCEPTION_UNCHECKED(condition=to_latex(kink)))
    return None


def _tie(problem: Problem, options: Options) -> Failed | None:
    for point, equality in islice(ties(problem), 2 if options.prove else 0):
        with suppress(Stopped):
            if _proof_of(equality, options):
                value = value_latex(value_at(equality.left, equality.setting, {}))
                at = {to_latex(unknown): to_latex(own) for unknown, own in point.items()}
                return FailedAt(point, Counterexample(at, value, value))
    return None


def analytic_doubt(problem: Problem, failure: Failed, options: Options) -> Reason | None:
    """Why a failure that rests on a numeric limit, series or integral does not count. None if SymPy confirms it."""
    pinned = _pinned(problem, failure)
    try:
        closed = _in_closed_form(pinned, options)
    except Stopped as stop:
        return Judging.FAILURE_UNCHECKED(why=stop.reason)
    if closed is None:
        return Judging.FAILURE_WITHOUT_CLOSED_FORM()
    for side, value in ((pinned.left, closed.left), (pinned.right, closed.right)):
        if side != value and not isinstance(evaluated(Problem(side, "=", value, pinned.setting), options), Held):
            return Judging.JUDGES_DISAGREE()
    return None if isinstance(evaluated(closed, options), Failed) else Judging.FAILURE_UNCONFIRMED()


def _pinned(problem: Problem, failure: Failed) -> Problem:
    """The problem with the counterexample's plain numbers put in. Sizes and families stay general."""
    nodes = list(walk(problem.left, problem.right, *problem.setting.conditions))
    sizes = [size for node in nodes if isinstance(node, t.Variable | t.Table) for size in node.shape]
    varied = [node.variable for node in nodes if isinstance(node, t.Derivative)]
    general = set(walk(*sizes, *varied))
    values = {
        variable: value
        for variable, value in failure.point.items()
        if isinstance(variable, t.Variable) and is_scalar(variable) and not variable.indices and variable not in general
    }
    conditions = tuple(substitute(condition, values) for condition in problem.setting.conditions)
    left, right = substitute(problem.left, values), substitute(problem.right, values)
    return Problem(left, problem.relation, right, replace(problem.setting, conditions=conditions))


def _in_closed_form(problem: Problem, options: Options) -> Problem | None:
    sides = call_limited(CLOSED_FORMS, (problem.left, problem.right), problem.setting, seconds=options.proof_seconds)
    return replace(problem, left=sides[0], right=sides[1]) if sides else None


def _rounds_an_analytic_value(problem: Problem) -> bool:
    nodes = list(walk(problem.left, problem.right))
    return (
        any(isinstance(node, t.Limit | t.Integral) or node == t.INFINITY for node in nodes)
        and (problem.relation == r"\approx" or any(isinstance(node, t.Number) and node.places for node in nodes))
        and not unknown_names(problem.left, problem.right)
    )


def result_of(verdict: Verdict, problem: Problem, provided: Iterable[t.Condition] = (), **fields: Any) -> StepResult:
    # A counterexample is a point at which both sides are defined, so only a step that holds takes that for granted.
    sides = (problem.left, problem.right) if verdict.holds else ()
    provided = tuple(provided)
    setting = replace(problem.setting, conditions=problem.setting.conditions + provided)
    needed = worth_saying((need for side in sides for need in requirements(side, setting)), setting)
    assuming = dict.fromkeys([*setting.assuming, *map(to_latex, (*needed, *provided))])
    return StepResult(verdict, assuming=tuple(assuming), provided=tuple(map(to_latex, provided)), **fields)
