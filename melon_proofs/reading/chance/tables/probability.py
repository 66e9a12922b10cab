"""p(x | y) and its kin as entries of a joint table, and the sums and integrals over their variables."""

from dataclasses import replace
from fractions import Fraction
from functools import reduce

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Domain, Kind
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.formula.walk import walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.names import Name, applications, constant, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance import events, outcomes, randomness
from melon_proofs.reading.chance.tables import joint
from melon_proofs.reading.chance.tables.integrals import Integral, is_everything
from melon_proofs.reading.chance.tables.layout import (
    Axis,
    domain_of,
    is_own_value,
    is_short_for,
    layout,
    sample_indices,
)
from melon_proofs.reading.chance.tables.mentions import Mention, Slot, mention_of, mentions
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.scope import is_binder
from melon_proofs.reasons.chance import Chance

_WEIGHTS = {"w", r"\theta", r"\beta"}


def tabled(cx: Context, name: Name, argument: Syntax) -> Mention | None:
    """The call as a mention of a table, if one holds it."""
    found = layout(cx)
    mention = mention_of(cx, name, argument) if found.tables else None
    if mention is None or mention.letter not in found.tables or events.is_event(name, argument):
        return None
    return mention if all(_variable(cx, slot) in found.tables[mention.letter] for slot in mention.targets) else None


def _variable(cx: Context, slot: Slot) -> str | None:
    found = layout(cx)
    spelled = slot.variable.spelled if slot.variable else s.spell(slot.value)
    return found.variable_of.get(slot) or (spelled if spelled in found.axes else None)


def probability(cx: Context, name: Name, argument: Syntax, mention: Mention) -> Expr:
    """A density is a mass divided by the widths of its cell."""
    value, places = mass(cx, mention)
    widths = [width for slot in mention.targets if (width := _width(cx, slot, places[slot], mention))]
    meaning = t.Divide(value, reduce(t.Multiply, widths)) if widths else value
    pieces, shown = [], []
    for sign, item in zip(s.separators(argument), s.listed(argument), strict=True):
        slot = next((slot for slot in places if item == slot.value or s.parts(item)[1:] == (slot.value,)), None)
        is_moving = slot is not None and not isinstance(places[slot], t.Variable)
        shown += [places[slot]] if slot and is_moving else []
        start = f"{s.spell(item.items[0])}=" if isinstance(item, s.Related) else ""
        pieces += [sign, start + "#" if is_moving else s.spell(item)]
    return t.Notation(f"{name.spelled}({s.join(pieces)})", tuple(shown), meaning)


def mass(cx: Context, mention: Mention) -> tuple[Expr, dict[Slot, Expr]]:
    """The probability of the cell, and its place along each variable."""
    table = table_of(cx, mention)
    variables = {slot: x for slot in mention.slots if (x := _variable(cx, slot)) in table.variables and x}
    places = {slot: place_of(cx, slot, layout(cx).axes[x]) for slot, x in variables.items()}
    targets, given = ({variables[x]: places[x] for x in xs if x in places} for xs in (mention.targets, mention.given))
    return joint.conditional(cx, table, targets, given), places


def table_of(cx: Context, mention: Mention) -> joint.Table:
    found = layout(cx)
    variables = found.tables[mention.letter]
    label = found.labels[mention.letter].spelled
    if mention.name != found.labels[mention.letter] and mention.name.root in "pPqQ":
        cx.assume(f"{mention.name.spelled} = {label}")
    cx.assume(label + r" \text{ is a distribution}")
    parameters = _parameters(cx, mention)
    samples = [x for slot in mention.slots if (own := _variable(cx, slot)) for x in _indices(cx, slot, own)]
    if not samples and any(found.axes[x].is_sample for x in variables):
        cx.doubt(Chance.VARIABLE_CHANGES_WITH_INDEX())
    pieces = dict(_parameter(cx, parameter) for parameter in sorted({*parameters, *samples}, key=s.spell))
    template = f"{label}^{{[{','.join(piece for piece, _ in pieces)}]}}" if pieces else label
    return joint.Table(template, tuple(variables), tuple(value for values in pieces.values() for value in values))


def _indices(cx: Context, slot: Slot, variable: str) -> list[Syntax]:
    return sample_indices(cx, slot, layout(cx).axes[variable].name)


