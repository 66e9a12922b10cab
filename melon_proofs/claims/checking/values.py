"""The values of facts: numbers, words and truth values, and sets, sequences and mappings of them."""

import math
from collections.abc import Iterator, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from melon_proofs.claims.authoring.printed import Printed


def plain(value: Any) -> Any:
    """The value in Python's own types: a sequence or array is a tuple, a set is frozen, a mapping is a dict."""
    match value:
        case np.ndarray() | np.generic():
            return plain(value.tolist())
        case Decimal():
            return Fraction(value) if value.is_finite() else float(value)
        case list() | tuple() | range():
            return tuple(map(plain, value))
        case Set():
            return frozenset(map(plain, value))
        case Mapping():
            return {plain(key): plain(item) for key, item in value.items()}
        case _:
            return value


def leaves(value: Any) -> Iterator[Any]:
    """The single things in a value. An array of machine numbers counts as one."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = value.tolist()
    if isinstance(value, list | tuple | Set | Mapping):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from leaves(item)
    else:
        yield value


def is_precise(value: Any) -> bool:
    """Whether it is a number of mpmath, each of whose contexts has a class of its own."""
    return hasattr(value, "_mpf_")


def is_exact(value: Any) -> bool:
    return not any(map(_is_rounded, leaves(value)))


def has_nan(value: Any) -> bool:
    return any(_is_rounded(leaf) and np.any(leaf != leaf) for leaf in leaves(value))


def fraction(number: Any) -> Fraction:
    """The exact value of a finite number of any kind."""
    if not is_precise(number):
        return Fraction(plain(number))
    sign, mantissa, exponent, _ = number._mpf_
    if not mantissa and exponent:
        raise OverflowError(f"{number} is not finite")
    return int(-mantissa if sign else mantissa) * Fraction(2) ** int(exponent)


def matches(found: Any, expected: Any, tolerance: float, margin: float = 0.0, *, relative: bool = False) -> bool:
    """Whether a plain value is the expected one. `tolerance` is for rounded numbers, and `margin` for any.

    The tolerance is absolute under 1. With `relative`, it is so only where 0 is expected.
    """
    alike = partial(matches, tolerance=tolerance, margin=margin, relative=relative)
    match found, expected:
        case (frozenset(), frozenset()) if found == expected:
            return True
        case frozenset(), frozenset():
            pairs = [(one, other) for one in found for other in expected if alike(one, other)]
            return len(found) == len(expected) == len(dict(pairs)) == len({other for _, other in pairs})
        case tuple(), tuple():
            same = (alike(one, other) for one, other in zip(found, expected, strict=True))
            return len(found) == len(expected) and all(same)
        case dict(), dict():
            same = (alike(found[key], expected[key]) for key in found)
            return found.keys() == expected.keys() and all(same)
        case _ if _is_finite(found) and isinstance(expected, Printed):
            # At a rounding tie a float may fall on either side.
            noise = abs(expected.value) / 10**12 if _is_rounded(found) else 0
            return abs(fraction(found) - expected.value) <= expected.unit / 2 + noise + Fraction(margin)
        case _ if _is_finite(found) and _is_finite(expected):
            one, other = fraction(found), fraction(expected)
            scale = max(abs(one), abs(other), Fraction(0 if relative and other else 1))
            slack = 0 if is_exact((found, expected)) else Fraction(tolerance) * scale
            return abs(one - other) <= slack + Fraction(margin)
        case _:
            return bool(found == expected)


def size(value: Any) -> tuple[int, float]:
    """An order in which the cases that are easiest to follow come first."""
    numbers = [leaf for item in leaves(value) for leaf in leaves(plain(item))]
    exact = [Fraction(number) for number in numbers if isinstance(number, int | Fraction)]
    return len(numbers), sum(min(abs(number.numerator) + number.denominator, 10**18) for number in exact)


def _is_rounded(leaf: Any) -> bool:
    if isinstance(leaf, np.ndarray | np.generic):
        return leaf.dtype.kind in "fc"
    return isinstance(leaf, float | complex) or is_precise(leaf)


def _is_finite(value: Any) -> bool:
    if isinstance(value, int | Fraction):
        return True
    return (isinstance(value, float) or is_precise(value)) and -math.inf < value < math.inf
