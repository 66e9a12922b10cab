"""Which variables the tables have, and which of them make up the outcomes that expectations run over."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, Name, constant, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.latex.vocabulary import GREEK
from melon_proofs.reading.chance import events, facts, randomness
from melon_proofs.reading.chance.operators import AVERAGES, uses
from melon_proofs.reading.chance.tables.mentions import (
    MAIN,
    Mention,
    Slot,
    capital,
    is_simple,
    mentions,
    running_letters,
)
from melon_proofs.reading.context import Context
from melon_proofs.reasons.chance import Chance

REST = ""  # the axis of all that is random and has no axis of its own
_LABELS = ({0, 1}, {-1, 1}, {1, 2})
_BINARY = t.Values((t.ZERO, t.ONE))


@dataclass(frozen=True)
class Axis:
    """One variable of a table. Its values are numbered."""

    name: Name
    span: t.Span
    is_mentioned: bool = False  # in a probability, and not only in expectations
    element: Name | None = None  # names the family of the values, unless the numbers are the values
    member: Name | None = None  # the x_i that lists the values
    is_sample: bool = False  # there is one such variable for each value of an index


@dataclass
class Layout:
    axes: dict[str, Axis] = field(default_factory=dict)  # by the spelling of the variable
    tables: dict[str, list[str]] = field(default_factory=dict)  # the variables of each letter
    labels: dict[str, Name] = field(default_factory=dict)
    variable_of: dict[Slot, str] = field(default_factory=dict)
    space: str | None = None  # the letter of the table that expectations are taken under, if it is written
    outcome: list[str] = field(default_factory=list)  # the variables that they run over

    def axis_of(self, letter: Syntax) -> Axis | None:
        """The axis on which a letter stands for a value."""
        return next((self.axes[x] for slot, x in self.variable_of.items() if slot.value == letter), None)


def layout(cx: Context) -> Layout:
    state = cx.attempt.chance
    if state.layout is None:
        found = Layout()
        if mentions(cx).found:
            _add_tables(cx, found)
        if randomness.random_letters(cx):
            _add_outcome(cx, found)
        state.layout = found
    return state.layout


def _add_tables(cx: Context, found: Layout) -> None:
    known = mentions(cx)
    written = dict.fromkeys(slot for mention in known.found for slot in mention.slots)
    names = {slot: _variable(cx, slot) for slot in written if is_simple(slot)}
    targets = {names[slot] for mention in known.found for slot in mention.targets}
    variables = {slot: name for slot, name in names.items() if name in targets or not _is_parameter(cx, slot, name)}
    for letter in dict.fromkeys(mention.letter for mention in known.found if mention.letter not in known.untabled):
        own = [mention for mention in known.found if mention.letter == letter]
        slots = {slot: variables[slot] for mention in own for slot in mention.slots if slot in variables}
        if _can_be_table(cx, own, slots) and _needs_table(cx, letter, slots):
            found.tables[letter] = list(dict.fromkeys(name.spelled for name in slots.values()))
            found.labels[letter] = own[0].name
            found.variable_of |= {slot: name.spelled for slot, name in slots.items()}
    for name in dict.fromkeys(variables[slot] for slot in found.variable_of):
        found.axes[name.spelled] = _axis(cx, name, [slot for slot in found.variable_of if variables[slot] == name])
    _note_kin(cx, found)


def _is_parameter(cx: Context, slot: Slot, name: Name) -> bool:
    """Whether what is only ever conditioned on just picks the table, since nothing else bears on it."""
    known = mentions(cx)
    if any(slot.value in mention.settings for mention in known.found):
        return True
    is_listed = _is_summed(cx, slot) and bool(s.scripted(slot.value).lower) and not name.slots
    if is_listed or slot.variable or slot.value in known.summed - known.counted:
        return False
    groups = facts.independences(cx.scope)
    spoken = {x.stem.text.lower() for group in groups for block in (*group.blocks, group.given) for x in block}
    # Variables that are independent need not be so given another. Given a model's theta, they are meant to be.
    may_explain = bool(groups) and name.root not in GREEK
    return not (may_explain or name.stem.text.lower() in spoken or name in randomness.random_letters(cx))


def is_running(cx: Context, name: Name) -> bool:
    return bool(s.stems(*name.slots) & running_letters(cx))


def _variable(cx: Context, slot: Slot) -> Name:
    """A lone x or x' is a value of x, or of X if that is in use. So is x_i, unless each i has an x_i of its own."""
    name = slot.variable or name_of(slot.value)
    assert name is not None
    known = mentions(cx)
    written = [x.variable or name_of(x.value) for mention in known.found for x in mention.slots]
    family = [other for other in written if other and other.family == name.family and is_running(cx, other)]
    if family and (slot.variable or _is_sample(cx, family)):
        return min(family, key=lambda other: other.spelled) if is_running(cx, name) else name
    if slot.variable:
        return name
    plain = replace(name, lower=None, primes=0) if family else replace(name, primes=0)
    named = {x.variable for mention in known.found for x in mention.slots} | randomness.random_letters(cx)
    named |= {name_of(item) for use in uses(cx) if use.operator not in AVERAGES for item in s.listed(use.argument)}
    return capital(plain) if capital(plain) in named and plain not in named else plain


