"""Derivatives, integrals and limits."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Domain, Kind
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.chance import probability
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import calls, definitions, variables
from melon_proofs.reading.scope import head_of, names_in
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.reasons.parts import Part

_D = (s.Letter("d"), s.Sign(r"\partial"))
_Varied = t.Variable | t.Bound | t.Entry
_SIDES: tuple[Literal["+", "-"], ...] = ("+", "-")
_PERIODIC = ("sin", "cos", "tan", "floor", "ceiling")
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
            inside = s.scripted(inner.base.body)
            inner = replace(inside, upper=inner.upper or inside.upper)
        order = 1
        if s.scripted(top[0]).upper and isinstance(inner.upper, s.Digits) and len(inner.upper.text) == 1:
            order = int(inner.upper.text)
        is_transposed = inner.upper in TRANSPOSE_MARKS
        name = name_of(replace(inner, upper=None) if is_transposed or order > 1 else inner, any_upper=True)
        if sign not in _D or name is None:
            raise NoMeaning(Calculus.DERIVATIVE_BY_EXPRESSION(text=s.spell(node)))
        found += [(name, is_transposed)] * order
    if s.scripted(top[0]).upper != (s.Digits(str(len(found))) if len(found) > 1 else None):
        raise NoMeaning(Calculus.DERIVATIVE_ORDER_UNCLEAR())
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
    variable: _Varied
    if found and found[1] and is_scalar(point):
        variable = cx.bound("t")
        where = tuple(cx.index(given) for _, given in found[1])
        inner, at = replace(cx, nudges={**cx.nudges, found[0]: (where, variable)}), t.ZERO
    elif isinstance(point, t.Variable | t.Entry) and _is_unknown(point):
        variable, inner, at = point, cx, None
    elif isinstance(point, t.Entry) or (name.slots and name.spelled not in cx.bindings and not found):
        raise NoMeaning(Calculus.DERIVATIVE_BY_EXPRESSION(text=name.spelled))
    else:
        variable = cx.bound(name.spelled, shape=shape_of(point))
        inner, at = cx.binding(name.spelled, variable), point
    value = derivative(inner, by[:-1], body)
    if len(by) == 1:
        _check_dependence(cx, value, variable, body)
        _note_namesakes(cx, name, point, body)
    return _laid_out(cx, value, variable, at, is_transposed)


def _is_unknown(point: t.Variable | t.Entry) -> bool:
    return isinstance(point, t.Variable) or isinstance(point.matrix, t.Variable)


def _check_dependence(cx: Context, value: Expr, variable: Expr, body: Syntax) -> None:
    """An undefined letter under a derivative usually depends on the variable in some way that is not written."""
    wanted = set(unknown_names(variable)[:1])
    depends = variable in walk(value) or bool(wanted & set(unknown_names(value))) or not unknown_names(value)
    cx.attempt.dependences.append(depends)
    if depends:
        return
    while isinstance(body, s.Group) and body.opener in "([":
        body = body.body
    if head_of(body, any_upper=True):
        raise NoMeaning(Calculus.DEPENDENCE_NOT_WRITTEN(name=s.spell(body)))
    cx.doubt(Calculus.VARIABLE_NOT_UNDER_DERIVATIVE())
    for unknown in unknown_names(value):
        if unknown in s.stems(body) and unknown not in cx.attempt.counts:
            _hold_fixed(cx, unknown, to_latex(variable))


def _note_namesakes(cx: Context, name: Name, point: Expr, body: Syntax) -> None:
    """E_w moves with w in a way that is not written. So may w_1 beside a number w, but it is read as fixed."""
    for other in names_in(body):
        is_member = other.stem == name.stem and other.slots and not name.slots and is_scalar(point)
        is_known = cx.scope.reach(other.stem) or cx.scope.declaration_of(other, other.family)
        if name.syntax in other.slots and not cx.scope.reach(other.stem):
            raise NoMeaning(Calculus.DEPENDENCE_NOT_WRITTEN(name=other.spelled))
        if is_member and not is_known:
            _hold_fixed(cx, other.spelled, name.spelled)


def _hold_fixed(cx: Context, unknown: str, variable: str) -> None:
    cx.assume(rf"\frac{{\partial {unknown}}}{{\partial {variable}}} = 0")


def _laid_out(cx: Context, value: Expr, variable: _Varied, at: Expr | None, is_transposed: bool) -> Expr:
    if is_scalar(variable):
        return t.Derivative(value, variable, at)
    if is_scalar(value):
        if ONE in cx.shape(variable) and not is_transposed and cx.choose("row gradient", fallback=True):
            cx.assume(r"\text{a gradient is a row}")
            is_transposed = True
    elif ONE not in cx.shape(value) or cx.shape(variable)[1] != ONE:
        raise NoMeaning(Calculus.DERIVATIVE_IS_TENSOR())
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
        raise NoMeaning(Calculus.DERIVATIVE_UNCLEAR(text=s.spell(operator)))
    return [(name, False), (name, operator.base == s.Sign(r"\nabla") and name.is_bold)][: 2 if operator.upper else 1]


def at_point(cx: Context, name: Name, argument: Syntax | None, order: int, symbol: str) -> Expr:
    r"""f'(a) or \nabla f(a): the derivative by the first argument, taken at that argument."""
    found = definitions.find(cx, name, argument)
    if argument is None:
        by = definitions.parameters_of(found[0])[:1] if found else []
        by = by or [inner for slot in name.slots if found and (inner := name_of(slot))]
        if len(by) != 1:
            raise NoMeaning(Calculus.DERIVATIVE_WITHOUT_VARIABLE(name=name.spelled))
        return derivative(cx, [(by[0], False), (by[0], by[0].is_bold)][:order], name.syntax)
    items = s.listed(argument)
    if len(items) > 1 and (symbol == "'" or s.separators(argument)[1] == ","):
        raise NoMeaning(Calculus.DERIVATIVE_OF_SEVERAL_ARGUMENTS())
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
        raise NoMeaning(Calculus.DEFINITION_HIDES_VARIABLE(name=name.spelled))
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
    if name is None:
        raise NoMeaning(Calculus.INTEGRAL_BY_EXPRESSION(text=s.spell(letter)))
    if operator.lower and operator.upper:
        ends = operator.lower, operator.upper
    elif operator.lower == s.Letter("R", "bb"):
        ends = s.Terms((s.Sign(r"\infty"),), ("-",)), s.Sign(r"\infty")
    else:
        return _over_everything(cx, operator, body, name)
    if name.is_bold:
        raise NoMeaning(Calculus.INTEGRAL_OVER_VECTOR())
    variable = cx.bound(name.spelled)
    low, high = (arithmetic.scalar(cx, cx.read(end), Part.LIMIT()) for end in ends)
    value = arithmetic.scalar(cx, cx.binding(name.spelled, variable).read(body), Part.INTEGRAND())
    return t.Integral(value, variable, low, high)


