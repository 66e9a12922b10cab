"""Pass 8: from all that was found to a verdict and a suspect. docs/checking.md gives both tables in their order."""

from dataclasses import replace

from melon_proofs.judge import not_judged
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.notes import diagnosis, discharge, language
from melon_proofs.notes.case import Case
from melon_proofs.notes.discharge import Matches, Repair, WellFormed
from melon_proofs.notes.facts import Origin, Sort, is_recursive
from melon_proofs.notes.language import Mood, Property
from melon_proofs.notes.obligations import Plan
from melon_proofs.notes.roles import Act, Link
from melon_proofs.notes.rules import Rule, first_answer
from melon_proofs.notes.sides import families_of, has_chance, has_escaped_index, is_derivative, letters_of, size_of
from melon_proofs.reading.readings import Step
from melon_proofs.reading.scope import names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.notes import Notes
from melon_proofs.reasons.suspects import Suspects
from melon_proofs.results import StepResult, Suspect, Verdict

_RECENT = 3  # sentences
_SMALLEST_COPY = 12  # in parts


def ruling_on(case: Case) -> StepResult:
    link = case.link
    result = _given(case) if link.is_read and not case.is_open else first_answer(VERDICTS, case) or _unsettled(case)
    is_unchecked = result.verdict in (Verdict.GIVEN, Verdict.UNDECIDED) and not result.is_because(Notes.REPORTED_ABOVE)
    if is_unchecked and link.is_read and not link.clause.denial and (ground := first_answer(SUSPECTS, case)):
        remark = str(ground) if ground.code is Suspects.UNLIKE_MEASURE else None
        edit = _edit(case, case.typo.repair) if case.typo and ground == case.typo.repair.why else None
        result = replace(result, suspect=Suspect(ground), remark=remark, edit=edit)
    if result.verdict is Verdict.UNREAD:
        return replace(result, relation=case.link.relation)
    step = case.link.step
    return replace(result, left=step.left.text, relation=step.relation, right=step.right.text)


def _undecided(why: Reason, assuming: tuple[str, ...] = ()) -> StepResult:
    return StepResult(Verdict.UNDECIDED, why=why, assuming=assuming)


def _not_checked(case: Case, why: Reason, assuming: tuple[str, ...] = ()) -> StepResult:
    return _undecided(why, assuming) if case.is_claim else _given(case)


def _given(case: Case) -> StepResult:
    link = case.link
    why = link.role.why
    if link.mood is Mood.GOAL and link.role.act is not Act.DECLARES:
        why = Notes.GOAL()
    elif link.role.act is Act.NAMES and link.definition and link.relation == "=":
        is_known = any(known.name == link.definition.name for known in case.obligations.needed.definitions)
        why = Notes.UPDATE() if is_recursive(link.definition) else Notes.NEW_DEFINITION() if is_known else why
    return StepResult(Verdict.GIVEN, why=why)


def _edit(case: Case, repair: Repair) -> str | None:
    step = case.link.step
    is_own = not repair.on_left or not any(plan.continued for plan, found in case.repairs if found is repair)
    left = repair.left if repair.on_left else step.left.text
    return f"{left} {repair.relation} {repair.right}" if is_own else None


def _listed(facts: tuple[str, ...]) -> str:
    return ", ".join(f"${fact}$" for fact in facts)


def _unread(case: Case) -> StepResult | None:
    step = case.link.step
    if error := step.right.error or (None if case.link.place else step.left.error):
        return not_judged(error)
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
    """A step that needs an example's value, and also holds with a sign changed, was not meant for that value."""
    support = case.support
    values = [f for f in support.grounds if f.sort is Sort.VALUE] if support else []
    doubtful = [fact for fact in values if fact.span.sentence != case.link.sentence.number]
    if support and doubtful and case.ask(diagnosis.survives_a_typo, support.plan):
        return _not_checked(case, Notes.ONLY_FOR_EXAMPLE(line=str(doubtful[0].span.line)))
    return None


def _holds(case: Case) -> StepResult | None:
    return case.support.result if case.support else None


def _denied(case: Case) -> StepResult | None:
    words = case.link.clause.denial
    return _not_checked(case, Notes.DENIED(words=words)) if words and not case.link.formula.region.claim else None


