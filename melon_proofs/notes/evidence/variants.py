"""What small edits would do to a side's tree. Trying one takes no parsing and no reading, and few new nodes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import count, permutations
from typing import Any, TypeGuard

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import children, map_parts, unknown_names, walk
from melon_proofs.latex.edits import Kind
from melon_proofs.records import record

_MOST_SITES = 250
_MOST_ATOMS = 12
_COUNTERPARTS = {"sum": "product", "product": "sum", "max": "min", "min": "max", "sin": "cos", "cos": "sin"}


@record
class Variant:
    kind: Kind
    side: t.Expr
    new: t.Expr | None = None  # the letter or number that was brought in
    old: t.Expr | None = None  # the part that was changed

    def without_letters(self) -> "Variant":
        """For a tree whose letters are not those of the text."""
        new, old = (None if part and unknown_names(part) else part for part in (self.new, self.old))
        return replace(self, new=new, old=old)


@record
class Site:
    """A part of a side, and how to put something else in its place."""

    node: t.Expr
    put: Callable[[t.Expr], t.Expr]
    parent: t.Node | None
    is_index: bool
    bound: tuple[t.Bound, ...]

    @property
    def is_term(self) -> bool:
        return not self.is_index and not isinstance(self.parent, t.Multiply | t.Negate | t.Transpose | t.Notation)


def variants(side: t.Expr, nearby: Sequence[t.Node]) -> Iterator[Variant]:
    """The commonest mistakes first. Letters and numbers are taken from the side and from `nearby`."""
    sites = _sites(side)
    nodes = [*(site.node for site in sites), *walk(*nearby)]
    atoms = list(dict.fromkeys(node for node in nodes if _is_atom(node)))[:_MOST_ATOMS]
    numbers = list(dict.fromkeys(node for node in nodes if isinstance(node, t.Number) and node.value > 1))[:4]
    makers: list[Callable[[Site], Iterator[Variant]]] = [
        _signs,
        partial(_numbers, nearby=numbers),
        partial(_factors, factors=[t.TWO]),
        _powers,
        _indices,
        partial(_letters, atoms=atoms),
        _rearranged,
        partial(_factors, factors=[factor for factor in (*numbers, *atoms) if factor != t.TWO]),
    ]
    return (variant for make in makers for site in sites for variant in make(site))


def _is_atom(node: t.Node) -> TypeGuard[t.Variable | t.Call | t.Notation]:
    return isinstance(node, t.Variable | t.Call) or (isinstance(node, t.Notation) and not node.arguments)


def _sites(side: t.Expr) -> list[Site]:
    """Outermost first, so that a large definition cannot crowd out what was written."""
    found = [Site(side, lambda new: new, None, False, ())]
    for site in found:
        if len(found) < _MOST_SITES:
            found += _inside(site)
    return found


def _inside(site: Site) -> Iterator[Site]:
    node = site.node

    def at(part: t.Expr, put: Callable[[t.Expr], t.Expr], is_index: bool = False, *bound: t.Bound) -> Site:
        return Site(part, lambda new: site.put(put(new)), node, is_index or site.is_index, (*site.bound, *bound))

    def field(name: str, is_index: bool = False, *bound: t.Bound) -> Site:
        whole: Any = node
        return at(getattr(whole, name), lambda new: replace(whole, **{name: new}), is_index, *bound)

    match node:
        case t.Notation(_, arguments, meaning):
            # An argument may stand in the meaning several times, as that of a variance does.
            inner = {id(part) for part in walk(meaning)} if arguments else set()
            shared = [argument for argument in arguments if id(argument) in inner]
            for argument in shared:
                is_index = isinstance(argument, t.Bound) and argument in site.bound
                yield replace(at(argument, _everywhere(meaning, argument), is_index), parent=None)
            if len(shared) < len(arguments) or not (arguments or node.is_users or isinstance(meaning, t.Variable)):
                yield field("meaning")
        case t.Fold(index=index, over=over):
            yield field("body", False, index)
            if isinstance(over, t.Range):
                yield at(over.low, lambda new: replace(node, over=replace(over, low=new)), True)
                yield at(over.high, lambda new: replace(node, over=replace(over, high=new)), True)
        case t.Integral(variable=variable):
            yield from (field("body", False, variable), field("low"), field("high"))
        case t.Limit(variable=variable):
            yield from (field("body", False, variable), field("point"))
        case t.Table(row, column):
            yield field("body", False, row, column)
        case t.Entry():
            yield from (field("matrix"), field("row", True), field("column", True))
        case t.Indicator(t.Compare(left, _, right) as test):
            yield at(left, lambda new: t.Indicator(replace(test, left=new)))
            yield at(right, lambda new: t.Indicator(replace(test, right=new)))
        case t.Bound():
            pass
        case _:
            parts = children(node)
            own = len(node.indices) if isinstance(node, t.Variable) else len(getattr(node, "arguments", parts))
            for place, part in enumerate(parts[:own]):
                if isinstance(part, t.Expr):
                    yield at(part, _in_place(node, place), isinstance(node, t.Variable))


def _in_place(node: t.Expr, place: int) -> Callable[[t.Expr], t.Expr]:
    def put(new: t.Expr) -> t.Expr:
        places = count()
        return map_parts(node, lambda part: new if next(places) == place else part)

    return put


def _everywhere(root: t.Expr, old: t.Expr) -> Callable[[t.Expr], t.Expr]:
    holders: dict[int, bool] = {id(old): True}

    def holds(node: t.Node) -> bool:
        if id(node) not in holders:
            holders[id(node)] = any(map(holds, children(node)))
        return holders[id(node)]

    def put(new: t.Expr) -> t.Expr:
        def rebuilt(node: t.Expr) -> t.Expr:
            return new if node is old else map_parts(node, rebuilt) if holds(node) else node

        return rebuilt(root)

    return put


def _signs(site: Site) -> Iterator[Variant]:
    if site.is_term or isinstance(site.parent, t.Add):
        yield Variant("sign", site.put(t.Negate(site.node)), None, site.node)


def _numbers(site: Site, nearby: list[t.Number]) -> Iterator[Variant]:
    node = site.node
    if isinstance(node, t.Number) and not node.places:
        value = node.value
        others = [
            value - 1,
            value + 1,
            *([] if site.is_index else [2 * value, value / 2, Fraction(1), *(n.value for n in nearby)]),
        ]
        for other in dict.fromkeys(others):
            if other != value and other >= 0 and other.denominator == 1:
                yield Variant("constant", site.put(t.Number(other)), t.Number(other), node)


def _powers(site: Site) -> Iterator[Variant]:
    node = site.node
    if site.is_index:
        return
    if isinstance(node, t.Power | t.Transpose):
        inner = node.base if isinstance(node, t.Power) else node.operand
        yield Variant("exponent" if isinstance(node, t.Power) else "transpose", site.put(inner))
    elif isinstance(node, t.Function) and node.name == "root":
        yield Variant("exponent", site.put(node.arguments[0]))
    if isinstance(node, t.Negate | t.Transpose) or node == t.ONE:
        return
    if not isinstance(node, t.Power):
        yield Variant("exponent", site.put(t.Power(node, t.TWO)), t.TWO, node)
    if isinstance(site.parent, t.Divide) and site.parent.denominator is node:
        yield Variant("exponent", site.put(t.Function("root", (node, t.TWO))), None, node)
    if not is_scalar(node):
        yield Variant("transpose", site.put(t.Transpose(node)), None, node)
    if not is_scalar(node) or isinstance(node, t.Add | t.Variable):
        yield Variant("exponent", site.put(t.Power(node, t.number(-1))), t.number(-1), node)


def _indices(site: Site) -> Iterator[Variant]:
    node = site.node
    is_exponent = isinstance(site.parent, t.Power) and site.parent.exponent is node
    if isinstance(node, t.Bound | t.Variable) and is_scalar(node):
        if site.is_index or is_exponent or isinstance(site.parent, t.Divide):
            for shift in (-1, 1):
                yield Variant("constant", site.put(t.Add((node, t.number(shift)))), t.number(shift), node)
        for other in site.bound:
            if other != node:
                yield Variant("index", site.put(other), other, node)


def _letters(site: Site, atoms: Sequence[t.Expr]) -> Iterator[Variant]:
    node = site.node
    if isinstance(node, t.Notation) and node.is_users and node.arguments:  # a defined function, for an undefined one
        calls = (x for x in atoms if isinstance(x, t.Call) and len(x.arguments) == len(node.arguments))
        for call in dict.fromkeys(replace(x, arguments=node.arguments) for x in calls):
            yield Variant("letter", site.put(call), call, node)
    if not _is_atom(node) and not isinstance(node, t.Bound):
        return
    is_limit = isinstance(site.parent, t.Integral | t.Fold) and site.parent.body is not node
    others: dict[t.Expr, None] = {t.ONE: None} if is_limit else {}
    for atom in atoms:
        if isinstance(node, t.Variable) and isinstance(atom, t.Variable) and len(node.indices) == len(atom.indices):
            others[replace(atom, indices=node.indices)] = None
        elif isinstance(node, t.Call) and isinstance(atom, t.Call):
            others[replace(atom, arguments=node.arguments)] = None
        elif not getattr(atom, "indices", ()) and not isinstance(atom, t.Call) and not isinstance(node, t.Call):
            others[atom] = None
    for other in others:
        if other != node and is_scalar(other) == is_scalar(node):
            yield Variant("letter", site.put(other), other, node)


def _rearranged(site: Site) -> Iterator[Variant]:
    if _is_atom(site.node) and is_scalar(site.node) and not site.is_index:
        yield Variant("complement", site.put(t.subtract(t.ONE, site.node)), None, site.node)
    if isinstance(site.node, t.Add) and len(site.node.terms) == 2 and isinstance(site.parent, t.Divide):
        yield Variant("term", site.put(site.node.terms[0]), None, site.node.terms[1])
    match node := site.node:
        case t.Divide(top, bottom) if top != t.ONE:
            yield Variant("order", site.put(t.Divide(bottom, top)))
        case t.Add((first, t.Negate(second))):
            yield from [Variant("complement", site.put(second))] if first == t.ONE else []
            yield Variant("order", site.put(t.subtract(second, first)))
        case t.Multiply(left, right):
            yield from (Variant("factor", site.put(kept), None, lost) for kept, lost in permutations((left, right)))
            if not is_scalar(left) and not is_scalar(right):
                yield Variant("order", site.put(t.Multiply(right, left)))
            if not is_scalar(right) and isinstance(left, t.Multiply):
                yield Variant("order", site.put(t.Multiply(t.Multiply(left.left, right), left.right)))
        case t.Variable(indices=(first, second)):
            yield Variant("index", site.put(replace(node, indices=(second, first))))
        case t.Entry(matrix, row, column):
            yield Variant("index", site.put(t.Entry(matrix, column, row)))
        case t.Call(arguments=(first, second)) | t.Function("binomial", (first, second)):
            yield Variant("order", site.put(replace(node, arguments=(second, first))))
        case t.Derivative(body, variable, at):
            yield Variant("prime", site.put(t.Derivative(t.Derivative(body, variable), variable, at)))
            yield from [Variant("prime", site.put(replace(body, at=at)))] if isinstance(body, t.Derivative) else []
        case t.Fold(operation):
            yield Variant("operator", site.put(replace(node, operation=_COUNTERPARTS[operation])))  # type: ignore[arg-type]
        case t.Function(name) if name in _COUNTERPARTS:
            yield Variant("operator", site.put(replace(node, name=_COUNTERPARTS[name])))  # type: ignore[arg-type]


def _factors(site: Site, factors: Sequence[t.Expr]) -> Iterator[Variant]:
    node = site.node
    if site.is_index:
        return
    if site.is_term and not isinstance(site.parent, t.Divide | t.Power | t.Call):
        for factor in filter(is_scalar, factors) if is_scalar(node) else factors:
            yield Variant("factor", site.put(t.Multiply(factor, node)), factor, node)
            if is_scalar(factor):
                yield Variant("factor", site.put(t.Divide(node, factor)), t.Divide(t.ONE, factor), node)
            else:
                yield Variant("factor", site.put(t.Multiply(node, factor)), factor)
