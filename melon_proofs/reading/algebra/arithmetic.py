"""Sums, products and powers, built so that their shapes fit."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, cast

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, SCALAR, ZERO, Expr, Shape
from melon_proofs.reading import habits
from melon_proofs.reading.algebra.guessing import flatten, promote_neighbours
from melon_proofs.reading.algebra.guessing import promote as promote
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import IllShaped, NoMeaning
from melon_proofs.reading.sizes import linear
from melon_proofs.reasons import Reason
from melon_proofs.reasons.parts import Part
from melon_proofs.reasons.reading import Reading

_SPREAD = r"\text{a number is added to each entry of a vector}"


def table(cx: Context, shape: Shape, entry: Callable[[Expr, Expr], Expr]) -> Expr:
    if shape == SCALAR:
        return entry(ONE, ONE)
    row, column = cx.bound("i", t.Range(ONE, shape[0])), cx.bound("j", t.Range(ONE, shape[1]))
    return t.Table(row, column, shape, entry(ONE if shape[0] == ONE else row, ONE if shape[1] == ONE else column))


def entry(matrix: Expr, row: Expr, column: Expr) -> Expr:
    return matrix if is_scalar(matrix) else t.Entry(matrix, row, column)


def over_entries(cx: Context, matrix: Expr, operation: str, term: Callable[[Expr], Expr]) -> Expr:
    """The sum, or the greatest or least, of `term` of each entry."""
    sizes = shape_of(matrix)
    indices = [
        None if size == ONE else cx.bound(name, t.Range(ONE, size)) for name, size in zip("ij", sizes, strict=True)
    ]
    body = term(entry(matrix, indices[0] or ONE, indices[1] or ONE))
    for index, size in zip(indices[::-1], sizes[::-1], strict=True):
        body = t.Fold(cast(Literal["sum", "max", "min"], operation), index, t.Range(ONE, size), body) if index else body
    return body


def elementwise(cx: Context, operands: Sequence[Expr], function: Callable[..., Expr]) -> Expr:
    matrices = [operand for operand in operands if not is_scalar(operand)]
    for other in matrices[1:]:
        same_shape(cx, matrices[0], other)
    shape = shape_of(matrices[0]) if matrices else SCALAR
    return table(cx, shape, lambda row, column: function(*(entry(operand, row, column) for operand in operands)))


def scalar(cx: Context, expr: Expr, role: Reason) -> Expr:
    if not is_scalar(expr):
        flatten(cx, *cx.shape(expr))
        raise IllShaped(Reading.NOT_A_NUMBER(role=role))
    return expr


def match_sizes(cx: Context, first: Expr, second: Expr, reason: Callable[[], Reason]) -> None:
    if not cx.sizes.unify(first, second):
        resolved = cx.sizes.resolved(first), cx.sizes.resolved(second)
        if ONE in resolved:
            flatten(cx, *resolved)
        raise cx.ill_shaped(reason())


def shape_text(cx: Context, expr: Expr) -> str:
    return "{}×{}".format(*(to_latex(size) for size in cx.shape(expr)))


def same_shape(cx: Context, first: Expr, second: Expr) -> None:
    def reason() -> Reason:
        return Reading.SHAPES_DIFFER(first=shape_text(cx, first), second=shape_text(cx, second))

    if cx.dialect.loose_shapes and _mixes_kinds(cx, first, second):
        cx.doubt(Reading.ROWS_AND_COLUMNS_MIXED())
    for mine, theirs in zip(shape_of(first), shape_of(second), strict=True):
        match_sizes(cx, mine, theirs, reason)


def _mixes_kinds(cx: Context, first: Expr, second: Expr) -> bool:
    return [size == ONE for size in cx.shape(first)] != [size == ONE for size in cx.shape(second)]


def aligned(cx: Context, parts: Sequence[Expr]) -> list[Expr]:
    """The parts with one shape, a plain 0 taking that of the others."""
    model = next((part for part in parts if not is_scalar(part)), None)
    if model is None:
        return list(parts)
    result = []
    for part in parts:
        if is_zero(part):
            part = t.Notation("0", (), table(cx, shape_of(model), lambda row, column: ZERO))
        elif is_scalar(part):
            promote(cx, part)
        same_shape(cx, model, part)
        result.append(part)
    return result


def is_zero(expr: Expr) -> bool:
    return is_zero(expr.operand) if isinstance(expr, t.Negate) else isinstance(expr, t.Number) and not expr.value


def add(cx: Context, terms: Sequence[Expr]) -> Expr:
    if len(terms) == 1:
        return terms[0]
    try:
        terms = _with_numbers_spread(cx, terms)
        return t.Add(tuple(aligned(cx, _broadcast(cx, terms) if cx.dialect.loose_shapes else terms)))
    except IllShaped as error:
        # A number added to a matrix may be meant for each entry.
        raise IllShaped(error.reason, error.declared and not any(map(is_scalar, terms))) from None


def _with_numbers_spread(cx: Context, terms: Sequence[Expr]) -> Sequence[Expr]:
    """A number that is added to a vector is added to each entry, as in the 1 - z of a gate."""
    shape = next((own for own in map(cx.shape, terms) if own != SCALAR), None)
    if shape is None or ONE not in shape:
        return terms
    return [_spread(cx, term, shape) for term in terms]


def _spread(cx: Context, term: Expr, shape: t.Shape) -> Expr:
    match term:
        case t.Negate(operand):
            return t.Negate(_spread(cx, operand, shape))
        case t.Number(value) if value:
            cx.assume(_SPREAD)
        case t.Variable(name, ()) if name in habits.COEFFICIENTS and is_scalar(term):
            if not cx.convention("spread", ("", _SPREAD)):
                return term
        case _:
            return term
    cx.doubt(Reading.ARRAY_AGAINST_NUMBER())
    return t.Notation("#", (term,), table(cx, shape, lambda *_: term))


def _broadcast(cx: Context, terms: Sequence[Expr]) -> Sequence[Expr]:
    """A row of a declared length that is added to a matrix is added to each of its rows, as a layer's bias is."""
    shape = next((own for own in map(cx.shape, terms) if ONE not in own), None)
    if shape is None or any(map(cx.sizes.is_open, shape)) or (ONE, shape[1]) not in map(cx.shape, terms):
        return terms
    cx.assume(r"\text{a row is added to each row of a matrix}")
    cx.doubt(Reading.ROWS_AND_COLUMNS_MIXED())

    def repeated(row: Expr) -> Expr:
        return t.Notation("#", (row,), table(cx, shape, lambda _, column: t.Entry(row, ONE, column)))

    return [repeated(term) if cx.shape(term) == (ONE, shape[1]) else term for term in terms]