def _reported_above(case: Case) -> StepResult | None:
    """A wrong line breaks the link after it too, and whatever else rests on it."""
    before = case.before
    culprit = None
    if before and case.docket.is_reported(before.link):
        if before.skips_well or not case.typo or case.typo.repair.on_left:
            culprit = before.link
    elif case.is_claim or case.typo:
        culprit = case.docket.reported(case.typo.grounds if case.typo else case.obligations.needed.grounds)
    return _undecided(Notes.REPORTED_ABOVE(line=str(culprit.line))) if culprit else None


def _excuse(case: Case) -> tuple[str, ...]:
    if case.typo:
        return case.excuse(case.typo.plan)
    is_false = case.link.role.act is Act.CLAIMS and case.failure.verdict is Verdict.REFUTED
    return case.excuse(case.closest) if is_false else ()


def _excused(case: Case) -> StepResult | None:
    facts = _excuse(case)
    return _not_checked(case, Notes.HOLDS_IF(facts=_listed(facts)), facts) if facts else None


def _looseness(case: Case) -> Reason | None:
    link = case.link
    if link.formula.region.claim:
        return None
    if link.formula.region.latex.startswith((r"\overset", r"\stackrel"), link.chain.offsets[link.place]):
        return Notes.CITES_REASON()
    words = link.clause.looseness if link.relation != r"\approx" else ""
    words = words or case.environment.convention
    return Notes.NOT_EXACT(words=words) if words else None


def _refuted(case: Case, result: StepResult, plan: Plan, repair: Repair | None) -> StepResult:
    facts = case.excuse(plan, any_fact=True) if result.counterexample else ()
    remark = str(Notes.WOULD_HOLD_IF(facts=_listed(facts))) if facts else None
    return replace(result, edit=_edit(case, repair) if repair else None, remark=remark)


def _one_edit_away(case: Case) -> StepResult | None:
    typo = case.typo
    if not typo or typo.result.verdict is not Verdict.REFUTED or _looseness(case):
        return None
    if typo.rows and typo.repair.kind == "relation":
        return None  # two rows may be two cases
    link = case.link
    is_identity = not any(fact.sort in (Sort.DEFINITION, Sort.VALUE, Sort.ROW) for fact in typo.grounds)
    is_next_row = link.chain.lead == "\\\\" and bool(typo.rows) and link.role.act is Act.EQUATES
    is_meant = case.is_claim or is_next_row or (is_identity and not link.mood.is_imposed)
    return _refuted(case, typo.result, typo.plan, typo.repair) if is_meant else None


def _is_self_contained(case: Case) -> bool:
    """Whether all that the note has said of the step's names went into judging it."""
    plan, link, environment = case.closest, case.link, case.environment
    if case.other_reading or (has_chance(*link.sides) and Property.INDEPENDENT in environment.hints):
        return False
    letters = plan.letters[0] | plan.letters[1]
    is_equal = case.failure.counterexample and case.failure.counterexample.left == case.failure.counterexample.right
    if link.relation != "=" and not is_equal and not all(x in case.bounded or _is_new(case, x) for x in letters):
        return False
    for fact in environment.facts:
        is_recent = fact.origin is Origin.COMMENT or link.sentence.number - fact.span.sentence <= _RECENT
        if fact in plan.grounds:
            if fact.sort in (Sort.DEFINITION, Sort.VALUE, Sort.ROW) and (not is_recent or fact in environment.distant):
                return False
        elif fact.sort in (Sort.DEFINITION, Sort.ROW) and fact not in environment.distant:
            is_used = any(fact.links[:1] == other.links[:1] for other in plan.grounds)
            is_said = fact.subjects and fact.subjects <= letters and not set(fact.links) <= case.docket.identities
            if is_said and not is_used and (fact.sort is Sort.DEFINITION or is_recent):
                return False
    left, right = plan.names
    may_lose = any(map(is_derivative, s.descend(link.sides[0]))) or s.Word("lim") in s.descend(link.sides[0])
    lost = (left - right) & families_of(link.sides[0])  # it may be 0, or have been replaced by its value
    if has_escaped_index(*link.sides):
        return len(right - left) == 1
    return (may_lose or not lost) and all(_is_stray(case, name, plan) for name in right - left)


def _is_new(case: Case, letter: str) -> bool:
    """Whether the note has the letter nowhere but in this step and in the facts that it was judged with."""
    link = case.link
    used = {fact.span.formula: fact.links[0].formula for fact in case.closest.grounds if fact.links}
    accounted = sum(letter in formula.letters for formula in used.values() if formula is not link.formula)
    return case.environment.mentions.get(letter, 0) <= accounted


