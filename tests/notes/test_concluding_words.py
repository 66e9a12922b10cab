"""Words that say that a formula follows make it a claim."""

import pytest

from melon_proofs.results import Verdict

NOTE = "Let $y = (x+1)^2$. %s $y = x^2 %s 2x + 1$."


@pytest.mark.parametrize(
    "words",
    ["We can easily deduce", "We derive", "This reads", "Substituting back:", "Regrouping,", "由此得出"],
)
def test_a_second_formula_after_them_is_judged(steps, words):
    assert steps(NOTE % (words, "+"))[-1].verdict.holds
    assert steps(NOTE % (words, "-"))[-1].verdict is Verdict.REFUTED


@pytest.mark.parametrize("words", ["A model for combining them is", "The program reads"])
def test_the_same_verbs_in_other_uses_conclude_nothing(steps, words):
    assert steps(NOTE % (words, "-"))[-1].verdict is Verdict.GIVEN


def test_a_constant_is_no_quantity_of_its_own(steps):
    assert steps(r"Now $(x-m)^2 = x^2 + m^2 + \text{const}$.")[-1].verdict is not Verdict.GIVEN
    assert steps(r"Now $x^2 + m^2 = \text{const}$.")[-1].verdict is Verdict.GIVEN
