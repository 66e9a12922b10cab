"""A side with a point's numbers put in and its sums written out, as one would by hand.

A defined name gives way to its value: its whole definition, in an exponent, would be too small to read.
"""

from functools import reduce

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import map_parts, walk
from melon_proofs.numeric.display import value_tree
from melon_proofs.numeric.exact.binders import members_of
from melon_proofs.numeric.exact.interpreter import Interpreter
from melon_proofs.numeric.exact.runs import Budget, Run
from melon_proofs.numeric.failures import NoValue, OutOfWork
from melon_proofs.numeric.sampling.points import Point

LONGEST = 320  # characters of LaTeX
MOST_PARTS = 80
WORK = 10_000


def worked_latex(side: t.Expr, point: Point, value: str) -> str | None:
    """None if it would be long, or would only repeat the side or its value."""
    whole = side.meaning if isinstance(side, t.Notation) else side  # a name by itself is worth writing out
    try:
        text = to_latex(_filled(whole, point.space.interpreter, Run(point.copy(), Budget(WORK)), Budget(MOST_PARTS)))
    except NoValue:
        return None
    return text if len(text) <= LONGEST and text != value and text != to_latex(side) else None


def _filled(node: t.Expr, interpreter: Interpreter, run: Run, parts: Budget) -> t.Expr:
    def fill(part: t.Expr) -> t.Expr:
        return _filled(part, interpreter, run, parts)

    parts.spend(1)
    match node:
        case t.Notation(is_users=True) if not any(map(t.is_analytic, walk(node))):
            return value_tree(interpreter.evaluator(node)(run))
        case t.Notation(meaning=meaning):
            return fill(meaning)
        case _ if t.is_analytic(node) or isinstance(node, t.ForAll):
            raise OutOfWork
        case t.Variable() | t.Bound() | t.Call() | t.Lookup() | t.Entry() | t.Table() | t.Derivative():
            return value_tree(interpreter.evaluator(node)(run))
        case t.Transpose(operand):
            filled = fill(operand)
            return filled if is_scalar(filled) else t.Transpose(filled)
        case t.Piecewise(branches, otherwise):
            chosen = next((value for test, value in branches if interpreter.evaluator(test)(run)), otherwise)
            return node if chosen is None else fill(chosen)
        case t.Fold(operation, index, _, body):
            terms = []
            for member in members_of(interpreter, node)(run):
                run.slots[interpreter.slot(index)] = member
                terms.append(fill(body))
            if len(terms) <= 1:
                return terms[0] if terms else t.ONE if operation == "product" else t.ZERO
            if operation == "sum":
                return t.Add(tuple(terms))
            return reduce(t.Multiply, terms) if operation == "product" else t.Function(operation, tuple(terms))
        case _:
            return map_parts(node, fill)
