"""The conditions of a scope, as they bear on one problem."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Kind
from melon_proofs.formula.shapes import shape_of
from melon_proofs.formula.tree import ONE, Condition
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, applications, name_of
from melon_proofs.reading import habits, quantifying
from melon_proofs.reading.algebra import sets
from melon_proofs.reading.chance import hooks as chance
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names.indices import is_index
from melon_proofs.reading.scope import bound_by, free_letters, is_binder, names_in
from melon_proofs.reading.sizes import linear
from melon_proofs.reasons.reading import Reading


def read_conditions(cx: Context, sides: Sequence[t.Expr]) -> None:
    for statement in cx.survey.conditions:
        try:
            _read_condition(cx, statement, sides)
            if cx.dialect.gathered_facts:
                cx.assume(s.spell(statement))
        except NoMeaning as error:
            if not cx.dialect.gathered_facts:
                raise NoMeaning(Reading.CONDITION_UNCLEAR(condition=s.spell(statement), why=error.reason)) from None
            cx.doubt(Reading.CONDITION_UNUSABLE(condition=s.spell(statement)))
    for template, declaration in list(cx.attempt.members.items()):
        if not declaration.name.slots and "#" not in template and declaration.within:
            _read_membership(cx, declaration.name, declaration.within)
        elif declaration.within and isinstance(sets.written_out(cx, declaration.within), t.Range):
            cx.restrict(template, Domain(whole=True))
            _read_condition(cx, s.Related((declaration.name.syntax, declaration.within), ("", r"\in")), sides)
        elif declaration.within and not _may_ignore(cx, declaration.within):
            cx.doubt(Reading.DOMAIN_UNUSED(name=declaration.name.spelled))


def _may_ignore(cx: Context, within: s.Syntax) -> bool:
    """Whether a set is only a name, so that its members may be anything."""
    if cx.dialect.gathered_facts:
        return sets.is_set(cx, within)
    described = [part for part, whole in cx.scope.subsets if not sets.is_set(cx, whole)]
    is_described = within in described or bool(cx.scope.reach(within))
    return name_of(within) is not None and sets.is_set(cx, within) and not is_described


def _read_membership(cx: Context, name: Name, within: s.Syntax) -> None:
    """A free member of an unknown set is numbered, if it serves only as an index or an argument."""
    in_calls = sum(used == name for groups in cx.survey.calls.values() for used in names_in(*groups))
    is_label = in_calls + sum(name.syntax in other.slots for other in cx.survey.names) > 0
    try:
        if sets.written_out(cx, within) or (is_label and not cx.dialect.gathered_facts):
            cx.require(sets.contains(cx, name.syntax, within))
        elif not _may_ignore(cx, within):
            raise NoMeaning(Reading.UNKNOWN_SET(text=s.spell(within)))
    except NoMeaning:
        cx.doubt(Reading.DOMAIN_UNUSED(name=name.spelled))


def _read_condition(cx: Context, statement: s.Related, sides: Sequence[t.Expr]) -> None:
    """A letter that stands only in subscripts, like the i of x_i > 0, is meant for all its values."""
    inner, binders = cx, []
    limited: dict[t.Bound, t.Span | None] = {}  # the letters with a declared range, or None for an unknown set
    letters, tests = _quantified(cx, statement), []
    for letter in letters:
        declaration = cx.scope.declaration_of(Name(s.Letter(letter)))
        within = declaration.within if declaration else None
        span = (sets.maps(cx, within) or sets.written_out(cx, within) or sets.universe(cx)) if within else None
        own = quantifying.narrowing(cx, letter, statement.items[0])
        last = None if within else quantifying.last_value(cx, letter, statement.items[0])
        if last and not s.stems(last) & set(letters):
            span, own = t.Range(ONE, cx.counting(cx.read(last))), []
        tests += own
        variable = cx.bound(letter, span or t.Range(ONE, cx.sizes.fresh(letter)))
        is_member = within and span == sets.universe(cx)
        binders.append((variable, sets.membership(cx, within, variable) if within and is_member else None))
        if span:
            limited[variable] = None if binders[-1][1] else span
        inner = inner.binding(letter, variable)
    if any(test.signs[1] == r"\in" for test in tests):  # it is said of some members, and not of which
        raise NoMeaning(Reading.ONLY_AT_NAMED_INDICES(fact=s.spell(statement)))
    outcome = chance.any_outcome(cx)
    condition = replace(inner, outcome=tuple(outcome) or None).condition(statement)
    is_local = any(quantifying.tests_on(cx, letter, statement.items[0]) for letter in _argument_letters(statement))
    has_other_points = (is_local or not cx.dialect.gathered_facts) and _has_other_arguments(cx, statement)
    is_everywhere = not tests and not (is_local and has_other_points)
    if isinstance(condition, t.Compare) and is_everywhere and _is_bound_on_unknown(cx, condition, limited):
        if has_other_points and not binders:
            cx.assume(rf"{s.spell(statement)} \quad \forall {', '.join(sorted(_argument_letters(statement)))}")
        return
    arguments = [argument for node in walk(condition) if isinstance(node, t.Call) for argument in node.arguments]
    arguments += [node.at for node in walk(condition) if isinstance(node, t.Derivative) and node.at]
    if has_other_points and unknown_names(*arguments):
        cx.doubt(Reading.ONLY_AT_NAMED_ARGUMENTS(fact=s.spell(statement)))
    if tests:  # the innermost index knows all the others
        variable, guard = binders[-1]
        binders[-1] = variable, t.And((*filter(None, [guard]), *map(inner.condition, dict.fromkeys(tests))))
    used = set(walk(condition, *(guard for _, guard in binders if tests and guard)))
    copies, misses_members = [condition], _is_recurrence(condition)
    for variable, guard in reversed([*binders, *((point, None) for point in outcome)]):
        if variable in used:
            is_free = variable not in limited and variable not in outcome
            further = list(quantifying.further_spans(cx, variable, condition, sides)) if is_free else []
            misses_members |= None in further
            spans = dict.fromkeys([cx.attempt.spans[variable], *filter(None, further)])
            copies = [t.ForAll(variable, span, copy, guard) for span in spans for copy in copies]
    if misses_members or _has_loose_index(inner, statement):
        cx.doubt(Reading.ONLY_AT_NAMED_INDICES(fact=s.spell(statement)))
    for copy in copies:
        cx.require(copy)


def _has_loose_index(cx: Context, statement: s.Related) -> bool:
    """Whether it was read for one value of a letter over which the step sums, and of which nothing else is said."""
    slots = {slot for name in names_in(statement) for slot in name.slots if s.spell(slot) not in cx.bindings}
    said = {item for condition in cx.survey.conditions for item in condition.items}
    loose = slots & _summed_over(*cx.survey.sides) - _summed_over(statement) - said
    return any(all(s.spell(slot) not in free_letters(side) for side in cx.survey.sides) for slot in loose)


def _summed_over(*formulas: s.Syntax) -> set[s.Syntax]:
    return {index for node in s.descend(*formulas) if is_binder(node) for index in bound_by(s.scripted(node))}


def _argument_letters(statement: s.Related) -> set[str]:
    return s.stems(*(group for _, group in applications(statement))) & free_letters(statement)


def _has_other_arguments(cx: Context, statement: s.Related) -> bool:
    """Whether the problem applies a function of this condition to something that the condition does not."""
    own = list(applications(statement))
    heads = {head.base for head, _ in own}
    others = (pair for pair in applications(*cx.survey.sides) if pair[0].base in heads and pair not in own)
    return bool(_argument_letters(statement)) and any(others)


def _quantified(cx: Context, statement: s.Related) -> list[str]:
    bodies = [statement, *(d.body for d in cx.scope.reach(statement) if not d.name.slots and not d.arguments)]
    slots = [slot for name in names_in(*bodies) for slot in name.slots if is_index(cx, name, slot)]
    members = {d.name.root for d in cx.scope.declarations if d.within and not d.name.slots}
    arguments = [item for node in s.descend(statement) if isinstance(node, s.Group) for item in s.listed(node.body)]
    letters = {slot.text for slot in slots if isinstance(slot, s.Letter)}
    letters |= {
        item.text
        for item in arguments
        if isinstance(item, s.Letter) and item.text in members | cx.survey.counters and _is_argument(statement, item)
    }
    letters &= free_letters(statement)
    general = [letter for letter in sorted(letters) if not _is_one_index(cx, statement, letter)]
    return [x for x in general if not (_is_value(statement, x) or _is_size(cx, x) or _is_defined(cx, x))]


def _is_one_index(cx: Context, statement: s.Related, letter: str) -> bool:
    """Whether the letter is one particular index, since the step has it free or a condition gives its range."""
    is_free = any(letter in free_letters(side) for side in cx.survey.sides)
    has_range = any(s.Letter(letter) in condition.items for condition in cx.survey.conditions)
    if not is_free and not has_range:
        return False
    if statement.signs[1] == "=" and letter not in habits.RUNNING_INDICES:
        return True
    if (letter in habits.RUNNING_INDICES and not has_range) == bool(cx.convention(f"for all {letter}", ("", ""))):
        return True
    tests = "".join(f", {s.spell(test)}" for test in quantifying.narrowing(cx, letter, statement.items[0]))
    cx.assume(rf"{s.spell(statement)} \quad \forall {letter}{tests}")
    return False


def _is_argument(statement: s.Related, letter: s.Letter) -> bool:
    return any(
        isinstance(node, s.Run) and any(isinstance(x, s.Group) and letter in s.listed(x.body) for x in node.items[1:])
        for node in s.descend(statement)
    )


def _is_defined(cx: Context, letter: str) -> bool:
    return any(definition.name.spelled == letter for definition in cx.scope.definitions)


def _is_size(cx: Context, letter: str) -> bool:
    return cx.attempt.counts.get(letter, 0) > 0 and letter in habits.SIZES


def _is_value(node: s.Syntax, letter: str) -> bool:
    """Whether the letter is used as a number, outside subscripts and the brackets of a function."""
    if node == s.Letter(letter):
        return True
    if isinstance(node, s.Script):
        in_upper = node.upper is not None and not name_of(node, any_upper=True) and _is_value(node.upper, letter)
        return in_upper or _is_value(node.base, letter)
    if isinstance(node, s.Run):
        pairs = zip((s.NOTHING, *node.items), node.items, strict=False)
        return any(_is_value(item, letter) for before, item in pairs if not _is_call_on(before, item, letter))
    return any(_is_value(part, letter) for part in s.parts(node))


def _is_call_on(head: s.Syntax, bracket: s.Syntax, letter: str) -> bool:
    return name_of(head) is not None and isinstance(bracket, s.Group) and s.Letter(letter) in s.listed(bracket.body)


def _is_bound_on_unknown(cx: Context, condition: t.Compare, limited: dict[t.Bound, t.Span | None]) -> bool:
    """If the condition bounds every value of an unknown by a constant, narrow that unknown's domain."""
    for unknown, relation, limit in (
        (condition.left, condition.relation, condition.right),
        (condition.right, t.MIRRORED.get(condition.relation, ""), condition.left),
    ):
        value = _constant(limit)
        if relation not in t.MIRRORED or value is None:
            continue
        if not _covers_its_uses(cx, unknown, limited):
            continue
        if isinstance(unknown, t.Entry) and _is_every_entry(unknown):
            unknown = unknown.matrix
        if isinstance(unknown, t.Notation) and _is_table(cx, unknown.meaning):
            unknown = unknown.meaning
        if isinstance(unknown, t.Variable | t.Call) and _is_general(cx, unknown):
            is_open = relation in ("<", ">")
            is_low = relation in (">", r"\ge")
            cx.restrict(
                unknown.name, Domain(low=value, low_open=is_open) if is_low else Domain(high=value, high_open=is_open)
            )
            if isinstance(unknown, t.Call) and not cx.dialect.gathered_facts:
                cx.attempt.declared.add(unknown.name)
            return True
    return False


