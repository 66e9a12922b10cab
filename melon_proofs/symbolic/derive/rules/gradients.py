"""Derivatives by a vector or a matrix, in matrix notation. A Jacobian has a row for each output."""

from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, TWO, Expr
from melon_proofs.formula.walk import walk
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.derive.algebra.entrywise import diagonal, diagonal_of, hadamard, ones
from melon_proofs.symbolic.derive.algebra.expanding import INVERSE, multiplied_out
from melon_proofs.symbolic.derive.algebra.known import GIVES_UP, Known
from melon_proofs.symbolic.derive.algebra.parts import depends, fresh_name, norm_argument, sigmoid_argument
from melon_proofs.symbolic.derive.algebra.terms import (
    Term,
    identity,
    is_inner_product,
    links_of,
    minus,
    negated,
    over,
    plus,
    term_of,
    times,
    transposed,
)
from melon_proofs.symbolic.derive.by_sympy.values import matrix_forms
from melon_proofs.symbolic.derive.rules.derivatives import by, on_derivatives
from melon_proofs.symbolic.derive.rules.rule import Rewrite, Rule, equation, math

# Each fact is written with # for the vector that varies.
_NORMS = {True: r"$\nabla_{#} \|#\|^2 = 2#$", False: r"$\nabla_{#} \|#\| = \frac{#}{\|#\|}$"}
_LINEAR = r"$\nabla_{#} (a^{\top} #) = a$"
_SQUARE = r"$\nabla_{#} (#^{\top} #) = 2#$"
_QUADRATIC = r"$\nabla_{#} (#^{\top} A #) = (A + A^{\top}) #$"


def is_column(expr: Expr) -> bool:
    return not is_scalar(expr) and shape_of(expr)[1] == ONE


def _through(gradient: t.Derivative, inner: Expr, slope: Expr, fact: str) -> Rewrite:
    """`slope` is the gradient by the vector `inner`."""
    if inner == gradient.variable and isinstance(inner, t.Variable) and not inner.indices:
        return Rewrite(By.STANDARD_GRADIENT(fact=fact.replace("#", f" {inner.name}")), slope)
    u = fresh_name(("u", "v", "r", "s"), gradient)
    why = By.CHAIN_RULE(inner=equation(t.Variable(u), inner), fact=fact.replace("#", f" {u}"))
    return Rewrite(why, times(transposed(by(gradient, inner)), slope))


def of_a_norm(gradient: t.Derivative, known: Known) -> Rewrite | None:
    found = norm_argument(gradient.body)
    if found is None or is_scalar(gradient.variable):
        return None
    inside, is_squared = found
    if inside == gradient.variable or (is_column(inside) and is_column(gradient.variable)):
        slope = times(TWO, inside) if is_squared else over(inside, gradient.body)
        return _through(gradient, inside, slope, _NORMS[is_squared])
    if not is_squared:
        return None
    product = times(transposed(inside), inside)
    if is_scalar(product):
        return Rewrite(By.NORM_AS_PRODUCT(), by(gradient, product))
    return Rewrite(By.NORM_AS_TRACE(), by(gradient, t.Function("trace", (product,))))


def of_an_inner_product(gradient: t.Derivative, known: Known) -> Rewrite | None:
    w = gradient.variable
    if not is_inner_product(gradient.body) or not is_column(w):
        return None
    first, *middle, last = links_of(gradient.body)
    if any(depends(link, w) for link in middle):
        return None
    u, v = transposed(first), last
    if not depends(u, w):
        return _through(gradient, v, transposed(times(first, *middle)), _LINEAR)
    if not depends(v, w):
        return _through(gradient, u, times(*middle, v), _LINEAR)
    if u == v and not middle:
        return _through(gradient, u, times(TWO, u), _SQUARE)
    if u == v:
        return _through(gradient, u, times(plus(times(*middle), transposed(times(*middle))), u), _QUADRATIC)
    by_u = times(transposed(by(gradient, u)), *middle, v)
    by_v = times(transposed(by(gradient, v)), transposed(times(first, *middle)))
    return Rewrite(By.PRODUCT_RULE(), plus(by_u, by_v))


