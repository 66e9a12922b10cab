"""Derivatives: what moves, what is held fixed, and how the result is laid out."""

from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from melon_proofs.formula import tree as t
from melon_proofs.formula.moving import filled, nudged
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.calculus import activations, dependents, ties
from melon_proofs.reading.calculus.leibniz import NABLA, By, Variables, as_derivative
from melon_proofs.reading.calculus.wording import STATED_LAYOUT, Wording
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import IllShaped, NoMeaning
from melon_proofs.reading.habits import MATRICES_IN_PRODUCTS
from melon_proofs.reading.names import calls, definitions, variables
from melon_proofs.reading.scope import head_of, names_in
from melon_proofs.reasons.calculus import Calculus

_Varied: TypeAlias = t.Variable | t.Bound | t.Entry
_LAYOUTS = (r"\text{numerator layout}", r"\text{denominator layout}")
_JACOBIANS = (r"\text{a Jacobian has a row for each output}", r"\text{a Jacobian has a column for each output}")


def derivative(cx: Context, order: Variables, body: Syntax) -> Expr:
    if not order:
        return cx.read(body)
    *inner, by = order
    name = by.name
    if not inner and (explicit := dependents.explicit_derivative(cx, by, body)):
        return explicit
    if name and (place := _place_of(cx, name, body)) is not None:
        return _at_argument(cx, order, body, place)
    point = variables.read_name(cx, name) if name else cx.read(by.quantity)
    is_vector = name and not name.lower and (activations.has_hadamard(cx) or _is_vector_by_layout(cx, name, body))
    if is_scalar(point) and (by.is_transposed or is_vector):
        arithmetic.promote(cx, point)
    variable: _Varied
    if isinstance(point, t.Variable | t.Entry) and _is_unknown(point):
        variable, at, value = point, None, derivative(cx, inner, body)
        followed = ties.along_tie(cx, by, value, variable)
    elif name and not _is_member(cx, name, point):
        variable, at = cx.bound(name.spelled, shape=shape_of(point)), point
        value = derivative(cx.binding(name.spelled, variable), inner, body)
        is_bound = name.spelled in cx.bindings
        followed = None if is_bound else ties.along_definition(cx, by, value, variable, point)
    else:
        variable, at = cx.bound("t", shape=shape_of(point)), filled(shape_of(point), t.ZERO)
        unmoved = derivative(cx, inner, body)
        value = nudged(unmoved, point, variable)
        followed = None if variable in walk(value) else ties.by_expression(unmoved, point)
        if not name and not followed and variable not in walk(value):
            raise NoMeaning(Calculus.DERIVATIVE_BY_EXPRESSION(text=s.spell(by.quantity)))
    if followed:
        cx.attempt.calculus.dependences.append(True)
        return followed
    if not inner:
        _check_dependence(cx, value, variable, body)
    if not inner and name:
        _note_namesakes(cx, name, point, body)
    return _laid_out(cx, value, variable, at, by)


def _place_of(cx: Context, name: Name, body: Syntax) -> int | None:
    r"""Which argument is a value of the variable, as in \nabla_w L(w_t, b), where w itself is none."""
    head = head_of(s.unbracketed(body), any_upper=True)
    if head is None or head[1] is None or name in names_in(body) or name.spelled in cx.bindings:
        return None
    values = [name_of(item, any_upper=True) for item in s.listed(head[1])]
    places = [at for at, value in enumerate(values) if value and _is_value_of(value, name)]
    is_part = len(places) == 1 and name in cx.survey.bare and len(values) == 1 and _is_entry(values[0], name)
    return places[0] if len(places) == 1 and not is_part else None


def _is_value_of(value: Name, name: Name) -> bool:
    is_same_member = not name.is_scripted or (value.lower == name.lower and name.upper is None)
    return (value.stem.text, value.font) == (name.stem.text, name.font) and is_same_member and not name.stem.accents


def _is_entry(value: Name | None, name: Name) -> bool:
    return value is not None and not name.is_bold and value.lower in (s.Letter("i"), s.Letter("j"))


