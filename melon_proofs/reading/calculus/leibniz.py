r"""Derivatives as they are written: \frac{\partial^2 f}{\partial x \partial y}, \nabla_w and \partial_x."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reasons.calculus import Calculus

D, PARTIAL, NABLA = s.Letter("d"), s.Sign(r"\partial"), s.Sign(r"\nabla")


@dataclass(frozen=True)
class By:
    """What a derivative is taken by, and the sign that it is written with."""

    quantity: Syntax
    sign: Syntax = PARTIAL
    is_transposed: bool = False

    @property
    def name(self) -> Name | None:
        return name_of(self.quantity, any_upper=True)


Variables: TypeAlias = list[By]  # innermost first


def written(variable: Syntax, body: Syntax | None = None) -> s.Command:
    return s.Command(r"\frac", (s.run_of([D, body]) if body else D, s.run_of([D, variable])))


def as_derivative(fraction: Syntax) -> tuple[Variables, Syntax | None] | None:
    """The variables and the body of a fraction that is a derivative. A bare operator has no body."""
    if not isinstance(fraction, s.Command) or fraction.name != r"\frac":
        return None
    numerator = fraction.arguments[0]
    top, bottom = map(s.factors, fraction.arguments)
    operator = s.scripted(top[0])
    if operator.base == PARTIAL and len(bottom) == 1 and isinstance(s.base_of(bottom[0]), s.Letter):
        bottom = (PARTIAL, *bottom)  # the sign is often lost below the line
    if operator.base not in (D, PARTIAL) or operator.lower or bottom[0] not in (D, PARTIAL):
        return None
    cuts = [at for at, item in enumerate(bottom) if item == PARTIAL or (item == D and at % 2 == 0)]
    pieces = [(bottom[a], bottom[a + 1 : b]) for a, b in zip(cuts, [*cuts[1:], len(bottom)], strict=True)]
    if not all(items and (sign == PARTIAL or _is_one_operand(items)) for sign, items in pieces):
        return None
    found: Variables = []
    for sign, items in pieces:
        found += _by(s.run_of(items), sign, found, has_order=operator.upper is not None)
    if operator.upper != (s.Digits(str(len(found))) if len(found) > 1 else None):
        raise NoMeaning(Calculus.DERIVATIVE_ORDER_UNCLEAR())
    body = s.run_of(top[1:], numerator.signs[1:]) if isinstance(numerator, s.Run) else None
    return sorted(found, key=lambda by: by.is_transposed), body


def _is_one_operand(items: tuple[Syntax, ...]) -> bool:
    r"""Whether what follows a d is x, f(x) or \ln x, so that the d is no factor."""
    return len(items) == 1 or (len(items) == 2 and (isinstance(items[0], s.Word) or isinstance(items[1], s.Group)))


def _by(node: Syntax, sign: Syntax, earlier: Variables, has_order: bool) -> Variables:
    script, order = s.scripted(node), 1
    if has_order and isinstance(script.upper, s.Digits) and len(script.upper.text) == 1:
        order, script = int(script.upper.text), replace(script, upper=None)
    is_transposed = script.upper in TRANSPOSE_MARKS
    script = replace(script, upper=None) if is_transposed else script
    if script.primes and any(by.quantity == _plain(replace(script, primes=0)) for by in earlier):
        script, is_transposed = replace(script, primes=0), True
    quantity = _plain(script)
    if isinstance(quantity, s.Group) and quantity.opener == "(":
        return [
            replace(by, is_transposed=by.is_transposed != is_transposed)
            for by in _by(quantity.body, sign, earlier, has_order=False) * order
        ]
    return [By(quantity, sign, is_transposed)] * order


def _plain(script: s.Script) -> Syntax:
    return script if script.lower or script.upper or script.primes else script.base


def by_subscript(operator: s.Script) -> Variables:
    r"""The variables of \nabla_w, \nabla^2_w and \partial_x."""
    name = name_of(operator.lower, any_upper=True) if operator.lower else None
    if name is None or operator.upper not in (None, s.Digits("2")):
        raise NoMeaning(Calculus.DERIVATIVE_UNCLEAR(text=s.spell(operator)))
    first = By(name.syntax, operator.base)
    return [first, replace(first, is_transposed=operator.base == NABLA and name.is_bold)][: 2 if operator.upper else 1]


def derivatives_in(*roots: Syntax) -> Iterator[tuple[By, Syntax]]:
    """Each variable of each derivative, with what is differentiated: at most the rest of the product."""
    for root in roots:
        yield from _derivatives(root)


@s.remembered
def _derivatives(root: Syntax) -> tuple[tuple[By, Syntax], ...]:
    found: list[tuple[By, Syntax]] = []
    for node in s.descend(root):
        variables, body = _operator(node)
        found += [(by, body) for by in variables if body]
        items, signs = (node.items, node.signs) if isinstance(node, s.Run) else ((), ())
        for at, item in enumerate(items[:-1]):
            variables, body = _operator(item)
            ends = (end for end in range(at + 2, len(items)) if signs[end] or _operator(items[end])[0])
            found += [(by, s.run_of(items[at + 1 : next(ends, len(items))])) for by in variables[:1] if not body]
            found += [(by, found[-1][1]) for by in variables[1:] if not body]
    return tuple(found)


def _operator(node: Syntax) -> tuple[Variables, Syntax | None]:
    try:
        if isinstance(node, s.Script) and node.base in (NABLA, PARTIAL) and node.lower:
            return by_subscript(node), None
        return as_derivative(node) or ([], None)
    except NoMeaning:  # reading it will say so
        return [], None
