"""Rule 3: a step that fails may be a condition or an equation to solve, and no claim at all."""

from dataclasses import replace

from melon_proofs.judge import judge
from melon_proofs.latex import syntax as s
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.names import TRANSPOSE_MARKS, constant, is_label
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes import prose
from melon_proofs.notes.links import Link
from melon_proofs.notes.naming import is_bare_name, without_sign
from melon_proofs.notes.premises import holds
from melon_proofs.notes.unknowns import unknown_letters
from melon_proofs.reading.readings import Step, side_of
from melon_proofs.reading.scope import head_of, is_binder
from melon_proofs.reasons import Reason
from melon_proofs.reasons.notes import Notes
from melon_proofs.results import StepResult

TO_SOLVE = Notes.TO_SOLVE()
REARRANGED = Notes.REARRANGED()
_OPPOSITE = {"<": r"\ge", r"\le": ">", ">": r"\le", r"\ge": "<"}


def why_imposed(link: Link) -> Reason | None:
    """Why the step, should it fail, is laid down and not claimed. None if it is a claim."""
    left, right = link.unknowns
    if not left and not right:
        return _between_numbers(link)
    if link.relation in (r"\approx", r"\propto"):
        return None
    if link.relation in (r"\ne", r"\equiv"):
        return Notes.CONDITION() if link.relation == r"\ne" else Notes.DEFINITION()
    if any(map(is_constant, link.sides)) or not left or not right:
        return None if _has_definite_value(link) else Notes.VALUE_IMPOSED()
    if link.relation != "=" and any(map(is_bare_name, link.sides)) and has_no_calculation(link):
        return Notes.CONDITION()
    if not link.is_lone:
        return Notes.CONDITION() if _is_two_sided_bound(link) else None
    if link.chain.lead in (r"\Rightarrow", "if", "when", "where", "for") or _rearranges(link):
        return REARRANGED
    return _why_lone(link)


def has_no_calculation(link: Link) -> bool:
    return link.is_lone or "=" not in link.chain.relations


def is_constant(side: Syntax) -> bool:
    """A plain number, a zero vector or the identity."""
    base = s.base_of(side)
    is_array = isinstance(base, s.Digits) and bool(base.font)
    return constant(side) is not None or is_array or (isinstance(base, s.Letter) and base.text == "I")


def _between_numbers(link: Link) -> Reason | None:
    """Arithmetic is always a claim, unless its letters have values that may no longer be meant."""
    used = link.scope.reach(*link.sides)
    is_stale = any(not link.memory.is_fresh(definition, link.passage) for definition in used)
    return Notes.CONDITION() if used and link.is_lone and (is_stale or _is_supposed(link)) else None


def _is_supposed(link: Link) -> bool:
    lead_in = link.passage.lead_in
    ends = [found.end() for found in prose.SUPPOSING.finditer(lead_in)]
    return bool(ends) and not prose.CONCLUDING.search(lead_in, ends[-1])


def _has_definite_value(link: Link) -> bool:
    """Whether one side is a limit, a series or an improper integral: worked out, unless it normalises something."""
    is_analytic = any(node in (s.Word("lim"), s.Sign(r"\infty")) for node in s.descend(*link.sides))
    return is_analytic and link.relation == "=" and not _is_supposed(link) and s.Digits("1") not in link.sides


def _is_two_sided_bound(link: Link) -> bool:
    ends = link.chain.sides[0].syntax, link.chain.sides[-1].syntax
    is_bounded = "=" not in link.chain.relations and len(link.chain.relations) == 2
    return is_bounded and (_is_supposed(link) or any(map(is_constant, ends)))


def _rearranges(link: Link) -> bool:
    last = link.memory.last_equation(link.passage)
    if last is None or (last.signs[1] == "=") != (link.relation == "="):
        return False
    theirs, ours = unknown_letters(last, link.scope), link.unknowns[0] | link.unknowns[1]
    return 2 * len(theirs & ours) >= min(len(theirs), len(ours)) and not is_derivative(link.sides[0])


