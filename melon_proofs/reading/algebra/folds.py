"""Sums, products, maxima and minima over an index: what their scripts say the index runs over."""

from dataclasses import dataclass, replace
from typing import Literal

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.tree import ONE, Condition, Expr
from melon_proofs.formula.walk import walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, Name, name_of, script_items
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.algebra import arithmetic, sets
from melon_proofs.reading.algebra.headers import usual_header
from melon_proofs.reading.chance import hooks as chance
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import variables
from melon_proofs.reading.scope import free_letters, names_in
from melon_proofs.reading.sizes import linear
from melon_proofs.reasons.parts import Part
from melon_proofs.reasons.reading import Reading

Operation = Literal["sum", "product", "max", "min"]
OPERATIONS: dict[Syntax, Operation] = {
    s.Sign(r"\sum"): "sum",
    s.Sign(r"\prod"): "product",
    s.Word("max"): "max",
    s.Word("min"): "min",
    s.Word("sup"): "max",
    s.Word("inf"): "min",
}
_ORDERS = ("<", r"\le")


@dataclass
class _Index:
    names: list[Name]  # several for a tuple such as (x, y)
    low: Syntax | None = None
    high: Syntax | None = None
    within: Syntax | None = None
    is_between: bool = False  # its limits are inequalities, which do not say that it is whole


def fold(cx: Context, operator: s.Script, body: Syntax) -> Expr:
    operation = OPERATIONS[operator.base]
    indices, tests = _header(cx, operator, body)
    layers: list[tuple[t.Bound, t.Span, Condition | None]] = []
    inner = cx
    for index in indices:
        inner, layer = _bind(inner, index, operation)
        layers.append(layer)
    guards = [guard for guard in (layers[-1][2], *(inner.condition(test) for test in tests)) if guard]
    layers[-1] = (*layers[-1][:2], t.And(tuple(guards)) if len(guards) > 1 else guards[0] if guards else None)
    result = inner.read(body)
    is_open = isinstance(layers[0][1], t.Range) and cx.sizes.is_open(layers[0][1].high)
    if is_open and layers[0][0] not in walk(result):
        cx.doubt(Reading.NO_UPPER_LIMIT())
    if operation != "sum":
        arithmetic.scalar(cx, result, Part.TERM(operation=operation))
    for (variable, span, guard), index in zip(layers[::-1], indices[::-1], strict=True):
        if isinstance(span, t.Range) and span.low == ONE:
            cx.attempt.namesakes.setdefault(index.names[0].spelled, []).append(span.high)
        result = t.Fold(operation, variable, span, result, guard)
    return result


def _header(cx: Context, operator: s.Script, body: Syntax) -> tuple[list[_Index], list[Syntax]]:
    if operator.lower is None or (isinstance(operator.lower, s.Digits) and operator.upper):
        return [_Index([_unnamed_index(cx, body)], low=operator.lower, high=operator.upper)], []
    indices: list[_Index] = []
    tests: list[Syntax] = []
    waiting: list[_Index] = []  # the i of `i, j = 1`
    lower = usual_header(cx, operator, operator.lower, body)
    for sign, item in zip(s.separators(lower), s.listed(lower), strict=True):
        introduced = {name.syntax for index in indices for name in index.names}
        is_shared = bool(waiting) and _is_shared(cx, item, introduced)
        is_test = isinstance(item, s.Related) and introduced and _is_test(item, introduced) and not is_shared
        if sign in (":", r"\mid") or is_test:
            tests.append(item)
        elif isinstance(item, s.Related):
            new, more_tests = _related(cx, item, body, operator.upper)
            for index in waiting:
                index.low, index.high = new[0].low, new[0].high
                index.within, index.is_between = new[0].within, new[0].is_between
            if is_shared and more_tests:
                more_tests += [replace(item, items=(index.names[0].syntax, item.items[1])) for index in waiting]
            indices, tests, waiting = indices + new, tests + more_tests, []
        else:
            waiting += [_Index([_name(part)]) for part in script_items(item)]
            indices += [index for index in waiting if index not in indices]
    for index in indices:
        index.high = index.high or operator.upper
    if not indices:
        raise NoMeaning(Reading.SUM_INDEX_UNCLEAR())
    return indices, tests


