"""Where an integrand or the terms of a series may have a peak, a kink or a jump, which an estimate can miss."""

from collections.abc import Callable, Iterator

from melon_proofs.formula import tree as t
from melon_proofs.formula.walk import walk
from melon_proofs.numeric.exact.runs import Run
from melon_proofs.numeric.failures import Undefined, Unsure
from melon_proofs.numeric.numbers.duals import plain
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Scalar, divide, is_exact


def telling_parts(body: t.Expr) -> Iterator[t.Expr]:
    """The parts whose roots and turning points may matter: what goes into a function, a power or a comparison."""
    for node in walk(body):
        match node:
            case t.Compare(left, _, right) | t.Function("max" | "min", (left, right)):
                yield t.subtract(left, right)
            case t.Function(_, (part, *_)) | t.Divide(_, part):
                yield part
            case t.Power(base, exponent):
                yield from (base, exponent)


def named_indices(series: t.Fold) -> list[int]:
    """The whole numbers that it names, such as the 500 of a term that is set apart at k = 500."""
    numbers = (node.value for node in walk(series) if isinstance(node, t.Number))
    return sorted({int(abs(number)) for number in numbers if number % 1 == 0})


def marks_of(run: Run, part: Callable[[Run, Scalar], Value]) -> list[Scalar]:
    """The root of a part that is a line, or the turning point of one that is a parabola."""
    try:
        a, b, c, d = values = [part(run, x) for x in range(4)]
        if any(type(value) is tuple for value in values) or not _vanishes(d - 3 * c + 3 * b - a):
            return []
        bend = c - 2 * b + a
        return [divide(a, a - b)] if _vanishes(bend) else [divide(3 * a - 4 * b + c, 2 * bend)]
    except (Undefined, Unsure):
        return []


def _vanishes(number: Scalar) -> bool:
    number = plain(number)
    return bool(number == 0 if is_exact(number) else number.holds_zero())
