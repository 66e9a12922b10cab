"""A tree as LaTeX, with the brackets that are needed to read the same tree back."""

import re
from collections.abc import Mapping
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple, TypeAlias, assert_never

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.walk import walk

Names: TypeAlias = Mapping[tuple[str, int], str]  # bound variables that are printed under another name


class Level(IntEnum):
    """How tightly a piece of LaTeX holds together."""

    SUM = 0
    NEGATION = 1
    OPEN = 2  # ends in an operator such as a sum, which would swallow a factor after it
    PRODUCT = 3
    FACTOR = 4  # cannot take a superscript
    ATOM = 5


class Piece(NamedTuple):
    text: str
    level: Level


_CONSTANTS = {"e": "e", "pi": r"\pi", "infinity": r"\infty"}
_FOLDS = {"sum": r"\sum", "product": r"\prod", "max": r"\max", "min": r"\min"}
_FENCES = {"abs": ("|", "|"), "floor": (r"\lfloor ", r"\rfloor"), "ceiling": (r"\lceil ", r"\rceil")}
_OPERATORS = {
    "sign": r"\operatorname{sign}",
    "gamma": r"\Gamma",
    "digamma": r"\operatorname{digamma}",
    "erf": r"\operatorname{erf}",
    "trace": r"\operatorname{tr}",
    "rank": r"\operatorname{rank}",
}
_TALL = re.compile(r"\\(frac|sum|prod|int|binom|begin|lim|left)(?![a-z])")
_INNERMOST_GROUP = re.compile(r"\{[^{}]*\}|\([^()]*\)|\[[^\[\]]*\]|\\langle.*?\\rangle|\\lVert.*?\\rVert|\|[^|]*\|")
_INFIX = re.compile(r"(?<![\^_])[-+/]|\\(odot|circ|otimes|cdot|times|cup|cap|setminus)(?![a-z])")


def to_latex(node: t.Node) -> str:
    match node:
        case t.Compare() | t.And() | t.Or() | t.Not() | t.ForAll():
            return _condition(node, {})
        case t.Range() | t.Values() | t.Maps():
            return _set(node, {})
        case _:
            return _piece(node, {}).text


def _text(expr: t.Expr, names: Names, at_least: Level = Level.SUM) -> str:
    text, level = _piece(expr, names)
    return text if level >= at_least else _fenced(text)


def _fenced(text: str, opening: str = "(", closing: str = ")") -> str:
    if opening == "|" and "|" in text:
        opening, closing, text = r"\lvert", r"\rvert", f" {text} "
    if _TALL.search(text):
        return rf"\left{opening}{text}\right{closing}"
    return f"{opening}{text}{closing}"


def _listed(items: tuple[t.Expr, ...], names: Names) -> str:
    return ", ".join(_text(item, names) for item in items)


def _piece(expr: t.Expr, names: Names) -> Piece:
    match expr:
        case t.Number():
            return _number(expr)
        case t.Constant(name):
            return Piece(_CONSTANTS[name], Level.ATOM)
        case t.Bound(name, serial):
            return _template(names.get((name, serial), name), (), names)
        case t.Variable(template, arguments) | t.Call(template, arguments) | t.Notation(template, arguments):
            return _template(template, arguments, names)
        case t.Lookup(function, key):
            return Piece(_text(function, names) + _fenced(_text(key, names)), Level.ATOM)
        case t.Add(terms):
            return _sum(terms, names)
        case t.Negate(operand):
            return Piece("-" + _text(operand, names, Level.OPEN), Level.NEGATION)
        case t.Multiply(left, right):
            return _product(left, right, names)
        case t.Divide(numerator, denominator):
            return Piece(rf"\frac{{{_text(numerator, names)}}}{{{_text(denominator, names)}}}", Level.FACTOR)
        case t.Power(base, exponent):
            return Piece(f"{_text(base, names, Level.ATOM)}^{{{_text(exponent, names)}}}", Level.FACTOR)
        case t.Transpose(operand):
            return Piece(_text(operand, names, Level.ATOM) + r"^{\top}", Level.FACTOR)
        case t.Function():
            return _function(expr, names)
        case t.Entry(matrix, row, column):
            place = (row,) if shape_of(matrix)[1] == t.ONE == column else (row, column)
            return Piece(f"{_fenced(_text(matrix, names))}_{{{_listed(place, names)}}}", Level.ATOM)
        case t.Table(row, column, (_, columns), body):
            inner = _bind(column, body, _bind(row, body, names))
            place = (row,) if columns == t.ONE else (row, column)
            return Piece(f"{_fenced(_text(body, inner), '[', ']')}_{{{_listed(place, inner)}}}", Level.ATOM)
        case t.Matrix(rows):
            lines = r" \\ ".join(" & ".join(_text(cell, names) for cell in row) for row in rows)
            return Piece(rf"\begin{{pmatrix}} {lines} \end{{pmatrix}}", Level.ATOM)
        case t.Fold(operation, index, over, body, where):
            inner = _bind(index, expr, names)
            bounds = _bounds(index, over, where, inner)
            return Piece(f"{_FOLDS[operation]}{bounds} {_text(body, inner, Level.OPEN)}", Level.OPEN)
        case t.Derivative():
            return _derivative(expr, names)
        case t.Integral(body, variable, low, high):
            inner = _bind(variable, body, names)
            sign = rf"\int_{{{_text(low, names)}}}^{{{_text(high, names)}}}"
            return Piece(
                rf"{sign} {_text(body, inner, Level.OPEN)} \, \mathrm{{d}}{_text(variable, inner)}", Level.OPEN
            )
        case t.Limit(body, variable, point, side):
            inner = _bind(variable, body, names)
            target = f"{_text(point, names, Level.NEGATION)}^{{{side}}}" if side else _text(point, names)
            return Piece(
                rf"\lim_{{{_text(variable, inner)} \to {target}}} {_text(body, inner, Level.OPEN)}", Level.OPEN
            )
        case t.Indicator(condition):
            return Piece(r"\mathbb{I}" + _fenced(_condition(condition, names)), Level.FACTOR)
        case t.Piecewise(branches, otherwise):
            cases = [f"{_text(value, names)} & {_condition(condition, names)}" for condition, value in branches]
            cases += [] if otherwise is None else [rf"{_text(otherwise, names)} & \text{{otherwise}}"]
            return Piece(r"\begin{cases} " + r" \\ ".join(cases) + r" \end{cases}", Level.OPEN)
        case _:
            assert_never(expr)


