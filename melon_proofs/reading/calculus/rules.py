"""Steps that are rules of calculus, and so are about any function: the chain rule, the product rule, a differential."""

from collections.abc import Iterator

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Kind
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import children, unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.reading.context import Context
from melon_proofs.reading.habits import GENERIC_FUNCTIONS


def generic_functions(cx: Context, left: Expr, right: Expr) -> set[str]:
    """The unknown functions of a rule, so that any choice of them may refute it.

    f'(x) = f(x)(1 - f(x)) is about one function that its author has in mind, and so is a differential equation. A rule
    has derivatives of one order on both sides, and takes a compound formula apart or multiplies derivatives.
    """
    first, second = _functions(left), _functions(right)
    if first and first == second and (_lacks_inner_factor(cx, left, right) or _lacks_inner_factor(cx, right, left)):
        return first
    if not (first and second) or not 0 < _order(left) == _order(right):
        return set()
    has_sum = any(isinstance(side, t.Add) for side in (left, right))
    if first != second and (has_sum or not (first < second or second < first)):
        return set()
    densities = {node for node in walk(left, right) if isinstance(node, t.Call) and _is_density(cx, node)}
    if len(densities) > 1:  # p(x) and p(x | y) are bound by laws that are not written
        return set()
    nodes = list(walk(left, right))
    is_chain = any(isinstance(x, t.Multiply) and _order(x.left) and _order(x.right) for x in nodes)
    is_chain |= any(isinstance(x, t.Power) and _order(x.base) for x in nodes)
    is_compound = any(isinstance(x, t.Derivative) and _functions(x.body) and not _is_bare(x.body) for x in nodes)
    return first | second if is_chain or is_compound else set()


def _lacks_inner_factor(cx: Context, whole: Expr, result: Expr) -> bool:
    """Whether a formula in some f is differentiated, and the result has no f', nor the 1 - f of a sigmoid."""
    if _order(result) or not set(unknown_names(result)) <= set(unknown_names(whole)):
        return False
    nodes = list(walk(whole, result))
    sums = (node.terms for node in nodes if isinstance(node, t.Add))
    if any(t.ONE in terms and any(isinstance(x, t.Negate) and _functions(x) for x in terms) for terms in sums):
        return False
    bodies = [list(_unwrapped(node))[-1] for node in nodes if isinstance(node, t.Derivative)]
    called = {name.spelled for name in cx.survey.calls if isinstance(name.stem, s.Letter)}
    return called <= GENERIC_FUNCTIONS and any(_functions(x) and not isinstance(x, t.Call) for x in bodies)


def expanded_functions(left: Expr, right: Expr) -> set[str]:
    """The unknown functions of a Taylor expansion or a finite difference, which stand on both of its sides."""
    functions = _functions(left)
    return functions if functions == _functions(right) and (_order(left) or _order(right)) else set()


def _is_density(cx: Context, call: t.Call) -> bool:
    return cx.attempt.kinds.get(call.name) is Kind.DENSITY


def _functions(expr: Expr) -> set[str]:
    return {node.name for node in walk(expr) if isinstance(node, t.Call)}


def _order(node: t.Node, known: dict[int, int] | None = None) -> int:
    """How deep derivatives of unknown functions are nested."""
    known = {} if known is None else known
    if id(node) not in known:
        if isinstance(node, t.Derivative):
            own = _order(node.body, known) + bool(_functions(node.body))
            known[id(node)] = max(own, _order(node.at, known) if node.at else 0)
        else:
            known[id(node)] = max((_order(part, known) for part in children(node)), default=0)
    return known[id(node)]


def _is_bare(body: Expr) -> bool:
    """Whether this is one function of plain letters, or a derivative of one."""
    *_, core = _unwrapped(body)
    return isinstance(core, t.Call) and all(isinstance(x, t.Variable | t.Bound | t.Number) for x in core.arguments)


def _unwrapped(body: Expr) -> Iterator[Expr]:
    yield body
    if isinstance(body, t.Notation | t.Derivative):
        yield from _unwrapped(body.meaning if isinstance(body, t.Notation) else body.body)
