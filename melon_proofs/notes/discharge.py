"""Pass 6: obligations before the judge. Each function is pure, so its answers can be kept between runs."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain

from melon_proofs.formula.problem import Conventions, Problem
from melon_proofs.formula.tree import Compare
from melon_proofs.formula.walk import walk
from melon_proofs.judge import Options, judge, not_judged
from melon_proofs.judge.problems import evaluated, first_look
from melon_proofs.latex import syntax as s
from melon_proofs.notes.evidence.edits import Mend
from melon_proofs.notes.evidence.entailment import Outcome, follows
from melon_proofs.notes.evidence.known import unlike_idiom, unlike_known
from melon_proofs.notes.evidence.shapes import unlike_declared_shape
from melon_proofs.notes.evidence.wellformed import flaw_in
from melon_proofs.notes.facts import Content
from melon_proofs.numeric.search.finding import Failed, Finding, Inconclusive
from melon_proofs.reading.dialect import NOTES
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Step, readings
from melon_proofs.reading.scope import Definition, Scope
from melon_proofs.reasons import Reason
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.results import StepResult, Verdict

_CONVENTIONAL = (s.Word("log"), s.Sign(r"\partial"), s.Sign(r"\nabla"))  # a base or a layout may be another
_GLANCE = 0.15  # the effort at which a step that may well fail is tried first


@dataclass(frozen=True)
class Attempt:
    step: Step
    facts: tuple[Content, ...]
    conventions: Conventions = ()
    provisos: tuple[tuple[s.Syntax, s.Related], ...] = ()

    @property
    def scope(self) -> Scope:
        scope = Scope(dialect=NOTES, conventions=self.conventions, provisos=self.provisos)
        for content in self.facts:
            if isinstance(content, Definition):
                scope = scope.defining(content)
            elif content.signs[1:] == ("=",) and not any(isinstance(item, s.Listing) for item in content.items):
                scope = scope.requiring(content.items[0], "=", content.items[1])
            else:
                with suppress(NoMeaning):  # such as x \to 0
                    scope = scope.assuming(content)
        return scope


@dataclass(frozen=True)
class Holds:
    attempt: Attempt
    options: Options
    is_likely: bool = True  # if not, a failure at a glance is enough


def holds(obligation: Holds) -> StepResult | None:
    """None if the step fails at a glance."""
    step, scope = obligation.attempt.step, obligation.attempt.scope
    if not obligation.is_likely:
        try:
            glances = ((x, _glance_at(x, obligation.options)) for x in _in_usual_conventions(step, scope))
            first = next(glances, None)
            if first is None or all(_has_failed(*glance) for glance in chain([first], glances)):
                return None
        except NoMeaning as error:
            return not_judged(error)
        except RecursionError:
            return None
        if isinstance(first[1], Inconclusive) and first[1].reason.code is Evaluation.CONDITIONS_NOT_MET:
            return StepResult(Verdict.UNDECIDED, why=first[1].reason)
    return judge(step, scope, obligation.options)


def _has_failed(problem: Problem, glance: Finding) -> bool:
    """What fails for some choice of its functions cannot hold either, unless under another convention."""
    is_of_functions = isinstance(glance, Inconclusive) and glance.reason.code is Evaluation.DEPENDS_ON_MEANING
    return isinstance(glance, Failed) or (is_of_functions and not problem.setting.conventions and not problem.statement)


def _glance_at(problem: Problem, options: Options) -> Finding:
    """The judge's own first look ends at a failure too, and is not made twice. But equations may waste all of it."""
    nodes = walk(*problem.setting.conditions)
    if problem.statement or any(isinstance(node, Compare) and node.relation == "=" for node in nodes):
        return evaluated(problem, replace(options, effort=_GLANCE))
    return first_look(problem, options)


def _in_usual_conventions(step: Step, scope: Scope) -> Iterator[Problem]:
    """The likeliest readings, each read only when it is asked for."""
    (first,) = readings(step, scope, most=1)
    yield from () if first.setting.less_likely else (first,)
    nodes = s.descend(step.left.syntax, step.right.syntax)
    if first.setting.conventions and (step.relation == r"\propto" or any(node in _CONVENTIONAL for node in nodes)):
        yield from (problem for problem in readings(step, scope, most=3)[1:] if not problem.setting.less_likely)


@dataclass(frozen=True)
class Repair:
    """One small edit after which a step holds."""

    left: str
    relation: str
    right: str
    kind: str
    on_left: bool
    says_something: bool
    why: Reason
    is_tentative: bool

    @classmethod
    def of(cls, mend: Mend) -> "Repair":
        step = mend.step
        return cls(
            step.left.text,
            step.relation,
            step.right.text,
            mend.kind,
            mend.on_left,
            mend.says_something,
            mend.why,
            mend.is_tentative,
        )


@dataclass(frozen=True)
class Entails:
    attempt: Attempt
    premises: tuple[Step, ...]
    options: Options


@dataclass(frozen=True)
class Entailed:
    outcome: Outcome
    result: StepResult
    used: tuple[int, ...]
    repair: Repair | None


def entails(obligation: Entails) -> Entailed:
    found = follows(obligation.attempt.step, obligation.premises, obligation.attempt.scope, obligation.options)
    return Entailed(found.outcome, found.result, found.used, Repair.of(found.mend) if found.mend else None)


@dataclass(frozen=True)
class WellFormed:
    attempt: Attempt
    context: str
    is_first: bool


def well_formed(obligation: WellFormed) -> Reason | None:
    """The flaw, if there is one."""
    return flaw_in(obligation.attempt.step, obligation.attempt.scope, obligation.context, first=obligation.is_first)


def misshapen(attempt: Attempt) -> Reason | None:
    return next(unlike_declared_shape(attempt.step, attempt.scope), None)


@dataclass(frozen=True)
class Matches:
    attempt: Attempt
    words: str
    options: Options
    topic: str


def matches(obligation: Matches) -> Reason | None:
    """How it differs from the formula that the words name, or that it looks like."""
    step, scope = obligation.attempt.step, obligation.attempt.scope
    named = unlike_known(step, obligation.words, scope, obligation.options, obligation.topic)
    return named or unlike_idiom(step.right.syntax)
