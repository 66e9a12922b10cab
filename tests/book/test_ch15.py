"""The rule-learning procedures, against SciPy and SymPy's logic."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import power_divergence
from sympy import And, Implies, Symbol, satisfiable

from melon_proofs.book.ch15 import first_order, pruning, relations, resolution


@pytest.mark.parametrize(("a", "b"), [(3, 1), (2, 9)])
def test_the_likelihood_ratio_is_the_g_statistic_in_bits(a, b):
    nats = power_divergence([a, b], np.array([0.4, 0.6]) * (a + b), lambda_="log-likelihood").statistic
    assert pruning.likelihood_ratio([1] * a + [0] * b, Fraction(2, 5)) == pytest.approx(nats / np.log(2))


@pytest.mark.parametrize("literal", [first_order.DARKER, ("duller_sound", "Y", "X")])
def test_the_exact_merit_is_two_to_the_gain(literal):
    assert float(relations.foil_merit(literal)) == pytest.approx(2 ** relations.foil_gain(literal))


def in_sympy(rules):
    parts = (rule.split("←") for rule in rules.split(", "))
    return And(*(Implies(And(*map(Symbol, body.split("∧"))), Symbol(head)) for head, body in parts))


@pytest.mark.parametrize(("old", "new"), [operator[1:] for operator in resolution.OPERATORS])
def test_entailment(old, new):
    for premises, conclusions in ((old, new), (new, old)):
        theirs = satisfiable(in_sympy(premises) & ~in_sympy(conclusions))
        assert bool(resolution.exceptions(premises, conclusions)) == bool(theirs)