def _digits(whole: int) -> str:
    return f"{Decimal(whole):f}"  # str() refuses long integers


def _number(number: t.Number) -> Piece:
    value, places = number.value, number.places
    if value < 0:
        return Piece("-" + _number(t.Number(-value, places)).text, Level.NEGATION)
    if places and (scaled := value * Fraction(10) ** places).denominator == 1:
        digits = _digits(scaled.numerator)
        if places < 0 or places > len(digits) + 6:
            mantissa = f"{digits[0]}.{digits[1:]}".rstrip(".")
            return Piece(rf"{mantissa} \times 10^{{{len(digits) - 1 - places}}}", Level.PRODUCT)
        digits = digits.zfill(places + 1)
        return Piece(f"{digits[:-places]}.{digits[-places:]}", Level.ATOM)
    if value.denominator == 1:
        return Piece(_digits(value.numerator), Level.ATOM)
    return Piece(rf"\frac{{{_digits(value.numerator)}}}{{{_digits(value.denominator)}}}", Level.FACTOR)


def _outline(template: str) -> str:
    """What stands outside every bracket of a template."""
    while (shorter := _INNERMOST_GROUP.sub("@", template)) != template:
        template = shorter
    return template


def _template(template: str, arguments: tuple[t.Expr, ...], names: Names) -> Piece:
    if template == "#":
        return _piece(arguments[0], names)
    outline = _outline(template)
    texts = [_text(argument, names, Level.FACTOR if "#" in outline else Level.SUM) for argument in arguments]
    if len(texts) > 1 and "##" in template and not all(len(text) == 1 for text in texts):
        template = re.sub("#(?=#)", "#,", template)
    text = t.fill(re.sub(r"(\\[A-Za-z]+)#", r"\1 #", template), texts)
    if _INFIX.search(outline):
        return Piece(text, Level.SUM)
    if re.search(r"\\(sum|prod|max|min|nabla)(?![a-z])", outline):
        return Piece(text, Level.OPEN)
    return Piece(text, Level.FACTOR if re.search(r"[\^'#]|\\frac", outline) else Level.ATOM)


def _sum(terms: tuple[t.Expr, ...], names: Names) -> Piece:
    text = _text(terms[0], names, Level.NEGATION)
    for term in terms[1:]:
        if isinstance(term, t.Negate):
            text += " - " + _text(term.operand, names, Level.OPEN)
        else:
            text += " + " + _text(term, names, Level.OPEN)
    return Piece(text, Level.SUM)


def _product(left: t.Expr, right: t.Expr, names: Names) -> Piece:
    first = _text(left, names, Level.PRODUCT)
    second, level = _piece(right, names)
    if level not in (Level.OPEN, Level.FACTOR, Level.ATOM) or isinstance(right, t.Multiply):
        second, level = _fenced(second), Level.ATOM
    last = left.right if isinstance(left, t.Multiply) else left
    joins_a_number = second[0].isdigit() or (isinstance(last, t.Number | t.Divide) and re.match(r"\\frac\{\d", second))
    if isinstance(last, t.Number) and last.value.denominator != 1 and second.startswith(r"\frac"):
        joins_a_number = True  # or the two bars would run together
    looks_like_a_call = second.startswith(("(", r"\left(")) and _ends_in_name(last) and not first.endswith(")")
    scales_a_matrix = looks_like_a_call and is_scalar(left) and not is_scalar(right)  # a dot would suggest two vectors
    separator = r" \times " if scales_a_matrix else r" \cdot " if joins_a_number or looks_like_a_call else " "
    return Piece(first + separator + second, Level.OPEN if level == Level.OPEN else Level.PRODUCT)