def _parameters(cx: Context, mention: Mention) -> frozenset[Syntax]:
    r"""Those that pick the table. p(z) beside p_\theta(x | z) has the same, unless p_\theta(z) is written too."""

    def own(other: Mention) -> frozenset[Syntax]:
        return frozenset(slot.value for slot in other.given if _variable(cx, slot) not in variables)

    def shape(other: Mention) -> tuple[frozenset[str | None], ...]:
        return tuple(frozenset(_variable(cx, slot) for slot in xs) - {None} for xs in (other.targets, other.given))

    variables = layout(cx).tables[mention.letter]
    others = [other for other in mentions(cx).found if other.letter == mention.letter]
    mine, settings = own(mention), {own(other) & other.settings for other in others} - {frozenset()}
    shared = settings.pop() if len(settings) == 1 else frozenset()
    if shared and not mine & shared and not any(own(x) & shared and shape(x) == shape(mention) for x in others):
        letters = ", ".join(sorted(map(s.spell, shared)))
        cx.assume(rf"{mention.name.spelled}(\cdot) = {mention.name.spelled}(\cdot; {letters})")
        return mine | shared
    for left_out in sorted({x for other in others for x in own(other)} - mine, key=s.spell):
        if _is_left_out_by_custom(cx, mention, left_out, others):
            mine |= {left_out}
            continue
        stem = s.base_of(left_out)
        is_model = not isinstance(stem, s.Letter) or stem.text in (*v.GREEK, *"mMDHw") or stem.font == "cal"
        if is_model and not any(s.base_of(x) == stem for x in mine):
            cx.doubt(Chance.PARAMETER_LEFT_OUT(name=s.spell(left_out)))
    return mine


def _is_left_out_by_custom(cx: Context, mention: Mention, letter: Syntax, others: list[Mention]) -> bool:
    """Beside a likelihood p(y | x, w), w does not depend on the input x, nor y on the data D once w is given."""

    def texts(slots: tuple[Slot, ...]) -> set[str]:
        return {getattr(s.base_of(slot.value), "text", "").lower() for slot in slots}

    weights = {x for other in others for x in texts(other.targets)} & _WEIGHTS
    likelihoods = [
        x for x in others if weights & texts(x.given) and "x" in texts(x.given) and not weights & texts(x.targets)
    ]
    is_prior = texts(mention.targets) <= weights and not any(_variable(cx, slot) for slot in mention.given)
    text = texts((Slot(letter),))
    if not likelihoods or not ((text == {"x"} and is_prior) or (text == {"d"} and mention in likelihoods)):
        return False
    own, given = (", ".join(s.spell(slot.value) for slot in slots) for slots in (mention.targets, mention.given))
    fact = rf"{own} \perp {s.spell(letter)}" + (rf" \mid {given}" if given else "")
    return bool(cx.convention(fact, ("", fact)))


def _parameter(cx: Context, node: Syntax) -> tuple[tuple[str, Syntax | None], tuple[Expr, ...]]:
    """Its part of the table's template, and the values that the table varies with."""
    stems = s.stems(node)
    if name_of(node) is None:
        cx.doubt(Chance.PARAMETER_LEFT_OUT(name=s.spell(node)))
    if not stems & (cx.bindings.keys() | cx.survey.varied) and s.spell(node) not in cx.bindings:
        return (s.spell(node).replace(" ", ""), None), ()
    name = name_of(node)
    running = [slot for slot in name.slots if s.spell(slot) in cx.bindings] if name else []
    if name and running and name.root not in cx.survey.varied and name.spelled not in cx.bindings:
        return (name.with_slots(["#" if x in running else s.spell(x) for x in name.slots]), None), tuple(
            map(cx.index, running)
        )
    value = cx.index(node)
    if stems & cx.survey.varied or any(isinstance(part, t.Bound) for part in walk(value)):
        return ("#", node), (value,)
    return (to_latex(value).replace(" ", ""), None), ()


