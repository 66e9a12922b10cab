"""The procedures of chapter 5, against scikit-learn and SciPy."""

from itertools import product

import numpy as np
from scipy.optimize import linprog
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neural_network import BernoulliRBM, MLPClassifier

from melon_proofs.book.ch05 import machines, networks, radial_basis, threshold_units
from melon_proofs.numeric.arrays.enumeration import all_vectors


def test_elimination_agrees_with_linear_programming():
    points = threshold_units.extended(threshold_units.CORNERS)
    for labels in threshold_units.TRUTH_TABLES:
        signs = 2 * np.array(labels)[:, None] - 1
        found = linprog(np.zeros(3), A_ub=-signs * points, b_ub=-np.ones(4), bounds=(None, None))
        assert threshold_units.is_separable(threshold_units.CORNERS, labels) == found.success


def test_three_inputs_have_104_threshold_functions():
    cube = list(product((0, 1), repeat=3))
    assert sum(threshold_units.is_separable(cube, labels) for labels in product((0, 1), repeat=8)) == 104


def test_training_ends_with_the_right_truth_table():
    *_, (_, (*weights, threshold)) = threshold_units.corrections(threshold_units.CORNERS, (0, 0, 0, 1))
    assert threshold_units.truth_table(weights, threshold) == (0, 0, 0, 1)


def test_the_forward_pass_is_that_of_a_logistic_mlp():
    rng = np.random.default_rng(0)
    network, x = networks.random_network(rng, 2, 4, 3), rng.normal(size=(3, 2))
    mlp = MLPClassifier((4,), activation="logistic").partial_fit(x, np.eye(3, dtype=int), classes=[0, 1, 2])
    mlp.coefs_, mlp.intercepts_ = [network.v, network.w], [-network.gamma, -network.theta]
    np.testing.assert_allclose(network.outputs(x), mlp.predict_proba(x))


def test_the_bumps_are_the_rbf_kernel():
    points = np.random.default_rng(0).normal(size=(5, 2))
    np.testing.assert_allclose(radial_basis.activations(points), rbf_kernel(points, radial_basis.CENTRES, gamma=1))


def test_listed_states_give_the_hidden_means_of_an_rbm():
    rng = np.random.default_rng(0)
    W, a, c = rng.normal(size=(3, 2)), rng.normal(size=3), rng.normal(size=2)
    rbm = BernoulliRBM(2, n_iter=1).fit(all_vectors(3))
    rbm.components_, rbm.intercept_visible_, rbm.intercept_hidden_ = W.T, a, c
    means = machines.given_row(machines.joint_table(W, a, c)) @ all_vectors(2)
    np.testing.assert_allclose(means, rbm.transform(all_vectors(3)))


def test_a_gibbs_step_keeps_the_machines_own_distribution():
    rng = np.random.default_rng(0)
    joint = machines.joint_table(rng.normal(size=(3, 2)), rng.normal(size=3), rng.normal(size=2))
    after = sum(chance * machines.after_gibbs_step(joint, start) for start, chance in enumerate(joint.sum(axis=1)))
    np.testing.assert_allclose(after, joint)
