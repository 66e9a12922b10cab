"""Chapter 16's procedures against SciPy."""

import numpy as np
import pytest
from scipy import linalg, optimize, special

from melon_proofs.book.ch16 import processes
from melon_proofs.book.ch16.exploration import softmax


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def test_softmax(rng):
    Q = rng.normal(size=4)
    assert softmax(Q, 0.3) == pytest.approx(special.softmax(Q / 0.3))


def test_the_chances_of_all_trajectories_add_up_to_one(rng):
    paths = processes.trajectories(processes.random_process(rng, 3, 2), processes.random_chances(rng, 3, 2), 1, 3)
    assert (len(paths), sum(path.chance for path in paths)) == (216, 1)


def test_a_state_is_worth_the_mean_of_its_first_actions(rng):
    process, policy = processes.random_process(rng, 2, 2), processes.random_chances(rng, 2, 2)
    of_actions = [processes.mean_reward(process, policy, 0, 3, first=a) for a in range(2)]
    assert policy[0] @ of_actions == processes.mean_reward(process, policy, 0, 3)


def test_discounted_values_solve_the_linear_system(rng):
    process, policy = processes.random_process(rng, 4, 3, float), processes.random_chances(rng, 4, 3).astype(float)
    moves, rewards = (
        np.einsum("xa,xay->xy", policy, process.P),
        np.einsum("xa,xay,xay->x", policy, process.P, process.R),
    )
    solved = linalg.solve(np.eye(4) - 0.9 * moves, rewards)
    assert processes.discounted_values(process, policy, 0.9) == pytest.approx(solved)
    assert (policy * processes.action_values(process, policy, 0.9)).sum(axis=1) == pytest.approx(solved)


def test_the_best_policy_and_value_iteration_solve_the_linear_program(rng):
    process = processes.random_process(rng, 3, 2, float)
    rows, rewards = 0.8 * process.P - np.eye(3)[:, None, :], (process.P * process.R).sum(axis=2)
    best = optimize.linprog(np.ones(3), A_ub=rows.reshape(6, 3), b_ub=-rewards.ravel(), bounds=(None, None)).x
    assert processes.discounted_values(process, processes.best_policy(process, 0.8), 0.8) == pytest.approx(best)
    assert processes.value_iteration(process, 0.8, np.zeros(3), 120)[-1] == pytest.approx(best)
