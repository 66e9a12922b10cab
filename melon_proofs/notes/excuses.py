"""Rules 4 to 6: before a failed claim is refuted, whatever else the note may mean is tried."""

from dataclasses import replace
from functools import partial

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.judge import judge
from melon_proofs.latex import syntax as s
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.names import constant, name_of
from melon_proofs.notes import letters, prose, side_facts
from melon_proofs.notes.fixes import fix_for
from melon_proofs.notes.imposed import is_constant
from melon_proofs.notes.links import Link
from melon_proofs.notes.memory import Fact, is_bound
from melon_proofs.notes.passages import mentions
from melon_proofs.notes.premises import holds
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Side, Step, readings, scope_of
from melon_proofs.reading.scope import Definition, Scope, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.reasons.judging import Judging
from melon_proofs.reasons.notes import Notes
from melon_proofs.results import StepResult, Verdict
from melon_proofs.workers import Stopped, call_limited

_SOLVER = "melon_proofs.symbolic.solving:rescuing_value"


def after_excuses(link: Link, tried: list[tuple[StepResult, Scope]]) -> StepResult:
    """The step has held in none of these scopes. Old definitions may rescue it, but it must fail without them."""
    result, scope = tried[-1]
    recent = [pair for pair in tried if not _stale_definitions(link, pair[0])]
    if result.verdict is Verdict.REFUTED and recent and recent[-1][0].verdict is not Verdict.UNDECIDED:
        result, scope = recent[-1]
    if result.verdict is Verdict.UNDECIDED:
        scope = replace(scope, trust_functions=True)
        if not _is_about_values(link, result, scope):
            return result
        trusting = judge(link.step, scope, link.options)
        failure = trusting.counterexample
        # The sign of a value is a property too, so an inequality must fail by having equal sides.
        if failure is None or (link.relation != "=" and failure.left != failure.right):
            return result
        result = trusting
    try:
        problem = readings(link.step, scope, most=1)[0]
    except NoMeaning:
        return _misshapen(link, result, scope)
    unexplained = letters.unexplained(problem, link, scope)
    excuse = _from_the_text(link, result) or side_facts.unverified_hint(problem, link.passage.nearby)
    # Alone in a sentence, P(X, Y) = P(X) P(Y) states that they are independent.
    nearby = link.passage.nearby + (" independent" if link.is_lone and not link.passage.region.display else "")
    holds_with = partial(_holds_with, link, scope)
    rescue = side_facts.rescue(problem, nearby, _bounded(link, scope), holds_with, bool(unexplained or excuse))
    facts = ", ".join(f"${fact}$" for fact in rescue.facts) if rescue else ""
    if rescue and rescue.is_hinted:
        return _undecided(result, Notes.HOLDS_IF(facts=facts), rescue.facts)
    if unexplained:
        return _leaning_on(link, unexplained, problem, result)
    if excuse:
        return _undecided(result, excuse)
    edit = fix_for(link.step, scope, link.options)
    if edit is None and (old := _stale_definitions(link, tried[-1][0])):
        return _undecided(result, Notes.RESTS_ON_EARLIER(name=old[0].name.spelled))
    return replace(result, remark=f"it would hold if {facts}" if rescue else None, edit=edit)


def unless_the_text_excuses(link: Link, result: StepResult) -> StepResult:
    excuse = _from_the_text(link, result) if result.verdict is Verdict.REFUTED else None
    return _undecided(result, excuse) if excuse else result


def _undecided(result: StepResult, reason: Reason, facts: tuple[str, ...] = ()) -> StepResult:
    assuming = (*result.assuming, *facts)
    return replace(result, verdict=Verdict.UNDECIDED, why=reason, counterexample=None, assuming=assuming)


def _is_about_values(link: Link, result: StepResult, scope: Scope) -> bool:
    """Whether both sides apply the same unknown functions to the same things, so no property of them can matter."""
    if not result.is_because(Judging.UNKNOWN_FUNCTION, Evaluation.DEPENDS_ON_MEANING):
        return False
    problem = readings(link.step, scope, most=1)[0]
    if side_facts.has_kink(problem):
        return False
    left, right = (
        {to_latex(node) for node in walk(side) if _is_application(node)} for side in (problem.left, problem.right)
    )
    has_stray = any(letters.is_stray_index(name, link) for name in unknown_names(problem.left, problem.right))
    return left == right or (has_stray and problem.relation == "=" and not letters.unexplained(problem, link, scope))


def _is_application(node: t.Node) -> bool:
    return isinstance(node, t.Call) or (isinstance(node, t.Variable) and "(" in node.name.replace("{(#)}", ""))


def _bounded(link: Link, scope: Scope) -> set[str]:
    """The letters of which the author has just said where they lie."""
    bounds = [c for c in scope.conditions if is_bound(c) and link.explained.is_fresh(c, link.passage, within=4)]
    return set(mentions(*bounds))


