import doctest
import itertools

import numpy as np
import pytest

from melon_proofs.numeric.arrays import enumeration as every


def listed(chunks, rows):
    chunks = list(chunks)
    assert all(0 < len(chunk) <= rows for chunk in chunks)
    return [tuple(row) for chunk in chunks for row in chunk.tolist()]


def tuples(array):
    return [tuple(row) for row in array.tolist()]


def test_the_examples_in_the_docstrings():
    result = doctest.testmod(every)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("rows", [1, 5, 1000])
@pytest.mark.parametrize("options", [[], [[3]], [[0, 1], [], [2]], [[], [1, 2, 3]], [[0, 1], [-1, 5, 7], range(4)]])
def test_choices_are_the_cartesian_product(options, rows):
    expected = list(itertools.product(*options))
    assert tuples(every.all_choices(*options)) == expected
    assert listed(every.choices_in_chunks(*options, rows=rows), rows) == expected


@pytest.mark.parametrize("size", range(5))
def test_resamples_vectors_and_permutations(size):
    resamples = list(itertools.product(range(size), repeat=size))
    assert tuples(every.all_resamples(size)) == listed(every.resamples_in_chunks(size, 20), 20) == resamples
    orders = list(itertools.permutations(range(size)))
    assert tuples(every.all_permutations(size)) == listed(every.permutations_in_chunks(size, 7), 7) == orders


def test_pairs_of_vectors():
    expected = list(itertools.product(itertools.product(range(3), repeat=2), repeat=2))
    assert list(zip(*map(tuples, every.all_vector_pairs(2, range(3))), strict=True)) == expected


@pytest.mark.parametrize("size", [None, 0, 2, 5, 6])
def test_subsets(size):
    expected = {row for row in itertools.product([False, True], repeat=5) if size in (None, sum(row))}
    found = tuples(every.all_subsets(5, size))
    assert len(found) == len(expected) and set(found) == expected
    assert listed(every.subsets_in_chunks(5, size, rows=4), 4) == found


@pytest.mark.parametrize(("total", "parts", "least"), list(itertools.product([0, 3, 6], [1, 2, 4], [0, 1])))
def test_compositions(total, parts, least):
    expected = [row for row in itertools.product(range(least, total + 1), repeat=parts) if sum(row) == total]
    assert tuples(every.all_compositions(total, parts, least)) == expected
    assert listed(every.compositions_in_chunks(total, parts, least, rows=5), 5) == expected


def test_rows_are_wide_enough_for_arithmetic():
    assert every.all_vectors(3).dtype == next(every.vectors_in_chunks(30)).dtype == np.int64


@pytest.mark.parametrize("listing", [every.all_vectors, every.all_resamples, every.all_permutations, every.all_subsets])
def test_a_huge_array_is_refused(listing):
    with pytest.raises(ValueError, match="in chunks"):
        listing(40)
