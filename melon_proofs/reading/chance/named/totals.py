"""Sums of independent variables that have a named law themselves, so that their tails can be read off."""

from collections.abc import Callable, Iterator
from functools import partial

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws.continuous import CHI_SQUARED, EXPONENTIAL, GAMMA, NORMAL
from melon_proofs.formula.laws.discrete import BERNOULLI, BINOMIAL, POISSON
from melon_proofs.formula.laws.vectors import MULTIVARIATE_NORMAL
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.terms import Term, term, total
from melon_proofs.formula.walk import children, rewrite, substitute, unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.reading.chance.named import independence, sources
from melon_proofs.reading.chance.named.draws import Draw, free_indices
from melon_proofs.reading.context import Context

_ADDING = (BINOMIAL, POISSON, GAMMA, CHI_SQUARED)  # their first parameters add up, if the others are the same
_SINGLE = {BERNOULLI.name: BINOMIAL, EXPONENTIAL.name: GAMMA}  # those with 1 for that parameter


def as_one_source(cx: Context, body: t.Expr, mean: Callable[[t.Expr], t.Expr]) -> t.Expr:
    """The body with a new source in the place of the one linear form that it is a function of, if that has a law."""
    known = cx.attempt.chance.sources
    needs_law = any(isinstance(x, t.Indicator | t.Function) or x == t.Constant("e") for x in walk(body))
    members = [node for node in walk(body) if isinstance(node, t.Variable) and node.name in known]
    if not needs_law or not members or (len(set(members)) == 1 and not members[0].indices and is_scalar(members[0])):
        return body
    found = {member: known[member.name].draw(cx, member.indices) for member in members}
    draws = {member: draw for member, draw in found.items() if isinstance(draw, Draw)}
    parameters = [parameter.tree for draw in draws.values() for parameter in draw.parameters]
    if len(draws) < len(found) or set(unknown_names(*parameters)) & known.keys():
        return body
    is_normal = all(draw.law in (NORMAL, MULTIVARIATE_NORMAL) for draw in draws.values())
    rewritten = rewrite(body, partial(_against_zero, cx)) if is_normal else body
    forms = list(_linear_forms(cx, rewritten))
    form = forms[0]
    if len(set(map(to_latex, forms))) != 1 or form is rewritten or form in members or not is_scalar(form):
        return body
    if free_indices(form) - free_indices(body) or set(unknown_names(form)) & cx.attempt.chance.on_outcomes.keys():
        return body
    law = None if is_normal else _of_plain_sum(form, draws)
    if not is_normal and law is None:
        return body
    for member in members:  # independent pairs would not do
        independence.check(cx, member.name, independence.random_names(cx, form))
    if law is None:
        centre = Term(mean(form))
        law = Draw(NORMAL, (centre, mean(t.Power(form, t.TWO)) - centre**2))
    return substitute(rewritten, dict.fromkeys(forms, sources.local(cx, Name(s.Letter("z")), law)))


def _of_plain_sum(form: t.Expr, draws: dict[t.Variable, Draw]) -> Draw | None:
    """The law of a sum in which each member stands once."""
    names: list[str] = []
    kinds: set[tuple[str, tuple[Term, ...]]] = set()

    def size(node: t.Expr) -> Term | None:
        match node:
            case t.Notation(meaning=meaning):
                return size(meaning)
            case t.Add(terms):
                sizes = list(map(size, terms))
                return total(filter(None, sizes)) if all(sizes) else None
            case t.Fold("sum", index, t.Range(t.ONE, high), t.Variable(_, (own,)) as member, None) if own == index:
                each = size(member)
                return None if each is None or index in free_indices(each.tree) else each * high
            case t.Variable(name) if node in draws:
                draw = draws[node]
                first, *rest = (term(1), *draw.parameters) if draw.law.name in _SINGLE else draw.parameters
                names.append(name)
                kinds.add((_SINGLE.get(draw.law.name, draw.law).name, tuple(rest)))
                return first
        return None

    summed = size(form)
    if summed is None or len(kinds) != 1 or len(set(names)) < len(names):
        return None
    name, rest = kinds.pop()
    law = next((law for law in _ADDING if law.name == name), None)
    return Draw(law, (summed, *rest)) if law and not any(free_indices(x.tree) for x in rest) else None


def _against_zero(cx: Context, node: t.Node) -> t.Node:
    """X < Y as X - Y < 0."""
    if isinstance(node, t.Compare) and _degree(cx, node.left) and _degree(cx, node.right):
        return t.Compare(t.subtract(node.left, node.right), node.relation, t.ZERO)
    return node


def _linear_forms(cx: Context, node: t.Node) -> Iterator[t.Expr]:
    degree = _degree(cx, node)
    if degree == 1 and isinstance(node, t.Expr):
        yield node
    elif degree:
        yield from (form for child in children(node) for form in _linear_forms(cx, child))


def _degree(cx: Context, node: t.Node) -> int:
    """In the sources: 0, 1, or more for anything else."""
    if isinstance(node, t.Variable):
        return int(node.name in cx.attempt.chance.sources)
    degrees = [_degree(cx, child) for child in children(node)]
    match node:
        case t.Multiply():
            return sum(degrees)
        case t.Add() | t.Negate() | t.Notation() | t.Transpose() | t.Entry() | t.Fold("sum", where=None):
            return max(degrees)
        case t.Divide():
            return degrees[0] + 2 * degrees[1]
    return 2 * any(degrees)