def _is_index(name: Name, link: Link) -> bool:
    return any(name.syntax in other.slots for other in names_in(*link.sides))


def _is_stray(case: Case, name: Name, plan: Plan) -> bool:
    """Whether a name on one side only is a slip, and no other way of writing what the other side has."""
    link, letter = case.link, name.stem.text.lower()
    others = [x for chain in link.formula.chains for x in chain.sides if x not in (link.step.left, link.step.right)]
    is_elsewhere = any(letter in letters_of(side.syntax) and not link.place for side in others)
    is_twin = letter in plan.letters[0] & plan.letters[1] or bool(name.stem.accents) or isinstance(name.stem, s.Word)
    return not _is_index(name, link) and _is_new(case, letter) and not is_elsewhere and not is_twin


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
    return replace(result, edit=_edit(case, turned[1])) if result.verdict is Verdict.REFUTED else None


def _wrong_middle_line(case: Case) -> StepResult | None:
    if not case.is_claim or not case.skips_well or _looseness(case):
        return None
    left, right = case.closest.names
    if not right <= left or case.failure.verdict is not Verdict.REFUTED:
        return None
    return _refuted(case, case.failure, case.closest, None)


def _self_contained(case: Case) -> StepResult | None:
    link = case.link
    is_arithmetic = (
        not any(case.obligations.needed.letters) and not link.mood.is_imposed and link.role.act is not Act.NAMES
    )
    is_applied = link.definition is not None and link.definition.arguments is not None and not case.miscopy
    is_worked = case.is_claim and (link.role.act is Act.EQUATES or (is_applied and not any(link.letters[1:])))
    if not (link.role.act is Act.CLAIMS or is_arithmetic or is_worked):
        return None
    if case.failure.verdict is not Verdict.REFUTED or not (link.formula.region.claim or _is_self_contained(case)):
        return None
    if doubt := _looseness(case) or _loose_arithmetic(case):
        return _undecided(doubt)
    repair = case.repairs[-1][1] if case.repairs else None
    return _refuted(case, case.failure, case.closest, repair)


def _loose_arithmetic(case: Case) -> Reason | None:
    link = case.link
    if link.relation != "=" or link.formula.region.claim:
        return None
    if all(isinstance(side, s.Digits) for side in link.sides):
        return Notes.PLAIN_NUMBERS()
    if not any(link.letters) and case.ask(diagnosis.is_rounded, case.obligations.needed):
        return Notes.ROUND_NUMBER()
    return None


def _unsettled(case: Case) -> StepResult:
    """Nothing shows the step right or wrong."""
    if not case.is_claim:
        return _given(case)
    if case.link.role.act is not Act.CLAIMS:
        return _undecided(Notes.DOES_NOT_FOLLOW())
    failure = case.failure
    if failure.verdict is not Verdict.REFUTED:
        return failure
    if failure.counterexample is None and failure.why:
        return _undecided(Notes.SHAPES_IN_DOUBT(why=failure.why), failure.assuming)
    facts = case.excuse(case.closest, any_fact=True)
    if facts := facts or (case.ask(diagnosis.missing_value, case.closest) if case.docket.options.prove else ()):
        return _undecided(Notes.HOLDS_IF(facts=_listed(facts)), (*failure.assuming, *facts))
    return _undecided(_looseness(case) or Notes.NEEDS_MORE(), failure.assuming)


def _small_edit(case: Case) -> Reason | None:
    typo = case.typo
    if not typo or _excuse(case) or case.said_before:
        return None
    is_sure = typo.result.verdict is Verdict.REFUTED or case.link.role.act is Act.CLAIMS
    return typo.repair.why if is_sure or typo.repair.kind not in ("letter", "factor") else None


def _miscopied(case: Case) -> Reason | None:
    link, change = case.link, case.miscopy if case.is_open else None
    if not change or link.mood.is_imposed or link.clause.is_conditional or s.DOTS in s.descend(*link.sides):
        return None
    earlier = next(fact for fact in case.obligations.needed.facts[::-1] if fact.sort in (Sort.DEFINITION, Sort.VALUE))
    is_long = size_of(link.sides[1]) >= _SMALLEST_COPY and earlier.sort is Sort.DEFINITION
    if not is_long or earlier in case.environment.distant or case.docket.reported((earlier,)):
        return None
    return Notes.DIFFERS_FROM_EARLIER(old=change.old, new=change.new, line=str(earlier.span.line))


