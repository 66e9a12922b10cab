"""Correcting the guess that a plain letter is a number, or a capital a matrix. The reading then starts again."""

from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.latex.names import capital_of
from melon_proofs.latex.syntax import Group, Letter
from melon_proofs.reading import habits
from melon_proofs.reading.context import Context, Reread

_NO_VECTOR = len(habits.VECTORS)


def promote(cx: Context, expr: Expr) -> None:
    """If the expression is a number only because of a plain letter, start again with that letter as a vector."""
    if names := _carriers(cx, expr):
        cx.attempt.guesses.promoted.update(names)
        raise Reread


def _carriers(cx: Context, expr: Expr) -> list[str]:
    match expr:
        case t.Variable(name) | t.Call(name) if name in cx.attempt.guessable and name not in cx.attempt.counts:
            return [name]
        case t.Entry(t.Variable(name)) if name in cx.attempt.entry_names:
            return [cx.attempt.entry_names[name]]
        case t.Negate(part) | t.Divide(part) | t.Notation(meaning=part) | t.Fold("sum", body=part):
            return _carriers(cx, part) if is_scalar(part) else []
        case t.Power(base, t.Negate(t.Number())) | t.Derivative(variable=base):
            return _carriers(cx, base)
        case t.Add(terms):
            found = [_carriers(cx, term) for term in terms]
            every = [name for names in found for name in names] if all(found) else []
            return [name for name in every if name not in habits.COEFFICIENTS] or every
        case t.Multiply(left, right) if is_scalar(left) and is_scalar(right):
            leading = [name for name in _carriers(cx, left) if name not in habits.COEFFICIENTS]
            options = [names for names in (_carriers(cx, right), leading) if names]
            return min(options, key=lambda names: (not _is_line(cx, names[0]), _unlikeliness(cx, names[0])), default=[])
    return []


def _is_line(cx: Context, template: str) -> bool:
    """Whether it is an a_j beside a matrix A."""
    name = cx.attempt.guessable.get(template)
    return name is not None and len(name.slots) == 1 and capital_of(name.stem.text) in cx.attempt.guessed_shapes


def _unlikeliness(cx: Context, template: str) -> int:
    """Below 0 for a likely matrix, then by the order of likely vectors."""
    name = cx.attempt.guessable.get(template)
    if name is None or (name.is_capital and name.stem.text not in habits.MATRICES_OR_NUMBERS | habits.CAPITAL_NUMBERS):
        return -1
    return habits.VECTORS.index(name.stem.text) if name.stem.text in habits.VECTORS else _NO_VECTOR


def flatten(cx: Context, *sizes: Expr) -> None:
    """If one of the sizes belongs to a letter that was guessed to be a matrix, start again with it as a vector."""
    for _, shape in cx.attempt.guessed_shapes.values():
        for size in shape[::-1] if ONE not in shape else ():
            resolved = cx.sizes.resolved(size)
            is_square = cx.sizes.resolved(shape[0]) == cx.sizes.resolved(shape[1])
            if cx.sizes.is_open(resolved) and resolved in sizes and not is_square:
                cx.attempt.guesses.flattened.add(size)
                raise Reread


def promote_neighbours(cx: Context, left: Expr, right: Expr, is_dotted: bool) -> None:
    """Numbers are written before a matrix, so a plain letter after one is no number; nor is a capital before one."""
    if is_dotted and _has_entries(cx, left) and _has_entries(cx, right):
        promote(cx, t.Add((left, right)))
    is_matrix_letter = isinstance(left, t.Variable) and left.name in habits.MATRICES and not is_dotted
    if is_matrix_letter and _has_entries(cx, right) and not cx.choose(("entries", right), fallback=True):
        promote(cx, right)
    if is_scalar(left) == is_scalar(right):
        return
    letter, matrix = (left, right) if is_scalar(left) else (right, left)
    names = _carriers(cx, letter)
    unlikeliness = _unlikeliness(cx, names[0]) if names else _NO_VECTOR
    is_lone_capital = unlikeliness < 0 and not isinstance(letter, t.Divide | t.Entry | t.Multiply)
    rows, columns = cx.shape(matrix)
    if _may_be_matrix(cx, letter) and (rows if letter is left else columns) != ONE and not _is_constant(matrix):
        is_array = not cx.choose(("capital", names[0]), fallback=letter is right)
    elif letter is right and columns != ONE:
        is_array = unlikeliness < _NO_VECTOR or (rows == ONE and bool(names) and not is_dotted)
    elif letter is left and is_lone_capital and rows != ONE:
        is_array = not cx.choose(("capital", names[0]), fallback=True)
    else:
        is_array = (
            is_dotted and columns == ONE and unlikeliness < habits.SURE_VECTORS and not isinstance(letter, t.Entry)
        )
        is_array = is_array and not cx.choose(("dot", names[0]), fallback=True)
    if is_array:
        promote(cx, letter)


def _may_be_matrix(cx: Context, expr: Expr) -> bool:
    """Whether this is a capital such as C or K, which is a matrix among plain matrices but a number among bold ones."""
    name = cx.attempt.guessable.get(expr.name) if isinstance(expr, t.Variable) and _carriers(cx, expr) else None
    if name is None or name.stem.text not in habits.MATRICES_OR_NUMBERS or name.slots:
        return False
    return not any(other.is_bold for other in cx.survey.names)


def _is_constant(matrix: Expr) -> bool:
    """Whether this is the identity or a vector of ones."""
    return isinstance(matrix, t.Notation) and isinstance(matrix.meaning, t.Table) and not matrix.arguments


def _has_entries(cx: Context, expr: Expr) -> bool:
    """Whether this is a plain x, in a problem that also has x_i or x^{(i)}."""
    name = cx.attempt.guessable.get(expr.name) if isinstance(expr, t.Variable) and is_scalar(expr) else None
    if name is None or name.slots:
        return False
    members = replace(name, lower=Letter("i")), replace(name, upper=Group("(", ")", Letter("i")))
    return any(member.family in cx.survey.families for member in members)
