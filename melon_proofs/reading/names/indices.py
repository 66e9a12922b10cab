"""Which of a name's scripts are indices, like the i of x_i, and which belong to the name, like the w of S_w."""

from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, Name, could_index, name_of, script_items, with_digits_apart
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.scope import names_in
from melon_proofs.reasons.reading import Reading


def regrouped(cx: Context, name: Name) -> Name:
    """x_{2i} has one index where x has one elsewhere, and r_{jst} has three where sums or a definition say so."""
    lower = name.lower
    if isinstance(lower, s.Related | s.Listing) and lower.signs[1:] in ((r"\to",), (r"\mid",)):
        runs = any(s.spell(item) in cx.survey.counters for item in lower.items) and not cx.scope.reach(name.stem)
        return replace(name, lower=s.Listing(lower.items, ("", ","))) if runs else name  # P_{s \to s'} has two
    if not isinstance(lower, s.Run) or any(lower.signs):
        return name
    match lower.items:
        case (s.Digits(text), s.Letter()) if text not in ("0", "1"):
            as_product = replace(name, lower=s.Terms((lower,), ("+",)))
            has_one_index = as_product.family in cx.survey.families
            others = [other for other in cx.survey.names if other.family == name.family]
            if has_one_index and all(isinstance(other.slots[0], s.Digits) for other in others):
                return as_product
        case items if len(items) > 2 and lower in name.slots:
            letters = set(map(s.spell, items))
            can_run = letters <= INDEX_LETTERS | cx.survey.counters | cx.bindings.keys()
            siblings = (other for other in cx.scope.reach(name.stem) if other.name.stem == name.stem)
            is_defined = any(len(other.name.slots) == len(items) for other in siblings)
            if is_defined or (can_run and letters & cx.survey.counters):
                return replace(name, lower=s.Listing(items, ("", *[","] * (len(items) - 1))))
    return name


def is_index(cx: Context, name: Name, slot: Syntax) -> bool:
    letters = s.stems(slot) | {s.spell(slot)}
    if letters & cx.bindings.keys() and not isinstance(slot, s.Run):
        return True
    if _is_parameter(cx, name, slot):
        return True
    if not could_index(slot):
        return False
    if isinstance(slot, s.Digits):
        # A survey cannot tell a label above from a power, and knows the name without it.
        is_below = slot in script_items(name.lower) and isinstance(name.upper, s.Letter)
        families = {name.family, replace(name, upper=None).family if is_below else ""}
        return bool(families & cx.survey.families) and _digits_index(cx, name)
    has_value = any(d.head == slot and _is_index_value(d.body) for d in cx.scope.definitions)
    if has_value and not cx.dialect.gathered_facts:
        return True
    is_letter = len(s.spell(slot)) == 1 and s.spell(slot) not in habits.LABELS
    is_member = (own := name_of(slot)) is not None and own.is_numbered and own.family in cx.survey.families
    is_among_indices = name.family in cx.survey.families and (is_letter or is_member)
    return is_among_indices or bool(letters & (INDEX_LETTERS | cx.survey.counters))


def _is_index_value(body: Syntax) -> bool:
    """Whether a letter that is defined as this, as in b = 2 or a = i, can be a subscript."""
    return s.spell(body).isdigit() or s.spell(body) in INDEX_LETTERS


def _digits_index(cx: Context, name: Name) -> bool:
    """Whether x_1 is a member of the family x_i, and not a name that has been given a shape of its own."""
    declared = [d for d in cx.scope.declarations if d.name.family == name.family]
    return len({d.shape for d in declared}) < 2


def split_slots(cx: Context, name: Name) -> tuple[str, tuple[Expr, ...]]:
    """The name's template, and its indices."""
    if with_digits_apart(name).family in cx.survey.families:
        name = with_digits_apart(name)
    are_indices = [is_index(cx, name, slot) for slot in name.slots]
    if any(are_indices) and isinstance(name.lower, s.Run):
        are_indices = [index or could_index(slot) for slot, index in zip(name.slots, are_indices, strict=True)]
    slots = list(zip(name.slots, are_indices, strict=True))
    labels = [slot for slot, index in slots if not index]
    if any(used.spelled in cx.bindings for used in names_in(*labels)):
        raise NoMeaning(Reading.INDEX_UNCLEAR(name=name.spelled))
    if not any(are_indices):
        return name.spelled, ()
    template = name.with_slots(["#" if index else s.spell(slot) for slot, index in slots])
    return template, tuple(cx.index(slot) for slot, index in slots if index)


def is_discrete(cx: Context, expr: Expr) -> bool:
    """Whether the expression can be an index: no limit, integral or derivative moves it."""
    return is_scalar(expr) and all(node in cx.attempt.spans for node in walk(expr) if isinstance(node, t.Bound))


def note_index(cx: Context, axis: tuple[str, int], index: Expr) -> None:
    """Learn the range of a family's index from the sums that run over it."""
    cx.counting(index, least=None)
    span = cx.attempt.spans.get(index) if isinstance(index, t.Bound) else None
    if isinstance(span, t.Range):
        known = cx.attempt.axes.setdefault(axis, [])
        if known and known[0].low == span.low:
            cx.sizes.unify(known[0].high, span.high)
        known.append(span)


def _is_parameter(cx: Context, name: Name, slot: Syntax) -> bool:
    r"""Whether a subscript is an argument, as the \theta of \pi_\theta(a) is where \theta varies."""
    return isinstance(slot, s.Letter) and s.spell(slot) in cx.survey.varied and name in cx.survey.calls
