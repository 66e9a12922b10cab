"""Sums over sets, written as such again. Reading turns a set into a family of 0s and 1s over a numbered universe."""

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.walk import rewrite

_SIGNS = {"sum": r"\sum", "product": r"\prod", "max": r"\max", "min": r"\min"}


def is_membership(node: t.Node) -> bool:
    return isinstance(node, t.Variable) and isinstance(node.name, t.SetMembership) and len(node.indices) == 1


def with_set_sizes(expr: t.Expr) -> t.Expr:
    return rewrite(expr, lambda node: _over_a_set(node) if isinstance(node, t.Fold) and node.body == t.ONE else node)


def with_sets(expr: t.Expr) -> t.Expr:
    return rewrite(expr, lambda node: _over_a_set(node) if isinstance(node, t.Fold) else node)


def _over_a_set(fold: t.Fold) -> t.Expr:
    if isinstance(fold.over, t.Maps):
        keys = _set(fold.over.key, fold.over.keys, fold.over.where)
        members = keys and not fold.where and f"{to_latex(fold.over.values)}^{{{keys}}}"
    else:
        members = _set(fold.index, fold.over, fold.where) if isinstance(fold.over, t.Range) else None
    if not members:
        return fold
    if (fold.operation, fold.body) == ("sum", t.ONE):
        return t.Notation(f"|{members}|", (), fold)
    body = to_latex(fold.body)
    body = rf"\left({body}\right)" if isinstance(fold.body, t.Add | t.Negate) else body
    return t.Notation(rf"{_SIGNS[fold.operation]}_{{{fold.index.name} \in {members}}} {body}", (), fold)


def _set(index: t.Bound, span: t.Range, where: t.Condition | None) -> str | None:
    size = span.high.name if isinstance(span.high, t.Variable) else ""
    if span.low != t.ONE or not isinstance(size, t.SetSize):
        return None

    def spelled(condition: t.Condition, nested: bool = False) -> str | None:
        parts: tuple[t.Condition, ...]
        match condition:
            case t.Compare(t.Variable(name, (member,)), "=", t.ONE) if member == index:
                return name.collection if isinstance(name, t.SetMembership) else None
            case t.Not(outside):
                inner = spelled(outside, nested=True)
                text = inner and f"{size.collection} - {inner}"
                return f"({text})" if text and nested else text
            case t.And((inside, t.Not(outside))):
                sign, parts = " - ", (inside, outside)
            case t.And(parts) | t.Or(parts):
                sign = r" \cap " if isinstance(condition, t.And) else r" \cup "
            case _:
                return None
        texts = [text for part in parts if (text := spelled(part, nested=True))]
        if len(texts) < len(parts):
            return None
        return f"({sign.join(texts)})" if nested else sign.join(texts)

    return spelled(where) if where else size.collection