def _covers_its_uses(cx: Context, unknown: t.Expr, limited: dict[t.Bound, t.Span | None]) -> bool:
    """Whether each index with a declared range reaches every member that the problem uses."""
    uses: list[tuple[t.Expr, list[t.Range]]] = []
    if isinstance(unknown, t.Entry):
        places = zip((unknown.row, unknown.column), cx.shape(unknown.matrix), strict=True)
        uses = [(index, [t.Range(ONE, size)]) for index, size in places]
    elif isinstance(unknown, t.Variable):
        uses = [(index, cx.attempt.axes.get((unknown.name, axis), [])) for axis, index in enumerate(unknown.indices)]
    for index, ranges in uses:
        if isinstance(index, t.Bound) and index in limited:
            span = limited[index]
            if not isinstance(span, t.Range) or span.low not in (ONE, t.ZERO):
                return False
            if any(cx.sizes.settled(used) != cx.sizes.settled(span) for used in ranges):
                return False
    return True


def _is_every_entry(entry: t.Entry) -> bool:
    places = zip((entry.row, entry.column), shape_of(entry.matrix), strict=True)
    return entry.row != entry.column and all(isinstance(index, t.Bound) or size == ONE for index, size in places)


def _is_table(cx: Context, expr: t.Expr) -> bool:
    """Whether it is a family that stands for a function, a random variable or a distribution."""
    is_marked = isinstance(expr, t.Variable) and cx.attempt.kinds.get(expr.name) in (
        Kind.RANDOM,
        Kind.DENSITY,
        Kind.SET,
    )
    return is_marked or (isinstance(expr, t.Variable) and expr.name in cx.attempt.applied)