def _at_argument(cx: Context, order: Variables, body: Syntax, place: int) -> Expr:
    function, arguments = head_of(s.unbracketed(body), any_upper=True) or (None, None)
    assert function and arguments
    if len({by.quantity for by in order}) > 1:
        raise NoMeaning(Calculus.PARTIAL_DERIVATIVE_AT_POINT())
    cx.attempt.calculus.dependences.append(True)
    slope = _by_arguments(cx, function, arguments, [place] * len(order))
    may_be_constant = order[0].sign != NABLA and cx.choose(("constant at", body))
    return t.Multiply(t.ZERO, slope) if may_be_constant else slope


def _is_unknown(point: t.Variable | t.Entry) -> bool:
    return isinstance(point, t.Variable) or isinstance(point.matrix, t.Variable)


def _is_member(cx: Context, name: Name, point: Expr) -> bool:
    """Whether the name is an entry, or one of a family, so that other names may turn out to be the same."""
    is_indexed = isinstance(point, t.Entry | t.Call) or (isinstance(point, t.Notation) and bool(point.arguments))
    return is_indexed and bool(name.slots) and name.spelled not in cx.bindings


def _check_dependence(cx: Context, value: Expr, variable: Expr, body: Syntax) -> None:
    """An undefined letter under a derivative usually depends on the variable in some way that is not written."""
    wanted = set(unknown_names(variable)[:1]) if not isinstance(variable, t.Bound) else set()
    depends = variable in walk(value) or bool(wanted & set(unknown_names(value))) or not unknown_names(value)
    cx.attempt.calculus.dependences.append(depends)
    if depends:
        return
    body = s.unbracketed(body)
    if head_of(body, any_upper=True):
        raise NoMeaning(Calculus.DEPENDENCE_NOT_WRITTEN(name=s.spell(body)))
    cx.doubt(Calculus.VARIABLE_NOT_UNDER_DERIVATIVE())
    for unknown in unknown_names(value):
        if unknown in s.stems(body) and unknown not in cx.attempt.counts:
            ties.hold_fixed(cx, unknown, to_latex(variable))


def _note_namesakes(cx: Context, name: Name, point: Expr, body: Syntax) -> None:
    """E_w moves with w in a way that is not written. So may w_1 beside a number w, but it is read as fixed."""
    for other in names_in(body):
        is_member = other.stem == name.stem and other.slots and not name.slots and is_scalar(point)
        is_known = cx.scope.reach(other.stem) or cx.scope.declaration_of(other, other.family)
        is_function = other in cx.survey.calls or dependents.find(cx, other) is not None
        if name.syntax in other.slots and not is_known and not is_function:
            raise NoMeaning(Calculus.DEPENDENCE_NOT_WRITTEN(name=other.spelled))
        if is_member and not is_known:
            ties.hold_fixed(cx, other.spelled, name.spelled)


def _laid_out(cx: Context, value: Expr, variable: _Varied, at: Expr | None, by: By) -> Expr:
    if is_scalar(variable):
        return t.Derivative(value, variable, at)
    is_transposed = by.is_transposed
    if is_scalar(value):
        if not is_transposed and by.sign != NABLA and (is_numerator := _stated_layout(cx)) is not None:
            is_transposed = is_numerator
        elif ONE in cx.shape(variable) and not is_transposed and cx.choose("row gradient", fallback=True):
            cx.assume(r"\text{a gradient is a row}")
            is_transposed = True
        elif ONE not in cx.shape(variable) and not is_transposed and by.sign != NABLA:
            is_transposed = _is_numerator_layout(cx)
    elif ONE not in cx.shape(value) or cx.shape(variable)[1] != ONE:
        is_guessed = isinstance(value, t.Call) and value.name in cx.attempt.guesses.promoted  # as V(x) beside a vector
        raise (IllShaped if is_guessed else NoMeaning)(Calculus.DERIVATIVE_IS_TENSOR())
    elif cx.shape(value)[1] != ONE:
        value, is_transposed = t.Transpose(value), True
    elif not is_transposed and by.sign != NABLA and (is_numerator := _stated_layout(cx)) is not None:
        is_transposed = not is_numerator
    else:
        is_transposed = not is_transposed and bool(cx.convention("layout", _JACOBIANS))
    result = t.Derivative(value, variable, at)
    return t.Transpose(result) if is_transposed else result


