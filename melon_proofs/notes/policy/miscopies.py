"""The grounds for a suspect that come of how the passage writes the same thing elsewhere."""

from itertools import pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS
from melon_proofs.notes import diagnosis
from melon_proofs.notes.case import Case
from melon_proofs.notes.evidence.differences import edit_between
from melon_proofs.notes.sides import size_of
from melon_proofs.reasons import Reason
from melon_proofs.reasons.reading import Reading
from melon_proofs.reasons.suspects import Suspects

_MISSHAPEN = (Reading.HOLDS_IF_READ_AS, Reading.COLUMNS_MULTIPLIED, Reading.CANNOT_MULTIPLY)
_SLIPS = ("sign", "constant", "exponent", "index", "transpose")  # another letter or factor makes another quantity
_SMALLEST_RESULT = 20  # in parts; shorter results differ by one edit on purpose


def transpose_lost(case: Case) -> Reason | None:
    """Two columns stand in a row, though their author writes such a product with a transpose."""
    link = case.link
    if not case.is_open or link.relation != "=" or case.proof:
        return None
    near = (chain.syntax for formula in case.environment.passage for chain in formula.chains)
    is_likely = (case.other_reading and _has_transpose(*link.sides)) or (
        case.is_claim
        and _has_letters_in_a_row(*link.sides)
        and _has_transpose(*near)
        and case.failure.is_because(*_MISSHAPEN)
    )
    return case.ask(diagnosis.lost_transpose, case.closest) if is_likely else None


def _has_transpose(*formulas: s.Syntax) -> bool:
    return any(node in TRANSPOSE_MARKS for node in s.descend(*formulas))


def _has_letters_in_a_row(*sides: s.Syntax) -> bool:
    """Two small ones, with no power or transpose."""

    def is_bare(factor: s.Syntax) -> bool:
        script = s.scripted(factor)
        return isinstance(script.base, s.Letter) and script.base.text.islower() and script.upper is None

    runs = (node.items for node in s.descend(*sides) if isinstance(node, s.Run))
    return any(is_bare(one) and is_bare(other) for run in runs for one, other in pairwise(run))


def unlike_earlier_result(case: Case) -> Reason | None:
    """A long result is concluded for something that an earlier calculation made equal to nearly the same."""
    link, right = case.link, case.link.step.right
    is_variant = not link.mood.is_concluded or link.clause.is_conditional or link.clause.is_contrasted
    if link.relation != "=" or is_variant or size_of(right.syntax) < _SMALLEST_RESULT or case.proof:
        return None
    ours = {side.syntax for side in link.chain.sides[: link.place + 1]}
    facts = (*case.environment.earlier_rows, *case.environment.facts)
    earlier = (x for fact in facts for x in fact.links if x.sentence.number < link.sentence.number)
    equal = [x for x in earlier if {*x.chain.relations} == {"="} and ours & {side.syntax for side in x.chain.sides}]
    if any(side.syntax == right.syntax for other in equal for side in other.chain.sides):
        return None
    has_root = any(getattr(node, "name", "") == r"\sqrt" for node in s.descend(right.syntax))  # it has either sign
    for other in reversed(equal):
        change = None if other.sides[1] in ours else edit_between(right, other.step.right)
        if change and change.kind in _SLIPS and not (change.kind == "sign" and has_root):
            is_sound = not (other.clause.is_conditional or case.docket.is_reported(other))
            line = str(other.line)
            return Suspects.DIFFERS_FROM_LINE(old=change.old, new=change.new, line=line) if is_sound else None
    return None