def _is_sample(cx: Context, family: list[Name]) -> bool:
    is_summed = any(name.syntax in mentions(cx).summed for name in family)
    return is_summed or family[0].upper is not None or any(map(_has_likelihood, cx.survey.sides))


@s.remembered
def _has_likelihood(side: Syntax) -> bool:
    return s.Sign(r"\prod") in s.descend(side) or any(map(_is_sum_of_logarithms, s.descend(side)))


def _is_sum_of_logarithms(node: Syntax) -> bool:
    heads = [s.base_of(item) for item in s.factors(node)]
    return any(
        a == s.Sign(r"\sum") and b in (s.Word("log"), s.Word("ln")) for a, b in zip(heads, heads[1:], strict=False)
    )


def _can_be_table(cx: Context, own: list[Mention], slots: dict[Slot, Name]) -> bool:
    known = mentions(cx)
    owners: dict[Syntax, set[Name]] = defaultdict(set)
    for slot, name in slots.items():
        owners[slot.value] |= {name} if constant(slot.value) is None else set()
    if len(set(slots.values())) > limits.TABLE_VARIABLES or any(len(names) > 1 for names in owners.values()):
        return False
    # A set, or a function that runs over all functions, cannot be numbered apart from its members.
    maps = {d.name for d in cx.scope.declarations if d.within and s.scripted(d.within).upper and not d.shape}
    values = {name_of(slot.value) for mention in own for slot in mention.slots}
    if values & maps or {name_of(slot.value) for slot in slots} & cx.survey.sets:
        return False
    moved = cx.survey.varied if _has_derivative(cx) else set()
    for mention in own:
        names = [slots[slot] for slot in mention.slots if slot in slots]
        indices = {x for slot in mention.slots if slot in slots for x in sample_indices(cx, slot, slots[slot])}
        if len(set(names)) < len(names) or len(indices) > 1 or not all(isinstance(x, s.Letter) for x in indices):
            return False
    for slot, name in slots.items():
        value = name_of(slot.value)
        indices = set(value.slots) if value and value.slots != name.slots else set()
        if (indices | {slot.value}) & known.limited or (value and value.root in moved):
            return False
    return True


def sample_indices(cx: Context, slot: Slot, variable: Name) -> list[Syntax]:
    """The i of z_i, where each i has a variable of its own."""
    name = slot.variable or name_of(slot.value)
    is_sample = name is not None and is_running(cx, variable)
    return [index for index in name.slots if s.stems(index) & running_letters(cx)] if name and is_sample else []


