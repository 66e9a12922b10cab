"""The ground for a suspect where a step only rearranges its own names, and no one edit mends it."""

from collections import Counter
from collections.abc import Iterator

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, TRANSPOSE_MARKS, applications
from melon_proofs.notes import diagnosis
from melon_proofs.notes.case import OF_FUNCTIONS, Case
from melon_proofs.notes.facts import Sort
from melon_proofs.notes.language import Mood, Property
from melon_proofs.notes.policy import doubts, isolation
from melon_proofs.notes.policy.calculations import shown
from melon_proofs.notes.roles import Act
from melon_proofs.notes.sides import has_chance, is_derivative, letters_of, size_of
from melon_proofs.reading.scope import Definition, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects
from melon_proofs.results import Verdict

_SMALLEST_STEP = 18  # in parts; a shorter one is as likely a property of its letters
_PUT_IN = (Sort.DEFINITION, Sort.VALUE, Sort.ROW)


def fails_by_itself(case: Case) -> Reason | None:
    """Both sides have the same names, and the passage has said nothing that could make up the difference."""
    link = case.link
    if link.role.act is not Act.CLAIMS or link.relation != "=" or link.mood.is_imposed or not case.is_open:
        return None
    is_worked = not link.is_lone or link.mood is Mood.WORKED_OUT or is_derivative(link.sides[0])
    if not is_worked or size_of(*link.sides) < _SMALLEST_STEP or has_chance(*link.sides):
        return None
    if not _keeps_its_names(case) or _may_use_a_custom(*link.sides):
        return None
    if any(_ties(case)) or isolation.may_rest_on_words(case):
        return None
    result = case.failure
    if result.is_because(*OF_FUNCTIONS) and _has_any_functions(case):
        result = case.ask(diagnosis.for_any_function, case.closest)
    point = result.counterexample if result.verdict is Verdict.REFUTED else None
    if not point or case.other_reading or doubts.looseness(case) or case.excuse(case.closest, Property):
        return None
    if isolation.may_be_no_identity(case) or any(repair.kind == "bound" for _, repair in case.repairs):
        return None  # a last term may be known to be 0, or a last factor 1
    return Suspects.FAILS_BY_ITSELF(at=shown(point))


def _keeps_its_names(case: Case) -> bool:
    """With the definitions put in. A derivative may lose some."""
    plan = case.closest
    left, right = plan.names
    if not plan.letters[1] or any(x in case.environment.distant for x in plan.grounds if x.sort in _PUT_IN):
        return False
    return right <= left if is_derivative(case.link.sides[0]) else right == left


def _ties(case: Case) -> Iterator[s.Syntax]:
    """The equations in nothing but its letters that the passage has had, and that were not used."""
    link, plan = case.link, case.closest
    letters = set().union(*plan.letters, *map(letters_of, link.sides), "it")
    used = [link.chain, *(other.chain for fact in plan.grounds for other in fact.links)]
    earlier = (x for x in case.environment.passage if x.number <= link.sentence.formulas[-1].number)
    # Other formulas for a function, and its other derivatives, cannot change the derivative of the one that was used.
    functions = {x.name for x in plan.definitions if x.name in set(names_in(link.sides[0]))}
    for chain in (x for formula in earlier for x in formula.chains if x not in used):
        if is_derivative(link.sides[0]) and functions.intersection(names_in(chain.sides[0].syntax)):
            continue
        own = set().union(*(letters_of(side.syntax) for side in chain.sides[:2]))
        if chain.relations[:1] in (("=",), (":=",), (r"\equiv",)) and own - INDEX_LETTERS and own <= letters:
            yield chain.syntax


def _may_use_a_custom(left: s.Syntax, right: s.Syntax) -> bool:
    """U^T U may be known to cancel, a density to integrate to 1, and a sequence to have a recurrence."""
    nodes = list(s.descend(left, right))
    is_shifted = any(isinstance(x, s.Script) and isinstance(x.lower, s.Terms) for x in nodes)
    is_unbounded = any(isinstance(x, s.Run) and s.Sign(r"\int") in x.items for x in nodes)
    before, after = (Counter(name for name in names_in(side) if name.is_capital) for side in (left, right))
    has_arrays = any(node in TRANSPOSE_MARKS for node in nodes)
    return is_shifted or is_unbounded or (has_arrays and any(lost > 1 for lost in (before - after).values()))


def _has_any_functions(case: Case) -> bool:
    """Both sides apply them to the same things, and none is defined. A bracket with a sum is likelier a factor."""
    sides, (ours, theirs) = case.link.sides, case.closest.names
    left, right = ({call for call in applications(side) if not isinstance(call[1].body, s.Terms)} for side in sides)
    defined = {x.content.name.stem for x in case.environment.facts if isinstance(x.content, Definition)}
    return left == right and ours == theirs and defined.isdisjoint(head.base for head, _ in left)