def _is_test(item: s.Related, introduced: set[Syntax]) -> bool:
    return item.items[0] in introduced or item.signs[1] not in ("=", r"\in") or not isinstance(item.items[0], s.Letter)


def _is_shared(cx: Context, item: Syntax, introduced: set[Syntax]) -> bool:
    r"""Whether this brings in one more index and speaks of those before it too, as in `i, j \ne k`."""
    if not isinstance(item, s.Related) or len(item.items) != 2 or not introduced.isdisjoint(s.descend(item)):
        return False
    letter = s.spell(item.items[0])
    is_fixed = letter in cx.bindings or any(letter in _free_outside(side, item) for side in cx.survey.sides)
    return isinstance(item.items[0], s.Letter) and not is_fixed


def _related(cx: Context, item: s.Related, body: Syntax, upper: Syntax | None) -> tuple[list[_Index], list[Syntax]]:
    first, second = item.items[:2]
    signs = item.signs[1:]
    if signs == ("=",):
        return [_Index([_name(first)], low=second)], []
    if signs == (r"\in",):
        name = name_of(first)
        if name and len(name.slots) == 1 and s.spell(name.slots[0]) in INDEX_LETTERS - cx.bindings.keys():
            first = name.slots[0]  # x_i \in D numbers the members by i
        members = s.listed(first.body) if isinstance(first, s.Group) else [first]
        return [_Index([_name(member) for member in members], within=second)], []
    if len(signs) > 1 and set(signs) <= set(_ORDERS):
        return [_Index([_name(x)], first, item.items[-1], is_between=True) for x in item.items[1:-1]], _strict_parts(
            item
        )
    if signs in ((r"\ge",), (">",)) and isinstance(second, s.Digits):
        index = _Index([_name(first)], second, upper or s.Sign(r"\infty"), is_between=True)
        return [index], [] if signs == (r"\ge",) else [item]
    if signs == (r"\notin",):
        return [_Index([_name(first)], within=s.NOTHING)], [item]
    if signs == (r"\le",) and s.spell(second) not in free_letters(body) | cx.bindings.keys():
        return [_Index([_name(first)], high=second, is_between=True)], []
    if len(signs) > 1:
        raise NoMeaning(Reading.SUM_RANGE_UNCLEAR())
    # In i \ne j, a letter that is bound already stays fixed; if neither is, the sum may run over one or over both.
    letters = [side for side in (first, second) if name_of(side) and s.spell(side) not in cx.bindings]
    if len(letters) == 2:
        in_body = s.spell(second) in free_letters(body)
        runs_too = in_body and not any(s.spell(second) in _free_outside(side, item) for side in cx.survey.sides)
        letters = letters[: 2 if runs_too != bool(in_body and cx.choose(("both run", item))) else 1]
    if not letters:
        raise NoMeaning(Reading.SUM_INDEX_UNCLEAR())
    is_index = s.spell(second) in cx.bindings or any(second in name.slots for name in cx.survey.names)
    if signs[0] != r"\ne" and not is_index:
        cx.doubt(Reading.SUM_LIMITS_UNKNOWN(range=s.spell(item)))
    return [_Index([_name(letter)]) for letter in letters], [item]


def _free_outside(side: Syntax, header: Syntax) -> frozenset[str]:
    """The free letters of a side, apart from the operators that have this header and what they act on."""

    def cut(node: Syntax) -> Syntax:
        for at, factor in enumerate(s.factors(node)):
            if isinstance(node, s.Run) and header in s.listed(s.scripted(factor).lower or s.NOTHING):
                return s.run_of([s.NOTHING, *node.items[:at]])
        return node

    return free_letters(s.rewrite(side, cut))