def _over_everything(cx: Context, operator: s.Script, body: Syntax, name: Name) -> Expr:
    """An integral with no limits is read for its linearity alone, as a weighted sum."""
    if probability.span_of(cx, name.spelled):
        return cx.read(s.run_of([s.Script(s.Sign(r"\sum"), name.syntax), s.Group(r"\{", r"\}", body)]))
    cx.doubt(Calculus.INTEGRAL_WITHOUT_LIMITS())
    cx.assume(r"\text{an integral with no limits is a weighted sum}")
    region = "" if operator.lower is None else s.spell(operator.lower)
    span = t.Range(ONE, cx.sizes.named(f"n_{{{region},{name.spelled}}}"))
    point = cx.bound(name.spelled, span)
    weight = t.Variable(rf"\Delta_{{{region},{name.spelled}}}(#)", (point,))
    cx.mark(weight.name, Kind.DENSITY, written=False)
    cx.restrict(weight.name, Domain(low=Fraction(0), low_open=True))
    return t.Fold("sum", point, span, t.Multiply(weight, cx.binding(name.spelled, point, name).read(body)))


def limit(cx: Context, operator: s.Script, body: Syntax) -> Expr:
    match operator.lower:
        case s.Related((letter, approached), ("", r"\to")) if name := name_of(letter):
            target, side = _target_and_side(approached)
        case _:
            raise NoMeaning(Calculus.LIMIT_WITHOUT_TARGET())
    point = arithmetic.scalar(cx, cx.read(target), Part.LIMIT_POINT())
    if name.is_bold:
        raise NoMeaning(Calculus.LIMIT_OF_VECTOR())
    declaration = cx.scope.declaration_of(name)
    whole = point == t.INFINITY and (declaration.domain.whole if declaration else _is_counter(name, body))
    variable = cx.bound(name.spelled, t.Range(ONE, t.INFINITY) if whole else None)
    value = cx.binding(name.spelled, variable).read(body)
    if variable not in walk(value) and unknown_names(value):
        raise NoMeaning(Calculus.LIMIT_DEPENDENCE_NOT_WRITTEN(name=name.spelled))
    if whole and not declaration and any(isinstance(x, t.Function) and x.name in _PERIODIC for x in walk(value)):
        cx.assume(rf"{name.spelled} \in \mathbb{{N}}")
    if side is None and point == t.ZERO and _is_positive(cx, name):
        side = "+"
    return t.Limit(value, variable, point, side, whole)


def _target_and_side(target: Syntax) -> tuple[Syntax, Literal["+", "-"] | None]:
    for side in _SIDES:
        if isinstance(target, s.Script) and target.upper == s.Sign(side):
            return (s.Script(target.base, target.lower) if target.lower else target.base), side
        if isinstance(target, s.Run) and target.items[-1] == s.Sign(side):
            return s.run_of(target.items[:-1]), side
    return target, None


def _is_counter(name: Name, body: Syntax) -> bool:
    """Whether the letter is usually whole, or is a subscript or the upper limit of a sum."""
    scripts = [node for node in s.descend(body) if isinstance(node, s.Script)]
    limits = [node.upper for node in scripts if node.upper and s.base_of(node) == s.Sign(r"\sum")]
    subscripts = [node.lower for node in scripts if node.lower and isinstance(node.base, s.Letter)]
    return name.root in {"n", "m", "k", "N"} | s.stems(*limits, *subscripts)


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
        raise NoMeaning(Calculus.BAR_WITHOUT_LETTER())
    if isinstance(body, s.Terms) and len(body.items) > 1:
        cx.doubt(Calculus.BAR_REACH_UNCLEAR())
    points = [cx.read(end.items[1] if isinstance(end, s.Related) else end) for end in places]
    if t.INFINITY in walk(*points):
        raise NoMeaning(Calculus.VALUE_AT_INFINITY())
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
        raise NoMeaning(Calculus.PARTIAL_DERIVATIVE_AT_POINT())
    return at_point(cx, function, point, len(found[0]), "'")
