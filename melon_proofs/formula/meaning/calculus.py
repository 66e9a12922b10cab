"""Derivatives, integrals and limits."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from melon_proofs.formula import syntax as s
from melon_proofs.formula import tree as t
from melon_proofs.formula.errors import NoMeaning
from melon_proofs.formula.meaning import arithmetic, calls, definitions, probability, variables
from melon_proofs.formula.meaning.context import Context
from melon_proofs.formula.names import TRANSPOSE_MARKS, Name, name_of
from melon_proofs.formula.problem import Domain
from melon_proofs.formula.scope import head_of
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.syntax import Syntax
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.formula.walk import unknown_names, walk

_D = (s.Letter("d"), s.Sign(r"\partial"))
Variables = list[tuple[Name, bool]]  # what to differentiate by, innermost first, and whether it is transposed


def as_derivative(fraction: s.Command) -> tuple[Variables, Syntax | None] | None:
    r"""The variables and the body of \frac{\partial^2 f}{\partial x \partial y}. A bare operator has no body."""
    top, bottom = map(s.factors, fraction.arguments)
    if s.base_of(top[0]) not in _D or bottom[0] not in _D or s.scripted(top[0]).lower or len(bottom) % 2:
        return None
    found: Variables = []
    for sign, node in zip(bottom[::2], bottom[1::2], strict=True):
        inner = s.scripted(node)
        if isinstance(inner.base, s.Group) and inner.lower is None:
            inner = (
                replace(s.scripted(inner.base.body), upper=inner.upper) if inner.upper else s.scripted(inner.base.body)
            )
        order = (
            int(inner.upper.text)
            if s.scripted(top[0]).upper and isinstance(inner.upper, s.Digits) and len(inner.upper.text) == 1
            else 1
        )
        is_transposed = inner.upper in TRANSPOSE_MARKS
        name = name_of(replace(inner, upper=None) if is_transposed or order > 1 else inner, any_upper=True)
        if sign not in _D or name is None:
            raise NoMeaning(f"a derivative by {s.spell(node)}")
        found += [(name, is_transposed)] * order
    if s.scripted(top[0]).upper != (s.Digits(str(len(found))) if len(found) > 1 else None):
        raise NoMeaning("the order of this derivative is not understood")
    numerator = fraction.arguments[0]
    body = s.run_of(top[1:], numerator.signs[1:]) if isinstance(numerator, s.Run) else None
    return sorted(found, key=lambda variable: variable[1]), body


def derivative(cx: Context, by: Variables, body: Syntax) -> Expr:
    if not by:
        return cx.read(body)
    name, is_transposed = by[-1]
    point = variables.read_name(cx, name)
    if is_scalar(point) and is_transposed:
        arithmetic.promote(cx, point)
    found = definitions.find(cx, name, None)
    at: Expr | None
    if found and found[1] and is_scalar(point):
        variable: Expr = cx.bound("t")
        where = tuple(cx.index(given) for _, given in found[1])
        assert isinstance(variable, t.Bound)
        inner, at = replace(cx, nudges={**cx.nudges, found[0]: (where, variable)}), t.ZERO
    elif isinstance(point, t.Variable) or (isinstance(point, t.Entry) and isinstance(point.matrix, t.Variable)):
        variable, inner, at = point, cx, None
    elif isinstance(point, t.Entry) or (name.slots and name.spelled not in cx.bindings and not found):
        raise NoMeaning(f"a derivative by {name.spelled}")
    else:
        variable = cx.bound(name.spelled, shape=shape_of(point))
        inner, at = cx.binding(name.spelled, variable), point
    value = derivative(inner, by[:-1], body)
    if len(by) == 1:
        _check_dependence(cx, value, variable, body)
    return _laid_out(cx, value, variable, at, is_transposed)


def _check_dependence(cx: Context, value: Expr, variable: Expr, body: Syntax) -> None:
    """An undefined letter under a derivative usually depends on the variable in some way that is not written."""
    wanted = set(unknown_names(variable)[:1])
    if variable in walk(value) or wanted & set(unknown_names(value)) or not unknown_names(value):
        return
    while isinstance(body, s.Group) and body.opener in "([":
        body = body.body
    if head_of(body, any_upper=True):
        raise NoMeaning(f"nothing says how {s.spell(body)} depends on the variable")
    cx.doubt("the variable does not occur under the derivative")


def _laid_out(cx: Context, value: Expr, variable: Expr, at: Expr | None, is_transposed: bool) -> Expr:
    assert isinstance(variable, t.Variable | t.Bound | t.Entry)
    if is_scalar(variable):
        return t.Derivative(value, variable, at)
    if is_scalar(value):
        if ONE in cx.shape(variable) and not is_transposed and cx.choose("row gradient", fallback=True):
            cx.assume(r"\text{a gradient is a row}")
            is_transposed = True
    elif ONE not in cx.shape(value) or cx.shape(variable)[1] != ONE:
        raise NoMeaning("this derivative would have more than two indices")
    elif cx.shape(value)[1] != ONE:
        value, is_transposed = t.Transpose(value), True
    elif is_transposed:
        is_transposed = False
    else:
        is_transposed = bool(cx.choose("layout"))
        cx.assume(rf"\text{{a Jacobian has a {'column' if is_transposed else 'row'} for each output}}")
    result = t.Derivative(value, variable, at)
    return t.Transpose(result) if is_transposed else result


def by_subscript(operator: s.Script) -> Variables:
    r"""The variables of \nabla_w, \nabla^2_w and \partial_x."""
    name = name_of(operator.lower, any_upper=True) if operator.lower else None
    if name is None or operator.upper not in (None, s.Digits("2")):
        raise NoMeaning(f"the derivative {s.spell(operator)} is not understood")
    return [(name, False), (name, operator.base == s.Sign(r"\nabla") and name.is_bold)][: 2 if operator.upper else 1]


def at_point(cx: Context, name: Name, argument: Syntax | None, order: int, symbol: str) -> Expr:
    r"""f'(a) or \nabla f(a): the derivative by the first argument, taken at that argument."""
    found = definitions.find(cx, name, argument)
    if argument is None:
        by = definitions.parameters_of(found[0])[:1] if found else []
        by = by or [inner for slot in name.slots if found and (inner := name_of(slot))]
        if len(by) != 1:
            raise NoMeaning(f"nothing says by what {name.spelled} is differentiated")
        return derivative(cx, [(by[0], False), (by[0], by[0].is_bold)][:order], name.syntax)
    items = s.listed(argument)
    if len(items) > 1 and (symbol == "'" or argument.signs[1] == ","):  # type: ignore[union-attr]
        raise NoMeaning("a derivative of a function of several arguments")
    point = cx.read(items[0])
    if symbol != "'" and is_scalar(point) and cx.survey.has_matrices:
        arithmetic.promote(cx, point)
    stand_in = s.Letter("t", accents=(r"\check",) * (len(cx.expanding) + 1))
    inner_argument = replace(argument, items=(stand_in, *items[1:])) if isinstance(argument, s.Listing) else stand_in

    def differentiated(times: int, at: Expr) -> Expr:
        variable = cx.bound("t", shape=shape_of(point))
        inner = cx.binding(s.spell(stand_in), variable)
        value = differentiated(times - 1, variable) if times > 1 else _applied(inner, name, inner_argument)
        return _laid_out(cx, value, variable, at, is_transposed=times > 1 and not is_scalar(point))

    shown = name.spelled + "'" * order if symbol == "'" else symbol + "^{2}" * (order - 1) + " " + name.spelled
    result = differentiated(order, point)
    return t.Notation(shown + "(#)", (point,), result) if len(items) == 1 else result


