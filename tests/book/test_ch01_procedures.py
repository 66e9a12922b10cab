"""The procedures behind chapter 1's witnesses."""

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.neighbors import KNeighborsClassifier

from melon_proofs.book.ch01 import concepts, learners
from melon_proofs.book.ch01.hypothesis_space import count_formulas
from melon_proofs.book.ch01.no_free_lunch import errors_by_target
from melon_proofs.book.ch01.targets import all_targets


def test_majority_is_scikit_learns_most_frequent():
    labels = all_targets(4)
    expected = [DummyClassifier().fit(np.zeros((4, 1)), row).predict(np.zeros((6, 1))) for row in labels]
    assert np.array_equal(learners.majority(labels, 6), expected)


def test_nearest_neighbour_is_scikit_learns_on_a_circle():
    labels, angles = all_targets(3), 2 * np.pi * np.arange(9) / 9
    places = np.column_stack([np.cos(angles), np.sin(angles)])
    expected = [KNeighborsClassifier(1).fit(places[:3], row).predict(places) for row in labels]
    assert np.array_equal(learners.nearest_neighbour(labels, 9), expected)


def test_every_learner_appears_once():
    behaviours = [learner(all_targets(1), 3).tobytes() for learner in learners.every_learner(3, 1)]
    assert len(behaviours) == len(set(behaviours)) == 8**2


def test_the_usual_learners_err_on_different_targets():
    errors = {tuple(errors_by_target(learner, 4, 2)) for learner in learners.usual_learners(2).values()}
    assert len(errors) == 5


def test_the_generalisations_of_an_instance_are_the_hypotheses_that_cover_it():
    for melon, _ in concepts.melons():
        assert concepts.generalisations(melon) == {h for h in concepts.melon_space() if concepts.covers(h, melon)}


def test_the_numbers_of_formulas():
    assert [count_formulas(k) for k in (1, 2, 3)] == [48, 1176, 18472]
