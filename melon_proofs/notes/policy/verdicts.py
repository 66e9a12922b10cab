"""The rules that give a step its verdict."""

from dataclasses import replace
from itertools import islice

from melon_proofs.judge import not_judged
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import name_of
from melon_proofs.notes import diagnosis, discharge
from melon_proofs.notes.case import OF_FUNCTIONS, Case
from melon_proofs.notes.discharge import Repair
from melon_proofs.notes.facts import Sort, is_recursive
from melon_proofs.notes.language import Mood, Property, hints_in
from melon_proofs.notes.plans import Plan
from melon_proofs.notes.policy import densities, doubts, isolation, typos
from melon_proofs.notes.roles import Act
from melon_proofs.notes.rules import Rule
from melon_proofs.notes.sides import is_chance, is_derivative
from melon_proofs.reading.readings import Step
from melon_proofs.reading.scope import Definition
from melon_proofs.reasons import Reason
from melon_proofs.reasons.notes import Notes
from melon_proofs.reasons.parsing import Parsing
from melon_proofs.reasons.reading import Reading
from melon_proofs.reasons.suspects import Entailing
from melon_proofs.results import StepResult, Verdict

_MOST_HELD = 3


def _undecided(why: Reason, assuming: tuple[str, ...] = ()) -> StepResult:
    return StepResult(Verdict.UNDECIDED, why=why, assuming=assuming)


def _not_checked(case: Case, why: Reason, assuming: tuple[str, ...] = ()) -> StepResult:
    return _undecided(why, assuming) if case.is_claim else given(case)


def given(case: Case) -> StepResult:
    link = case.link
    why = link.role.why
    if link.mood is Mood.GOAL and link.role.act is not Act.DECLARES:
        why = Notes.GOAL()
    elif link.role.act is Act.NAMES and link.definition and link.relation == "=":
        is_known = any(known.name == link.definition.name for known in case.obligations.needed.definitions)
        why = Notes.UPDATE() if is_recursive(link.definition) else Notes.NEW_DEFINITION() if is_known else why
    return StepResult(Verdict.GIVEN, why=why)


def _listed(facts: tuple[str, ...]) -> str:
    return ", ".join(f"${fact}$" for fact in facts)


def _unread(case: Case) -> StepResult | None:
    step = case.link.step
    if error := step.right.error or (None if case.link.place else step.left.error):
        is_computed = error.reason.code is Parsing.INLINE_CODE
        return _not_checked(case, error.reason) if is_computed else not_judged(error)
    return _undecided(Notes.LEFT_UNREAD()) if step.left.error else None


def _said_again(case: Case) -> StepResult | None:
    fact = case.said_before
    if fact is None or case.link.formula.region.claim:
        return None
    if fact.links and fact.links[0].role.act is Act.CLAIMS and len(fact.links) == 1:
        return None  # a claim that is made twice is judged twice
    return StepResult(Verdict.GIVEN, why=Notes.SAID_AGAIN())


def _unsettled_premise(case: Case) -> StepResult | None:
    if case.support and (earlier := case.docket.unsettled(case.support.grounds)):
        return _not_checked(case, Notes.RESTS_ON_UNSETTLED(line=str(earlier.line)), case.support.result.assuming)
    return None


def _empty_proof(case: Case) -> StepResult | None:
    premise = case.doubtful_premise
    return _not_checked(case, Notes.EMPTY_PROOF(line=str(premise.span.line))) if premise and not case.typo else None


def _foreign_premise(case: Case) -> StepResult | None:
    fact = case.foreign_premise
    return _not_checked(case, Notes.FOREIGN_PREMISE(line=str(fact.span.line))) if fact else None


def _lost_path(case: Case) -> StepResult | None:
    return _undecided(Notes.FAILS_WHEN_PUT_IN()) if case.lost_path else None


