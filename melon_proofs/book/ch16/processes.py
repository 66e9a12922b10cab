"""Finite Markov decision processes. A policy is a table of chances, by state and then by action."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Process:
    """Both tables have the axes state, action and next state."""

    P: Any
    R: Any


@dataclass(frozen=True)
class Trajectory:
    chance: Any
    states: tuple[int, ...]
    actions: tuple[int, ...] = ()
    rewards: tuple[Any, ...] = ()


def random_chances(rng: np.random.Generator, *shape: int) -> Any:
    """Positive fractions that add up to 1 along the last axis."""
    tickets = rng.integers(1, 6, shape).astype(object)
    return tickets * Fraction(1) / tickets.sum(axis=-1, keepdims=True)


def random_process(rng: np.random.Generator, states: int, actions: int, kind: type = object) -> Process:
    """In exact fractions, unless the `kind` is float."""
    shape = (states, actions, states)
    return Process(random_chances(rng, *shape).astype(kind), rng.integers(-4, 10, shape).astype(kind))


def always(choices: Any, actions: int) -> Any:
    """The policy that takes one chosen action in each state."""
    return np.eye(actions, dtype=int)[list(choices)]


def trajectories(process: Process, policy: Any, start: int, steps: int) -> list[Trajectory]:
    """All of them, even those of chance 0, so that the order is the same for every policy."""

    def continued(path: Trajectory) -> Iterator[Trajectory]:
        x = path.states[-1]
        for a, y in np.ndindex(process.P[x].shape):
            chance = path.chance * policy[x, a] * process.P[x, a, y]
            yield Trajectory(chance, (*path.states, y), (*path.actions, a), (*path.rewards, process.R[x, a, y]))

    paths = [Trajectory(Fraction(1), (start,))]
    for _ in range(steps):
        paths = [longer for path in paths for longer in continued(path)]
    return paths


def mean_reward(process: Process, policy: Any, start: int, steps: int, first: int | None = None) -> Any:
    """Over all trajectories, or over those that begin with the action `first`."""
    paths = [path for path in trajectories(process, policy, start, steps) if first in (None, path.actions[0])]
    return sum(path.chance * sum(path.rewards) for path in paths) / sum(path.chance for path in paths) / steps


def discounted_values(process: Process, policy: Any, gamma: float, first: Any = None) -> Any:
    """Push the chances forward from each start, and add up the rewards. The `first` step may have its own policy."""
    chances, total, weight = np.eye(len(policy)), np.zeros(len(policy)), 1.0
    acting = policy if first is None else first
    while weight > 1e-13:
        flows = acting[:, :, None] * process.P
        total += weight * chances @ (flows * process.R).sum(axis=(1, 2))
        chances, weight, acting = chances @ flows.sum(axis=1), weight * gamma, policy
    return total


def action_values(process: Process, policy: Any, gamma: float) -> Any:
    """The worth of each action in each state, if the policy is followed after it."""
    states, actions = policy.shape
    firsts = [always([a] * states, actions) for a in range(actions)]
    return np.column_stack([discounted_values(process, policy, gamma, first) for first in firsts])


def best_policy(process: Process, gamma: float) -> Any:
    """Try every deterministic policy."""
    states, actions, _ = process.P.shape
    policies = [always(choices, actions) for choices in product(range(actions), repeat=states)]
    return max(policies, key=lambda policy: discounted_values(process, policy, gamma).sum())


def value_iteration(process: Process, gamma: float, start: Any, rounds: int) -> list[Any]:
    values = [start]
    for _ in range(rounds):
        values.append((process.P * (process.R + gamma * values[-1])).sum(axis=2).max(axis=1))
    return values
