"""Markov chains on finitely many states. Row i of a table holds the chances of moving from i."""

import numpy as np

from melon_proofs.book.procedures.differences import Floats


def transitions(target: Floats, proposals: Floats) -> Floats:
    """Metropolis-Hastings: propose, then accept or stay. The target need not add up to 1."""
    table = np.zeros_like(proposals)
    for (here, there), proposed in np.ndenumerate(proposals):
        accepted = np.minimum(1, target[there] * proposals[there, here] / (target[here] * proposed))
        table[here, there] += proposed * accepted
        table[here, here] += proposed * (1 - accepted)
    return table


def redraws(joint: Floats) -> Floats:
    """Gibbs: pick a variable at random, and draw it anew. The states are the entries of the table, in order."""
    table = np.zeros(joint.shape * 2)
    for state in np.ndindex(joint.shape):
        for variable in range(joint.ndim):
            line: tuple[int | slice, ...] = (*state[:variable], slice(None), *state[variable + 1 :])
            table[state][line] += joint[line] / joint[line].sum() / joint.ndim
    return table.reshape(joint.size, joint.size)


def long_run(table: Floats) -> Floats:
    """Where a chain that starts in the first state is after thousands of steps."""
    return np.asarray(np.linalg.matrix_power(table, 4096)[0])
