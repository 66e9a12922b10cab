"""Finite sets. Each is a part of one numbered universe, and is known by which numbers belong to it."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Kind
from melon_proofs.formula.tree import ONE, Condition, Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, keyword_of, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names.indices import note_index, split_slots
from melon_proofs.reading.scope import bound_by, is_binder
from melon_proofs.reading.sizes import difference, linear
from melon_proofs.reading.survey import SET_SIGNS
from melon_proofs.reasons.reading import Reading

ALWAYS = t.Compare(ONE, "=", ONE)
_EMPTY = s.Sign(r"\emptyset")


def is_set(cx: Context, node: Syntax) -> bool:
    if isinstance(node, s.Terms):
        return bool(set(node.signs) & set(SET_SIGNS)) or all(is_set(cx, item) for item in node.items)
    name = name_of(node, any_upper=True)
    return name is not None and any(other == name or other.family == name.family for other in cx.survey.sets)


def written_out(cx: Context, node: Syntax) -> t.Span | None:
    r"""\{0, 1\} as values and \{1, \dots, m\} as a range, also through a definition."""
    for definition in cx.scope.definitions:
        node = definition.body if definition.head == node and isinstance(definition.body, s.Group) else node
    if isinstance(node, s.Group) and node.opener == "[" and not isinstance(node.body, s.Listing):
        return t.Range(ONE, cx.counting(cx.read(node.body)))
    if not isinstance(node, s.Group) or node.opener != r"\{":
        return None
    items = s.listed(node.body)
    if isinstance(node.body, s.Terms) and node.body.signs == (r"\pm",):
        value = cx.read(node.body.items[0])
        return t.Values((t.Negate(value), value))
    if any(isinstance(item, s.Group | s.Related | s.Script) for item in items):
        return None
    if s.DOTS not in items:
        return t.Values(tuple(cx.read(item) for item in items))
    first = cx.read(items[0])
    neighbours = (pair for pair in pairwise(items) if s.DOTS not in pair)
    if any(difference(cx.read(after), cx.read(before)) != linear(ONE) for before, after in neighbours):
        return None
    return t.Range(cx.counting(first), t.INFINITY if items[-1] == s.DOTS else cx.counting(cx.read(items[-1])))


def universe(cx: Context) -> t.Range:
    whole = _universal_set(cx)
    if whole is None and (ends := _index_range(cx)):
        first, last = ends
        named = sorted(name.spelled for name in cx.survey.sets & cx.survey.names)
        cx.assume(rf"{', '.join(named)} \subseteq \{{{s.spell(first)}, \dots, {s.spell(last)}\}}")
        return t.Range(cx.read(first), cx.counting(replace(cx, bindings={}).read(last)))
    collection = whole.spelled if whole else r"\mathcal{U}"
    name = t.SetSize(f"|{collection}|")
    name.collection = collection
    size = t.Variable(name)
    cx.mark(size.name, Kind.SIZE, written=whole is not None)
    cx.attempt.set_sizes.add(size.name)
    return t.Range(ONE, cx.counting(size))


def _index_range(cx: Context) -> tuple[Syntax, Syntax] | None:
    r"""The limits of \sum_{i=1}^n I(i \in S), beside a sum over S or its size. Then S is a set of such indices."""
    sums = {pair for formula in cx.survey.formulas for pair in _sums_that_ask(formula)}
    ends = {(start, last) for start, last, collection in sums if _is_counted(cx, collection)}
    if len(ends) != 1:
        return None
    start, last = ends.pop()
    bound = {name for node in s.descend(*cx.survey.formulas) if is_binder(node) for name in bound_by(s.scripted(node))}
    is_fixed = isinstance(last, s.Letter | s.Digits) and last not in bound
    return (start, last) if isinstance(start, s.Digits) and is_fixed else None


@s.remembered
def _sums_that_ask(formula: Syntax) -> frozenset[tuple[Syntax, Syntax, Syntax]]:
    """The limits of each sum or product whose terms ask whether its index is in a set, and that set."""
    found = set()
    for run in (node for node in s.descend(formula) if isinstance(node, s.Run)):
        for at, operator in enumerate(run.items):
            match operator:
                case s.Script(s.Sign(), s.Related((index, start), ("", "=")), last) if last:
                    tests = (x for x in s.descend(*run.items[at + 1 :]) if _is_test(x) and s.parts(x)[0] == index)
                    found |= {(start, last, s.parts(test)[1]) for test in tests}
    return frozenset(found)


def _is_test(node: Syntax) -> bool:
    return isinstance(node, s.Related) and node.signs[1] in (r"\in", r"\notin")


def _is_counted(cx: Context, collection: Syntax) -> bool:
    """Whether a sum runs over all of an unknown set, or its size is taken."""
    nodes = list(s.descend(*cx.survey.formulas))
    headers = [node.lower for node in nodes if isinstance(node, s.Script) and node.lower and is_binder(node)]
    sizes = [node for node in nodes if isinstance(node, s.Group) and node.opener == "|"]
    is_listed = any(d.head == collection and isinstance(d.body, s.Group) for d in cx.scope.definitions)
    return is_set(cx, collection) and not is_listed and bool(s.stems(collection) & s.stems(*headers, *sizes))


def _universal_set(cx: Context) -> Name | None:
    """The one set that holds all the others, if there is one. A plain X is taken to lie in a curly X."""
    named = {name for name in cx.survey.sets if written_out(cx, name.syntax) is None}
    inner = {name_of(part, any_upper=True) for part, _ in cx.scope.subsets}
    inner |= {name for name in named if not name.font and Name(s.Letter(name.stem.text, "cal")) in named}
    outer = (
        named - inner - {definition.name for definition in cx.scope.definitions if isinstance(definition.body, s.Terms)}
    )
    whole = next(iter(outer)) if len(outer) == 1 else None
    if whole is None or s.stems(*whole.slots):
        return None
    formulas = (*cx.survey.sides, *(definition.body for definition in cx.scope.reach(*cx.survey.sides)))
    return None if any(whole in _asked_about(formula) for formula in formulas) else whole


@s.remembered
def _asked_about(formula: Syntax) -> frozenset[Name | None]:
    r"""The sets that something may lie outside of, as in P(X \in A) and in a sum over i \notin A."""
    nodes = list(s.descend(formula))
    asked = Counter(x for x in nodes if isinstance(x, s.Related) and _is_test(x))
    for script in (x for x in nodes if isinstance(x, s.Script) and x.lower):
        is_indicator = getattr(script.base, "text", "") in ("1", "I", r"\chi")
        items = () if is_indicator else s.listed(s.unbracketed(script.lower or s.NOTHING))
        for at, item in enumerate(items):
            if isinstance(item, s.Related) and item.signs[1] == r"\in":
                asked[item] -= s.stems(item.items[0]).isdisjoint(s.stems(*items[:at]))  # it brings in its letter
    return frozenset(name_of(item.items[1], any_upper=True) for item in +asked)


def membership(cx: Context, node: Syntax, member: Expr) -> Condition | None:
    """When number `member` of the universe belongs to the set; None if it always does."""
    match node:
        case s.Group("(", ")", body):
            return membership(cx, body, member)
        case s.Terms(items, signs) if set(signs[1:]) <= {*SET_SIGNS, "-"} and not signs[0]:
            if {r"\cup", r"\cap"} <= set(signs):
                cx.doubt(Reading.SET_OPERATIONS_UNBRACKETED())
            result = membership(cx, items[0], member)
            for sign, item in zip(signs[1:], items[1:], strict=True):
                other = membership(cx, item, member) or ALWAYS
                if sign == r"\cup":
                    result = result and t.Or((result, other))
                else:
                    other = other if sign == r"\cap" else t.Not(other)
                    result = t.And((result, other)) if result else other
            return result
    if node == _EMPTY:
        return t.Not(ALWAYS)
    name = name_of(node, any_upper=True)
    if name is None or name.font == "bb":
        raise NoMeaning(Reading.UNKNOWN_SET(text=s.spell(node)))
    if written := next((d.body for d in cx.scope.definitions if d.name == name and d not in cx.expanding), None):
        if isinstance(written, s.Terms):
            defined = tuple(d for d in cx.scope.definitions if d.name == name)
            return membership(replace(cx, expanding=cx.expanding + defined), written, member)
        cx.doubt(Reading.MEMBERS_UNUSED(name=name.spelled))
    if name == _universal_set(cx):
        return None
    label, indices = split_slots(cx, name)
    template = t.SetMembership(rf"\mathbb{{I}}_{{{label}}}(#)")
    template.collection = label
    if template not in cx.attempt.domains:
        cx.restrict(template, Domain(whole=True, values=(Fraction(0), Fraction(1))))
        cx.mark(template, Kind.SET)
        cx.attempt.keywords[template] = keyword_of(label)
        _require_inclusions(cx, node)
    if indices and cx.dialect.gathered_facts:
        cx.doubt(Reading.OVERLAP_UNKNOWN(name=name.spelled))
    for axis, index in enumerate((*indices, member)):
        note_index(cx, (template, axis), index)
    return t.Compare(t.Variable(template, (*indices, member)), "=", ONE)


def _require_inclusions(cx: Context, node: Syntax) -> None:
    for part, whole in cx.scope.subsets:
        if node in s.descend(part):
            member = cx.bound("u", universe(cx))
            if inside := membership(cx, whole, member):
                tests = t.Indicator(membership(cx, part, member) or ALWAYS), t.Indicator(inside)
                cx.require(t.ForAll(member, universe(cx), t.Compare(tests[0], r"\le", tests[1])))


def size(cx: Context, node: Syntax) -> Expr:
    if span := written_out(cx, node):
        return t.Fold("sum", cx.bound("u", span), span, ONE)
    member = cx.bound("u", universe(cx))
    inside = membership(cx, node, member)
    if inside is None:
        return universe(cx).high
    count = t.Fold("sum", member, universe(cx), ONE, inside)
    return count if cx.bindings.keys() & s.stems(node) else t.Notation(f"|{s.spell(node)}|", (), count)


def contains(cx: Context, element: Syntax, collection: Syntax) -> Condition:
    match written_out(cx, collection):
        case t.Values(items):
            return t.Or(tuple(t.Compare(cx.read(element), "=", item) for item in items))
        case t.Range(low, high):
            value = cx.counting(cx.read(element), least=None)
            return t.And((t.Compare(low, r"\le", value), t.Compare(value, r"\le", high)))
    if isinstance(collection, s.Group) and collection.opener in "([" and len(ends := s.listed(collection.body)) == 2:
        value = cx.read(element)
        above = t.Compare(cx.read(ends[0]), "<" if collection.opener == "(" else r"\le", value)
        below = t.Compare(value, "<" if collection.closer == ")" else r"\le", cx.read(ends[1]))
        return t.And(
            tuple(
                part for part, end in zip((above, below), ends, strict=True) if s.Sign(r"\infty") not in s.descend(end)
            )
        )
    name = name_of(element)
    if name and name.spelled not in cx.bindings and len(name.slots) == 1 and s.spell(name.slots[0]) in cx.bindings:
        element = name.slots[0]  # x_i is member number i
    member = cx.counting(cx.index(element))
    if not isinstance(member, t.Bound | t.Variable):
        raise NoMeaning(Reading.MEMBER_NOT_A_LETTER())
    if isinstance(member, t.Variable) and not member.indices:
        cx.require(t.Compare(member, r"\le", universe(cx).high))
    span = cx.attempt.spans.get(member) if isinstance(member, t.Bound) else None
    has_limits = isinstance(span, t.Range) and not cx.sizes.is_open(span.high)
    if has_limits and _is_counted(cx, collection) and span != universe(cx):
        cx.doubt(Reading.SET_MAY_BE_IN_RANGE(name=s.spell(collection)))
    return membership(cx, collection, member) or ALWAYS


def maps(cx: Context, node: Syntax) -> t.Maps | None:
    r"""\{0,1\}^X as all functions from the set X, or from 1, ..., n."""
    script = s.scripted(node)
    values = written_out(cx, script.base) if script.upper else None
    if not isinstance(values, t.Values) or script.upper is None:
        return None
    if not is_set(cx, script.upper):
        keys = t.Range(ONE, cx.counting(cx.read(script.upper)))
        return t.Maps(cx.bound("u", keys), keys, None, values)
    key = cx.bound("u", universe(cx))
    return t.Maps(key, universe(cx), membership(cx, script.upper, key), values)