def _ends_in_name(expr: t.Expr) -> bool:
    named = expr.base if isinstance(expr, t.Power) else expr
    return isinstance(named, t.Variable | t.Bound | t.Notation | t.Constant)


def _function(function: t.Function, names: Names) -> Piece:
    name, arguments = function.name, function.arguments
    first = _text(arguments[0], names)
    if name in _FENCES:
        return Piece(_fenced(first + " " * (name != "abs"), *_FENCES[name]), Level.ATOM)
    match name:
        case "root":
            degree = "" if arguments[1] == t.TWO else f"[{_text(arguments[1], names)}]"
            return Piece(rf"\sqrt{degree}{{{first}}}", Level.FACTOR)
        case "log":
            return Piece(rf"\log_{{{_text(arguments[1], names)}}}{_fenced(first)}", Level.FACTOR)
        case "factorial":
            return Piece(_text(arguments[0], names, Level.ATOM) + "!", Level.FACTOR)
        case "binomial":
            return Piece(rf"\binom{{{first}}}{{{_text(arguments[1], names)}}}", Level.ATOM)
        case _:
            listed = ", ".join([first, *(_text(argument, names) for argument in arguments[1:])])
            return Piece(_OPERATORS.get(name, "\\" + name) + _fenced(listed), Level.FACTOR)


def _derivative(derivative: t.Derivative, names: Names) -> Piece:
    body, variable = derivative.body, derivative.variable
    inner = _bind(variable, body, names) if isinstance(variable, t.Bound) and derivative.at else names
    by = _text(variable, inner)
    if isinstance(body, t.Variable | t.Notation | t.Call) and is_scalar(body):
        piece = Piece(rf"\frac{{\partial {_text(body, inner, Level.FACTOR)}}}{{\partial {by}}}", Level.FACTOR)
    else:
        piece = Piece(rf"\frac{{\partial}}{{\partial {by}}} {_text(body, inner, Level.FACTOR)}", Level.OPEN)
    if derivative.at is None:
        return piece
    return Piece(rf"\left. {piece.text} \right|_{{{by} = {_text(derivative.at, names)}}}", Level.FACTOR)


def _bind(bound: t.Bound, scope: t.Node, names: Names) -> Names:
    """Prime a bound variable for as long as its name would capture another that is free in its scope."""
    inside = list(walk(scope))
    bound_inside = {(own.name, own.serial) for node in inside for own in _binders(node)} | {(bound.name, bound.serial)}
    taken = {node.name for node in inside if isinstance(node, t.Variable)}
    for node in inside:
        if isinstance(node, t.Bound) and (node.name, node.serial) not in bound_inside:
            taken.add(names.get((node.name, node.serial), node.name))
    name = bound.name
    while name in taken:
        name += "'"
    return {**names, (bound.name, bound.serial): name}


def _binders(node: t.Node) -> tuple[t.Bound, ...]:
    match node:
        case t.Fold(index=own) | t.ForAll(index=own) | t.Maps(key=own) | t.Integral(_, own) | t.Limit(_, own):
            return (own,)
        case t.Derivative(_, t.Bound() as own, at) if at is not None:
            return (own,)
        case t.Table(row, column):
            return row, column
        case _:
            return ()


def _bounds(index: t.Bound, over: t.Span, where: t.Condition | None, names: Names) -> str:
    restriction = "" if where is None else ", " + _condition(where, names)
    if isinstance(over, t.Range):
        return f"_{{{_text(index, names)}={_text(over.low, names)}{restriction}}}^{{{_text(over.high, names)}}}"
    return rf"_{{{_text(index, names)} \in {_set(over, names)}{restriction}}}"


def _set(span: t.Span, names: Names) -> str:
    match span:
        case t.Range(low, high) if high == t.INFINITY:
            return rf"\{{{_text(low, names)}, \dots\}}"
        case t.Range(low, high):
            return rf"\{{{_text(low, names)}, \dots, {_text(high, names)}\}}"
        case t.Values(items):
            return rf"\{{{_listed(items, names)}\}}"
        case t.Maps(key, keys, where, values):
            domain = _set(keys, names)
            if where is not None:
                domain = rf"\{{{_text(key, names)} \in {domain} : {_condition(where, names)}\}}"
            return f"{_set(values, names)}^{{{domain}}}"
        case _:
            assert_never(span)


def _condition(condition: t.Condition, names: Names, nested: bool = False) -> str:
    match condition:
        case t.Compare(left, relation, right):
            return f"{_text(left, names)} {relation} {_text(right, names)}"
        case t.Not(operand):
            return r"\neg " + _fenced(_condition(operand, names))
        case t.And(parts) | t.Or(parts):
            word = r" \land " if isinstance(condition, t.And) else r" \lor "
            text = word.join(_condition(part, names, nested=True) for part in parts)
        case t.ForAll(index, over, body, where):
            inner = _bind(index, condition, names)
            restriction = "" if where is None else ", " + _condition(where, inner)
            text = (
                rf"{_condition(body, inner)} \quad \forall {_text(index, inner)} \in {_set(over, inner)}{restriction}"
            )
        case _:
            assert_never(condition)
    return _fenced(text) if nested else text
