"""The graphical models of chapter 14, against SciPy and against listing every state."""

import numpy as np
import pytest
from scipy import linalg, optimize, special, stats

from melon_proofs.book.ch14.chains import long_run, redraws, transitions
from melon_proofs.book.ch14.inference import beliefs, forward, listed_marginals, path_chances, random_chain
from melon_proofs.book.ch14.lower_bounds import best_factor, lower_bound
from melon_proofs.book.procedures.random_inputs import conditional_table, probability_table


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize("seen", [[2], [0, 2, 1, 1, 0]])
def test_the_forward_recursion_adds_up_the_paths(rng, seen):
    chain = random_chain(rng, 2, 3)
    assert forward(chain, seen) == pytest.approx(path_chances(chain, seen).reshape(-1, 2).sum(axis=0))


def test_the_marginals_of_a_tree(rng):
    potentials = {edge: rng.uniform(0.1, 3, (3, 3)) for edge in [(0, 1), (2, 1), (1, 3)]}
    table = np.einsum("ab,cb,bd->abcd", *potentials.values())
    oracle = np.array([margin.ravel() for margin in stats.contingency.margins(table / table.sum())])
    assert listed_marginals(potentials, 3) == pytest.approx(oracle)
    assert beliefs(potentials, 3, rounds=2) == pytest.approx(oracle)
    assert beliefs(potentials, 3, rounds=1) != pytest.approx(oracle)


def test_the_chain_has_one_stationary_distribution_and_needs_no_normaliser(rng):
    target = probability_table(rng, 5)
    table = transitions(7 * target, conditional_table(rng, 5, 5))
    (still,) = linalg.null_space(table.T - np.eye(5), rcond=1e-12).T
    assert still / still.sum() == pytest.approx(target)
    assert long_run(table) == pytest.approx(target)


def test_a_gibbs_step_changes_one_variable_and_settles_on_the_table(rng):
    joint = probability_table(rng, 2, 3, 2)
    table = redraws(joint)
    assert table.sum(axis=1) == pytest.approx(1)
    assert np.count_nonzero(table[0]) == 1 + 1 + 2 + 1
    assert long_run(table) == pytest.approx(joint.ravel())


def test_the_bound_falls_short_by_the_divergence(rng):
    joint, guess = probability_table(rng, 4) / 3, probability_table(rng, 4)
    assert lower_bound(joint, guess) + stats.entropy(guess, joint) == pytest.approx(np.log(1 / 3))


def test_the_best_factor_is_the_one_that_an_optimiser_finds(rng):
    joint, others = probability_table(rng, 3, 4), probability_table(rng, 4)
    found = optimize.minimize(
        lambda z: -lower_bound(joint, np.outer(special.softmax(z), others)), np.zeros(3), tol=1e-8
    )
    assert best_factor(joint, others) == pytest.approx(special.softmax(found.x), abs=1e-5)
