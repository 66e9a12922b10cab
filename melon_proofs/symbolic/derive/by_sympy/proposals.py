"""A closed form from SymPy and the prover's normal form, for where no rule of a textbook applies."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Setting
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import map_parts, walk
from melon_proofs.reasons import Reason
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.closed_forms.closing import close_all
from melon_proofs.symbolic.derive.algebra.parts import written
from melon_proofs.symbolic.derive.by_sympy import values
from melon_proofs.symbolic.derive.by_sympy.sums import sum_lines
from melon_proofs.symbolic.from_sympy.sets import is_membership, with_set_sizes, with_sets
from melon_proofs.symbolic.nodes import OutOfReach

Lines = tuple[tuple[Reason, t.Expr], ...]  # each equal to the one before; the last is the result
_MOST_LINES = 12
_MOST_RESULTS = 2


def proposals(expr: t.Expr, named: Sequence[t.Expr], setting: Setting) -> tuple[list[Lines], Setting]:
    """The best first, and the setting with what they take for granted."""
    (closed,), setting = close_all((expr,), setting)
    if any(map(t.is_analytic, walk(closed))):
        return [], setting
    lines = [(By.SYMPY(), closed), (By.DEFINITIONS_PUT_IN(), last := unfolded(closed))]
    if not _parts_of(last, t.Derivative):
        lines += islice(sum_lines(last, partial(_closed_fold, setting)), _MOST_LINES)
    start, last, why = unfolded(expr), lines[-1][1], By.SYMPY()
    results = _results(last, setting, start)
    if not results and not any(map(_is_data, walk(last))):  # SymPy knows finite sums that the normal form does not
        (summed,), setting = close_all((last,), setting, finite_too=True)
        results = _results(summed, setting, start) if summed != last else []
    if named:
        lines += [(why, result) for result in results[:1]]
        why = By.IN_TERMS_OF(names=", ".join(f"${to_latex(name)}$" for name in named))
        try:
            results = values.in_terms_of(lines[-1][1], named, expr, setting)
        except OutOfReach:
            results = []
    found = [_distinct(expr, path, (why, result)) for result in results[:_MOST_RESULTS] for path in (lines, [])]
    return list(dict.fromkeys(found)), setting


def unfolded(node: Any, keep: Callable[[t.Node], object] = lambda _: False) -> Any:
    """With the user's definitions put in. Shorthand such as a norm stays."""
    if isinstance(node, t.Notation) and node.is_users and not keep(node):
        return unfolded(node.meaning, keep)
    return map_parts(node, lambda part: unfolded(part, keep))


def _closed_fold(setting: Setting, fold: t.Fold, around: tuple[t.Fold, ...]) -> t.Expr | None:
    with suppress(OutOfReach):
        value = with_set_sizes(values.normal_forms(fold, setting, around)[0])
        return None if _parts_of(value, t.Fold) else value
    return None


def _results(expr: t.Expr, setting: Setting, start: t.Expr) -> list[t.Expr]:
    """The best that each way gives, with the plainest first. `start` is where the derivation began."""
    found: list[t.Expr] = []
    for way in (values.matrix_forms, values.factored_forms, values.normal_forms):
        with suppress(OutOfReach):
            forms = map(with_set_sizes, way(expr, setting))
            found += islice((form for form in forms if _is_progress(start, form)), 1)
    if not found and not any(isinstance(node, t.Fold | t.Derivative) for node in walk(expr)):
        return [expr]
    return sorted(found, key=_cost)


def _is_progress(start: t.Expr, result: t.Expr) -> bool:
    if _parts_of(result, t.Derivative) or to_latex(result) == to_latex(start):
        return False
    # A sum over data may stay, but not one whose terms are all known.
    if any(not any(map(_is_data, walk(fold))) for fold in _parts_of(result, t.Fold)):
        return False
    # Shorthand such as Var(X) stands for unknowns that the user has never seen.
    if _families(result) - _families(start):
        return False
    if _parts_of(start, t.Derivative, t.Limit, t.Integral):
        return True
    return _cost(result) < _cost(start) if _parts_of(start, t.Fold) else _cost(result)[:2] <= _cost(start)[:2]


def _is_data(node: t.Node) -> bool:
    return isinstance(node, t.Call | t.Entry) or (
        isinstance(node, t.Variable) and bool(node.indices or not is_scalar(node))
    )


def _families(expr: t.Expr) -> set[str]:
    shown = [node.meaning if isinstance(node, t.Notation) else node for node in written(expr)]
    return {node.name for node in shown if isinstance(node, t.Variable) and node.indices and not is_membership(node)}


def _cost(expr: t.Expr) -> tuple[int, int, int]:
    """A product over an index is worse than any number of sums, and those are worse than any length."""
    products = sum(fold.operation == "product" for fold in _parts_of(expr, t.Fold))
    return products, len(_parts_of(expr, t.Fold, t.Entry, t.Table, t.Indicator)), len(to_latex(with_sets(expr)))


def _parts_of(expr: t.Expr, *kinds: type) -> list[Any]:
    """The printed nodes of these kinds."""
    return [node for node in written(expr) if isinstance(node, kinds)]


def _distinct(expr: t.Expr, lines: Sequence[tuple[Reason, t.Expr]], result: tuple[Reason, t.Expr]) -> Lines:
    """Without the lines that read the same as an earlier one. The result keeps the reason of its first coming."""
    found: dict[str, tuple[Reason, t.Expr]] = {}
    for why, line in (*lines, result):
        found.setdefault(to_latex(with_sets(line)), (why, with_sets(line)))
    last = found.pop(to_latex(with_sets(result[1])))
    found.pop(to_latex(with_sets(expr)), None)
    return (*found.values(), last)