def _is_general(cx: Context, unknown: t.Variable | t.Call) -> bool:
    if isinstance(unknown, t.Call):  # k(x, x) says nothing of k(x, y)
        are_letters = all(isinstance(argument, t.Variable | t.Bound) for argument in unknown.arguments)
        return are_letters and len(set(unknown.arguments)) == len(unknown.arguments)
    is_table = _is_table(cx, unknown)
    are_free = all(
        isinstance(index, t.Bound) or (is_table and isinstance(index, t.Variable)) for index in unknown.indices
    )
    return are_free and len(set(unknown.indices)) == len(unknown.indices)


def _constant(expr: t.Expr) -> Fraction | None:
    if isinstance(expr, t.Notation):
        return Fraction(0) if isinstance(expr.meaning, t.Table) and expr.meaning.body == t.ZERO else None
    if isinstance(expr, t.Divide) and (top := _constant(expr.numerator)) is not None:
        bottom = _constant(expr.denominator)
        return top / bottom if bottom else None
    form = linear(expr)
    return None if form is None or set(form) - {ONE} else form.get(ONE, Fraction(0))


def _is_recurrence(condition: Condition) -> bool:
    members = {node for node in walk(condition) if isinstance(node, t.Variable) and node.indices}
    shifted = {node.name for node in members if any(isinstance(index, t.Add) for index in node.indices)}
    return any(sum(node.name == name for node in members) > 1 for name in shifted)
