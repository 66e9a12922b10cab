"""Which members a fact about x_i speaks of: all that the step uses, unless a condition narrows its index."""

from collections.abc import Iterator, Sequence

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.tree import ONE, Condition, Expr
from melon_proofs.formula.walk import substitute, unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.reading.algebra import sets
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.scope import Definition, free_letters
from melon_proofs.reading.sizes import difference, from_linear, linear
from melon_proofs.reasons.reading import Reading

_ZERO = s.Digits("0")
_FROM_ZERO, _FROM_ONE = {(_ZERO, r"\le")}, {(s.Digits("1"), r"\le"), (_ZERO, "<")}


def narrowing(cx: Context, letter: str, subject: s.Syntax) -> list[s.Related]:
    r"""The conditions, such as i > 1 and i \ne j, that leave out values of an index which the step may use."""
    tests = tests_on(cx, letter, subject)
    scripts = (node.lower for node in s.descend(*cx.survey.sides) if isinstance(node, s.Script) and node.lower)
    harmless = _FROM_ZERO if tests and _ZERO in s.descend(*scripts) else _FROM_ZERO | _FROM_ONE
    return [test for test in tests if (test.items[0], test.signs[1]) not in harmless]


def last_value(cx: Context, letter: str, subject: s.Syntax) -> s.Syntax | None:
    r"""The n of 1 \le i \le n, if that is all that is said of the index."""
    tests = tests_on(cx, letter, subject)
    match [test for test in tests if (test.items[0], test.signs[1]) not in _FROM_ONE]:
        case [s.Related((s.Letter(text), last), ("", r"\le"))] if text == letter and len(tests) > 1:
            return last
    return None


def tests_on(cx: Context, letter: str, subject: s.Syntax) -> list[s.Related]:
    """Where the fact that starts with `subject` holds, the lesser side first. Notes say that beside the fact."""
    if cx.dialect.gathered_facts:
        return [_rising(test) for own, test in cx.scope.provisos if own == subject and _is_about(test, letter)]
    tests = [_rising(test) for test in cx.scope.conditions if test.signs[1] != "=" and _is_about(test, letter)]
    return [] if tests and _is_free(cx, letter) else tests


def _is_about(test: s.Related, letter: str) -> bool:
    """Whether the letter is a side, or a term of one in a relation between plain letters."""
    terms = (term for side in test.items if isinstance(side, s.Terms) for term in side.items)
    is_term = s.Letter(letter) in terms and not any(isinstance(x, s.Script | s.Group) for x in s.descend(test))
    return is_term or s.Letter(letter) in test.items


def _is_free(cx: Context, letter: str) -> bool:
    r"""Then i \ne j speaks of the step's own i, and takes nothing away from a fact about every x_i."""
    bodies = (own.body for own in cx.scope.reach(*cx.survey.sides) if letter not in s.stems(own.head))
    formulas = (*cx.survey.sides, *bodies)
    runs = (s.factors(node) for node in s.descend(*formulas))
    is_integrated = any(run[-2:] == (s.Letter("d"), s.Letter(letter)) and len(run) > 3 for run in runs)
    return not is_integrated and any(letter in free_letters(formula) for formula in formulas)


def _rising(test: s.Related) -> s.Related:
    sign = {">": "<", r"\ge": r"\le"}.get(test.signs[1])
    return s.Related(test.items[::-1], ("", sign)) if sign else test


def keep_to_range(cx: Context, definition: Definition) -> None:
    """x_i = 0 for i > 1 says nothing of x_1, nor f(x) = x for x > 0 of f(-1).

    In `cx`, the definition's indices and parameters have the values that it is used at.
    """
    for letter in _given_values(cx, definition.name.slots):
        ends = [] if cx.dialect.gathered_facts else _declared_ends(cx, letter, definition)
        for test in (*narrowing(cx, letter.text, definition.head), *ends):
            if not _can_be_met(cx, test):
                raise NoMeaning(Reading.ONLY_AT_NAMED_INDICES(fact=definition.spelled))
    for letter in _given_values(cx, s.listed(definition.arguments) if definition.arguments else ()):
        tests = tests_on(cx, letter.text, definition.head)
        if not all([_can_be_met(cx, test) for test in tests]):  # noqa: C419  # each is required
            cx.assume(rf"{definition.spelled} \quad \forall {letter.text}")


def _given_values(cx: Context, parameters: Sequence[s.Syntax]) -> list[s.Letter]:
    letters = (item for item in parameters if isinstance(item, s.Letter) and item.text in cx.bindings)
    return [letter for letter in letters if cx.bindings[letter.text].value != t.Variable(letter.text)]