def _why_lone(link: Link) -> Reason | None:
    """A lone relation is a claim if one side works out the other."""
    left, right = link.unknowns
    nodes = list(s.descend(*link.sides))
    if is_derivative(link.sides[0]):
        return None
    head = s.factors(link.sides[0])
    states_a_function = len(head) == 2 and isinstance(head[0], s.Word) and head_of(link.sides[0]) and left == right
    if _is_supposed(link) and not states_a_function:
        return Notes.CONDITION()
    sizes = {size.lower() for node in nodes if is_binder(node) for size in s.stems(s.scripted(node).upper or s.NOTHING)}
    if any(map(_is_operator, nodes)) and (right - sizes <= left or len(left ^ right) <= 1 or link.relation != "="):
        return None
    is_turned_round = bool(prose.CONCLUDING.search(link.passage.lead_in) and link.scope.reach(*link.sides))
    if left != right and not (is_turned_round and (left <= right or right <= left)):
        is_worked_out = s.DOTS in nodes or prose.WORKING_OUT.search(link.passage.lead_in)
        return None if len(left ^ right) == 1 and is_worked_out else Notes.DIFFERENT_QUANTITIES()
    has_structure = any(isinstance(node, s.Group | s.Command | s.Word) or node == s.Letter("e") for node in nodes)
    compares_growth = link.relation != "=" and all(any(map(_is_power, s.descend(side))) for side in link.sides)
    return None if has_structure or is_turned_round or compares_growth else TO_SOLVE


def _is_power(node: Syntax) -> bool:
    return (
        isinstance(node, s.Script)
        and node.upper is not None
        and not is_label(node.upper)
        and node.upper not in TRANSPOSE_MARKS
    )


def may_be_solved(link: Link) -> bool:
    """Whether a lone equation is plain algebra in one letter, with no word of working it out: it may be a puzzle."""
    nodes = list(s.descend(*link.sides))
    is_algebra = not any(isinstance(node, s.Word | s.Sign) or node == s.Letter("e") for node in nodes)
    is_algebra &= not any(isinstance(node, s.Command) and node.name == r"\sqrt" for node in nodes)
    in_one_letter = (
        len(link.unknowns[0] | link.unknowns[1]) == 1 and all(link.unknowns) and not link.scope.reach(*link.sides)
    )
    is_equation = link.is_lone and link.relation == "=" and not any(map(is_derivative, nodes))
    return is_equation and is_algebra and in_one_letter and not prose.WORKING_OUT.search(link.passage.lead_in)


def _is_operator(node: Syntax) -> bool:
    takes_arguments = isinstance(node, s.Group) and isinstance(node.body, s.Listing | s.Related)
    return is_binder(node) or is_derivative(node) or takes_arguments or node in (s.Letter("E"), s.Letter("E", "bb"))


def is_derivative(side: Syntax) -> bool:
    first, *rest = s.factors(without_sign(side))
    if isinstance(first, s.Command) and first.name == r"\frac":
        return all(s.base_of(s.factors(part)[0]) in (s.Letter("d"), s.Sign(r"\partial")) for part in first.arguments)
    is_primed_call = bool(getattr(first, "primes", 0)) and len(rest) == 1 and isinstance(rest[0], s.Group)
    return is_primed_call or s.base_of(first) in (s.Sign(r"\nabla"), s.Sign(r"\partial"))


def is_impossible(link: Link, failure: StepResult) -> bool:
    """Whether nothing could make the step hold, so that it cannot be meant as a condition."""
    if link.relation == "=":
        return _is_another_constant(link, failure)
    if link.relation not in _OPPOSITE or "=" not in link.chain.relations[: link.place]:
        return False
    # A calculation ends in an inequality that the condition in its own sentence rules out.
    near = tuple(c for c in link.scope.conditions if link.memory.is_fresh(c, link.passage, within=1))
    if not near or prose.ends_sentence(link.passage.region.before):
        return False
    opposite = Step(link.left, _OPPOSITE[link.relation], link.right)
    return judge(opposite, replace(link.scope, conditions=near), link.options).verdict.holds


def _is_another_constant(link: Link, failure: StepResult) -> bool:
    """Whether the left side is set to one number, but always comes to another."""
    used = link.definitions_behind(failure)
    is_recent = all(link.memory.is_fresh(fact, link.passage) and constant(fact.body) is None for fact in used)
    if not failure.counterexample or constant(link.sides[1]) is None or _is_supposed(link) or not is_recent:
        return False
    try:
        value = side_of(failure.counterexample.left)
    except Unread:
        return False
    is_exact = constant(value.syntax) is not None and "." not in value.text
    return is_exact and holds(Step(link.left, "=", value), replace(link.scope, conditions=()), link.options)
