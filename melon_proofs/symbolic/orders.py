"""The limit of the ratio that an order such as O(n^2) speaks of. This runs in the worker."""

from dataclasses import replace
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.degrees import number_in
from melon_proofs.formula.problem import Domain, Setting
from melon_proofs.formula.walk import rewrite, unknown_names, walk
from melon_proofs.symbolic.closed_forms import closing


def limit_of_ratio(limit: t.Limit, setting: Setting) -> tuple[t.Expr, Setting, bool] | None:
    """The limit of an absolute value, what it takes for granted, and whether it is more than an upper bound."""
    if isinstance(limit.body, t.Function):  # SymPy cannot tell the sign of a sum with letters in it
        (value,), needed = closing.close_all((replace(limit, body=limit.body.arguments[0]),), setting, finite_too=True)
        if value in (t.INFINITY, t.Negate(t.INFINITY), t.ZERO):
            return t.ZERO if value == t.ZERO else t.INFINITY, needed, True
        if _is_finite(value):
            size = value.operand if isinstance(value, t.Negate) else value
            return t.Function("abs", (size,)) if number_in(size) is None else size, needed, True
    bounded = replace(limit, body=_without_swings(limit.body, limit.variable))
    for attempt in dict.fromkeys([limit, bounded]):
        (value,), needed = closing.close_all((attempt,), setting, finite_too=True)
        if _is_finite(value) or (value == t.INFINITY and attempt is limit):
            return value, needed, attempt is limit
    return _with_letters_set(limit, setting)


def _is_finite(value: t.Expr) -> bool:
    return not any(t.is_analytic(node) or node == t.INFINITY for node in walk(value))


def _with_letters_set(limit: t.Limit, setting: Setting) -> tuple[t.Expr, Setting, bool] | None:
    """A ratio such as a n^2 / n is unbounded for some values of its letters, if it is so where they are all 1."""
    names = unknown_names(limit)
    is_free = all(Fraction(1) in setting.unknowns[name].domain for name in names) and not setting.conditions
    if not names or not is_free or any(isinstance(node, t.Call) for node in walk(limit)):
        return None
    pinned = rewrite(limit, lambda node: t.ONE if isinstance(node, t.Variable) and node.shape == t.SCALAR else node)
    if closing.close_all((pinned,), setting, finite_too=True)[0] != (t.INFINITY,):
        return None
    ones = {name: replace(setting.unknowns[name], domain=Domain(values=(Fraction(1),))) for name in names}
    return t.INFINITY, replace(setting, unknowns={**setting.unknowns, **ones}), True


def _without_swings(value: t.Expr, variable: t.Bound) -> t.Expr:
    """Something at least as large in size, in which each sine, cosine and (-1)^n is 1."""

    def swings(node: t.Node) -> bool:
        is_wave = isinstance(node, t.Function) and node.name in ("sin", "cos")
        return (is_wave or (isinstance(node, t.Power) and node.base == t.Negate(t.ONE))) and variable in walk(node)

    def size(part: t.Expr) -> t.Expr:
        match part:
            case _ if swings(part):
                return t.ONE
            case _ if not any(map(swings, walk(part))):
                pass
            case t.Function("abs", (inner,)) | t.Negate(inner) | t.Notation(meaning=inner):
                return size(inner)
            case t.Add(terms):
                return t.Add(tuple(map(size, terms)))
            case t.Multiply(left, right):
                return t.Multiply(size(left), size(right))
            case t.Divide(top, bottom):
                return t.Divide(size(top), t.Function("abs", (bottom,)))
        return t.Function("abs", (part,))

    return size(value) if any(map(swings, walk(value))) else value
