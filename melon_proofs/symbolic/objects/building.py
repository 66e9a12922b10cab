"""A formula as a SymPy object, built from the tree that our reader makes of it."""

from collections.abc import Mapping
from typing import Any

import sympy as sp

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import GuessedShape
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.latex.names import keyword_of
from melon_proofs.reading.readings import meanings, question_of, readings, side_of, steps_of
from melon_proofs.results import Derivation, Input, StepResult
from melon_proofs.symbolic.nodes import Sym
from melon_proofs.symbolic.to_sympy.functions import NUMBER_BITS, STOCK
from melon_proofs.symbolic.to_sympy.lowering import CONSTANTS

_FUNCTIONS: dict[str, Any] = STOCK | {
    "exp": sp.exp, "log": sp.log, "abs": sp.Abs, "sign": sp.sign, "max": sp.Max, "min": sp.Min, "trace": sp.Trace,
    "binomial": sp.binomial, "det": sp.Determinant,
    "root": lambda x, n: sp.root(x, n) if n.is_even else sp.real_root(x, n),
}  # fmt: skip
_RELATIONS = {"=": sp.Eq, r"\ne": sp.Ne, "<": sp.Lt, r"\le": sp.Le, ">": sp.Gt, r"\ge": sp.Ge}


def of_derivation(derivation: Derivation) -> Sym:
    if not derivation.solutions:
        raise ValueError(f"Nothing was derived: {derivation.reason}")
    source = derivation.source
    # What reading took for granted of shapes holds for the result too.
    shapes = [fact for fact in derivation.assuming if isinstance(fact, GuessedShape)]
    scope = question_of(source.latex, [*source.given, *shapes])[1]
    values = [
        _Builder(source.symbols).build(value) for value in meanings(list(map(side_of, derivation.solutions)), scope)[0]
    ]
    return values[0] if len(values) == 1 else sp.FiniteSet(*values)


def of_steps(steps: tuple[StepResult, ...], source: Input) -> Sym:
    if any(step.left is None for step in steps):
        raise ValueError(f"The formula was not read: {steps[0].reason}")
    scope, relations = question_of(source.latex or "0", source.given)[1], []
    for step in steps:
        problem = readings(steps_of(f"{step.left} {step.relation} {step.right}")[0], scope)[0]
        relations.append(_Builder(source.symbols).build(t.Compare(problem.left, problem.relation, problem.right)))
    return relations[0] if len(relations) == 1 else sp.And(*relations, evaluate=False)


class _Builder:
    def __init__(self, symbols: Mapping[str, Any]) -> None:
        self.symbols = {
            to_latex(meanings([side_of(name)], question_of("0")[1])[0][0]): s for name, s in symbols.items()
        }

    def named(self, name: str, kind: Any, *shape: Sym) -> Sym:
        """The user's own symbol, if there is one."""
        stem = name.partition("_")[0].partition("(")[0] if "#" in name else name
        return self.symbols[stem] if stem in self.symbols else kind(keyword_of(stem) or stem, *shape)

    def build(self, node: t.Node) -> Sym:
        build = self.build
        match node:
            case t.Number(value):
                return sp.Rational(value.numerator, value.denominator)
            case t.Constant(name):
                return CONSTANTS[name]
            case t.Variable() | t.Bound() if to_latex(node) in self.symbols:
                return self.symbols[to_latex(node)]
            case t.Variable(name, (), shape) | t.Bound(name, _, shape):
                return (
                    self.named(name, sp.Symbol)
                    if is_scalar(node)
                    else self.named(name, sp.MatrixSymbol, *map(build, shape))
                )
            case t.Variable(name, indices) if is_scalar(node):
                return self.named(name, sp.IndexedBase)[tuple(map(build, indices))]
            case t.Call(name, arguments) if is_scalar(node):
                return self.named(name, sp.Function)(*map(build, arguments))
            case t.Notation(meaning=t.Table(row, column, (rows, columns), body)) if body == t.ZERO:
                return sp.ZeroMatrix(build(rows), build(columns))
            case t.Notation(meaning=t.Table(row, column, (rows, _), t.Indicator(t.Compare(a, "=", b)))) if (a, b) == (
                row,
                column,
            ):
                return sp.Identity(build(rows))
            case t.Notation(meaning=meaning):
                return build(meaning)
            case t.Add(terms):
                return sum(map(build, terms[1:]), build(terms[0]))
            case t.Negate(operand):
                return -build(operand)
            case t.Multiply(left, right):
                product = build(left) * build(right)
                return sp.Trace(product) if is_scalar(node) and not is_scalar(left) else product
            case t.Divide(numerator, denominator):
                return build(numerator) / build(denominator)
            case t.Power(base, exponent):
                times = build(exponent)
                is_huge = times.is_Rational and abs(times) > NUMBER_BITS
                return sp.Pow(build(base), times, evaluate=False) if is_huge else build(base) ** times
            case t.Function("factorial" | "gamma" as name, (argument,)):
                return _FUNCTIONS[name](build(argument), evaluate=False)
            case t.Function(name, arguments) if name in _FUNCTIONS:
                return _FUNCTIONS[name](*map(build, arguments))
            case t.Transpose(operand):
                return build(operand).T
            case t.Entry(matrix, row, column):
                return build(matrix)[build(row) - 1, build(column) - 1]
            case t.Matrix(rows) if all(is_scalar(cell) for row in rows for cell in row):
                return sp.ImmutableMatrix([list(map(build, row)) for row in rows])
            case t.Fold("sum" | "product" as operation, index, t.Range(low, high), body, None):
                return (sp.Sum if operation == "sum" else sp.Product)(
                    build(body), (build(index), build(low), build(high))
                )
            case t.Derivative(body, variable, at):
                slope = sp.Derivative(build(body), build(variable))
                return slope if at is None else sp.Subs(slope, build(variable), build(at))
            case t.Integral(body, variable, low, high):
                return sp.Integral(build(body), (build(variable), build(low), build(high)))
            case t.Limit(body, variable, point, side):
                return sp.Limit(build(body), build(variable), build(point), side or "+-")
            case t.Indicator(condition):
                return sp.Piecewise((1, build(condition)), (0, True))
            case t.Piecewise(branches, otherwise):
                last = [] if otherwise is None else [(build(otherwise), True)]
                return sp.Piecewise(*((build(value), build(condition)) for condition, value in branches), *last)
            case t.Compare(left, relation, right) if relation in _RELATIONS:
                return _RELATIONS[relation](build(left), build(right), evaluate=False)
            case t.And(parts) | t.Or(parts):
                return (sp.And if isinstance(node, t.And) else sp.Or)(*map(build, parts))
            case t.Not(operand):
                return sp.Not(build(operand))
        raise ValueError(f"SymPy has no object for {to_latex(node)}")
