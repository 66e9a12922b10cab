"""Small probability models: normal densities, dependence in a table, and a mixture of two coins."""

import math
from typing import Any

import numpy as np

from melon_proofs.book.ch04 import purity
from melon_proofs.book.ch09.mixtures import Mixture, joint
from melon_proofs.book.procedures.differences import Floats


def log_densities(points: Floats, mean: Floats, covariance: Floats) -> Floats:
    return np.log(joint(Mixture(np.ones(1), mean[None], covariance[None]), points)[:, 0])


def fit_normal(points: Floats) -> tuple[Floats, Floats]:
    return points.mean(axis=0), np.atleast_2d(np.cov(points.T, bias=True))


def entropy(counts: Any) -> float:
    """In nats, of a table of counts or chances of any shape."""
    return purity.entropy(counts.ravel().tolist()) * math.log(2)


def mutual_information(counts: Any) -> float:
    """How much shorter it is to describe the row and the column together than apart."""
    return entropy(counts.sum(axis=0)) + entropy(counts.sum(axis=1)) - entropy(counts)


def simplex_mean(counts: Any) -> Floats:
    """The posterior mean of the chances of some values, given their counts, if all chances were equally likely before.

    The simplex is swept by breaking a stick. Gauss's rule with 12 nodes is exact for up to 20 samples of 3 values.
    """
    nodes, widths = np.polynomial.legendre.leggauss(12)
    chances, volumes = np.ones((1, 1)), np.ones(1)
    for _ in counts[1:]:
        volumes = np.outer(volumes * chances[:, -1], widths).ravel()
        cuts, chances = np.tile((nodes + 1) / 2, len(chances)), np.repeat(chances, len(nodes), axis=0)
        chances = np.column_stack([chances[:, :-1], chances[:, -1] * cuts, chances[:, -1] * (1 - cuts)])
    return np.asarray(np.average(chances, axis=0, weights=volumes * (chances**counts).prod(axis=1)))


def coin_chances(tosses: Any, coins: Floats) -> Floats:
    """The chance of picking each coin and seeing each row of tosses. A coin is (its share, its chance of heads)."""
    share, heads = coins.T
    return np.asarray(share * np.where(tosses[:, :, None] == 1, heads, 1 - heads).prod(axis=1))


def coin_round(tosses: Any, coins: Floats) -> Floats:
    """One round of EM: divide each row among the coins, then count."""
    blame = coin_chances(tosses, coins)
    blame /= blame.sum(axis=1, keepdims=True)
    return np.column_stack([blame.mean(axis=0), tosses.mean(axis=1) @ blame / blame.sum(axis=0)])
