"""The named functions and relations on arrays of cases. Each gives NaN where it has no value."""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any, TypeAlias

import mpmath
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]  # float64, of shape (cases,) or (cases, rows, columns); `cases` may be 1 for all
TOLERANCE = 1e-9  # numbers this close, in proportion, are equal: float64 inputs seldom sum to exactly 1
NOISE = 1e-12


def where_defined(defined: Array, values: Array) -> Array:
    return np.where(defined, values, np.nan)


def divide(top: Array, bottom: Array) -> Array:
    quotient: Array = top / where_defined(bottom != 0, bottom)
    return quotient


def power(base: Array, exponent: Array) -> Array:
    if exponent.shape == (1,) and exponent[0] > 0:
        positive: Array = base ** float(exponent[0])
        return positive
    return where_defined(~((base == 0) & (exponent < 0)) & ~np.isnan(base + exponent), np.power(base, exponent))


def ln(x: Array) -> Array:
    logarithm: Array = np.log(where_defined(x > 0, x))
    return logarithm


def root(x: Array, degree: Array) -> Array:
    odd = degree % 2 == 1
    return np.where(odd & (x < 0), -1, 1) * power(np.where(odd, np.abs(x), x), divide(np.ones(1), degree))


def snapped(x: Array) -> Array:
    """log2(8) may come out a hair below 3, and must not be floored to 2."""
    nearest = np.rint(x)
    return np.where(np.abs(x - nearest) <= NOISE * np.abs(nearest), nearest, x)


def _one_by_one(function: Callable[..., float]) -> Callable[..., Array]:
    """A function of Python numbers, called once for each distinct argument."""

    def safely(*arguments: float) -> float:
        try:
            return float(function(*arguments))
        except OverflowError:
            return float(np.float64(1e308) * 10)  # through NumPy, which reports the overflow
        except ValueError:
            return math.nan

    def apply(*arrays: Array) -> Array:
        first, *second = np.broadcast_arrays(*arrays)
        distinct, places = np.unique(first + 1j * second[0] if second else first, return_inverse=True)
        results = [safely(z.real, z.imag) if second else safely(z) for z in distinct.tolist()]
        return np.array(results, dtype=np.float64)[places]

    return apply


def _factorial(x: float) -> float:
    return math.gamma(x + 1) if x >= 0 and x.is_integer() else math.nan


def _binomial(n: float, k: float) -> float:
    if not (n >= 0 and k.is_integer()):
        return math.nan
    if k < 0 or (n.is_integer() and k > n):
        return 0
    if (min(k, n - k) if n.is_integer() else k) > 1100:
        raise OverflowError
    return math.comb(int(n), int(k)) if n.is_integer() else math.prod((n - j) / (j + 1) for j in range(int(k)))


FUNCTIONS: dict[str, Callable[..., Array]] = {
    "exp": np.exp,
    "ln": ln,
    "log": lambda x, base: divide(ln(x), ln(base)),
    "root": root,
    "abs": np.abs,
    "sign": np.sign,
    "floor": lambda x: np.floor(snapped(x)),
    "ceiling": lambda x: np.ceil(snapped(x)),
    "factorial": _one_by_one(_factorial),
    "binomial": _one_by_one(_binomial),
    "gamma": _one_by_one(math.gamma),
    "digamma": _one_by_one(lambda x: mpmath.fp.digamma(x) if x > 0 else math.nan),
    "erf": _one_by_one(math.erf),
    "max": lambda *arguments: reduce(np.maximum, arguments),
    "min": lambda *arguments: reduce(np.minimum, arguments),
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "arcsin": np.arcsin,
    "arccos": np.arccos,
    "arctan": np.arctan,
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
}


def _finite(matrices: Array) -> tuple[Array, Array]:
    """LAPACK refuses NaN, so the cases that hold one are set aside."""
    finite = np.asarray(np.isfinite(matrices).all(axis=(1, 2)))
    return finite, np.where(finite[:, None, None], matrices, 0)


def rank(matrices: Array) -> Array:
    finite, clean = _finite(matrices)
    return where_defined(finite, np.linalg.matrix_rank(clean))


def inverse(matrices: Array) -> Array:
    size = matrices.shape[1]
    regular = (rank(matrices) == size)[:, None, None]
    return where_defined(regular, np.linalg.inv(np.where(regular, matrices, np.eye(size))))


def compared(left: Array, relation: str, right: Array) -> Array:
    """1 where the relation holds, 0 where it fails. Both sides have the same number of axes."""
    gap = left - right
    if relation in (r"\succ", r"\succeq"):
        return _definite(gap if gap.ndim == 3 else gap[:, None, None], strictly=relation == r"\succ")
    size = np.maximum(np.abs(left), np.abs(right))
    equal = np.isfinite(gap) & (np.abs(gap) <= TOLERANCE * size)
    if relation in ("=", r"\ne"):  # a sum that should be 0 leaves noise that is in proportion to nothing here
        equal |= (size <= NOISE) & ((left == 0) | (right == 0))
    beyond = gap < 0 if relation in ("<", r"\le") else gap > 0
    holds = equal if relation in ("=", r"\ne") else beyond | equal if relation in (r"\le", r"\ge") else beyond & ~equal
    truth = where_defined(~np.isnan(gap), holds)
    truth = truth.min(axis=(1, 2)) if truth.ndim == 3 else truth
    return 1 - truth if relation == r"\ne" else truth


def _definite(gap: Array, strictly: bool) -> Array:
    finite, clean = _finite(gap)
    noise = TOLERANCE * np.abs(clean).max(axis=(1, 2))
    symmetric = np.abs(clean - clean.transpose(0, 2, 1)).max(axis=(1, 2)) <= noise
    least = np.linalg.eigvalsh(clean)[:, 0]
    return where_defined(finite, symmetric & (least > noise * 1e-4 if strictly else least >= -noise))