def _held_fixed(case: Case) -> StepResult | None:
    """A partial derivative does not say which of the names in between it leaves alone."""
    left = case.link.sides[0]
    if not case.is_claim or not is_derivative(left) or s.Sign(r"\partial") not in s.descend(left):
        return None
    plan = case.closest
    between = (x for x in plan.facts if isinstance(x.content, Definition) and x.first_side not in s.descend(left))
    for fact in islice(between, _MOST_HELD if len(plan.definitions) > 1 else 0):
        if case.ask(diagnosis.is_met, replace(plan, facts=tuple(x for x in plan.facts if x is not fact))):
            return _undecided(Notes.NAME_HELD_FIXED(name=s.spell(fact.first_side)))
    return None


def _ruled_out(case: Case) -> StepResult | None:
    fact = case.ruled_out_by
    return _undecided(Notes.RULED_OUT(line=str(fact.span.line))) if fact else None


def _customary_definition(case: Case) -> StepResult | None:
    """The reader knows the sigmoid and the entropy, so that their definitions would prove themselves."""
    link, support = case.link, case.support
    if not support or link.role.act is not Act.NAMES or not link.definition or link.formula.region.claim:
        return None
    is_own = not link.definition.name.primes and all(map(name_of, s.listed(link.definition.arguments or s.NOTHING)))
    is_alone = not support.rows and not support.plan.continued and not support.plan.definitions
    has_law = any(fact.sort is Sort.DECLARATION for fact in support.grounds) and is_chance(link.definition.name)
    return given(case) if is_own and is_alone and not has_law and not is_recursive(link.definition) else None


def _holds(case: Case) -> StepResult | None:
    return case.support.result if case.support else None


def _denied(case: Case) -> StepResult | None:
    words = case.link.clause.denial
    return _not_checked(case, Notes.DENIED(words=words)) if words and not case.link.formula.region.claim else None


def _parallel(case: Case) -> StepResult | None:
    return given(case) if case.is_parallel else None


def _reported_above(case: Case) -> StepResult | None:
    """A wrong line breaks the link after it too, and whatever else rests on it."""
    before = case.before
    culprit = None
    if before and case.docket.is_reported(before.link):
        if before.skips_well or not case.typo or case.typo.repair.on_left:
            culprit = before.link
    elif (case.is_claim or case.typo) and not _has_own_typo(case):
        culprit = case.docket.reported(case.typo.grounds if case.typo else case.obligations.needed.grounds)
    return _undecided(Notes.REPORTED_ABOVE(line=str(culprit.line))) if culprit else None


def _has_own_typo(case: Case) -> bool:
    """Whether its edit mends it without any of the reported facts, or its right side is ill formed by itself."""
    typo = case.typo
    if not typo and case.docket.reported(case.obligations.needed.grounds):
        alone = discharge.WellFormed(case.obligations.declared.attempt, "", is_first=False)
        return case.docket.remember(discharge.well_formed, alone) is not None
    if not typo or typo.rows or typo.plan.continued or not case.docket.reported(typo.grounds):
        return False
    sound = tuple(fact for fact in typo.plan.facts if not case.docket.reported((fact,)))
    return case.ask(diagnosis.is_met, Plan(typo.mended, sound))


def _excused(case: Case) -> StepResult | None:
    facts = doubts.excuse(case)
    return _not_checked(case, Notes.HOLDS_IF(facts=_listed(facts)), facts) if facts else None


def _refuted(case: Case, result: StepResult, plan: Plan, repair: Repair | None) -> StepResult:
    facts = case.excuse(plan, Property) if result.counterexample else ()
    remark = str(Notes.WOULD_HOLD_IF(facts=_listed(facts))) if facts else None
    return replace(result, edit=case.edited(repair) if repair else None, remark=remark)