def _stated_layout(cx: Context) -> bool | None:
    """Whether it is the numerator layout, if words name one. That one is the first option."""
    is_numerator = Wording.NUMERATOR_LAYOUT.is_in(cx.scope)
    if not is_numerator and not Wording.DENOMINATOR_LAYOUT.is_in(cx.scope):
        return None
    return is_numerator != bool(cx.convention(STATED_LAYOUT, _LAYOUTS if is_numerator else _LAYOUTS[::-1]))


def _is_vector_by_layout(cx: Context, name: Name, body: Syntax) -> bool:
    """Who names a layout does not mean two numbers by Ax."""
    if not (Wording.NUMERATOR_LAYOUT.is_in(cx.scope) or Wording.DENOMINATOR_LAYOUT.is_in(cx.scope)):
        return False
    pairs = (pair for node in s.descend(body) for pair in pairwise(s.factors(node)))
    return any(after == name.syntax and s.spell(before) in MATRICES_IN_PRODUCTS for before, after in pairs)


def _is_numerator_layout(cx: Context) -> bool:
    """Notes on machine learning seldom use it for a matrix, and a lost transpose is their commonest slip."""
    listed = r"\text{a derivative by a matrix has the shape of its transpose}"
    if not cx.dialect.gathered_facts:
        return bool(cx.convention("matrix layout", ("", listed)))
    if cx.choose("matrix layout"):
        cx.assume(listed)
        return True
    return False


def at_point(cx: Context, name: Name, argument: Syntax | None, order: int, symbol: str) -> Expr:
    r"""f'(a) or \nabla f(a): the derivative by the first argument, taken at that argument."""
    found = definitions.find(cx, name, argument)
    if argument is None:
        by = definitions.parameters_of(found[0]) if found else []
        if len(by) > 1 and found and found[0].arguments and s.is_comma_list(found[0].arguments) and symbol != "'":
            return at_point(cx, name, found[0].arguments, order, symbol)
        by = by[:1] or [inner for slot in name.slots if found and (inner := name_of(slot))]
        if len(by) != 1:
            raise NoMeaning(Calculus.DERIVATIVE_WITHOUT_VARIABLE(name=name.spelled))
        return derivative(cx, [By(by[0].syntax, NABLA), By(by[0].syntax, NABLA, by[0].is_bold)][:order], name.syntax)
    items = s.listed(argument)
    if len(items) > 1 and (symbol == "'" or s.separators(argument)[1] == ","):
        if symbol == "'" or not s.is_comma_list(argument) or s.DOTS in items:
            raise NoMeaning(Calculus.DERIVATIVE_OF_SEVERAL_ARGUMENTS())
        return _by_all_arguments(cx, name, argument, order)
    point = cx.read(items[0])
    if symbol != "'" and is_scalar(point) and cx.survey.has_matrices:
        arithmetic.promote(cx, point)
    shown = name.spelled + "'" * order if symbol == "'" else symbol + "^{2}" * (order - 1) + " " + name.spelled

    def of_entry(entry: Expr) -> Expr:
        return _by_arguments(cx.binding(s.spell(activations.ENTRY), entry), name, activations.ENTRY, [0] * order)

    if symbol == "'" and not is_scalar(point) and activations.is_activation(cx, name):
        result = arithmetic.elementwise(cx, [point], of_entry)
    else:
        result = _by_arguments(cx, name, argument, [0] * order)
    return t.Notation(shown + "(#)", (point,), result, is_users=bool(found)) if len(items) == 1 else result


def _by_all_arguments(cx: Context, name: Name, argument: Syntax, order: int) -> Expr:
    """The gradient, the Hessian or the Laplacian of a function of several numbers."""
    places = range(len(s.listed(argument)))
    if not all(is_scalar(cx.read(item)) for item in s.listed(argument)):
        raise NoMeaning(Calculus.DERIVATIVE_OF_SEVERAL_ARGUMENTS())
    if order == 2 and cx.choose("laplacian"):
        cx.assume(r"\nabla^2 \text{ is the Laplacian}")
        return t.Add(tuple(_by_arguments(cx, name, argument, [place, place]) for place in places))
    rows = [[[row]] if order == 1 else [[row, column] for column in places] for row in places]
    return as_gradient(cx, [[_by_arguments(cx, name, argument, cell) for cell in row] for row in rows])