def _strict_parts(item: s.Related) -> list[Syntax]:
    links = list(zip(item.items, item.signs[1:], item.items[1:], strict=False))
    inner = [link for at, link in enumerate(links) if link[1] == "<" or 0 < at < len(links) - 1]
    return [s.Related((left, right), ("", sign)) for left, sign, right in inner]


def _name(node: Syntax) -> Name:
    name = name_of(node)
    if name is None:
        raise NoMeaning(Reading.NOT_AN_INDEX(text=s.spell(node)))
    return name


def _unnamed_index(cx: Context, body: Syntax) -> Name:
    bodies = [body, *(definition.body for definition in cx.scope.reach(body))]
    in_scripts = s.stems(*(slot for name in names_in(*bodies) for slot in name.slots))
    free = in_scripts & free_letters(body) - cx.bindings.keys()
    letters = sorted(free & INDEX_LETTERS or free & cx.survey.counters)
    if not letters:
        raise NoMeaning(Reading.SUM_WITHOUT_INDEX())
    if len(letters) > 1:
        cx.doubt(Reading.RUNNING_INDEX_UNCLEAR())
    return Name(s.Letter(letters[0]))


def _bind(cx: Context, index: _Index, operation: Operation) -> tuple[Context, tuple[t.Bound, t.Span, Condition | None]]:
    name = index.names[0]
    within = index.within
    if within is None and index.low is None and index.high is None:
        declaration = cx.scope.declaration_of(name)
        within = declaration.within if declaration else None
        if declaration and declaration.domain.values and len(declaration.shape) == 1:
            keys = t.Range(ONE, variables.declared_shape(cx, declaration)[0])
            maps = t.Maps(cx.bound("u", keys), keys, None, t.Values(tuple(map(t.number, declaration.domain.values))))
            variable = cx.bound(name.spelled, maps)
            return cx.binding(name.spelled, variable), (variable, maps, None)
        if declaration and declaration.domain.values and not within and not declaration.shape:
            span: t.Span = t.Values(tuple(map(t.number, declaration.domain.values)))
            variable = cx.bound(name.spelled, span)
            return cx.binding(name.spelled, variable), (variable, span, None)
    if within is not None:
        known = sets.maps(cx, within) or sets.written_out(cx, within)
        if known is None and operation in ("max", "min") and name.root not in INDEX_LETTERS:
            cx.doubt(Reading.SET_READ_AS_FINITE())
        span = known or sets.universe(cx)
        variable = cx.bound(name.spelled, span)
        guard = None if known or within == s.NOTHING else sets.membership(cx, within, variable)
        for place, member in enumerate(index.names):
            cx = cx.binding(member.spelled, variable, None if known else _values_name(cx, member, place))
        return cx, (variable, span, guard)
    span = _range(cx, index, operation)
    variable = cx.bound(name.spelled, span)
    has_limits = index.low is not None or index.high is not None
    is_index = name.root in INDEX_LETTERS or (_is_subscript(cx, name) and not _is_used_as_number(cx, name))
    is_abstract = not has_limits and not is_index and isinstance(span, t.Range)
    element = replace(name, primes=0, lower=None) if is_abstract else None
    return cx.binding(name.spelled, variable, element), (variable, span, None)


def _values_name(cx: Context, member: Name, place: int) -> Name:
    """Every letter that runs over the universe must see the same values, so they all go by the first one's name."""
    return cx.attempt.element_names.setdefault((member.is_bold, place), Name(member.stem))