def _one_edit_away(case: Case) -> StepResult | None:
    typo = case.typo
    if not typo or typo.result.verdict is not Verdict.REFUTED or typo.repair.is_tentative or doubts.looseness(case):
        return None
    is_case = case.link.clause.is_conditional and any(fact.sort is Sort.ROW for fact in typo.grounds)
    is_implied = case.link.chain.lead == r"\Rightarrow"
    if (typo.rows or is_case or is_implied or typos.repeats_a_row(typo)) and typo.repair.kind == "relation":
        return None  # two rows may be two cases
    if typos.renames_unused_definition(case, typo) or typos.edits_a_known_quantity(case, typo):
        return None
    if case.doubtful_premise and case.doubtful_premise.sort is Sort.ROW:
        return None  # it does follow from that row, though a wrong sign would too
    link = case.link
    is_identity = not any(fact.sort in (Sort.DEFINITION, Sort.VALUE, Sort.ROW) for fact in typo.grounds)
    is_next_row = link.chain.lead == "\\\\" and link.role.act is Act.EQUATES and case.docket.any_holds(typo.rows)
    is_direct = link.role.act is Act.CLAIMS or not link.is_lone or link.clause.is_direct or bool(link.chain.lead)
    is_direct = (is_direct or case.is_implied) and not (typo.rows and case.obligations.optima)  # it may be constrained
    is_meant = (
        (case.is_claim and is_direct and not link.clause.is_contrasted)
        or is_next_row
        or (is_identity and not link.mood.is_imposed)
        or typos.misstates_a_consequence(case, typo)
    )
    is_far = any(fact.sort is not Sort.DECLARATION for fact in case.environment.distant.intersection(typo.grounds))
    is_rescaled = link.role.act is Act.NAMES and not link.place and typo.repair.kind == "factor"  # as a loss often is
    is_limit = typo.repair.kind == "term" and any(fact.sort is Sort.ROW for fact in typo.plan.facts)  # that row's case
    is_modelled = typo.repair.kind in ("index", "letter", "factor") and bool(isolation.conditionals(case))
    if not is_meant or is_far or is_rescaled or is_limit or (is_modelled and densities.may_be_modelled(case, typo)):
        return None
    if typos.only_restyles(typo) or typos.coins_a_name(typo):
        return None
    if typos.may_be_known(case, typo) or typos.is_another_formula(case, typo) or typos.is_row_of_a_system(case, typo):
        return None
    remote = set(case.environment.hints) | isolation.maybe_said(case)
    if typo.repair.kind in ("sign", "constant"):
        remote.discard(Property.CENTRED)  # who knows a term to be 0 leaves it out
    if case.excuse(typo.plan, case.environment.near_hints | remote) or doubts.against_an_edit(case, typo):
        return None
    return _refuted(case, typo.result, typo.plan, typo.repair)


def _no_root(case: Case) -> StepResult | None:
    """A number is concluded for the one letter of the polynomial equation just before, and does not meet it."""
    plan = case.obligations.at_root if case.link.mood.is_concluded and not doubts.looseness(case) else None
    result = plan and case.ask(diagnosis.for_any_function, plan)
    return result if result and result.verdict is Verdict.REFUTED else None


def _opposite_holds(case: Case) -> StepResult | None:
    """A calculation ends in an inequality that the condition of its own sentence rules out."""
    link = case.link
    if "=" not in link.chain.relations[: link.place] or not case.bounded or link.mood.is_imposed:
        return None
    turned = next(((plan, repair) for plan, repair in case.repairs if repair.kind == "relation"), None)
    bounds = [fact for fact in turned[0].facts if fact.sort is Sort.CONDITION] if turned else []
    if not turned or not bounds or any(fact.span.sentence != link.sentence.number for fact in bounds):
        return None
    result = case.ask(diagnosis.for_any_function, turned[0])
    return replace(result, edit=case.edited(turned[1])) if result.verdict is Verdict.REFUTED else None


def _strict_between_equals(case: Case) -> StepResult | None:
    """A link of a calculation is strict, though its sides are the same for all values."""
    link = case.link
    if link.relation not in ("<", ">") or link.is_lone or link.role.act is not Act.CLAIMS or doubts.looseness(case):
        return None
    equality = Step(link.step.left, "=", link.step.right)
    if case.failure.verdict is not Verdict.REFUTED or not case.ask(diagnosis.is_met, Plan(equality, ())):
        return None
    return replace(case.failure, edit=f"{link.step.left.text} = {link.step.right.text}")


def _wrong_middle_line(case: Case) -> StepResult | None:
    left, right = case.closest.names
    if not case.is_claim or not case.after or not right <= left or doubts.looseness(case):
        return None
    failure = case.failure
    if not (failure.verdict is Verdict.REFUTED or failure.is_because(*OF_FUNCTIONS)) or not case.skips_well:
        return None
    if failure.verdict is not Verdict.REFUTED and case.after.typo and case.after.typo.repair.on_left:
        failure = case.ask(diagnosis.for_any_function, case.closest)
    return _refuted(case, failure, case.closest, None) if failure.verdict is Verdict.REFUTED else None


