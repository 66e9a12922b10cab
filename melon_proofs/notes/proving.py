"""Whether one relation holds, and on premises that are meant for it. Nothing is judged until it is asked for."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from melon_proofs.formula.problem import Conventions
from melon_proofs.latex import syntax as s
from melon_proofs.notes import diagnosis, discharge
from melon_proofs.notes.diagnosis import Failure
from melon_proofs.notes.discharge import Attempt, Entailed, Entails, Holds
from melon_proofs.notes.docket import Output
from melon_proofs.notes.evidence.entailment import Outcome
from melon_proofs.notes.facts import Fact, Sort
from melon_proofs.notes.language import Mood
from melon_proofs.notes.laws import with_parameters
from melon_proofs.notes.plans import Plan
from melon_proofs.notes.rewriting import Rewriter
from melon_proofs.notes.roles import Act
from melon_proofs.notes.sides import is_derivative
from melon_proofs.notes.standing import EXACT, Standing
from melon_proofs.reading.readings import Step
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.reasons.reading import Reading
from melon_proofs.reasons.suspects import Entailing
from melon_proofs.results import Counterexample, StepResult

HOPELESS = (Evaluation.OUT_OF_WORK, Evaluation.CONDITIONS_NOT_MET, Reading.HOLDS_IF_READ_AS)


@dataclass(frozen=True)
class Support:
    result: StepResult  # proved or tested
    plan: Plan
    rows: tuple[Fact, ...] = ()

    @property
    def grounds(self) -> tuple[Fact, ...]:
        return (*self.plan.grounds, *self.rows)


@dataclass(eq=False)
class Proving(Standing):
    conventions: Conventions = field(default=(), kw_only=True)

    @cached_property
    def is_claim(self) -> bool:
        """A noun such as "the optimum" may speak of another formula, so it counts only where this one fits."""
        if self.is_claim_by_its_words or not self.is_open or not self.is_implied or self.is_parallel:
            return self.is_claim_by_its_words
        found = self.entailed
        is_seen = found is not None and (
            found.outcome is not Outcome.UNKNOWN or bool(found.repair) or self.is_only_stationary
        )
        return is_seen or any(plan.continued and plan.names[0] == plan.names[1] for plan in self.obligations.plans)

    def ask(self, function: Callable[[Failure], Output], plan: Plan) -> Output:
        return self.docket.remember(function, Failure(self._attempt(plan), self.docket.options))

    def _attempt(self, plan: Plan) -> Attempt:
        return replace(plan.attempt, conventions=self.conventions)

    def _judged(self, plan: Plan, is_likely: bool) -> StepResult | None:
        return self.docket.remember(discharge.holds, Holds(self._attempt(plan), self.docket.options, is_likely))

    @cached_property
    def _tried(self) -> list[tuple[Plan, StepResult | None]]:
        """Each plan up to the first that holds on settled facts."""
        tried: list[tuple[Plan, StepResult | None]] = []
        is_determined = self.link.role.act is not Act.NAMES or self.obligations.is_determined
        plans = self.obligations.plans if self.is_open and is_determined else []
        for plan in plans:
            result = self._judged(plan, is_likely=len(plans) == 1 and self.link.role.act is Act.CLAIMS)
            tried.append((plan, result))
            if result and result.verdict.holds and not self.docket.unsettled(plan.grounds):
                break
        return tried

    @cached_property
    def entailed(self) -> Entailed | None:
        argument = self.obligations.argument if self.is_open and self.link.relation in EXACT else None
        if argument is None or any(result and result.is_because(*HOPELESS) for _, result in self._tried[:1]):
            return None
        return self.docket.remember(
            discharge.entails, Entails(argument.attempt, argument.premises, self.docket.options)
        )

    @cached_property
    def proof(self) -> Support | None:
        direct = self._direct_proof
        return direct if direct and not self.docket.unsettled(direct.grounds) else self._rewritten() or direct

    @cached_property
    def rewriter(self) -> Rewriter | None:
        if not self.is_open or not self.is_claim or self.link.relation not in EXACT:
            return None
        docket = self.docket
        results = [result for _, result in self._tried]
        return Rewriter(
            self.obligations,
            self._judged,
            self._follows,
            lambda x: not docket.unsettled((x,)),
            docket.remember,
            results,
        )

    def _rewritten(self) -> Support | None:
        shown = self.rewriter.shown() if self.rewriter else None
        return Support(shown.result, Plan(self.link.step, shown.facts), shown.rows) if shown else None

    def _follows(self, plan: Plan, premise: Step) -> StepResult | None:
        if self.entailed is None or self.entailed.outcome is not Outcome.UNKNOWN or self.obligations.optima:
            return None
        found = self.docket.remember(discharge.entails, Entails(plan.attempt, (premise,), self.docket.options))
        return found.result if found.outcome is Outcome.FOLLOWS else None

    @property
    def is_only_stationary(self) -> bool:
        """Whether it is said to be an optimum, and the rows show no more than that the derivative is 0 there."""
        found = self.entailed if self.obligations.optima else None
        return found is not None and (
            found.outcome is Outcome.FOLLOWS or found.result.is_because(Entailing.ONE_SOLUTION)
        )

    @property
    def _direct_proof(self) -> Support | None:
        if held := [Support(result, plan) for plan, result in self._tried if result and result.verdict.holds]:
            return held[-1]
        if self.is_only_stationary:
            judged = ((self._judged(plan, is_likely=False), plan) for plan in self.obligations.optima)
            return next((Support(result, plan) for result, plan in judged if result and result.verdict.holds), None)
        if self.entailed and self.entailed.outcome is Outcome.FOLLOWS and (argument := self.obligations.argument):
            return Support(self.entailed.result, argument.plan, tuple(argument.rows[at] for at in self.entailed.used))
        closest = min((plan for plan, _ in self._tried), key=lambda plan: plan.imbalance, default=None)
        plan = with_parameters(self.obligations.planner, closest) if closest and self.is_claim else None
        result = plan and self._judged(plan, is_likely=False)
        return Support(result, plan) if plan and result and result.verdict.holds else None

    @cached_property
    def doubtful_premise(self) -> Fact | None:
        """A value or a condition from further up that the proof needs, if a wrong sign would have held with it too."""
        proof = self.proof
        if (
            proof is None
            or proof.rows
            or (self.link.role.act is not Act.CLAIMS and Sort.VALUE not in {f.sort for f in proof.grounds})
        ):
            return None
        premises = [f for f in proof.plan.facts if f.sort in (Sort.VALUE, Sort.CONDITION, Sort.ROW) and f.links]
        earlier = [fact for fact in premises if fact.span.sentence != self.link.sentence.number]
        is_empty = bool(earlier) and self.ask(diagnosis.survives_a_typo, proof.plan)
        return earlier[-1] if is_empty else None

    @cached_property
    def foreign_premise(self) -> Fact | None:
        """One that the proof needs, and that was meant for another case."""
        environment, link = self.environment, self.link
        for fact in self.proof.grounds if self.proof else ():
            inherited = (premise for earlier in fact.links for premise in self.docket.premises.get(earlier, ()))
            is_over = any(map(environment.has_ended, inherited))
            # After "the minimum is at x = 1", a formula with x on both sides is still one for all x.
            is_mentioned = fact.sort is Sort.VALUE and bool(fact.links) and fact.links[0].mood is not Mood.LAID_DOWN
            is_general = fact.span.sentence < link.sentence.number and all(
                fact.first_side in s.descend(side) for side in link.sides
            )
            if fact in environment.lapsed or is_over or (is_mentioned and is_general):
                return fact
        return None

    @cached_property
    def lost_path(self) -> Counterexample | None:
        """A chain rule holds if its letters depend on each other as it says. The note may say otherwise."""
        derivatives = [x for x in s.descend(self.link.sides[1]) if isinstance(x, s.Command) and is_derivative(x)]
        if self.proof is None or len(derivatives) < 2 or self.link.relation != "=":
            return None
        whole = self.obligations.whole
        is_fuller = set(whole.definitions) > set(self.proof.plan.definitions)
        if not is_fuller or not self.environment.distant.isdisjoint(whole.facts):
            return None
        attempt = replace(whole.attempt, conventions=self.proof.result.conventions)
        return self.docket.remember(diagnosis.fails_as_read, Failure(attempt, self.docket.options))

    @cached_property
    def ruled_out_by(self) -> Fact | None:
        """A fact just stated that the proof did without, and under which a side has no value: x < 0 beside ln x."""
        proof = self.proof
        has_cases = any(isinstance(node, s.Grid) for node in s.descend(*self.link.sides))
        if proof is None or not proof.result.assuming or has_cases:
            return None
        letters = proof.plan.letters[0] | proof.plan.letters[1]
        bearing = (x for x in self.environment.facts if x.subjects & letters or x in self.obligations.needed.facts)
        fresh = [fact for fact in bearing if fact not in proof.grounds and self.is_fresh(fact)]
        plan = replace(proof.plan, facts=(*proof.plan.facts, *fresh))
        is_ruled_out = bool(fresh) and self.ask(diagnosis.lacks_a_value, plan)
        return fresh[-1] if is_ruled_out else None

    @property
    def support(self) -> Support | None:
        is_doubted = self.doubtful_premise or self.foreign_premise or self.ruled_out_by or self.lost_path
        return None if is_doubted else self.proof