def _range(cx: Context, index: _Index, operation: Operation) -> t.Span:
    name = index.names[0]
    if operation in ("max", "min") and _may_be_real(cx, index):
        raise NoMeaning(Reading.EXTREMUM_OVER_REALS(operation=operation, name=name.spelled))
    low = ONE if index.low is None else cx.counting(_limit(cx, index.low), least=None if index.high is None else 0)
    if index.high is not None:
        if index.low is None and index.is_between and _is_used_as_number(cx, name):
            cx.doubt(Reading.NO_LOWER_LIMIT())
        high = cx.counting(_limit(cx, index.high))
        if cx.dialect.gathered_facts and _may_be_negative(high) and cx.convention("ranges are not empty", ("", "")):
            cx.require(t.Compare(low, r"\le", high))
            cx.assume(to_latex(t.Compare(low, r"\le", high)))
        return t.Range(low, high)
    if index.low is None and (span := chance.span_of(cx, name.spelled)):
        return span
    if index.low is None and (count := _sample_size(cx, name)):
        return t.Range(low, cx.counting(cx.read(count)))
    if index.low is not None or (name.root in INDEX_LETTERS and _is_used_as_number(cx, name)):
        cx.doubt(Reading.NO_UPPER_LIMIT())
    elif s.Related((name.syntax, s.Digits("0")), ("", "=")) in s.descend(*cx.survey.sides):
        cx.doubt(Reading.SUMS_START_DIFFERENTLY())
    return t.Range(low, cx.sizes.fresh(name.spelled))


def _sample_size(cx: Context, index: Name) -> Syntax | None:
    r"""The n that \sum_i (x_i - c) = \sum_i x_i - nc has on one side only, and nowhere as a limit."""
    if not cx.dialect.gathered_facts or index.spelled != "i" or _is_used_as_number(cx, index):
        return None
    sides = [free_letters(side) for side in cx.survey.sides]
    letters = [x for x in habits.SAMPLE_SIZES if sum(x in side for side in sides) == 1 and x not in cx.bindings]
    has_limits = any(isinstance(x, s.Script) and x.base in OPERATIONS and x.upper for x in s.descend(*cx.survey.sides))
    if len(letters) != 1 or has_limits or Name(count := s.Letter(letters[0])) not in cx.survey.bare:
        return None
    return None if cx.convention("sample size", (rf"i = 1, \dots, {letters[0]}", "")) else count


def _may_be_negative(limit: Expr) -> bool:
    """Whether it takes one free letter from another, as n - m does. Notes leave unsaid which is the greater."""
    form = linear(limit) or {}
    is_free = not any(isinstance(term, t.Bound) for term in form)
    return is_free and any(value < 0 for term, value in form.items() if term != ONE)


def _may_be_real(cx: Context, index: _Index) -> bool:
    """Whether a maximum or a minimum may be meant over real values of its index."""
    name = index.names[0]
    if index.is_between:
        declaration = cx.scope.declaration_of(name)
        is_whole = name.root in habits.WHOLE_NUMBERS or bool(declaration and declaration.domain.whole)
        return not (_is_subscript(cx, name) or is_whole)
    if index.high is not None or name.root in INDEX_LETTERS or chance.span_of(cx, name.spelled):
        return False
    if name.root in habits.FINITELY_VALUED and _is_used_as_number(cx, name):
        cx.doubt(Reading.READ_AS_FINITELY_VALUED(name=name.spelled))
    return name.root not in habits.FINITELY_VALUED


def _is_subscript(cx: Context, name: Name) -> bool:
    return any(name.syntax in other.slots for other in cx.survey.names)


def _is_used_as_number(cx: Context, name: Name) -> bool:
    """Whether an index stands outside subscripts too, so that its values matter."""
    pending = list(cx.survey.sides)
    while pending:
        node = pending.pop()
        if node == name.syntax:
            return True
        if isinstance(node, s.Script):
            pending += [node.base] + ([node.upper] if node.upper and not isinstance(node.upper, s.Group) else [])
        elif not isinstance(node, s.Related):
            pending += s.parts(node)
    return False


def _limit(cx: Context, node: Syntax) -> Expr:
    if isinstance(node, s.Related) and node.signs[1:] == ("=",):
        node = node.items[1]  # an upper limit written i = n
    value = arithmetic.scalar(cx, cx.read(node), Part.LIMIT())
    if isinstance(value, t.Negate) and value.operand == t.INFINITY:
        raise NoMeaning(Reading.SUM_FROM_MINUS_INFINITY())
    return value