def _shapes_clash(case: Case) -> StepResult | None:
    if (
        not (case.is_claim or case.link.mood.is_concluded)
        or not isolation.has_recent_shapes(case)
        or doubts.looseness(case)
    ):
        return None
    is_misshapen = case.failure.verdict is Verdict.REFUTED and case.failure.is_because(Reading.CANNOT_MULTIPLY)
    return case.failure if is_misshapen and case.link.role.act is not Act.NAMES else None


def _self_contained(case: Case) -> StepResult | None:
    link = case.link
    is_plugged_in = link.role.act is Act.EQUATES and not any(case.closest.letters)
    if is_plugged_in and (link.mood.is_imposed or link.relation != "=" or not case.failure.counterexample):
        return None
    later = (fact.links[0] for fact in case.closest.facts if fact.links and fact.span.formula > link.formula.number)
    if is_plugged_in and any(value.mood is Mood.LAID_DOWN for value in later):
        return None  # an equation, and then a first guess
    if link.mood is Mood.SUPPOSED and link.relation != "=" and not link.formula.region.claim:
        return None
    is_applied = link.definition is not None and link.definition.arguments is not None and not case.miscopy
    if is_applied and case.closest.continued and link.letters[0] and not any(case.closest.letters):
        return None  # its value in another example
    is_worked = case.is_claim and (link.role.act is Act.EQUATES or (is_applied and not any(link.letters[1:])))
    if not (link.role.act is Act.CLAIMS or is_plugged_in or is_worked):
        return None
    if case.failure.verdict is not Verdict.REFUTED or not (
        link.formula.region.claim or isolation.is_self_contained(case)
    ):
        return None
    if doubt := doubts.looseness(case):
        return _undecided(doubt)
    if link.role.act is not Act.CLAIMS and (facts := case.excuse(case.closest, case.environment.hints)):
        return _undecided(Notes.HOLDS_IF(facts=_listed(facts)), facts)
    repair = next((repair for _, repair in case.repairs[-1:] if not repair.is_tentative), None)
    is_to_solve = link.role.act is Act.EQUATES and any(case.closest.letters)
    is_plain = not is_to_solve and isolation.speaks_for_itself(case)
    if not (link.formula.region.claim or (repair and repair.says_something) or is_plain):
        return None
    said = hints_in(link.sentence) if is_plain else isolation.maybe_said(case)
    if not link.formula.region.claim and (said or not is_plain) and case.excuse(case.closest, said):
        return None
    return _refuted(case, case.failure, case.closest, repair)


def unsettled(case: Case) -> StepResult:
    """Nothing shows the step right or wrong."""
    if not case.is_claim:
        return given(case)
    if case.other_reading:
        return case.other_reading
    if case.is_only_stationary:
        return _undecided(Notes.ONLY_STATIONARY())
    if case.entailed and case.entailed.result.is_because(Entailing.ONE_SOLUTION, Entailing.FOLLOWS_IF_POSITIVE):
        return case.entailed.result
    if case.link.role.act is not Act.CLAIMS:
        return _undecided(Notes.DOES_NOT_FOLLOW())
    failure = case.failure
    if failure.verdict is not Verdict.REFUTED:
        return failure
    if failure.counterexample is None and failure.why and isinstance(failure.why.code, Reading):
        return _undecided(Notes.SHAPES_IN_DOUBT(why=failure.why), failure.assuming)
    facts = case.excuse(case.closest, Property)
    if facts := facts or (case.ask(diagnosis.missing_value, case.closest) if case.docket.options.prove else ()):
        return _undecided(Notes.HOLDS_IF(facts=_listed(facts)), (*failure.assuming, *facts))
    return _undecided(doubts.looseness(case) or Notes.NEEDS_MORE(), failure.assuming)