def declared_range(cx: Context, index: s.Syntax) -> tuple[s.Syntax | None, s.Syntax | None]:
    """The 1 and the n of i = 1, ..., n."""
    declaration = cx.scope.declaration_of(Name(index)) if isinstance(index, s.Letter) else None
    items = s.listed(declaration.within.body) if declaration and isinstance(declaration.within, s.Group) else ()
    if s.DOTS not in items:
        return None, None
    return None if items[0] == s.DOTS else items[0], None if items[-1] == s.DOTS else items[-1]


def _declared_ends(cx: Context, letter: s.Letter, definition: Definition) -> list[s.Related]:
    declaration = cx.scope.declaration_of(Name(letter))
    within = declaration.within if declaration else None
    if within is None:
        return []
    first, last = declared_range(cx, letter)
    if first or last:
        return [s.Related((low, high), ("", r"\le")) for low, high in ((first, letter), (letter, last)) if low and high]
    value = cx.bindings[letter.text].value
    span = cx.attempt.spans.get(value) if isinstance(value, t.Bound) else None
    runs_apart = isinstance(span, t.Range) and not cx.sizes.is_open(span.high) and span != sets.written_out(cx, within)
    if runs_apart and within not in s.descend(*cx.survey.formulas) and not _is_free(cx, letter.text):
        raise NoMeaning(Reading.ONLY_AT_NAMED_INDICES(fact=definition.spelled))
    return []


def _can_be_met(cx: Context, written: s.Related) -> bool:
    """Require the test, at the worst value of each variable in it. False if that value is not known."""
    test = cx.comparison(cx.index(written.items[0]), written.signs[1], cx.index(written.items[1]))
    bounds = {node for node in walk(test) if isinstance(node, t.Bound)}
    if bounds:
        gap = extreme(cx, t.subtract(test.right, test.left), -1) if test.relation in ("<", r"\le") else None
        form = linear(gap) if gap else None
        if form is None or any(map(cx.sizes.is_open, form)):
            return form is not None  # a sum with no limits runs over the definition's range
        best = extreme(cx, t.subtract(test.right, test.left), 1)
        if best and set(form) - {ONE} and linear(best) == {}:  # only the range's very end is inside
            raise NoMeaning(Reading.ONLY_AT_NAMED_INDICES(fact=s.spell(written)))
        left, right = ({part: sign * times for part, times in form.items() if sign * times > 0} for sign in (-1, 1))
        is_integrated = bool(bounds & cx.attempt.calculus.ends.keys())  # then an end does not count
        test = t.Compare(from_linear(left), r"\le" if is_integrated else test.relation, from_linear(right))
    form = difference(test.right, test.left)
    if test.relation != r"\le" or form is None or any(part != ONE or times < 0 for part, times in form.items()):
        cx.require(test)
        if unknown_names(test):
            cx.assume(to_latex(test))
    return True


def further_spans(cx: Context, index: t.Bound, body: Condition, sides: Sequence[Expr]) -> Iterator[t.Range | None]:
    """Ranges that hold the members which the sides use, and the index's own may miss. None for an unknown range."""
    nodes = list(walk(body))
    if any(isinstance(node, t.Entry) and index in walk(node.row, node.column) for node in nodes):
        return  # it runs along a matrix, and so over all of it
    members = (node for node in nodes if isinstance(node, t.Variable))
    axes = {(member.name, axis) for member in members for axis, own in enumerate(member.indices) if own == index}
    used = (node for node in walk(*sides) if isinstance(node, t.Variable)) if axes else ()
    places = (own for member in used for axis, own in enumerate(member.indices) if (member.name, axis) in axes)
    own = cx.sizes.settled(cx.attempt.spans[index])
    for place in dict.fromkeys(places):
        if isinstance(place, t.Variable | t.Number) and place != t.ZERO:
            continue  # a free index is kept in range
        low, high = extreme(cx, place, -1), extreme(cx, place, 1)
        if low is None or high is None:
            yield None
        elif not (isinstance(own, t.Range) and _is_at_most(ONE, low) and _is_at_most(high, own.high)):
            yield t.Range(low, high)


def extreme(cx: Context, place: Expr, side: int) -> Expr | None:
    """The greatest (1) or least (-1) value of an index, as the sums around it run: n - 1 for j - 1 with j up to n."""
    form = linear(cx.sizes.settled(place))
    if form is None:
        return None if any(isinstance(node, t.Bound) for node in walk(place)) else place
    inner = max((part for part in form if isinstance(part, t.Bound)), key=lambda part: part.serial, default=None)
    if inner is None:
        return from_linear(form)
    span = cx.attempt.spans.get(inner) or cx.attempt.calculus.ends.get(inner)
    if not isinstance(span, t.Range):
        return None
    end = span.high if form[inner] * side > 0 else span.low
    return end if end == t.INFINITY else extreme(cx, substitute(from_linear(form), {inner: end}), side)


def _is_at_most(low: Expr, high: Expr) -> bool:
    """The letters in a range are not negative."""
    gap = difference(high, low)
    return low == high or (gap is not None and all(times > 0 for times in gap.values()))
