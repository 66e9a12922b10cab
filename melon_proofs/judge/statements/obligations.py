"""The plain relations that a statement comes down to, and how hard each is tried."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from melon_proofs.formula import tree as t
from melon_proofs.formula.moving import mentions
from melon_proofs.formula.problem import Domain, Kind, Problem, Setting, Symbol
from melon_proofs.formula.walk import substitute, walk
from melon_proofs.judge.options import Options
from melon_proofs.judge.problems import Unheld, evaluated, examined
from melon_proofs.numeric.search.finding import Failed, Finding, Held, Inconclusive
from melon_proofs.reasons import Reason
from melon_proofs.reasons.judging import Judging
from melon_proofs.results import StepResult, Verdict

PlainJudge: TypeAlias = Callable[[Problem, Options], StepResult]
_SCREENING = 0.3  # the effort for a guess that is only screened


@dataclass(frozen=True)
class Obligations:
    plain: PlainJudge
    options: Options

    def in_full(self, problem: Problem) -> StepResult:
        return self.plain(problem, self.options)

    def tested(self, problem: Problem) -> StepResult:
        return self.plain(problem, replace(self.options, prove=False))

    def screened(self, problem: Problem) -> Finding:
        return evaluated(problem, replace(self.options, effort=_SCREENING))

    def seems_so(self, problem: Problem) -> bool:
        return isinstance(self.screened(problem), Held)

    def proves(self, *problems: Problem) -> bool:
        """Whether the evaluator and the prover both vouch for all of these."""
        is_plausible = len(problems) < 2 or all(map(self.seems_so, problems))
        return is_plausible and all(self.standing(problem) is Verdict.PROVED for problem in problems)

    def standing(self, *problems: Problem) -> Verdict:
        """For problems that have held so far: `proved`, `undecided` if a closer look sees one fail, else `tested`."""
        verdict = Verdict.PROVED
        for problem in problems:
            outcome = examined(problem, replace(self.options, effort=_SCREENING, literal=False))
            if is_failure(outcome):
                return Verdict.UNDECIDED
            verdict = verdict if _is_proof(outcome, problem) else Verdict.TESTED
        return verdict

    def concluded(self, held: StepResult, argument: Reason | None) -> StepResult:
        """What the evaluator found to hold is proved, if there is an argument for it."""
        if argument:
            return replace(held, verdict=Verdict.PROVED, why=argument)
        why = Judging.NO_PROOF_FOUND() if self.options.prove else Judging.NO_PROOF_SOUGHT()
        return replace(held, verdict=Verdict.TESTED, why=why)


def is_failure(outcome: StepResult | Finding) -> bool:
    return isinstance(outcome, Failed) or (isinstance(outcome, Inconclusive) and outcome.seen_to_fail)


def _is_proof(outcome: StepResult | Unheld, problem: Problem) -> bool:
    """A closed form may hold for only some values. What else a proof leaves out are single points, at kinks."""
    if not isinstance(outcome, StepResult) or outcome.verdict is not Verdict.PROVED:
        return False
    nodes = walk(problem.left, problem.right) if outcome.provided else ()
    return not any(isinstance(node, t.Limit | t.Integral) or node == t.INFINITY for node in nodes)


def given(setting: Setting, *conditions: t.Condition) -> Setting:
    return replace(setting, conditions=tuple(dict.fromkeys((*setting.conditions, *conditions))))


def without(setting: Setting, names: Collection[str]) -> Setting:
    """The setting with no condition on these unknowns."""
    return replace(setting, conditions=tuple(x for x in setting.conditions if not mentions(x, names)))


def problems_of(condition: t.Condition, setting: Setting) -> Iterator[Problem]:
    """Relations that together say the condition. An index that it runs over becomes one more unknown."""
    match condition:
        case t.Compare(left, relation, right):
            yield Problem(left, relation, right, setting)
        case t.And(parts):
            yield from (problem for part in parts for problem in problems_of(part, setting))
        case t.ForAll(index, t.Range() as span, body, None) if span.high != t.INFINITY:
            free, inner = with_index(index, span, setting)
            yield from problems_of(substitute(body, {index: free}), inner)
        case _:
            yield Problem(t.Indicator(condition), "=", t.ONE, setting)


def with_index(index: t.Bound, span: t.Range, setting: Setting) -> tuple[t.Variable, Setting]:
    """One more unknown, which may be any value of the index."""
    free = t.Variable(index.name + "'" * (1 + sum(name.startswith(index.name) for name in setting.unknowns)))
    symbol = Symbol("index", Domain(whole=True), kind=Kind.INDEX, written=False)
    setting = replace(setting, unknowns={**setting.unknowns, free.name: symbol})
    return free, given(setting, t.Compare(span.low, r"\le", free), t.Compare(free, r"\le", span.high))