def transpose(cx: Context, expr: Expr) -> Expr:
    if is_scalar(expr):
        promote(cx, expr)
    return t.Transpose(expr)


def square(cx: Context, expr: Expr, role: Reason) -> Expr:
    match_sizes(cx, *shape_of(expr), lambda: Reading.NEEDS_SQUARE(role=role, shape=shape_text(cx, expr)))
    return expr


def power(cx: Context, base: Expr, exponent: Expr) -> Expr:
    if base == t.Constant("e") and not is_scalar(exponent):
        cx.doubt(Reading.ENTRYWISE_EXPONENTIAL())
        return elementwise(cx, [exponent], lambda value: t.Power(base, value))
    scalar(cx, exponent, Part.EXPONENT())
    if not is_scalar(base):
        if ONE in cx.shape(base) and exponent != t.Negate(ONE):
            return _power_of_vector(cx, base, exponent)
        unsigned = exponent.operand if isinstance(exponent, t.Negate) else exponent
        if not isinstance(unsigned, t.Add | t.Variable) and linear(unsigned) is None:
            raise NoMeaning(Reading.FRACTIONAL_POWER_OF_MATRIX())
        square(cx, base, Part.POWER())
    if not is_scalar(base) or (isinstance(base, t.Negate) and isinstance(base.operand, t.Number)):
        cx.counting(exponent, least=None)
    return t.Power(base, exponent)


