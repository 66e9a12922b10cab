"""What the derivatives of a step show about its letters."""

from collections import Counter

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import name_of
from melon_proofs.reading.calculus.leibniz import derivatives_in
from melon_proofs.reading.context import Context
from melon_proofs.reading.scope import names_in


def note_derivatives(cx: Context) -> None:
    """The f of df/dx is no value beside f(x), nor is p_w beside p_w(x).

    The l of z^{(l+1)} and the a and b of v_{ab} are indices.
    """
    survey = cx.survey
    pairs = list(derivatives_in(*survey.formulas)) if survey.varied else []
    if not pairs:
        return
    uses = Counter(names_in(*survey.formulas))
    in_signs = Counter(name for by, body in pairs for name in (by.name, name_of(body)) if name in survey.calls)
    for name, count in in_signs.items():
        if name and uses[name] <= count + len(survey.calls[name]):
            survey.bare.discard(name)
    survey.bare -= {name for name in survey.calls if any(by.quantity in name.slots for by, _ in pairs)}
    for name in (by.name for by, _ in pairs if by.name):
        is_entry = isinstance(name.lower, s.Run | s.Listing) and len(name.slots) == 2
        slots = [slot for slot in name.slots if isinstance(slot, s.Terms) or (is_entry and isinstance(slot, s.Letter))]
        survey.counters |= s.stems(*slots)
        layers = [d.name for d in cx.scope.definitions if d.name.family == name.family]
        if layers and all(any(isinstance(slot, s.Terms) for slot in layer.slots) for layer in layers):
            cx.attempt.pinned_families.add(name.family)  # the next layer is no condition on this one