_SQUARE = "$$y = (x+1)^2 = x^2 + 2x + 1$$"
_SIGN = "$$y = (x+1)^2 = x^2 - 2x + 1$$"
_CHAIN = r"$$\frac{\partial L}{\partial w} = \frac{\partial L}{\partial a} \frac{\partial a}{\partial w}$$"
_GRADIENT = r"$$\nabla_{\mathbf{x}} \mathbf{x}^T \mathbf{A} \mathbf{x} = 2 \mathbf{A} \mathbf{x}$$"

# The first rule that answers gives the verdict. A step that no rule takes is undecided if it is a claim, else given.
RULES: tuple[Rule[Case, StepResult], ...] = (
    Rule(_unread, "$$a + = b$$", _SQUARE),
    Rule(_said_again, "Let $y = 2x$. So $y = 2x$.", "Let $y = 2x$. So $y = x + x$."),
    Rule(
        _unsettled_premise,
        r"Let $y = x^2$. So $y = g(x) + 1$. So $y - 1 = g(x)$.",
        r"Let $y = g(x) + 1$. So $y - 1 = g(x)$.",
    ),
    Rule(_empty_proof, "Take $x = 0$. So $y = (x+1)^5 = x^2 + x^3 + 1$.", "Take $x = 2$. So $(x+1)^2 = x^2 + 5$."),
    Rule(
        _foreign_premise,
        r"Let $A$ be symmetric. In general, $\nabla_x x^T A x = 2Ax$.",
        r"Let $A$ be symmetric. Then $\nabla_x x^T A x = 2Ax$.",
    ),
    Rule(_lost_path, f"Let $a = wx$, $b = w^2$ and $L = a + b$. {_CHAIN}", f"Let $a = wx$ and $L = a^2$. {_CHAIN}"),
    Rule(_ruled_out, r"For $x < 0$, $\ln x^2 = 2 \ln x$.", r"For $x < 1$, $\ln x^2 = 2 \ln x$."),
    Rule(_customary_definition, r"Let $\sigma(z) = 1/(1+e^{-z})$.", r"$\sigma(-z) = 1 - \sigma(z)$"),
    Rule(_holds, "$$3x + x = 4x$$", _SIGN),
    Rule(_denied, f"It is wrong to write {_SIGN}", f"With false negatives, {_SIGN}"),
    Rule(_parallel, "We need $2x + b = 1$, and so $2x + b = -1$.", "We need $2x + b = 1$, and so $2x = 1 + b$."),
    Rule(_reported_above, "$$(x+1)^2 = x^2 - 2x + 1 = x(x+2) + 1$$", _SIGN),
    Rule(
        _held_fixed,
        r"Let $a = wx$ and $L = a^2 + w^2$. Then $\frac{\partial L}{\partial w} = 2w$.",
        r"Let $a = wx$ and $L = a^2 + w^2$. Then $\frac{dL}{dw} = 2w$.",
    ),
    Rule(_excused, f"The matrix is symmetric, so {_GRADIENT}", f"The labels are binary, so {_SIGN}"),
    Rule(_one_edit_away, "$$y = f((a - b)^2) = f(a^2 + 2ab + b^2)$$", "$$y = f(a + b) = f(a) + f(b)$$"),
    Rule(_no_root, "$x^2 - 5x + 6 = 0$, so $x = 4$.", "$x^2 - 5x + 6 = 0$, so $x = 3$."),
    Rule(_opposite_holds, "When $z > c$, $x = z - c < 0$.", "We need $x = z - c < 0$."),
    Rule(_strict_between_equals, "$$y = a f(x) + (1-a) f(x) < f(x)$$", "$$y = a f(x) + (1-a) f(z) < f(x)$$"),
    Rule(_wrong_middle_line, "$$(x+a)^2 - a^2 = x^5 + 7 = x(x+2a)$$", "$$(x+a)^2 - a^2 = b^5 + 7c = x(x+2a)$$"),
    Rule(
        _shapes_clash,
        r"Let $A \in \mathbb{R}^{2 \times 3}$. Then $A A = B + C$.",
        r"Let $A \in \mathbb{R}^{3 \times 3}$. Then $A A = B + C$.",
    ),
    Rule(_self_contained, "$$y = (x+1)^3 = x^3 + 1$$", "$$y = (x+1)^3 = z^3 + w$$"),
)
