"""What a note claims. These are the rules of docs/checking.md, in their order.

1. What is marked as a definition, an update or a constraint is given, and so is a name that gets a value.
2. Any other step is judged (premises.py). If it holds, its intent does not matter.
3. If it fails, it may be a condition or an equation to solve (imposed.py). Then it is given.
4. A usual side fact may rescue it (side_facts.py). If the prose hints at that fact, it is undecided.
5. It may lean on what the note says elsewhere of a letter (letters.py). Then it is undecided too.
6. What is left is refuted (excuses.py).
"""

from dataclasses import dataclass

from melon_proofs.judge import judge
from melon_proofs.latex import syntax as s
from melon_proofs.latex import vocabulary as v
from melon_proofs.notes import naming
from melon_proofs.notes.excuses import after_excuses, unless_the_text_excuses
from melon_proofs.notes.imposed import (
    REARRANGED,
    TO_SOLVE,
    has_no_calculation,
    is_constant,
    is_impossible,
    may_be_solved,
    why_imposed,
)
from melon_proofs.notes.links import Link
from melon_proofs.notes.premises import attempts
from melon_proofs.reading.scope import Definition
from melon_proofs.reasons import Reason
from melon_proofs.reasons.notes import Notes
from melon_proofs.results import StepResult, Verdict

_MARKED = {
    ":=": Notes.DEFINITION(),
    r"\leftarrow": Notes.UPDATE(),
    r"\in": Notes.DECLARATION(),
    r"\sim": Notes.DISTRIBUTION(),
}
_ROUGH = (r"\approx", r"\propto")


@dataclass(frozen=True)
class Ruling:
    result: StepResult
    defines: Definition | None = None
    lays_down: bool = False  # whether later steps may lean on it as a condition


def ruling_on(link: Link) -> Ruling:
    return _marked(link) or _named(link) or _judged(link)


def _given(link: Link, reason: Reason, defines: Definition | None = None, lays_down: bool = False) -> Ruling:
    return Ruling(StepResult(Verdict.GIVEN, link.left.text, link.relation, link.right.text, reason), defines, lays_down)


def _marked(link: Link) -> Ruling | None:
    left, right = link.sides
    if link.left.is_empty or link.right.is_empty:
        return _given(link, Notes.SIDE_IN_PROSE())
    if link.relation in (":=", r"\leftarrow"):
        definition = naming.as_definition(left, right, link.scope) or naming.as_definition(right, left, link.scope)
        return _given(link, _MARKED[link.relation], definition)
    if link.relation not in v.COMPARISONS:
        return _given(link, _MARKED.get(link.relation, Notes.NO_COMPARISON()), lays_down=True)
    if link.constrained:
        return _given(link, Notes.CONSTRAINT(), lays_down=True)
    if any(isinstance(side, s.Listing) and set(side.signs) <= {"", ","} for side in link.sides):
        return _given(link, Notes.RANGE(), lays_down=True)
    if link.is_lone and link.statement in link.scope.conditions:
        return _given(link, Notes.CONDITION_AGAIN(), lays_down=True)
    return None


def _named(link: Link) -> Ruling | None:
    scope, (left, right) = link.scope, link.sides
    on_left, on_right = naming.as_definition(left, right, scope), naming.as_definition(right, left, scope)
    if on_right and not on_left and on_right.name.stem.text.lower() in link.unknowns[0] | _constants_in(right):
        on_right = None  # a calculation ends in one of its own letters, or in e or pi
    found = [definition for definition in (on_left, on_right) if definition]
    new = [definition for definition in found if not naming.is_known(definition, scope)]
    if link.relation in _ROUGH:
        return _given(link, Notes.ROUGH_VALUE()) if on_left in new and not link.place else None
    if link.relation not in ("=", r"\equiv"):
        bounded = found if any(map(is_constant, link.sides)) else new
        is_bound = any(definition.arguments is None for definition in bounded) and has_no_calculation(link)
        return _given(link, Notes.CONDITION(), lays_down=True) if is_bound else None
    if not link.place and naming.names_an_unknown_function(left, right, scope):
        return _given(link, Notes.FIRST_VALUE())
    if not found:
        return None
    if _could_agree(link, found, new):
        result, _ = attempts(link, link.memory, likely=False, premises=False)[-1]
        if result.verdict.holds:
            return Ruling(result, new[0] if new and new[0].arguments else None)
        if not new and naming.is_worked_example(found[0], scope):
            return None
    definition = (new or found)[0]
    reason = Notes.UPDATE() if scope.is_circular(definition) else Notes.DEFINITION() if new else Notes.NEW_DEFINITION()
    return _given(link, reason, definition)


def _constants_in(side: s.Syntax) -> set[str]:
    return {s.spell(side)} & {"e", r"\pi"}


def _could_agree(link: Link, found: list[Definition], new: list[Definition]) -> bool:
    """Whether the name may have this value already: it is defined, or stands on both sides, or is an entry."""
    left, right = link.unknowns
    if new:
        return all(
            definition.name.stem.text.lower() in left & right or definition.name.root == r"\sigma" for definition in new
        )
    return left <= right or right <= left or len(left ^ right) <= 2


def _judged(link: Link) -> Ruling:
    if imposed := why_imposed(link):
        result, _ = attempts(link, link.memory, likely=False, premises=imposed == REARRANGED or not link.is_lone)[-1]
        if result.verdict.holds:
            return Ruling(result, lays_down=link.relation != "=" or imposed == REARRANGED)
        if not is_impossible(link, result):
            return _given(link, imposed, lays_down=link.relation != r"\equiv")
        return Ruling(unless_the_text_excuses(link, judge(link.step, link.scope, link.options)))
    tried = attempts(link, link.explained)
    if tried[-1][0].verdict.holds:
        return Ruling(tried[-1][0])
    result = after_excuses(link, tried)
    if result.verdict is Verdict.REFUTED and result.edit is None and may_be_solved(link):
        return _given(link, TO_SOLVE, lays_down=True)
    return Ruling(result, lays_down=link.relation == "=" and result.verdict is Verdict.UNDECIDED)
