"""Taking the sources out of an expression one after another, by linearity and independence."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import factorial
from typing import TypeVar

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.laws import VectorLaw
from melon_proofs.formula.laws.vectors import MULTIVARIATE_NORMAL
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.terms import Term, indicator, ln, product, term, total
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.latex.names import Name
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.chance.named import covariances, independence, totals
from melon_proofs.reading.chance.named.draws import AnyDraw, Draw, NoClosedForm, free_indices
from melon_proofs.reading.chance.named.expansion import POINT, Expansion, Kernel, Product
from melon_proofs.reading.chance.named.means import mean
from melon_proofs.reading.context import Context
from melon_proofs.reasons.chance import Chance

T = TypeVar("T")


def averaged(cx: Context, body: t.Expr, held: Collection[Name] = ()) -> t.Expr:
    """The mean over every source but the `held` ones."""
    known = cx.attempt.chance.sources
    if not known:
        return body
    if not held:
        body = totals.as_one_source(cx, body, partial(averaged, cx))
    while names := [name for name in unknown_names(body) if name in known and known[name].name not in held]:
        ancestors = {parent for name in names for parent in independence.ancestors(cx, known[name].name)}
        last = next((name for name in names if known[name].name not in ancestors), None)
        if last is None or any(known[last].name in independence.ancestors(cx, other) for other in held):
            raise NoClosedForm(Chance.POSTERIOR_UNKNOWN())
        body = without(cx, body, last, held)
    return body


def without(cx: Context, body: t.Expr, source: str, held: Collection[Name] = ()) -> t.Expr:
    """The mean over one source, with all else fixed."""
    expansion = Expansion(cx, source)
    if isinstance(body, t.Matrix):
        return t.Matrix(tuple(tuple(without(cx, cell, source, held) for cell in row) for row in body.rows))
    if not is_scalar(body):
        return arithmetic.table(cx, shape_of(body), lambda *at: without(cx, expansion.entry(body, *at), source, held))
    return total(part.summed(_of_product(cx, source, part, held)) for part in expansion.of(body)).tree


def _of_product(cx: Context, source: str, part: Product, held: Collection[Name]) -> Term:
    functions = (kernel.at(Term(POINT)).tree for kernel in part.kernels.values())
    inside = independence.random_names(cx, *part.across, *functions)
    covariance: Term | None = term(0)
    try:
        for beside in () if part.is_constant else independence.companions(cx, part.weight.tree):
            independence.check(cx, source, {*inside, *beside, *held})
    except NoClosedForm:
        covariance = None if held else covariances.with_weight(cx, source, part)
        if covariance is None:
            raise
    return part.weight * _joint_mean(cx, source, part, held) + (covariance or 0)


def _joint_mean(cx: Context, source: str, part: Product, held: Collection[Name]) -> Term:
    """Members are independent unless their indices are equal, so the mean is a sum of products of cumulants."""
    if part.across:
        return _across(cx, source, part, held)
    factors = list(part.kernels.items())
    if any(isinstance(member, t.Entry) for member, _ in factors):
        factors = [pair for member, kernel in factors for pair in _apart(member, kernel)]
    if len(factors) > limits.FAMILY_MEMBERS:
        raise NoClosedForm(Chance.EXPANSION_TOO_LONG())

    def together(block: Sequence[tuple[t.Expr, Kernel]]) -> Term:
        first, *rest = (_variable(member).indices for member, _ in block)
        same = product(indicator(t.Compare(a, "=", b)) for other in rest for a, b in zip(first, other, strict=True))
        return (
            same if same.value == 0 else same * _cumulant(cx, cx.attempt.chance.sources[source].draw(cx, first), block)
        )

    return total(product(map(together, blocks)) for blocks in _partitions(factors))


def _apart(member: t.Expr, kernel: Kernel) -> list[tuple[t.Expr, Kernel]]:
    return [(member, Kernel(power=1))] * kernel.power if kernel == Kernel(power=kernel.power) else [(member, kernel)]


def _variable(member: t.Expr) -> t.Variable:
    return next(node for node in walk(member) if isinstance(node, t.Variable))


def _across(cx: Context, source: str, part: Product, held: Collection[Name]) -> Term:
    fold, *others = part.across
    members = {node for node in walk(fold.body) if isinstance(node, t.Variable) and node.name == source}
    if others or part.kernels or len(members) != 1 or fold.index not in members.pop().indices:
        raise NoClosedForm(Chance.MEAN_NOT_WORKED_OUT(text=to_latex(fold)))
    body = without(cx, fold.body, source, held)
    if fold.index not in free_indices(body) and not fold.where and isinstance(fold.over, t.Range):
        return Term(body) ** (fold.over.high - (Term(fold.over.low) - 1))
    return Term(replace(fold, body=body))


def _partitions(items: Sequence[T]) -> Iterator[list[list[T]]]:
    if not items:
        yield []
        return
    for blocks in _partitions(items[1:]):
        yield [[items[0]], *blocks]
        yield from ([*blocks[:at], [items[0], *block], *blocks[at + 1 :]] for at, block in enumerate(blocks))


def _cumulant(cx: Context, draw: AnyDraw, block: Sequence[tuple[t.Expr, Kernel]]) -> Term:
    if isinstance(draw, Draw) and isinstance(draw.law, VectorLaw):
        return _of_entries(cx, draw, block)

    def moment(factors: Sequence[tuple[t.Expr, Kernel]]) -> Term:
        merged = Kernel()
        for member, kernel in factors:
            merged *= _of_entry(member, kernel)
        return mean(cx, draw, merged)

    return total(
        (-1) ** (len(parts) - 1) * factorial(len(parts) - 1) * product(map(moment, parts))
        for parts in list(_partitions(block))[::-1]
    )


def _of_entry(member: t.Expr, kernel: Kernel) -> Kernel:
    """A function of an entry of a vector whose law is unknown, as one of the vector."""
    if not isinstance(member, t.Entry):
        return kernel
    return Kernel(others=(kernel.at(Term(replace(member, matrix=POINT))).tree,))


def _of_entries(cx: Context, draw: Draw, block: Sequence[tuple[t.Expr, Kernel]]) -> Term:
    places = [Term(member.row) for member, _ in block if isinstance(member, t.Entry)]
    kernels = {kernel for _, kernel in block}
    if kernels == {Kernel(power=1)} and len(block) <= 2:
        return term(draw.formula(cx, "mean" if len(block) == 1 else "covariance", *places))
    if kernels == {Kernel(power=1)} and draw.law is MULTIVARIATE_NORMAL:
        return term(0)
    if kernels == {Kernel(others=(ln(Term(POINT)).tree,))} and len(block) == 1 and draw.has("mean_log"):
        return term(draw.formula(cx, "mean_log", *places))
    raise NoClosedForm(Chance.MEAN_NOT_WORKED_OUT(text=to_latex(block[0][1].at(Term(block[0][0])).tree)))
