"""Every vector, subset, composition, permutation or resample of a size, as the rows of an int64 array.

Each `all_*` function returns one array, and refuses if that would be huge. A `*_in_chunks` twin yields the same rows
in the same (dictionary) order, a bounded number at a time. Positions count from 0.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.int64]

CHUNK_ROWS = 1 << 16
ARRAY_ENTRIES = 1 << 25  # 256 MB


def all_choices(*options: Iterable[int]) -> Rows:
    """Every way to take one value from each of the `options`: their Cartesian product.

    >>> all_choices([0, 1], [5, 7]).tolist()
    [[0, 5], [0, 7], [1, 5], [1, 7]]
    """
    columns = [np.fromiter(values, dtype=np.int64) for values in options]
    sizes = [len(values) for values in columns]
    _refuse_if_huge(math.prod(sizes), len(sizes))
    rows = np.empty((*sizes, len(sizes)), dtype=np.int64)
    for position, values in enumerate(np.ix_(*columns)):
        rows[..., position] = values
    return rows.reshape(math.prod(sizes), len(sizes))


def choices_in_chunks(*options: Iterable[int], rows: int = CHUNK_ROWS) -> Iterator[Rows]:
    columns = [list(values) for values in options]
    # The last columns are listed once; each chunk puts one choice of the first columns in front of them.
    cut = next(cut for cut in range(len(columns) + 1) if math.prod(map(len, columns[cut:])) <= max(rows, 1))
    tails = all_choices(*columns[cut:])
    if len(tails):
        for head in itertools.product(*columns[:cut]):
            yield np.hstack([np.broadcast_to(np.array(head, dtype=np.int64), (len(tails), cut)), tails])


def all_vectors(length: int, values: Sequence[int] = (0, 1)) -> Rows:
    """Every vector of `length` entries from `values`, such as all labelings of that many samples.

    >>> all_vectors(2, (-1, 1)).tolist()
    [[-1, -1], [-1, 1], [1, -1], [1, 1]]
    """
    return all_choices(*[values] * length)


def vectors_in_chunks(length: int, values: Sequence[int] = (0, 1), rows: int = CHUNK_ROWS) -> Iterator[Rows]:
    return choices_in_chunks(*[values] * length, rows=rows)


def all_vector_pairs(length: int, values: Sequence[int] = (0, 1)) -> tuple[Rows, Rows]:
    """Every pair of such vectors, such as the true labels and the predicted ones."""
    both = all_vectors(2 * length, values)
    return both[:, :length], both[:, length:]


def all_resamples(size: int) -> Rows:
    """Every sequence of `size` draws with replacement from `size` samples. They are equally likely."""
    return all_vectors(size, range(size))


def resamples_in_chunks(size: int, rows: int = CHUNK_ROWS) -> Iterator[Rows]:
    return vectors_in_chunks(size, range(size), rows)


def all_combinations(count: int, size: int) -> Rows:
    """Every choice of `size` of `count` positions, each in rising order."""
    _refuse_if_huge(math.comb(count, size), size)
    return _join(combinations_in_chunks(count, size), size)


def combinations_in_chunks(count: int, size: int, rows: int = CHUNK_ROWS) -> Iterator[Rows]:
    return _in_chunks(itertools.combinations(range(count), size), size, rows)


def all_subsets(count: int, size: int | None = None) -> NDArray[np.bool_]:
    """Every subset of `count` things, or each with `size` members, as a row that is True at its members.

    >>> all_subsets(3, size=2).astype(int).tolist()
    [[1, 1, 0], [1, 0, 1], [0, 1, 1]]
    """
    return all_vectors(count).astype(bool) if size is None else members(all_combinations(count, size), count)


def subsets_in_chunks(count: int, size: int | None = None, rows: int = CHUNK_ROWS) -> Iterator[NDArray[np.bool_]]:
    if size is None:
        return (chunk.astype(bool) for chunk in vectors_in_chunks(count, rows=rows))
    return (members(chunk, count) for chunk in combinations_in_chunks(count, size, rows))


def all_compositions(total: int, parts: int, least: int = 0) -> Rows:
    """Every way to write `total` as an ordered sum of `parts` whole numbers, each at least `least`.

    With four parts these are the confusion matrices; divided by `total`, a grid of probability distributions.

    >>> all_compositions(2, parts=2).tolist()
    [[0, 2], [1, 1], [2, 0]]
    """
    if parts < 1:
        raise ValueError("a composition has at least one part")
    spare = total - parts * least
    if spare < 0:
        return np.empty((0, parts), dtype=np.int64)
    _refuse_if_huge(math.comb(spare + parts - 1, parts - 1), parts)
    rows = np.array([[spare]], dtype=np.int64)
    for _ in range(parts - 1):  # split the last part in two, in every way
        ways = rows[:, -1] + 1
        rows = np.repeat(rows, ways, axis=0)
        taken = np.arange(len(rows)) - np.repeat(np.cumsum(ways) - ways, ways)
        rows = np.column_stack([rows[:, :-1], taken, rows[:, -1] - taken])
    return rows + least


def compositions_in_chunks(total: int, parts: int, least: int = 0, rows: int = CHUNK_ROWS) -> Iterator[Rows]:
    spare = total - parts * least
    if spare < 0:
        return
    if parts <= 1 or math.comb(spare + parts - 1, parts - 1) <= rows:
        yield all_compositions(total, parts, least)
        return
    for first in range(least, least + spare + 1):
        for rest in compositions_in_chunks(total - first, parts - 1, least, rows):
            yield np.column_stack([np.full(len(rest), first), rest])


def all_permutations(count: int) -> Rows:
    """Every order of `count` positions."""
    _refuse_if_huge(math.factorial(count), count)
    return _join(permutations_in_chunks(count), count)


def permutations_in_chunks(count: int, rows: int = CHUNK_ROWS) -> Iterator[Rows]:
    return _in_chunks(itertools.permutations(range(count)), count, rows)


def members(positions: NDArray[np.integer[Any]], count: int) -> NDArray[np.bool_]:
    """For each row of `positions`, which of 0 .. `count` - 1 it holds.

    >>> members(np.array([[0, 0, 2]]), 3).tolist()
    [[True, False, True]]
    """
    held = np.zeros((len(positions), count), dtype=bool)
    np.put_along_axis(held, positions, True, axis=1)
    return held


def _in_chunks(tuples: Iterator[tuple[int, ...]], width: int, rows: int) -> Iterator[Rows]:
    while chunk := list(itertools.islice(tuples, max(rows, 1))):
        yield np.array(chunk, dtype=np.int64).reshape(len(chunk), width)


def _join(chunks: Iterator[Rows], width: int) -> Rows:
    return np.concatenate([np.empty((0, width), dtype=np.int64), *chunks])


def _refuse_if_huge(rows: int, width: int) -> None:
    if rows * width > ARRAY_ENTRIES:
        raise ValueError(f"more than {ARRAY_ENTRIES:,} entries in one array: go through them in chunks")