def _has_derivative(cx: Context) -> bool:
    signs = (s.Sign(r"\nabla"), s.Sign(r"\partial"), s.Word("lim"))
    return any(
        node in signs or (isinstance(node, s.Command) and s.factors(node.arguments[-1])[0] == s.Letter("d"))
        for node in s.descend(*cx.survey.formulas)
    )


def _needs_table(cx: Context, letter: str, slots: dict[Slot, Name]) -> bool:
    known, random = mentions(cx), randomness.random_letters(cx)
    is_summed = any(_is_summed(cx, slot) for slot in slots)
    if letter == MAIN and known.has_events:
        return is_summed
    if letter == MAIN and random and any(events.is_lone_event(slot.value) and not slot.variable for slot in slots):
        return False
    for name in set(slots.values()) & random:
        numbers = {constant(slot.value) for slot in slots if slots[slot] == name} - {None}
        is_conditioned = any(name in randomness.conditioned(cx, use) for use in uses(cx))
        if numbers and numbers != {0, 1} and not _declared_values(cx, name) and not is_conditioned:
            return False
    is_beside = any(mention.letter != letter for mention in known.found) and bool(known.summed)
    return (
        is_summed or is_beside or len(set(slots.values())) > 1 or any(x.variable or slots[x] in random for x in slots)
    )


def _is_summed(cx: Context, slot: Slot) -> bool:
    name, summed = name_of(slot.value), mentions(cx).summed
    return name is not None and any(x in (name.syntax, *name.slots) or is_short_for(x, slot.value) for x in summed)


def is_short_for(letter: Syntax, value: Syntax) -> bool:
    """Under a sum, authors leave out a letter's scripts and its bold."""
    stem = s.base_of(value)
    return isinstance(stem, s.Letter) and letter in (stem, replace(stem, font=""))


def _axis(cx: Context, name: Name, slots: list[Slot]) -> Axis:
    numbers = {number for slot in slots if (number := constant(slot.value)) is not None}
    values = [value for slot in slots if (value := name_of(slot.value))]
    is_sample = is_running(cx, name)
    if numbers and is_sample:  # they may all have one law
        cx.doubt(Chance.VARIABLE_CHANGES_WITH_INDEX())
    if numbers:
        return Axis(name, _listed(cx, name, numbers), True, is_sample=is_sample)
    span = t.Range(t.ONE, _size(cx, name))
    member = next((value for value in values if is_running(cx, value) and value.slots != name.slots), None)
    if is_sample:  # the C_k of z_n = C_k, and not the z_m of another sample
        member = next((name_of(x.value) for x in slots if x.variable and not is_own_value(x)), None)
    if member and len(member.slots) == 1 and is_running(cx, member):
        cx.assume(rf"\text{{the }} {member.spelled} \text{{ are all the values of }} {name.spelled}")
        return Axis(name, span, True, member=member, is_sample=is_sample)
    subscripts = {slot for other in cx.survey.names if other.stem.text not in "Ef" for slot in other.slots}
    if any(x.root in INDEX_LETTERS or x.syntax in mentions(cx).counted for x in values):
        return Axis(name, span, True, is_sample=is_sample)
    if any(x.syntax in subscripts and not x.is_capital for x in values):
        return Axis(name, span, True, is_sample=is_sample)
    return Axis(name, span, True, Name(min(values, key=lambda x: x.is_capital).stem), is_sample=is_sample)


def is_own_value(slot: Slot) -> bool:
    """Whether the value has no index but the variable's, as in Y_i = y_i."""
    value = name_of(slot.value)
    return not (value and slot.variable and set(value.slots) - set(slot.variable.slots))


def _size(cx: Context, name: Name) -> t.Expr:
    r"""How many values the variable has: |\mathcal{X}|, if the problem has that."""
    written = s.Group("|", "|", s.Letter(name.stem.text.upper(), "cal"))
    if written in s.descend(*cx.survey.formulas):
        if isinstance(size := cx.read(written), t.Variable):
            return size
        cx.doubt(Chance.VALUES_UNKNOWN())
    return cx.sizes.named(f"n_{{{name.spelled}}}")


