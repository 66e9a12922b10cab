"""The decision trees of chapter 4, against scikit-learn and SciPy."""

import math

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier

from melon_proofs.book.ch04 import purity
from melon_proofs.book.ch04.continuous_values import best_threshold
from melon_proofs.book.ch04.gini_index import two_way_splits
from melon_proofs.book.ch04.melons import ATTRIBUTES, RIPE, VALUES, melons, split
from melon_proofs.book.ch04.missing import gain_with_gaps, known_split, unit_weights
from melon_proofs.book.ch04.missing_values import with_gaps
from melon_proofs.book.ch04.pruning import full_tree, training
from melon_proofs.book.ch04.trees import accuracy, grow, label
from melon_proofs.book.datasets import dataset


def column(name):
    return dataset("watermelon_2_0").column(name)


@pytest.mark.parametrize("counts", [(8, 9), (5, 0), (1, 0, 2, 7)])
def test_entropy(counts):
    assert purity.entropy(counts) == pytest.approx(stats.entropy(counts, base=2))


@pytest.mark.parametrize("attribute", [*ATTRIBUTES, "id"])
def test_the_gain_is_the_mutual_information_and_the_likelihood_agrees(attribute):
    branches = split(melons(), attribute)
    assert purity.gain(branches) == pytest.approx(mutual_info_score(column(attribute), column("ripe")) / math.log(2))
    assert purity.gain(branches) == pytest.approx(purity.entropy((8, 9)) + math.log2(purity.likelihood(branches)) / 17)


def test_the_gini_index_of_every_two_way_split():
    for (attribute, value), index in two_way_splits().items():
        stump = (
            DecisionTreeClassifier(max_depth=1).fit(np.equal(column(attribute), value)[:, None], column("ripe")).tree_
        )
        assert index == pytest.approx(np.average(stump.impurity[1:], weights=stump.n_node_samples[1:]))


@pytest.mark.parametrize("attribute", ["density", "sugar"])
def test_the_best_threshold(attribute):
    data = dataset("watermelon_3_0")
    stump = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(data.floats(attribute), data.column("ripe"))
    assert float(best_threshold(attribute)) == pytest.approx(stump.tree_.threshold[0])


@pytest.mark.parametrize("attribute", ATTRIBUTES)
def test_the_gain_with_gaps_is_discounted_mutual_information(attribute):
    known = [(row[attribute], row["ripe"]) for row, _ in with_gaps() if row[attribute]]
    information = mutual_info_score(*zip(*known, strict=True)) / math.log(2)
    assert gain_with_gaps(with_gaps(), attribute) == pytest.approx(information * len(known) / 17)
    assert gain_with_gaps(unit_weights(melons()), attribute) == pytest.approx(purity.gain(split(melons(), attribute)))


def test_a_weight_of_two_is_the_row_twice():
    rows = with_gaps()
    doubled = [(row, 2 * weight) for row, weight in rows[:5]] + rows[5:]
    assert known_split(doubled, "color") == known_split(rows[:5] + rows, "color")
    assert gain_with_gaps(doubled, "color") == gain_with_gaps(rows[:5] + rows, "color")


def test_the_full_tree_fits_its_data():
    tree = grow(melons(), list(VALUES))
    assert list(tree.values()) == ["texture", "root", "color", "surface", "surface"]
    assert accuracy(tree, melons(), melons()) == 1


def test_an_empty_branch_takes_its_parents_label():
    assert label(full_tree(), ("稍凹", "稍蜷", "浅白"), training()) == RIPE
