"""Growing a decision tree by information gain, and pruning it against a validation set."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from melon_proofs.book.ch04.melons import RIPE, UNRIPE, VALUES, counts, having, split
from melon_proofs.book.ch04.purity import likelihood
from melon_proofs.book.datasets import Row

Path = tuple[str, ...]  # the values that lead from the root to a node
Tree = dict[Path, str]  # the attribute that each inner node tests; every other node is a leaf


class Trial(NamedTuple):
    """A node was split or cut, and the tree then had this accuracy."""

    path: Path
    attribute: str
    accuracy: Fraction
    kept: bool


def best_attributes(rows: Sequence[Row], attributes: Sequence[str]) -> list[str]:
    """Those that tie for the largest gain, in the order given."""
    scores = {attribute: likelihood(split(rows, attribute)) for attribute in attributes}
    return [attribute for attribute in attributes if scores[attribute] == max(scores.values())]


def grow(rows: Sequence[Row], attributes: Sequence[str], path: Path = ()) -> Tree:
    """Split until a node is pure or its rows are all alike. Of attributes that tie, the first is taken."""
    if 0 in counts(rows) or all(row[name] == rows[0][name] for row in rows for name in attributes):
        return {}
    best = best_attributes(rows, attributes)[0]
    tree, others = {path: best}, [name for name in attributes if name != best]
    for value in VALUES[best]:
        tree |= grow(having(rows, best, value), others, (*path, value))
    return tree


def reaching(tree: Tree, path: Path, rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if all(row[tree[path[:depth]]] == value for depth, value in enumerate(path))]


def label(tree: Tree, path: Path, training: Sequence[Row]) -> str:
    """The majority at a node. A tie goes to ripe, and an empty node takes its parent's label."""
    ripe, unripe = counts(reaching(tree, path, training))
    if ripe + unripe == 0:
        return label(tree, path[:-1], training)
    return RIPE if ripe >= unripe else UNRIPE


def predict(tree: Tree, training: Sequence[Row], row: Row) -> str:
    path: Path = ()
    while path in tree:
        path = (*path, row[tree[path]])
    return label(tree, path, training)


def accuracy(tree: Tree, training: Sequence[Row], rows: Sequence[Row]) -> Fraction:
    return Fraction(sum(predict(tree, training, row) == row["ripe"] for row in rows), len(rows))


def pre_prune(full: Tree, training: Sequence[Row], validation: Sequence[Row]) -> tuple[Tree, list[Trial]]:
    """Make the splits of the full tree from the root down, each only if it raises the accuracy."""
    tree: Tree = {}
    trials = []
    for path in sorted(full, key=len):
        if not path or path[:-1] in tree:
            larger = tree | {path: full[path]}
            before, after = accuracy(tree, training, validation), accuracy(larger, training, validation)
            trials.append(Trial(path, full[path], after, after > before))
            tree = larger if after > before else tree
    return tree, trials


def post_prune(full: Tree, training: Sequence[Row], validation: Sequence[Row]) -> tuple[Tree, list[Trial]]:
    """Turn the inner nodes into leaves, the deepest first, each only if that raises the accuracy."""
    tree, trials = full, []
    for path in sorted(full, key=len, reverse=True):
        smaller = {other: attribute for other, attribute in tree.items() if other[: len(path)] != path}
        before, after = accuracy(tree, training, validation), accuracy(smaller, training, validation)
        trials.append(Trial(path, full[path], after, after > before))
        tree = smaller if after > before else tree
    return tree, trials