def _declared_values(cx: Context, name: Name) -> tuple[Fraction, ...] | None:
    return next((d.domain.values for d in cx.scope.declarations if d.name == name), None)


def _listed(cx: Context, name: Name, numbers: set[Fraction]) -> t.Span:
    declared = _declared_values(cx, name)
    if declared and numbers <= set(declared):
        return t.Values(tuple(map(t.number, declared)))
    if len(numbers) == 1:
        numbers = numbers | {Fraction(0 if numbers == {1} else 1)}
    if numbers not in _LABELS:
        cx.doubt(Chance.VALUES_UNKNOWN())
    has_gaps = numbers not in _LABELS and any(b - a != 1 for a, b in pairwise(sorted(numbers)))
    if has_gaps and not cx.choose(("no other values", name)):
        numbers = numbers | {max(numbers) + 1}  # stands for all the others
    else:
        cx.assume(rf"{name.spelled} \in \{{{', '.join(map(str, sorted(numbers)))}\}}")
    return t.Values(tuple(t.number(number) for number in sorted(numbers)))


def _note_kin(cx: Context, found: Layout) -> None:
    """Variables are taken to be unrelated, which x and x_j, or D and the x_i, are not."""
    names = [axis.name for axis in found.axes.values()]
    parameters = [name_of(slot.value) for x in mentions(cx).found for slot in x.given if slot not in found.variable_of]
    for first in names:
        for second in (*names, *filter(None, parameters)):
            are_siblings = first.stem == second.stem and first.slots and len(first.slots) == len(second.slots)
            if first != second and first.stem.text.lower() == second.stem.text.lower() and not are_siblings:
                cx.doubt(Chance.VARIABLES_MAY_OVERLAP(first=first.spelled, second=second.spelled))
    running = [axis.name for axis in found.axes.values() if axis.is_sample or axis.member]
    for name in names if running else ():
        if name not in running and not all(name.root in s.stems(side) for side in cx.survey.sides):
            cx.doubt(Chance.VARIABLES_MAY_OVERLAP(first=name.spelled, second=running[0].spelled))


def _add_outcome(cx: Context, found: Layout) -> None:
    random = randomness.random_letters(cx)
    shared = [x for x, axis in found.axes.items() if randomness.key(axis.name) in random and not axis.is_sample]
    letters = sorted(found.tables, key=lambda letter: letter != MAIN)
    found.space = next((letter for letter in letters if set(shared) & set(found.tables[letter])), None)
    own = [name for use in uses(cx) for name in randomness.conditioned(cx, use) if randomness.key(name) in random]
    needs_rest = bool(own or shared)
    own += randomness.independent(cx)
    as_events = sorted(random, key=lambda name: name.spelled) if randomness.are_events(cx) else []
    for name in (*as_events, *own):
        if name.spelled not in found.axes:
            span = _BINARY if as_events else t.Range(t.ONE, cx.sizes.named(rf"|\Omega_{{{name.spelled}}}|"))
            found.axes[name.spelled] = Axis(name, span)
    found.outcome = list(dict.fromkeys([*shared, *(name.spelled for name in (*as_events, *own))]))
    placed = {found.axes[x].name for x in found.outcome}
    others = random - {randomness.key(name) for name in placed if not name.slots or facts.is_family(name)}
    if not found.outcome or (others and needs_rest):
        found.axes[REST] = Axis(Name(s.Letter(r"\omega")), t.Range(t.ONE, cx.sizes.named(r"|\Omega|")))
        found.outcome.append(REST)
    if found.space:
        found.tables[found.space] = list(dict.fromkeys(found.tables[found.space] + found.outcome))


def domain_of(span: t.Span) -> Domain:
    if isinstance(span, t.Values):
        return Domain(True, values=tuple(x.value for x in span.items if isinstance(x, t.Number)))
    return Domain(whole=True, low=Fraction(1))
