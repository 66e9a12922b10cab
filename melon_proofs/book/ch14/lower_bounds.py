"""The evidence lower bound of a table, and a search for the factor that makes it greatest."""

from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from melon_proofs.book.ch07.models import entropy
from melon_proofs.book.procedures.differences import Floats
from melon_proofs.book.procedures.searching import lowest_point


def lower_bound(joint: Floats, guess: Floats) -> float:
    """The expected log of the joint table under the guess, plus the guess's entropy."""
    return float(np.average(np.log(joint), weights=guess)) + entropy(guess)


def best_factor(joint: Floats, others: Floats) -> Floats:
    """Climb the bound over the distributions of the row, by sharing out the chance of two rows at a time."""
    factor = np.full(len(joint), 1 / len(joint))

    def loss(pair: list[int], shares: Floats) -> Any:
        trials = np.tile(factor, (len(shares), 1))
        trials[:, pair] = factor[pair].sum() * np.column_stack([shares, 1 - shares])
        guesses = trials[:, :, None] * others
        return (guesses * np.log(guesses / joint)).sum(axis=(1, 2))

    for pair in [list(pair) for pair in combinations(range(len(joint)), 2)] * 10:
        share = lowest_point(partial(loss, pair), 1e-9, 1 - 1e-9)
        factor[pair] = factor[pair].sum() * np.array([share, 1 - share])
    return factor