def as_gradient(cx: Context, rows: list[list[Expr]]) -> Expr:
    """Written-out partial derivatives. A gradient is as often written as a row."""
    if not all(is_scalar(cell) for row in rows for cell in row):
        raise NoMeaning(Calculus.DERIVATIVE_OF_SEVERAL_ARGUMENTS())
    matrix = t.Matrix(tuple(map(tuple, rows)))
    return t.Transpose(matrix) if cx.choose("row gradient", fallback=True) else matrix


def _by_arguments(cx: Context, name: Name, argument: Syntax, places: list[int], depth: int = 0) -> Expr:
    """The function's derivative by its arguments in these places, innermost first, at the point that is written."""
    if not places:
        return _applied(cx, name, argument)
    items = list(s.listed(argument))
    point = cx.read(items[places[-1]])
    items[places[-1]] = s.Letter("t", accents=(r"\check",) * (len(cx.expanding) + 1) + (r"\dot",) * depth)
    variable = cx.bound("t", shape=shape_of(point))
    inner = cx.binding(s.spell(items[places[-1]]), variable)
    moved = replace(argument, items=tuple(items)) if isinstance(argument, s.Listing) else items[0]
    value = _by_arguments(inner, name, moved, places[:-1], depth + 1)
    return _laid_out(cx, value, variable, point, By(argument, NABLA, len(places) > 1 and not is_scalar(point)))


def _applied(cx: Context, name: Name, argument: Syntax) -> Expr:
    if any(d.name == name for d in cx.scope.definitions) and not definitions.find(cx, name, argument):
        raise NoMeaning(Calculus.DEFINITION_HIDES_VARIABLE(name=name.spelled))
    if isinstance(name.stem, s.Word):
        return cx.read(s.run_of([name.syntax, s.Group("(", ")", argument)]))
    return calls.call(cx, name, argument)


def written_at(cx: Context, fraction: Syntax, point: Syntax) -> Expr | None:
    r"""\frac{df}{dx}(a) is the derivative at a, unless the bracket is likelier to be a factor."""
    found = as_derivative(fraction)
    function = name_of(found[1]) if found and found[1] else None
    if found is None or function is None:
        return None
    quantities, items = [by.quantity for by in found[0]], s.listed(point)
    is_called = function in cx.survey.calls or any(d.name == function and d.arguments for d in cx.scope.definitions)
    is_product = isinstance(point, s.Terms | s.Run | s.Command) and not is_called
    if is_product != bool(isinstance(point, s.Terms) and cx.choose(("at a point", fraction, point))):
        return None
    defined = [d.arguments for d in cx.scope.definitions if d.name == function and d.arguments]
    is_as_defined = s.listed(defined[-1]) == items if defined else all(map(name_of, items))
    reached = cx.scope.reach(function.stem)
    if set(quantities) <= set(items) and is_as_defined and reached:
        return derivative(cx, found[0], function.syntax)
    letters = s.stems(*quantities)
    if defined and letters & s.stems(*(d.body for d in reached)) - s.stems(defined[-1]):  # the w of f(x) = w x
        if letters & s.stems(point, defined[-1]):
            raise NoMeaning(Calculus.PARTIAL_DERIVATIVE_AT_POINT())
        return derivative(cx, found[0], s.run_of([function.syntax, s.Group("(", ")", point)]))
    if len(set(quantities)) == len(items) == 1:
        return at_point(cx, function, point, len(quantities), "'")
    # In \frac{\partial f}{\partial u}(u(a), v(a)), the place of u shows which argument is meant.
    for listed in (s.listed(arguments) for arguments in (*defined[-1:], point)):
        heads = [s.factors(item)[0] for item in listed]
        if len(heads) == len(items) and all(heads.count(quantity) == 1 for quantity in quantities):
            return _by_arguments(cx, function, point, [heads.index(quantity) for quantity in quantities])
    raise NoMeaning(Calculus.PARTIAL_DERIVATIVE_AT_POINT())