def _power_of_vector(cx: Context, vector: Expr, exponent: Expr) -> Expr:
    """Optimisers square a vector entry by entry; in geometry its square is that of its length."""
    if not isinstance(exponent, t.Number):
        raise NoMeaning(Reading.POWER_OF_VECTOR())
    cx.doubt(Reading.POWER_OF_VECTOR())
    meanings = (r"(v^2)_i = v_i^2", r"v^2 = \|v\|^2")
    if cx.convention("square of a vector", meanings[: 2 if exponent == t.TWO else 1]):
        meaning = over_entries(cx, vector, "sum", lambda value: t.Power(value, exponent))
    else:
        meaning = elementwise(cx, [vector], lambda value: t.Power(value, exponent))
    return t.Notation("{#}^{#}", (vector, exponent), meaning)


def divide(cx: Context, numerator: Expr, denominator: Expr) -> Expr:
    return t.Divide(numerator, scalar(cx, denominator, Part.DENOMINATOR()))


def product(cx: Context, factors: Sequence[Expr], dotted: Sequence[bool] = ()) -> Expr:
    """Multiply from the left, but let a row such as the x^T in A x^T y first make a number with what follows."""
    result = factors[0]
    for at in range(1, len(factors)):
        factor, is_dotted = factors[at], at < len(dotted) and dotted[at]
        promote_neighbours(cx, factors[at - 1], factor, is_dotted)
        if is_scalar(result) or is_scalar(factor):
            result = t.Multiply(result, factor)
            continue
        (_, inner), (rows, columns) = cx.shape(result), cx.shape(factor)
        if is_dotted and rows == ONE == cx.shape(result)[0]:
            factor, rows, columns = t.Transpose(factor), columns, rows
        if inner != ONE and rows == ONE and at + 1 < len(factors):
            if _ends_as_number(cx, factors[at:]):
                return product(cx, [result, product(cx, factors[at:], dotted[at:])])
            return _grouped(cx, result, factors[at:])
        if inner == ONE and columns == ONE:
            if not is_dotted and not cx.choose("columns as a dot product"):
                # As written, this may be a dot product. Where another option brought it about, that is ruled out.
                raise (IllShaped if cx.attempt.guesses.chosen else NoMeaning)(Reading.COLUMNS_MULTIPLIED())
            result = t.Notation("#", (result,), t.Transpose(result)) if is_dotted else t.Transpose(result)
            inner = cx.shape(result)[1]
        match_sizes(cx, inner, rows, partial(_cannot_multiply, cx, result, factor))
        result = t.Multiply(result, factor)
    return result


def _cannot_multiply(cx: Context, left: Expr, right: Expr) -> Reason:
    return Reading.CANNOT_MULTIPLY(left=shape_text(cx, left), right=shape_text(cx, right))


def _ends_as_number(cx: Context, factors: Sequence[Expr]) -> bool:
    matrices = [factor for factor in factors if not is_scalar(factor)]
    return len(matrices) > 1 and cx.shape(matrices[-1])[1] == ONE and all(cx.shape(m)[1] != ONE for m in matrices[:-1])


def _grouped(cx: Context, left: Expr, factors: Sequence[Expr]) -> Expr:
    end = next((at for at in range(2, len(factors)) if _ends_as_number(cx, factors[:at])), None)
    if end is None:
        raise cx.ill_shaped(_cannot_multiply(cx, left, factors[0]))
    return product(cx, [left, product(cx, factors[:end]), *factors[end:]])
