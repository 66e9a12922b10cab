"""A small algebra of terms with values in floating point. It shares nothing with the product."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random

import numpy as np

_TAME = 1e5  # beyond this, or this close to a pole, floating point is not trusted


@dataclass(frozen=True)
class Term:
    kind: str  # letter, number, member (of a family, at the running index), call (only to write), or an operation
    parts: tuple[Term, ...] = ()
    text: str = ""

    def __add__(self, other: Term | int) -> Term:
        return of("+", self, other)

    def __radd__(self, other: int) -> Term:
        return of("+", other, self)

    def __sub__(self, other: Term | int) -> Term:
        return of("-", self, other)

    def __rsub__(self, other: int) -> Term:
        return of("-", other, self)

    def __mul__(self, other: Term | int) -> Term:
        return of("*", self, other)

    def __rmul__(self, other: int) -> Term:
        return of("*", other, self)

    def __truediv__(self, other: Term | int) -> Term:
        return of("/", self, other)

    def __rtruediv__(self, other: int) -> Term:
        return of("/", other, self)

    def __pow__(self, other: Term | int) -> Term:
        return of("^", self, other)

    def __neg__(self) -> Term:
        return of("negate", self)

    def with_part(self, old: Term, new: Term) -> Term:
        return new if self == old else replace(self, parts=tuple(part.with_part(old, new) for part in self.parts))

    def inside(self) -> Iterator[Term]:
        yield self
        for part in self.parts:
            yield from part.inside()


def of(kind: str, *parts: Term | int) -> Term:
    return Term(kind, tuple(part if isinstance(part, Term) else number(part) for part in parts))


def number(whole: int) -> Term:
    return Term("number", text=str(whole)) if whole >= 0 else -number(-whole)


def letter(text: str) -> Term:
    return Term("letter", text=text)


def _apart_from_zero(value):
    if abs(value) < 1 / _TAME:
        raise ArithmeticError
    return value


_OPERATIONS: dict[str, Callable] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a @ b if np.ndim(a) and np.ndim(b) else a * b,
    "/": lambda a, b: a / _apart_from_zero(b),
    "^": lambda a, b: math.pow(_apart_from_zero(a), b),
    "negate": lambda a: -a,
    "abs": abs,
    "sqrt": lambda a: math.sqrt(_apart_from_zero(a)),
    "ln": lambda a: math.log(_apart_from_zero(a)),
    "exp": math.exp,
    "sin": math.sin,
    "cos": math.cos,
    "tanh": math.tanh,
    "transpose": np.transpose,
    "inverse": np.linalg.inv,
    "trace": np.trace,
    "det": np.linalg.det,
    "norm": np.linalg.norm,
}


def value(term: Term, point: Mapping):
    """Raises ArithmeticError or ValueError where there is none. Sums run to point["n"]."""
    match term.kind:
        case "number":
            return float(term.text)
        case "letter":
            return point[term.text]
        case "member":
            return point[term.text, point["i"]]
        case "sum" | "product":
            terms = [value(term.parts[0], {**point, "i": i}) for i in range(1, point["n"] + 1)]
            return sum(terms) if term.kind == "sum" else math.prod(terms)
    result = _OPERATIONS[term.kind](*(value(part, point) for part in term.parts))
    if np.max(np.abs(result)) > _TAME:
        raise ArithmeticError
    return result.item() if np.shape(result) == (1, 1) else result


def truth(left: Term, right: Term, points: list[Mapping]) -> bool | None:
    """Whether the sides agree at the points at which both have values. None if that is not clear."""
    gaps = []
    for point in points:
        try:
            one, other = value(left, point), value(right, point)
        except (ArithmeticError, ValueError, TypeError):
            continue
        if np.shape(one) != np.shape(other):
            return None
        gaps.append(np.max(np.abs(one - other)))
    return None if not gaps else True if max(gaps) < 1e-8 else False if max(gaps) > 1e-3 else None


def mistyped(term: Term, rng: Random) -> Term:
    """The term with one slip, which may or may not change its value."""
    chosen = rng.choice([part for part in term.inside() if part.parts or part.kind == "number"] or [term])

    def changed(part: Term) -> Term:
        return _slip(part, rng) if part is chosen else replace(part, parts=tuple(map(changed, part.parts)))

    return changed(term)


def _slip(term: Term, rng: Random) -> Term:
    if term.kind == "number":
        return number(int(term.text) + 1)
    if len(term.parts) != 2:
        return term.parts[0] if term.parts and term.kind not in ("sum", "product") else 2 * term
    first, second = term.parts
    slips = [of(term.kind, second, first), of({"+": "-", "-": "+", "*": "+"}.get(term.kind, "*"), first, second)]
    if len(second.parts) == 2:  # the brackets are lost
        slips.append(of(second.kind, of(term.kind, first, second.parts[0]), second.parts[1]))
    return rng.choice(slips)