def _applied(cx: Context, name: Name, argument: Syntax) -> Expr:
    if any(d.name == name for d in cx.scope.definitions) and not definitions.find(cx, name, argument):
        raise NoMeaning(f"the definition of {name.spelled} does not show its variable")
    if isinstance(name.stem, s.Word):
        return cx.read(s.run_of([name.syntax, s.Group("(", ")", argument)]))
    return calls.call(cx, name, argument)


def differential(items: Sequence[Syntax]) -> int | None:
    """Where the `d x` stands that closes the integral whose sign comes right before these factors."""
    depth = 1
    for at, item in enumerate(items[:-1]):
        depth += s.base_of(item) == s.Sign(r"\int")
        if item == s.Letter("d") and name_of(items[at + 1]) and not (depth := depth - 1):
            return at
    return None


def integral(cx: Context, operator: s.Script, body: Syntax, letter: Syntax) -> Expr:
    name = name_of(letter)
    assert name is not None
    if operator.lower is None or operator.upper is None:
        if operator.lower is None or s.spell(operator.lower) != r"\mathbb{R}":
            return _over_everything(cx, operator, body, name)
        operator = replace(operator, lower=s.Terms((s.Sign(r"\infty"),), ("-",)), upper=s.Sign(r"\infty"))
    assert operator.lower and operator.upper
    if name.is_bold:
        raise NoMeaning("an integral over a vector")
    variable = cx.bound(name.spelled)
    low, high = (arithmetic.scalar(cx, cx.read(end), "a limit") for end in (operator.lower, operator.upper))
    value = arithmetic.scalar(cx, cx.binding(name.spelled, variable).read(body), "the integrand")
    return t.Integral(value, variable, low, high)