def place_of(cx: Context, slot: Slot, axis: Axis) -> Expr:
    """The number of the value that the slot names."""
    node, name = slot.value, name_of(slot.value)
    if name and name.spelled not in cx.bindings:
        if randomness.key(name) in randomness.random_letters(cx) and name == axis.name and not axis.is_sample:
            return outcomes.place(cx, name.spelled)
        if axis.member and name.family == axis.member.family:
            node = name.slots[0]
        elif axis.is_sample and name.slots:
            others = (name_of(x.value) for x, own in layout(cx).variable_of.items() if own == axis.name.spelled)
            if not is_own_value(slot) or any(x and x.slots and x.family != name.family for x in others):
                raise NoMeaning(Chance.VALUES_UNKNOWN())
            return axis.span.items[0] if isinstance(axis.span, t.Values) else ONE  # as good as any other
    if s.spell(node) not in cx.bindings and constant(node) is None:
        if cx.scope.reach(s.base_of(node)):
            cx.doubt(Chance.VALUES_UNKNOWN())
        return free_place(cx, s.spell(node), axis)
    value = cx.index(node)
    over = cx.attempt.spans.get(value) if isinstance(value, t.Bound) else None
    if isinstance(over, t.Range) and isinstance(axis.span, t.Range) and over.low == ONE:
        if not cx.sizes.unify(axis.span.high, over.high):
            raise NoMeaning(Chance.VALUES_UNKNOWN())
        if node in mentions(cx).counted and not axis.member:
            cx.assume(rf"{axis.name.spelled} \in \{{1, \dots, {to_latex(over.high)}\}}")
    elif isinstance(value, t.Number) and isinstance(axis.span, t.Range):
        cx.require(t.Compare(value, r"\le", axis.span.high))
    elif over and over != axis.span and not isinstance(over, t.Values):
        cx.doubt(Chance.VALUES_UNKNOWN())
    elif not over and not isinstance(value, t.Number):
        if not isinstance(value, t.Variable) or value.indices:
            raise NoMeaning(Chance.VALUES_UNKNOWN())
        return free_place(cx, value.name, axis)
    binding = cx.bindings.get(s.spell(node))
    if binding and binding.element and axis.element and binding.element.stem != axis.element.stem and layout(cx).space:
        cx.doubt(Chance.VALUES_UNKNOWN())
    return value


def free_place(cx: Context, spelled: str, axis: Axis) -> Expr:
    place = t.Variable(spelled)
    cx.restrict(spelled, domain_of(axis.span))
    if isinstance(axis.span, t.Range):
        cx.require(t.Compare(place, r"\le", axis.span.high))
    return place


def free_value(cx: Context, name: Name) -> Expr | None:
    """A letter that no sum binds, but that is a value in some probability."""
    axis = layout(cx).axis_of(name.syntax)
    if axis is None or axis.member or (axis.is_sample and name.slots):
        return None
    return as_used(cx, name, axis, free_place(cx, name.spelled, axis))


def as_used(cx: Context, name: Name, axis: Axis, place: Expr) -> Expr:
    """The value at the place. A letter that serves only as an argument stays its number, as it does under a sum."""
    nodes = list(s.descend(*cx.survey.formulas))
    operands = [x for node in nodes if isinstance(node, s.Terms | s.Command) for x in s.parts(node)]
    operands += [node.base for node in nodes if isinstance(node, s.Script) and node.upper]
    for run in (node.items for node in nodes if isinstance(node, s.Run)):
        operands += [item for before, item in zip((None, *run), run, strict=False) if before != s.Letter("d")]
    operands += [*cx.survey.sides, *(item for condition in cx.survey.conditions for item in condition.items)]
    is_argument = any(
        name.syntax in s.listed(group.body) and s.spell(head.base) in "fghFG"
        for head, group in applications(*cx.survey.sides)
    )
    if is_argument and name.syntax not in operands:
        return place
    if is_argument:
        cx.doubt(Chance.VALUES_UNKNOWN())
    return outcomes.value_at(cx, axis, place)


def _width(cx: Context, slot: Slot, place: Expr, mention: Mention | None = None) -> Expr | None:
    """An equation that holds for all masses holds for densities too. A bound, such as p(x) <= 1, need not."""
    variable = _variable(cx, slot)
    if variable is None or not _may_tell_densities(cx) or not _is_continuous(cx, variable, mention):
        return None
    template = rf"\mathrm{{width}}_{{{variable}}}(#)"
    cx.assume(rf"\text{{a density in }} {variable} \text{{ is the mass of a cell over its width}}")
    cx.mark(template, Kind.NUMBER, written=False)
    cx.restrict(template, Domain(low=Fraction(0), low_open=True))
    return t.Variable(template, (place,))


def _may_tell_densities(cx: Context) -> bool:
    return cx.attempt.chance.is_inequality or any(map(_has_kink, cx.survey.sides))


@s.remembered
def _has_kink(side: Syntax) -> bool:
    extrema = s.Word("min"), s.Word("max")
    return any(node in extrema or (isinstance(node, s.Group) and node.opener == "|") for node in s.descend(side))


def _is_continuous(cx: Context, variable: str, mention: Mention | None) -> bool:
    found, known = layout(cx), mentions(cx)
    axis = found.axes[variable]
    letters = {slot.value for slot, own in found.variable_of.items() if own == variable}
    declarations = [d for d in cx.scope.declarations if d.name.syntax in letters | {axis.name.syntax}]
    if letters & known.integrated or any(
        not d.domain.whole and not d.domain.values and not d.within for d in declarations
    ):
        return True
    binders = (node for node in s.descend(*cx.survey.formulas) if isinstance(node, s.Script) and is_binder(node))
    is_summed = bool(s.stems(*letters) & s.stems(*(binder.lower or s.NOTHING for binder in binders)))
    names = {x.name.stem.text for x in known.found if any(_variable(cx, slot) == variable for slot in x.targets)}
    if "f" in names:
        return True
    is_named = any(slot.variable for slot, own in found.variable_of.items() if own == variable)
    if axis.element is None or declarations or is_summed or is_named or names - {"p", "q"} or outcomes.has_entropy(cx):
        return False
    if cx.choose("masses"):
        cx.assume(rf"{variable} \text{{ is discrete}}")
        return False
    return True


