"""The measures that notes are compared with are those of the catalogue."""

from fractions import Fraction

import numpy as np
import pytest

from melon_proofs import prove
from melon_proofs.book.ch02 import confusion, f_measures, precision_recall, roc
from melon_proofs.book.well_known import COUNTS, MEASURES, PRECISION, RECALL
from melon_proofs.numeric.exact.evaluate import value_at
from melon_proofs.reading.readings import meanings, scope_of, side_of
from melon_proofs.results import Verdict

# The four counts all differ, so that none can stand in for another.
TRUTH, PREDICTED = np.repeat([[1, 1], [0, 1], [1, 0], [0, 0]], [2, 3, 5, 11], axis=0).T


def measured():
    _, (false_positives, true_positives), _ = roc.roc_points(
        PREDICTED[TRUTH == 1].tolist(), PREDICTED[TRUTH == 0].tolist()
    )
    return {
        "precision": confusion.precision(TRUTH, PREDICTED),
        "recall": confusion.recall(TRUTH, PREDICTED),
        "the true positive rate": true_positives,
        "the false positive rate": false_positives,
        "the false negative rate": 1 - true_positives,
        "the true negative rate": 1 - false_positives,
        "accuracy": np.mean(TRUTH == PREDICTED),
        "the error rate": np.mean(TRUTH != PREDICTED),
        "the F-measure": confusion.f_score(confusion.confusion(TRUTH, PREDICTED), 2),
        "F1": confusion.f_score(confusion.confusion(TRUTH, PREDICTED)),
    }


@pytest.mark.parametrize("measure", MEASURES, ids=lambda measure: measure.title)
def test_it_has_the_value_that_the_catalogues_procedure_measures(measure):
    counts = confusion.confusion(TRUTH, PREDICTED)._asdict()
    assert counts.keys() == COUNTS
    (formula,), setting = meanings([side_of(measure.formula)], scope_of([f_measures.COUNTS]))
    value = value_at(formula, setting, counts | ({"beta": 2} if r"\beta" in measure.formula else {}))
    assert isinstance(value, Fraction) and float(value) == pytest.approx(float(measured()[measure.title]))


@pytest.mark.parametrize(
    ("measure", "statement"), [(PRECISION, precision_recall.measures), (RECALL, precision_recall.found)]
)
def test_precision_and_recall_are_the_first_lines_of_their_claim(measure, statement):
    given = [*statement.given, *statement.where]
    assert prove(f"{statement.chain[0].latex} = {measure.formula}", given).verdict is Verdict.PROVED
