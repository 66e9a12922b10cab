"""A restricted Boltzmann machine, by listing its states. A joint table has a row for each v and a column for each h."""

from typing import Any

import numpy as np

from melon_proofs.book.procedures.differences import Floats
from melon_proofs.numeric.arrays.enumeration import all_vectors


def joint_table(W: Floats, a: Floats, c: Floats) -> Floats:
    energies = np.array([[-v @ W @ h - a @ v - c @ h for h in all_vectors(len(c))] for v in all_vectors(len(a))])
    return np.asarray(np.exp(-energies) / np.exp(-energies).sum())


def given_row(table: Any) -> Any:
    return table / table.sum(axis=1, keepdims=True)


def after_gibbs_step(joint: Any, start: int) -> Any:
    """The joint table of v' and h': from the visible state `start`, draw h, then v', then h'."""
    visible = given_row(joint)[start] @ given_row(joint.T)
    return visible[:, None] * given_row(joint)
