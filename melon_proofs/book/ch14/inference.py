"""Exact inference on small graphical models: by listing every state, and by passing messages."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from melon_proofs.book.procedures.differences import Floats
from melon_proofs.book.procedures.random_inputs import conditional_table, probability_table
from melon_proofs.numeric.arrays.enumeration import all_vectors

Potentials: TypeAlias = Mapping[tuple[int, int], Floats]  # for each edge, a row for each state of its first node


class HiddenChain(NamedTuple):
    start: Floats
    moves: Floats
    emits: Floats


def random_chain(rng: np.random.Generator, states: int, symbols: int) -> HiddenChain:
    return HiddenChain(
        probability_table(rng, states), conditional_table(rng, states, states), conditional_table(rng, states, symbols)
    )


def generated(chain: HiddenChain, length: int, count: int, rng: np.random.Generator) -> Any:
    """The states and the symbols of `count` runs of the model, with a row for each run."""

    def drawn(rows: Floats) -> Any:
        return (rng.random((count, 1)) > rows.cumsum(axis=-1)[..., :-1]).sum(axis=1)

    states = [drawn(chain.start)]
    while len(states) < length:
        states.append(drawn(chain.moves[states[-1]]))
    return np.array([states, [drawn(chain.emits[state]) for state in states]]).swapaxes(1, 2)


def path_chances(chain: HiddenChain, seen: Any) -> Floats:
    """The chance of each path of states together with the symbols seen. The last state changes fastest."""
    paths = all_vectors(len(seen), range(len(chain.start)))
    moving = chain.moves[paths[:, :-1], paths[:, 1:]].prod(axis=1)
    return np.asarray(chain.start[paths[:, 0]] * moving * chain.emits[paths, seen].prod(axis=1))


def forward(chain: HiddenChain, seen: Any) -> Floats:
    """The chance of the symbols together with each last state, a step at a time."""
    reach = chain.start * chain.emits[:, seen[0]]
    for symbol in seen[1:]:
        reach = (reach @ chain.moves) * chain.emits[:, symbol]
    return np.asarray(reach)


def listed_marginals(potentials: Potentials, states: int) -> Floats:
    """A row for each node. The nodes are 0, 1, 2, ..."""
    settings = all_vectors(1 + max(map(max, potentials)), range(states))
    weights = np.prod([table[settings[:, i], settings[:, j]] for (i, j), table in potentials.items()], axis=0)
    return np.array([np.bincount(column, weights) / np.sum(weights) for column in settings.T])


def beliefs(potentials: Potentials, states: int, rounds: int) -> Floats:
    """Every node sends to each neighbour in each round. On a tree, as many rounds as there are nodes are enough."""
    tables = {**potentials, **{(j, i): table.T for (i, j), table in potentials.items()}}

    @cache
    def heard(node: int, time: int, but: int | None = None) -> Floats:
        product = np.ones(states)
        for sender, receiver in tables:
            if time and receiver == node and sender != but:
                product *= heard(sender, time - 1, node) @ tables[sender, node]
        return np.asarray(product / product.sum())

    return np.array([heard(node, rounds) for node in range(1 + max(map(max, potentials)))])