def _holds_with(link: Link, scope: Scope, facts: tuple[str, ...]) -> bool:
    """First without the note's conditions, under which a glance may find no point at all."""
    simple = tuple(c for c in scope.conditions if all(name_of(x) or constant(x) is not None for x in c.items))
    scopes = [replace(scope, conditions=simple)] + ([scope] if simple != scope.conditions else [])
    try:
        rescuing = next((x for x in map(partial(scope_of, facts), scopes) if holds(link.step, x, link.options)), None)
    except Unread:
        return False
    # A fact that turns both sides into 0 would excuse any wrong factor.
    vanishes = Step(link.left, "=", Side("0", s.Digits("0")))
    return rescuing is not None and (any(map(is_constant, link.sides)) or not holds(vanishes, rescuing, link.options))


def _stale_definitions(link: Link, result: StepResult) -> list[Definition]:
    return [d for d in link.definitions_behind(result) if not link.explained.is_fresh(d, link.passage)]


def _from_the_text(link: Link, result: StepResult) -> Reason | None:
    region = link.passage.region
    around = prose.around(link.passage.sentence, region.after)
    if found := prose.DENYING.search(around):
        return Notes.DENIED(words=found[0])
    if found := prose.OTHER_ARITHMETIC.search(around):
        return Notes.NOT_EXACT(words=found[0])
    if stale := _stale_definitions(link, result):
        return Notes.OLD_DEFINITION(name=stale[0].name.spelled)
    if region.latex.startswith((r"\overset", r"\stackrel"), link.chain.offsets[link.place]):
        return Notes.CITES_REASON()
    if twin := _defined_twin(link):
        return Notes.DEFINED_TWIN(name=twin.name.spelled)
    if _is_round_number(link):
        return Notes.ROUND_NUMBER()
    if all(isinstance(side, s.Digits) for side in link.sides) and link.relation == "=":
        return Notes.PLAIN_NUMBERS()
    return None


def _defined_twin(link: Link) -> Definition | None:
    """A recent definition of a name of this step, but for a hat, a bar or a star."""
    used = {
        (name.stem.text, len(name.slots), name.font)
        for name in names_in(*link.sides)
        if not link.scope.reach(name.stem)
    }
    recent = [d for d in link.scope.definitions if link.memory.is_fresh(d, link.passage) and not d.arguments]
    reached = link.scope.reach(*link.sides)
    return next(
        (d for d in recent if d not in reached and (d.name.stem.text, len(d.name.slots), d.name.font) in used), None
    )


def _is_round_number(link: Link) -> bool:
    r"""As in 10/3 = 3 and 2^{10} = 10^3: a calculation with no letters ends in a round number next to its value."""
    last = s.factors(link.sides[1])[-1]
    if isinstance(last, s.Script) and last.base == s.Digits("10") and len(s.factors(link.sides[1])) <= 2:
        unit: s.Syntax = s.Command(r"\frac", (last, s.Digits("2")))
    elif isinstance(link.sides[1], s.Digits) and link.sides[1].text.isdigit() and constant(link.sides[1]):
        unit = s.Digits("1")
    else:
        return False
    gap = s.Group("|", "|", s.Terms(tuple(s.Group("(", ")", side) for side in link.sides), ("", "-")))
    is_close = Step(Side("", gap), "<", Side("", unit))
    return (
        link.relation == "="
        and not any(link.unknowns)
        and judge(is_close, link.scope, replace(link.options, prove=False)).verdict.holds
    )


def _misshapen(link: Link, result: StepResult, scope: Scope) -> StepResult:
    """A side is defined nowhere under the declared shapes. That refutes it only if they are still meant."""
    mentioned = s.stems(*link.sides, *(definition.body for definition in scope.reach(*link.sides)))
    used = [declaration for declaration in scope.declarations if declaration.name.root in mentioned]
    facts: list[Fact] = [*used, *scope.reach(*link.sides)]
    if not all(link.explained.is_fresh(fact, link.passage) for fact in facts):
        return _undecided(result, Notes.OLD_SHAPES(why=result.why or ""))
    if not facts and any(link.unknowns):
        return _undecided(result, Notes.IF_NUMBERS(why=result.why or ""))
    if excuse := _from_the_text(link, result):
        return _undecided(result, excuse)
    return replace(result, edit=fix_for(link.step, scope, link.options))


def _leaning_on(link: Link, names: list[str], problem: Problem, result: StepResult) -> StepResult:
    plain = [name for name in names if t.Variable(name) in walk(problem.left, problem.right)]
    for name in plain[:2] if problem.relation == "=" and link.options.prove and len(names) <= 4 else ():
        try:
            value = call_limited(_SOLVER, problem, name, seconds=link.options.proof_seconds)
        except Stopped:
            break
        if value:
            fact = f"{name} = {to_latex(value).replace(' + ', '+')}"
            return _undecided(result, Notes.HOLDS_IF(facts=f"${fact}$"), (fact,))
    shown = names[0].replace("#", r"\cdot")
    return _undecided(result, Notes.ONE_SIDED(name=shown))
