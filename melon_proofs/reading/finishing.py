"""From a finished attempt to its trees and their setting."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from string import ascii_letters

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Domain, Kind, Setting, Symbol, intersection
from melon_proofs.formula.shapes import shape_of
from melon_proofs.formula.tree import ONE, Condition, Expr, Node
from melon_proofs.formula.walk import rewrite, unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import keyword_of
from melon_proofs.reading import habits
from melon_proofs.reading.assumptions import guesses, left_out_edges
from melon_proofs.reading.chance import hooks as chance
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.sizes import difference
from melon_proofs.reasons.reading import Reading

_LATIN = frozenset(map(s.Letter, [*ascii_letters, r"\ell"]))  # a Greek letter may be a function that all know


def finish(cx: Context, sides: Sequence[Expr], is_inequality: bool = False) -> tuple[list[Expr], Setting]:
    chance.settle(cx, sides)
    for sizes in cx.attempt.namesakes.values():
        # A sum with no limits runs as far as other sums over its letter, unless its families have said otherwise.
        for size in sizes[1:]:
            cx.sizes.unify(sizes[0], size)
    whole = t.And((*(t.Compare(side, "=", side) for side in sides), *cx.attempt.conditions))
    whole, tables = _with_tables(cx, cx.sizes.settled(whole))
    sides = [part.left for part in whole.parts[: len(sides)] if isinstance(part, t.Compare)]
    stated = _bearing_on(sides, whole.parts[len(sides) :])
    _refuse_fractional_counts(cx, stated)
    in_range = [*_indices_in_range(cx, sides, stated), *_among_members(sides, stated)]
    in_range = [c for c in dict.fromkeys(in_range) if not _is_in_domain(cx, c)]
    conditions = tuple(dict.fromkeys((*stated, *in_range)))
    free = [node for node in walk(*sides, *conditions) if isinstance(node, (t.Variable, t.Call))]
    names = list(dict.fromkeys(node.name for node in free))
    calls = {node.name for node in free if isinstance(node, t.Call)}
    keywords = _keywords(cx, names)
    unknowns = {
        name: Symbol(
            keywords[name],
            _domain(cx, name),
            _is_arbitrary(cx, name, name in calls, tables),
            _kind(cx, name, name in calls or name in tables),
            _is_written(cx, name),
        )
        for name in names
    }
    assuming = (*cx.attempt.assuming, *guesses(cx, sides, unknowns), *map(to_latex, in_range))
    if is_inequality:
        assuming += left_out_edges(cx, unknowns)
    return list(sides), Setting(
        unknowns,
        conditions,
        tuple(dict.fromkeys(assuming)),
        cx.attempt.doubt,
        conventions=tuple(cx.attempt.conventions.items()),
        law_uses=tuple(cx.attempt.chance.law_uses),
    )


def _with_tables(cx: Context, root: t.And) -> tuple[t.And, dict[str, bool]]:
    """A function that is only ever applied to indices, or to one and the same letter, is just a family of values.

    Also returns, for each such family, whether a sum runs over it.
    """
    uses: dict[str, list[t.Call]] = defaultdict(list)
    moving = set(cx.attempt.calculus.moving)
    for node in walk(root):
        if isinstance(node, t.Call):
            uses[node.name].append(node)
        elif isinstance(node, t.Derivative):
            moving.update(unknown_names(node.variable))
    tables: dict[str, str] = {}
    for name, calls in uses.items():
        patterns = {tuple(_slot(cx, argument, moving) for argument in call.arguments) for call in calls}
        slots = [slot for slot in next(iter(patterns)) if slot is not None]
        if len(patterns) == 1 and len(slots) == len(calls[0].arguments):
            tables[name] = t.fill(name, slots)
        elif any(_is_map(cx, argument) for call in calls for argument in call.arguments):
            raise NoMeaning(Reading.ARGUMENTS_UNCLEAR(name=name.replace("#", "·")))
    summed = {tables[name]: any("#" in tables[name] and _has_bound(call) for call in uses[name]) for name in tables}
    for name, template in tables.items():
        cx.restrict(template, cx.attempt.domains.get(name, Domain()))
        if name in cx.attempt.applied:
            cx.attempt.applied[template] = cx.attempt.applied[name]
        if name in cx.attempt.kinds:
            cx.mark(template, cx.attempt.kinds[name])
        cx.attempt.declared |= {template} if name in cx.attempt.declared else set()

    def as_member(node: Node) -> Node:
        if not isinstance(node, t.Call) or node.name not in tables:
            return node
        indices: list[Expr] = []
        for argument in node.arguments:
            if _slot(cx, argument, moving) == "#":
                indices.append(argument)
            elif isinstance(argument, t.Variable):
                indices += argument.indices
        return t.Variable(tables[node.name], tuple(indices), node.shape)

    return (rewrite(root, as_member) if tables else root), summed


def _is_map(cx: Context, expr: Expr) -> bool:
    return isinstance(expr, t.Bound) and isinstance(cx.attempt.spans.get(expr), t.Maps)


def _has_bound(call: t.Call) -> bool:
    return any(isinstance(node, t.Bound) for node in walk(*call.arguments))


def _slot(cx: Context, argument: Expr, moving: set[str]) -> str | None:
    match argument:
        case t.Bound() if argument in cx.attempt.spans:
            return "#"
        case t.Lookup():
            return "#"
        case t.Number(value) if value.denominator == 1:
            return "#"
        case t.Variable(name) if name in cx.attempt.counts:
            return "#"
        case t.Variable(name) if name not in moving:
            return name
    return None


def _bearing_on(sides: Sequence[Expr], conditions: Sequence[Condition]) -> list[Condition]:
    """The conditions that share an unknown with the sides, directly or through each other."""
    if not conditions:
        return []
    names, waiting = set(unknown_names(*sides)), [(c, set(unknown_names(c))) for c in conditions]
    while more := [own for _, own in waiting if own & names and not own <= names]:
        names = names.union(*more)
    return [condition for condition, own in waiting if own & names or not own]


def _refuse_fractional_counts(cx: Context, stated: Sequence[Condition]) -> None:
    """Given |x| < 1, to take x for a count would leave only x = 0, at which too much is true."""
    parts = (part for own in stated for part in (own.parts if isinstance(own, t.And) else (own,)))
    for bound in (x for x in parts if isinstance(x, t.Compare) and x.relation in ("<", ">")):
        match (bound.left, bound.right) if bound.relation == "<" else (bound.right, bound.left):
            case (t.Variable(name, ()) | t.Function("abs", (t.Variable(name, ()),)), t.ONE):
                if cx.attempt.counts.get(name) == 0 and not cx.attempt.domains.get(name, Domain()).whole:
                    raise NoMeaning(Reading.NO_COUNT(name=name))


def _indices_in_range(cx: Context, sides: Sequence[Expr], stated: Sequence[Condition]) -> list[Condition]:
    """A free index, like the j of x_j beside a sum over x_i, lies in the range of that sum."""
    spans: dict[tuple[str, int], list[t.Range]] = defaultdict(list)
    nodes = list(walk(*sides, *stated))
    ranges = {node.index: node.over for node in nodes if isinstance(node, t.Fold | t.ForAll)}
    for member in (node for node in nodes if isinstance(node, t.Variable)):
        for axis, index in enumerate(member.indices):
            if isinstance(index, t.Bound) and isinstance(span := ranges.get(index), t.Range):
                spans[member.name, axis].append(span)
    varied = {node.variable for node in nodes if isinstance(node, t.Derivative)}
    quantified = {node.over for node in nodes if isinstance(node, t.ForAll)}
    found: list[Condition] = []
    for node in walk(*sides) if stated else nodes:
        if isinstance(node, t.Entry):
            places = [
                (index, [t.Range(ONE, size)])
                for index, size in zip((node.row, node.column), shape_of(node.matrix), strict=True)
            ]
        elif isinstance(node, t.Variable):
            places = [(index, spans[node.name, axis]) for axis, index in enumerate(node.indices)]
        else:
            continue
        for index, options in places:
            if not options or any(isinstance(part, t.Bound) for part in walk(index, options[0])):
                continue
            must_fit = isinstance(node, t.Entry) or node in varied or options[0] in quantified
            if must_fit or (isinstance(index, t.Variable) and index not in walk(*options)):
                found += _within(index, options[0])
    return [condition for condition in dict.fromkeys(found) if condition not in stated]


def _among_members(sides: Sequence[Expr], stated: Sequence[Condition]) -> Iterator[Condition]:
    """The free i of z_i runs over 1 and 2, where z_1 and z_2 are all the other members, and i is only an index."""
    nodes = list(walk(*sides))
    members = [node for node in nodes if isinstance(node, t.Variable) and node.indices]
    varied = {node.variable for node in nodes if isinstance(node, t.Derivative)}
    axes: dict[tuple[str, int], set[Expr]] = defaultdict(set)
    for member in members:
        for axis, index in enumerate(member.indices):
            axes[member.name, axis].add(index)
    for member in dict.fromkeys(members):
        for axis, index in enumerate(member.indices):
            if not isinstance(index, t.Variable) or not (member in varied or index.name in habits.RUNNING_INDICES):
                continue
            others = {other for own in axes.values() if index in own for other in own}
            numbers = sorted(x.value for x in axes[member.name, axis] if isinstance(x, t.Number))
            are_listed = len(numbers) > 1 and all(isinstance(x, t.Number | t.Variable) for x in others)
            are_all = {x.value for x in others if isinstance(x, t.Number)} == set(numbers)
            if not are_listed or not are_all or index in walk(*stated) or _is_number(index, sides):
                continue
            if numbers[-1] - numbers[0] == len(numbers) - 1:
                yield t.Compare(t.number(numbers[0]), r"\le", index)
                yield t.Compare(index, r"\le", t.number(numbers[-1]))
            else:
                yield t.Or(tuple(t.Compare(index, "=", t.number(number)) for number in numbers))


def _is_number(index: t.Variable, sides: Sequence[Expr]) -> bool:
    """Whether the index also stands outside subscripts."""
    outside = (rewrite(side, lambda x: t.Variable(x.name) if isinstance(x, t.Variable) else x) for side in sides)
    return index in walk(*outside)


def _within(index: Expr, span: t.Range) -> list[Condition]:
    found: list[Condition] = []
    for low, high in ((span.low, index), (index, span.high)):
        gap = difference(high, low)
        is_plain = (low == ONE and high is span.high) or (gap is not None and not set(gap) - {ONE})
        if not is_plain and high != t.INFINITY and not (low == ONE and index == span.high):
            found.append(t.Compare(low, r"\le", high))
    return found


def _is_in_domain(cx: Context, condition: Condition) -> bool:
    match condition:
        case t.Compare(t.Number(value), _, t.Variable(name, ())):
            low = _domain(cx, name).low
            return low is not None and low >= value
    return False


def _domain(cx: Context, name: str) -> Domain:
    domain = cx.attempt.domains.get(name, Domain())
    least = 1 if t.Variable(name) in cx.sizes.open else cx.attempt.counts.get(name)
    if least is None:
        return domain
    is_stated = domain.low is not None and (domain.whole or domain.low >= 0)
    has_floor = is_stated and t.Variable(name) not in cx.sizes.open and not _is_dimension(cx, name)
    return intersection(domain, Domain(whole=True, low=None if least < 0 or has_floor else Fraction(least)))


def _kind(cx: Context, name: str, is_applied: bool) -> Kind:
    if name in cx.attempt.kinds:
        return cx.attempt.kinds[name]
    if t.Variable(name) in cx.sizes.open or _is_dimension(cx, name) or cx.attempt.counts.get(name, 0) > 0:
        return Kind.SIZE
    return Kind.FUNCTION if is_applied else Kind.INDEX if name in cx.attempt.counts else Kind.NUMBER


def _is_written(cx: Context, name: str) -> bool:
    return name not in cx.attempt.made_up and t.Variable(name) not in cx.sizes.open


def _is_dimension(cx: Context, name: str) -> bool:
    return any(name == s.spell(size) for declaration in cx.scope.declarations for size in declaration.shape)


def _is_arbitrary(cx: Context, name: str, is_call: bool, tables: dict[str, bool]) -> bool:
    if (not is_call and name not in tables) or cx.scope.trust_functions:
        return True
    if cx.dialect.gathered_facts:
        return False
    head = cx.attempt.applied.get(name)
    is_latin = head is not None and head.stem in _LATIN and head.upper is None and not head.primes
    return name in cx.attempt.declared or (tables.get(name, False) and is_latin)


def _keywords(cx: Context, names: list[str]) -> dict[str, str]:
    """Where two unknowns would share a keyword, the one with fewer indices keeps it."""
    keywords: dict[str, str] = {}
    for name in sorted(names, key=lambda name: (name.count("#"), name)):
        keyword = cx.attempt.keywords.get(name) or keyword_of(name) or "x"
        if keyword in keywords.values() and "#" in name:
            keyword += "_" + "ijkl"[: name.count("#")]
        while keyword in keywords.values():
            keyword += "_"
        keywords[name] = keyword
    return keywords