def bind(cx: Context, letter: Name) -> tuple[Context, t.Bound]:
    """The context in which the letter runs over all its values."""
    axis = layout(cx).axis_of(letter.syntax) or layout(cx).axes.get(letter.spelled)
    span = axis.span if axis else t.Range(ONE, cx.sizes.named(f"n_{{{letter.spelled}}}"))
    index = cx.bound(letter.spelled, span)
    return cx.binding(letter.spelled, index, axis.element if axis else Name(letter.stem)), index


def integrated(cx: Context, integral: Integral) -> Expr | None:
    """An integral over variables of tables, each of whose cells has a width."""
    letters = [as_value(cx, letter, integral.body) for letter in integral.letters]
    names = [name for name in map(name_of, letters) if name]
    if integral.has_limits or not all(layout(cx).axis_of(letter) for letter in letters):
        return None
    indices: dict[str, t.Bound] = {}
    for name in names:
        cx, indices[name.spelled] = bind(cx, name)
    slots = {slot.value: slot for slot in layout(cx).variable_of}
    factors = [width for name in names if (width := _width(cx, slots[name.syntax], indices[name.spelled]))]
    if integral.lower:
        inside = rf"\mathbb{{I}}_{{{s.spell(integral.lower)}}}({','.join('#' * len(names))})"
        cx.mark(inside, Kind.SET)
        cx.restrict(inside, Domain(whole=True, values=(Fraction(0), Fraction(1))))
        cx.doubt(Chance.VALUES_UNKNOWN())
        factors.append(t.Variable(inside, tuple(indices.values())))
    return joint.summed_over(cx, indices, reduce(t.Multiply, [*factors, cx.read(integral.body)]))


def summed_as_declared(cx: Context, lower: Syntax, body: Syntax) -> Expr | None:
    r"""A sum over x, where x is said to lie in a set \mathcal{X} of which nothing else is known."""
    name = name_of(lower)
    within = next((d.within for d in reversed(cx.scope.declarations) if d.name == name), None)
    if not name or not within or not layout(cx).axis_of(lower) or not _is_only_a_range(cx, within, lower):
        return None
    inner, index = bind(cx, name)
    return joint.summed_over(cx, {name.spelled: index}, inner.read(body))


def _is_only_a_range(cx: Context, whole: Syntax, letter: Syntax) -> bool:
    nodes = list(s.descend(*cx.survey.formulas))
    ranges = sum(isinstance(x, s.Related) and x.signs[1:] == (r"\in",) and x.items[1] == whole for x in nodes)
    ranges += sum(isinstance(x, s.Script) and x.base == s.Sign(r"\int") and x.lower == whole for x in nodes)
    return is_everything(whole, (letter,)) and nodes.count(whole) == ranges and not cx.scope.reach(whole)


def as_value(cx: Context, letter: Syntax, body: Syntax) -> Syntax:
    r"""The z under a sum over probabilities of z^{(i)} or of a bold z stands for that."""
    inside = set(s.descend(body))
    values = {slot.value for slot in layout(cx).variable_of if slot.value in inside}
    members = [value for value in values if is_short_for(letter, value)]
    axis = layout(cx).axis_of(members[0]) if len(members) == 1 and letter not in values else None
    return members[0] if axis and not axis.member else letter


def plain_subscript(cx: Context, lower: Syntax, body: Syntax) -> Syntax:
    r"""The subscript of a sum, without the \in \mathcal{X} that says no more than that x takes all its values."""
    items: list[Syntax] = []
    for item in s.listed(lower):
        if isinstance(item, s.Related) and item.signs[1:] == (r"\in",) and layout(cx).axis_of(item.items[0]):
            item = item.items[0] if _is_only_a_range(cx, item.items[1], item.items[0]) else item
        items.append(as_value(cx, item, body))
    return replace(lower, items=tuple(items)) if isinstance(lower, s.Listing) else items[0]


def span_of(cx: Context, letter: str) -> t.Span | None:
    """What a sum over this letter runs over, if the letter stands for the value of a random variable."""
    found = layout(cx)
    return next((found.axes[x].span for slot, x in found.variable_of.items() if s.spell(slot.value) == letter), None)
