"""Functions with one fixed meaning."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import cast

from melon_proofs.formula import tree as t
from melon_proofs.formula.functions import BY_SPELLING
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import ONE, TWO, Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import chains_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic, dots, matrices
from melon_proofs.reading.context import Binding, Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reasons.parts import Part
from melon_proofs.reasons.reading import Reading

_BY_FORMULA = {
    "sigmoid": r"\frac{1}{1 + e^{-x}}",
    "relu": r"\max(0, x)",
    "softplus": r"\ln(1 + e^{x})",
    "logit": r"\ln \frac{x}{1 - x}",
    "cot": r"\frac{\cos x}{\sin x}",
    "sec": r"\frac{1}{\cos x}",
    "csc": r"\frac{1}{\sin x}",
}
_NAMES: dict[str, str] = {
    **BY_SPELLING,
    **{name: name for name in (*_BY_FORMULA, "diag", "softmax", "sqrt")},
    "logistic": "sigmoid",
}
_INVERSES: dict[str, t.FunctionName] = {"sin": "arcsin", "cos": "arccos", "tan": "arctan"}
LOGARITHMS = ("log", "ln")
LOG_BASE = "log"  # the name of the convention


def standard_name(node: Syntax) -> str | None:
    """The function that this word names."""
    return _NAMES.get(node.text.lower()) if isinstance(node, s.Word) and not node.accents else None


def apply(cx: Context, head: s.Script, argument: Syntax) -> Expr:
    """The function of the word at the base of `head`, whose subscript may be the base of a logarithm."""
    name = standard_name(head.base) or ""
    if head.lower is not None and name != "log":
        raise NoMeaning(Reading.FUNCTION_WITH_SUBSCRIPT(function=name))
    if name in ("max", "min"):
        return _extreme(cx, cast(t.FunctionName, name), argument)
    if name == "diag":
        return matrices.diagonal(cx, argument)
    value = cx.read(argument)
    if name == "det":
        return matrices.determinant(cx, value)
    if name in ("trace", "rank", "softmax"):
        return _of_matrix(cx, name, value)
    if name == "log":
        return _each_entry(cx, value, name, lambda entry: _logarithm(cx, head, entry))
    return of_value(cx, name, value)


def of_value(cx: Context, name: str, value: Expr, shown: str | None = None) -> Expr:
    if name in _BY_FORMULA:
        meaning = _each_entry(cx, value, name, lambda entry: _by_formula(cx, name, entry))
        return t.Notation((shown or rf"\mathrm{{{name}}}") + "(#)", (value,), meaning)
    if name == "sqrt":
        return _each_entry(cx, value, name, lambda entry: t.Function("root", (entry, TWO)))
    return _each_entry(cx, value, name, lambda entry: t.Function(cast(t.FunctionName, name), (entry,)))


def inverse_of(head: s.Script) -> s.Script | None:
    r"""\sin^{-1} as arcsin."""
    name = standard_name(head.base) or ""
    if name in _INVERSES and head.upper == s.Terms((s.Digits("1"),), ("-",)):
        return s.Script(s.Word(_INVERSES[name]))
    return None


def _each_entry(cx: Context, value: Expr, name: str, function: Callable[[Expr], Expr]) -> Expr:
    if not is_scalar(value) and ONE not in cx.shape(value) and name in ("exp", "ln", "log", "sqrt"):
        raise NoMeaning(Reading.FUNCTION_OF_MATRIX(function=name))
    if not is_scalar(value) and cx.dialect.loose_shapes and name in ("exp", "ln", "log", "sqrt"):
        cx.doubt(Reading.ENTRYWISE_FUNCTION(function=name))
    return arithmetic.elementwise(cx, [value], function)


@cache
def _formula(name: str) -> Syntax:
    return chains_of(_BY_FORMULA[name])[0].syntax


def _by_formula(cx: Context, name: str, value: Expr) -> Expr:
    return replace(cx, bindings={"x": Binding(value), "e": Binding(t.Constant("e"))}).read(_formula(name))


def _logarithm(cx: Context, head: s.Script, value: Expr) -> Expr:
    if head.lower is not None:
        return t.Function("log", (value, arithmetic.scalar(cx, cx.read(head.lower), Part.LOGARITHM_BASE())))
    if head.base == s.Word("lg"):
        is_binary = cx.convention("lg", (r"\lg = \log_{10}", r"\lg = \log_2"))
        return t.Function("log", (value, t.number(2 if is_binary else 10)))
    has_ten = s.Digits("10") in s.descend(*cx.survey.sides)
    may_be_decimal = has_ten or all(isinstance(name.stem, s.Word) for name in cx.survey.names)
    bases = (r"\log = \ln", r"\log = \log_2", r"\log = \log_{10}")
    base = cx.convention(LOG_BASE, bases[: 3 if may_be_decimal else 2], keeps_shapes=True)
    return t.Function("log", (value, t.number((2, 10)[base - 1]))) if base else t.Function("ln", (value,))


def _of_matrix(cx: Context, name: str, value: Expr) -> Expr:
    if is_scalar(value):
        arithmetic.promote(cx, value)
        if name != "trace":
            raise NoMeaning(Reading.FUNCTION_OF_NUMBER(function=name))
        return value
    if name == "softmax":
        if ONE not in cx.shape(value):
            raise NoMeaning(Reading.FUNCTION_OF_MATRIX(function="softmax"))
        total = arithmetic.over_entries(cx, value, "sum", lambda entry: t.Function("exp", (entry,)))
        shares = arithmetic.elementwise(cx, [value], lambda entry: t.Divide(t.Function("exp", (entry,)), total))
        return t.Notation(r"\mathrm{softmax}(#)", (value,), shares)
    if name == "trace":
        arithmetic.square(cx, value, Part.TRACE())
    return t.Function(cast(t.FunctionName, name), (value,))


def _extreme(cx: Context, name: t.FunctionName, argument: Syntax) -> Expr:
    items = s.listed(argument)
    if not s.is_comma_list(argument):
        raise NoMeaning(Reading.EXTREMUM_OF_UNLISTED(function=name))
    values = [cx.read(item) for item in items if item != s.DOTS]
    if s.DOTS in items:
        found, rest = dots.pattern(cx, values[: items.index(s.DOTS)], values[items.index(s.DOTS) :])
        term = arithmetic.scalar(cx, found.term, Part.TERM(operation=name))
        values = [*found.before, t.Fold("max" if name == "max" else "min", found.index, found.span, term), *rest]
    return values[0] if len(values) == 1 else arithmetic.elementwise(cx, values, lambda *parts: t.Function(name, parts))


def binomial(cx: Context, top: Syntax, bottom: Syntax) -> Expr:
    values = (arithmetic.scalar(cx, cx.read(part), Part.BINOMIAL_PART()) for part in (top, bottom))
    return t.Function("binomial", tuple(cx.counting(value, least=0) for value in values))
