"""What the laws and the moments that a note has stated add to a plan."""

from collections.abc import Iterator
from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws import LAWS, Law
from melon_proofs.formula.terms import Term
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, applications, name_of
from melon_proofs.notes.facts import Extent, Fact, Origin, Sort, span_of
from melon_proofs.notes.plans import INDICES, Plan, Planner
from melon_proofs.notes.roles import Link
from melon_proofs.notes.sides import families_of, has_chance, is_derivative, is_measurement, letters_of
from melon_proofs.notes.unfolding import unfolded
from melon_proofs.reading.chance.facts import as_stated
from melon_proofs.reading.chance.named.spelling import spelled_law
from melon_proofs.reading.readings import Side, Step
from melon_proofs.reading.scope import Definition

_PROBABILITIES = ("P", "Pr")
_MODEL = s.Letter(r"\Xi")  # a variable that has the stated law


def fixes_chance(fact: Fact) -> bool:
    return isinstance(fact.content, Definition) or fact.content.signs[1] == r"\sim"


def with_measurements(planner: Planner, step: Step) -> Plan | None:
    """With E[X] = m as a condition on X, which bears on every formula about it."""
    sides = step.left.syntax, step.right.syntax
    measured = [x for x in planner.latest if isinstance(x.content, Definition) and is_measurement(x.content)]
    if not measured or not has_chance(*sides):
        return None
    plan = planner.plan(step, unfolded(sides[:1], sides[1:], [x for x in planner.latest if x not in measured]))
    letters = (plan.letters[0] | plan.letters[1]) - INDICES
    is_about_events = any(s.spell(head) in _PROBABILITIES for head, _ in applications(sides[0]))
    bearing = {
        known.head: replace(fact, content=s.Related((known.head, known.body), ("", "=")), sort=Sort.CONDITION)
        for fact in measured[::-1]
        if isinstance(known := fact.content, Definition) and fact not in planner.environment.distant
        if letters_of(known.arguments or s.NOTHING) & letters and known.head not in sides
        if is_about_events == (known.name.root in _PROBABILITIES)
    }
    return replace(plan, facts=(*plan.facts, *bearing.values())) if bearing else None


def moments_of_law(planner: Planner, link: Link) -> Iterator[Plan]:
    """That a function of variables with laws has the mean and the variance of the law that it is said to have."""
    variable, law = link.sides
    if link.relation != r"\sim" or isinstance(variable, s.Listing) or link.clause.looseness:
        return
    if not spelled_law(law, after_sim=True):
        return
    definitions = unfolded([variable], [law], planner.latest)
    if name_of(variable) and any(fact.span.sentence < link.sentence.number - 1 for fact in definitions):
        return  # the letter is used anew
    model = s.Related((_MODEL, law), ("", r"\sim"))
    stated = Fact(model, Sort.DECLARATION, span_of(link.sentence, link.formula), Origin.PROSE, Extent.SENTENCE)
    for moment in (s.Letter("E", "bb"), s.Word("Var")) if definitions or not name_of(variable) else ():
        ours, theirs = (s.run_of([moment, s.Group("[", "]", x)]) for x in (variable, _MODEL))
        plan = planner.plan(Step(Side(s.spell(ours), ours), "=", Side(s.spell(theirs), theirs)), definitions)
        laws = [x.content for x in plan.facts if isinstance(x.content, s.Related) and fixes_chance(x)]
        named = {name for statement in (*laws, law) for name in families_of(statement)}
        if laws and families_of(variable, plan.definitions) <= named and not any(x.is_bold for x in named):
            yield replace(plan, facts=(*plan.facts, stated))


def with_parameters(planner: Planner, plan: Plan) -> Plan | None:
    """A rate is positive, and a covariance matrix is symmetric."""
    implied = [own for fact in planner.environment.facts for own in _implied_by(fact, plan.step)]
    return replace(plan, facts=(*plan.facts, *implied)) if implied else None


def _implied_by(fact: Fact, step: Step) -> Iterator[Fact]:
    """Only what could matter to the step."""
    content = fact.content
    stated = as_stated(content) if isinstance(content, s.Related) and content.signs[1] == r"\sim" else None
    spelled = stated and spelled_law(stated.law, after_sim=True)
    if not spelled:
        return
    nodes = list(s.descend(step.left.syntax, step.right.syntax))
    for place in _positive_places(spelled.law) if isinstance(spelled.law, Law) and spelled.arguments else ():
        script = s.scripted(spelled.arguments[place])
        name = name_of(replace(script, upper=None) if script.upper == s.Digits("2") else script)
        if name is None or name.stem not in nodes:
            continue
        if spelled.law is LAWS["normal"] and (name.is_capital or name.is_bold):
            transposed = s.Script(name.syntax, upper=TRANSPOSE_MARKS[0])
            if any(node in TRANSPOSE_MARKS or is_derivative(node) for node in nodes):
                yield replace(fact, content=s.Related((transposed, name.syntax), ("", "=")), sort=Sort.CONDITION)
        elif step.relation != "=" or any(map(_minds_signs, nodes)):
            yield replace(fact, content=s.Related((name.syntax, s.Digits("0")), ("", ">")), sort=Sort.CONDITION)


def _positive_places(law: Law) -> list[int]:
    letters = [t.Variable(letter) for letter in law.parameters]
    conditions = law.valid(*map(Term, letters))
    return [place for place, letter in enumerate(letters) if t.Compare(letter, ">", t.ZERO) in conditions]


def _minds_signs(node: s.Syntax) -> bool:
    return getattr(node, "name", "") == r"\sqrt" or getattr(node, "opener", "") == "|" or isinstance(node, s.Related)
