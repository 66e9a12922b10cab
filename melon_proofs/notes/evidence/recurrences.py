"""A recurrence that does not step."""

from collections.abc import Iterator

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import is_offset, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.scope import is_binder, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_TIME = s.Letter("t")


def standstills(left: Syntax, right: Syntax) -> Iterator[Reason]:
    """The new value is worked out from itself. The old value beside it may show that to be meant."""
    name, names = name_of(left, any_upper=True), list(names_in(right))
    if name is None or list(s.descend(right)).count(left) != 1 or any(map(is_binder, s.descend(right))):
        return
    is_next = any(isinstance(slot, s.Terms) and is_offset(slot) and slot.signs[1] == "+" for slot in name.slots)
    terms = s.signed_terms(right)
    if ("+", left) in terms:
        is_still = is_next and len(terms) > 1  # x_t = x_t + d is an assignment
    else:
        others = [other for other in names if other != name]
        is_driven = any(_TIME in other.slots for other in others)
        is_stepped = any(other.stem == name.stem for other in others)
        is_still = _TIME in name.slots and is_driven and not is_stepped and _is_carried(left, right)
    if is_still:
        yield Suspects.RECURRENCE_STANDS_STILL(name=name.spelled)


def _is_carried(value: Syntax, right: Syntax) -> bool:
    """Whether the value is weighted and something is added to it, perhaps inside one function."""
    match s.factors(right):
        case (s.Word() | s.Letter(), s.Group(body=body)):
            right = body
    terms = s.signed_terms(right)
    return len(terms) > 1 and any(sign == "+" and value in s.factors(term) for sign, term in terms)
