"""The procedures that several chapters share."""

import numpy as np
from numpy.testing import assert_allclose
from scipy.optimize import rosen, rosen_der, rosen_hess

from melon_proofs.book.procedures import random_inputs
from melon_proofs.book.procedures.differences import gradient, hessian


def test_differences_match_scipys_derivatives_of_the_rosenbrock_function():
    point = np.array([0.3, -0.7, 1.1])
    assert_allclose(gradient(rosen, point), rosen_der(point), rtol=1e-8)
    assert_allclose(hessian(rosen, point), rosen_hess(point), atol=1e-4)


def test_a_gradient_has_the_shape_of_the_output_then_that_of_the_input():
    matrix = np.arange(6.0).reshape(2, 3)
    assert_allclose(gradient(np.sin, 0.0), np.array(1.0), strict=True)
    assert_allclose(gradient(lambda a: (a**2).sum(), matrix), 2 * matrix, atol=1e-8, strict=True)
    assert_allclose(gradient(lambda x: matrix @ x, [1, 2, 3]), matrix, atol=1e-8, strict=True)


def test_random_matrices_have_their_properties():
    rng = np.random.default_rng(0)
    columns, definite = random_inputs.orthonormal(rng, 5, 3), random_inputs.positive_definite(rng, 4)
    assert columns.shape == (5, 3)
    assert_allclose(columns.T @ columns, np.eye(3), atol=1e-12)
    assert (definite == definite.T).all() and np.linalg.eigvalsh(definite).min() > 0.49


def test_random_tables_sum_to_one():
    rng = np.random.default_rng(0)
    assert_allclose(random_inputs.probability_table(rng, 2, 3).sum(), 1)
    assert_allclose(random_inputs.conditional_table(rng, 2, 3).sum(axis=1), [1, 1])


def test_labelled_points_have_the_class_sizes_asked_for():
    points, labels = random_inputs.labelled_points(np.random.default_rng(0), 2, 3, dimension=4)
    assert points.shape == (5, 4) and labels.tolist() == [0, 0, 1, 1, 1]