def _over_everything(cx: Context, operator: s.Script, body: Syntax, name: Name) -> Expr:
    """An integral with no limits is read for its linearity alone, as a weighted sum."""
    if probability.span_of(cx, name.spelled):
        return cx.read(s.run_of([s.Script(s.Sign(r"\sum"), name.syntax), s.Group(r"\{", r"\}", body)]))
    cx.doubt("the integral has no limits")
    cx.assume(r"\text{an integral with no limits is a weighted sum}")
    region = "" if operator.lower is None else s.spell(operator.lower)
    span = t.Range(ONE, cx.sizes.named(f"n_{{{region},{name.spelled}}}"))
    point = cx.bound(name.spelled, span)
    weight = t.Variable(rf"\Delta_{{{region},{name.spelled}}}(#)", (point,))
    cx.restrict(weight.name, Domain(low=Fraction(0), low_open=True))
    return t.Fold("sum", point, span, t.Multiply(weight, cx.binding(name.spelled, point, name).read(body)))


def limit(cx: Context, operator: s.Script, body: Syntax) -> Expr:
    approach = operator.lower
    if (
        not isinstance(approach, s.Related)
        or approach.signs[1:] != (r"\to",)
        or not (name := name_of(approach.items[0]))
    ):
        raise NoMeaning("this limit does not say what tends where")
    target, side = approach.items[1], None
    if isinstance(target, s.Script) and target.upper in (s.Sign("+"), s.Sign("-")):
        side = "+" if target.upper == s.Sign("+") else "-"
        target = s.Script(target.base, target.lower) if target.lower else target.base
    elif isinstance(target, s.Run) and target.items[-1] in (s.Sign("+"), s.Sign("-")):
        side, target = "+" if target.items[-1] == s.Sign("+") else "-", s.run_of(target.items[:-1])
    point = arithmetic.scalar(cx, cx.read(target), "the point of a limit")
    if name.is_bold:
        raise NoMeaning("a limit of a vector")
    declaration = cx.scope.declaration_of(name)
    is_counter = (
        name.root in ("n", "m", "k", "N")
        or name.spelled in cx.survey.counters - {name.spelled}
        or any(
            name.root
            in s.stems(
                *filter(
                    None,
                    (
                        node.upper if s.base_of(node) == s.Sign(r"\sum") else None,
                        node.lower if isinstance(node.base, s.Letter) else None,
                    ),
                )
            )
            for node in s.descend(body)
            if isinstance(node, s.Script)
        )
    )
    whole = point == t.INFINITY and (declaration.domain.whole if declaration else is_counter)
    variable = cx.bound(name.spelled, t.Range(ONE, t.INFINITY) if whole else None)
    value = cx.binding(name.spelled, variable).read(body)
    if variable not in walk(value) and unknown_names(value):
        raise NoMeaning(f"nothing says how this depends on {name.spelled}")
    if side is None and point == t.ZERO and _is_positive(cx, name):
        side = "+"
    return t.Limit(value, variable, point, "+" if side == "+" else "-" if side else None, whole)


def _is_positive(cx: Context, name: Name) -> bool:
    zero = s.Digits("0")
    stated = [s.Related((name.syntax, zero), ("", ">")), s.Related((zero, name.syntax), ("", "<"))]
    return any(condition in cx.scope.conditions for condition in stated)


def evaluated(cx: Context, body: Syntax, ends: s.Script) -> Expr:
    """f|_{x=a}, or the difference F|_a^b."""
    places = [end for end in (ends.upper, ends.lower) if end]
    named = [end.items[0] for end in places if isinstance(end, s.Related) and end.signs[1:] == ("=",)]
    runs = [s.factors(node) for node in s.descend(*cx.survey.sides)]
    named += [after for items in runs for item, after in pairwise(items) if item == _D[0] and ends.upper]
    name = name_of(named[0]) if named else None
    if name is None or ends.lower is None:
        raise NoMeaning("nothing says which letter takes the values after the bar")
    if isinstance(body, s.Terms) and len(body.items) > 1:
        cx.doubt("the bar may belong to the last term only")
    points = [cx.read(end.items[1] if isinstance(end, s.Related) else end) for end in places]
    if t.INFINITY in walk(*points):
        raise NoMeaning("a value at infinity")
    values = [cx.binding(name.spelled, point).read(body) for point in points]
    return values[0] if len(values) == 1 else arithmetic.add(cx, [values[0], t.Negate(values[1])])


def written_at(cx: Context, fraction: Syntax, point: Syntax) -> Expr | None:
    r"""\frac{df}{dx}(a) is the derivative at a, unless the bracket is likelier to be a factor."""
    found = as_derivative(fraction) if isinstance(fraction, s.Command) and fraction.name == r"\frac" else None
    function = name_of(found[1]) if found and found[1] else None
    if found is None or function is None:
        return None
    if isinstance(point, s.Terms) and len(point.items) > 1 and not cx.choose(("at a point", fraction, point)):
        return None
    by = {name for name, _ in found[0]}
    if {name.syntax for name in by} <= set(s.listed(point)) and cx.scope.reach(function.stem):
        return derivative(cx, found[0], function.syntax)
    if len(by) > 1 or isinstance(point, s.Listing):
        raise NoMeaning("a partial derivative at a point")
    return at_point(cx, function, point, len(found[0]), "'")