def _ill_formed(case: Case) -> Reason | None:
    link = case.link
    if link.role.act is Act.DECLARES and link.role.why != Notes.CONSTRAINT():
        return None
    context = f"{language.words_of(link.sentence)} {link.formula.region.latex * link.formula.region.display}"
    return case.docket.remember(
        discharge.well_formed, WellFormed(case.obligations.declared.attempt, context, not link.place)
    )


def _unlike_known(case: Case) -> Reason | None:
    link = case.link
    is_of_head = set(link.chain.relations[: link.place + 1]) <= {"=", ":=", r"\equiv"} and not link.chain.sides[0].error
    step = Step(link.chain.sides[0], link.relation, link.step.right) if is_of_head else link.step
    attempt = replace(case.obligations.declared.attempt, step=step)
    return case.docket.remember(
        discharge.matches, Matches(attempt, language.words_of(link.sentence), case.docket.options)
    )


_SQUARE = "$$y = (x+1)^2 = x^2 + 2x + 1$$"
_SIGN = "$$y = (x+1)^2 = x^2 - 2x + 1$$"
_GRADIENT = r"$$\nabla_{\mathbf{x}} \mathbf{x}^T \mathbf{A} \mathbf{x} = 2 \mathbf{A} \mathbf{x}$$"

# The first rule that answers gives the verdict. A step that no rule takes is undecided if it is a claim, else given.
VERDICTS: tuple[Rule[Case, StepResult], ...] = (
    Rule(_unread, "$$a + = b$$", _SQUARE),
    Rule(_said_again, "Let $y = 2x$. So $y = 2x$.", "Let $y = 2x$. So $y = x + x$."),
    Rule(
        _unsettled_premise,
        r"Let $y = x^2$. So $y = g(x) + 1$. So $y - 1 = g(x)$.",
        r"Let $y = g(x) + 1$. So $y - 1 = g(x)$.",
    ),
    Rule(_empty_proof, "Take $x = 0$. So $(x+1)^2 = x^2 + 1$.", "Take $x = 2$. So $(x+1)^2 = x^2 + 5$."),
    Rule(_holds, "$$3x + x = 4x$$", _SIGN),
    Rule(_denied, f"It is wrong to write {_SIGN}", f"With false negatives, {_SIGN}"),
    Rule(_reported_above, "$$(x+1)^2 = x^2 - 2x + 1 = x(x+2) + 1$$", _SIGN),
    Rule(_excused, f"The matrix is symmetric, so {_GRADIENT}", f"The labels are binary, so {_SIGN}"),
    Rule(_one_edit_away, "$$y = f((a - b)^2) = f(a^2 + 2ab + b^2)$$", "$$y = f(a + b) = f(a) + f(b)$$"),
    Rule(_opposite_holds, "When $z > c$, $x = z - c < 0$.", "We need $x = z - c < 0$."),
    Rule(_wrong_middle_line, "$$(x+a)^2 - a^2 = x^5 + 7 = x(x+2a)$$", "$$(x+a)^2 - a^2 = b^5 + 7c = x(x+2a)$$"),
    Rule(_self_contained, "$$y = (x+1)^3 = x^3 + 1$$", "$$y = (x+1)^3 = z^3 + w$$"),
)
SUSPECTS: tuple[Rule[Case, Reason], ...] = (
    Rule(_small_edit, "Suppose that $(a-b)^2 = a^2 + 2ab + b^2$.", "Suppose that $(a-b)^2 = a + b$."),
    Rule(
        _miscopied,
        r"Let $V = (n+m-2) s^2 / t^2$. Now $V = (n+m-1) s^2 / t^2$ is small.",
        r"Let $V = (n+m-2) s^2 / t^2$. Now let $V = (n+m-1) s^2 / t^2$.",
    ),
    Rule(_ill_formed, r"$$s = \sum_{i=1}^n f(x_j)$$", r"$$s = \sum_{i=1}^n f(x_i)$$"),
    Rule(_unlike_known, r"$P = \frac{TP}{TP+FN}$", r"$P = \frac{TP}{FP+TP}$"),
)
