from fractions import Fraction
from itertools import combinations, permutations
from math import prod
from random import Random

import pytest

from melon_proofs.numeric.failures import Undefined
from melon_proofs.numeric.numbers import matrices


def drawn(random, size):
    """With many zeros, so that rows must be exchanged and some are singular."""
    entries = (0, 0, 0, 1, -2, Fraction(1, 2), Fraction(-3, 7), Fraction(5, 6))
    return tuple(tuple(random.choice(entries) for _ in range(size)) for _ in range(size))


def by_definition(left, right):
    places = range(len(left))
    return tuple(tuple(sum(left[i][k] * right[k][j] for k in places) for j in places) for i in places)


def leibniz(matrix):
    return sum(
        (-1) ** sum(a > b for a, b in combinations(order, 2)) * prod(matrix[i][j] for i, j in enumerate(order))
        for order in permutations(range(len(matrix)))
    )


@pytest.mark.parametrize("size", [2, 3, 5])
def test_products_determinants_and_inverses_of_fractions_meet_their_definitions(size):
    random, are_regular = Random(size), set()
    for _ in range(40):
        matrix, other = drawn(random, size), drawn(random, size)
        assert matrices.multiply(matrix, other) == by_definition(matrix, other)
        assert matrices.determinant(matrix) == (volume := leibniz(matrix))
        are_regular.add(bool(volume))
        if volume:
            assert by_definition(matrix, matrices.inverse(matrix)) == matrices.identity(size)
        else:
            with pytest.raises(Undefined):
                matrices.inverse(matrix)
    assert are_regular == {True, False}