def of_a_trace(gradient: t.Derivative, known: Known) -> Rewrite | None:
    """An inner product is its own trace."""
    w, body = gradient.variable, gradient.body
    is_trace = isinstance(body, t.Function) and body.name == "trace"
    if is_scalar(w) or not (is_trace or is_inner_product(body)):
        return None
    if (opened := multiplied_out(body, lambda part: depends(part, w))) != body:
        return Rewrite(By.MULTIPLYING_OUT(), by(gradient, opened))
    links = links_of(body.arguments[0] if isinstance(body, t.Function) else body)
    inverse, parts = t.Power(w, INVERSE), []
    for at, link in enumerate(links):
        others = times(*links[at + 1 :], *links[:at]) if len(links) > 1 else identity(shape_of(w)[0])
        if link == w:
            parts.append(transposed(others))
        elif link == t.Transpose(w):
            parts.append(others)
        elif link == inverse:
            parts.append(negated(transposed(times(inverse, others, inverse))))
        elif depends(link, w):
            return None
    why = By.GRADIENT_OF_TRACE() if is_trace else By.GRADIENT_OF_BILINEAR_FORM()
    return Rewrite(By.GRADIENT_THROUGH_INVERSE() if inverse in links else why, plus(*parts))


def of_a_determinant(gradient: t.Derivative, known: Known) -> Rewrite | None:
    w = gradient.variable
    if gradient.body != t.Function("det", (w,)):
        return None
    return Rewrite(By.GRADIENT_OF_DETERMINANT(), times(gradient.body, transposed(t.Power(w, INVERSE))))


def of_a_scaled_vector(jacobian: t.Derivative, known: Known) -> Rewrite | None:
    term, w = term_of(jacobian.body), jacobian.variable
    scale, vector = replace(term, chain=()).tree(), Term(chain=term.chain).tree()
    if not is_column(vector) or not depends(scale, w):
        return None
    value = plus(times(vector, transposed(by(jacobian, scale))), times(scale, by(jacobian, vector)))
    return Rewrite(By.JACOBIAN_OF_SCALED_VECTOR(), value)


def by_an_entry(derivative: t.Derivative, known: Known) -> Rewrite | None:
    entry = derivative.variable
    if not isinstance(entry, t.Entry) or not is_column(entry.matrix) or not is_inner_product(derivative.body):
        return None
    for first, *rest in (links := links_of(derivative.body), [transposed(link) for link in reversed(links)]):
        if transposed(first) == entry.matrix and not any(depends(link, entry) for link in rest):
            return Rewrite(By.ENTRY_OF_INNER_PRODUCT(entry=math(entry)), replace(entry, matrix=times(*rest)))
    return None


def of_an_entrywise_sigmoid(jacobian: t.Derivative, known: Known) -> Rewrite | None:
    match value := jacobian.body:
        case t.Notation(_, (inner,), t.Table(body=entry)) if is_column(value) and sigmoid_argument(
            t.Notation("#", (), entry)
        ):
            slopes = diagonal(hadamard(value, minus(ones(shape_of(value)[0]), value)))
            why = By.ENTRYWISE_SIGMOID(inner=math(inner))
            return Rewrite(why, times(slopes, by(jacobian, inner)))
    return None


def diagonal_times_vector(product: t.Multiply, known: Known) -> Rewrite | None:
    term = term_of(product)
    factors = diagonal_of(term.chain[-2]) if len(term.chain) > 1 and is_column(product) else None
    if factors is None or any(isinstance(link, t.Derivative) for link in walk(product)):
        return None
    others = factors.arguments if isinstance(factors, t.Notation) and len(factors.arguments) > 1 else (factors,)
    chain = (*term.chain[:-2], hadamard(term.chain[-1], *others))
    return Rewrite(By.DIAGONAL_AS_PRODUCT(), replace(term, chain=chain).tree())


def by_sympy(gradient: t.Derivative, known: Known) -> Rewrite | None:
    """For this part alone, so that the rest stays in matrix notation."""
    if is_scalar(gradient.variable) or not isinstance(gradient.body, t.Notation):
        return None
    try:
        return next((Rewrite(By.SYMPY(), form) for form in matrix_forms(gradient, known.setting)), None)
    except GIVES_UP:
        return None


LAST_RESORT = on_derivatives(by_sympy)
RULES = (
    *on_derivatives(of_a_norm, of_an_inner_product, of_a_trace, of_a_determinant),
    *on_derivatives(of_a_scaled_vector, by_an_entry, of_an_entrywise_sigmoid),
    Rule(t.Multiply, diagonal_times_vector),
)
