import dataclasses

import pytest

from melon_proofs.formula.laws import LAWS, Law
from melon_proofs.formula.problem import LawUse
from melon_proofs.numeric.laws import TWINS, is_confirmed

OF_NUMBERS = ("support", "density", "cdf", "mgf", "power", "mean_log", "mean_log_complement")
OF_VECTORS = ("density", "mean", "covariance", "mean_log")


def uses_of(law):
    formulas = OF_NUMBERS if isinstance(law, Law) else OF_VECTORS
    moments = [LawUse(law.name, "moment", order) for order in range(1, 6) if isinstance(law, Law)]
    return moments + [LawUse(law.name, formula) for formula in formulas if getattr(law, formula)]


@pytest.fixture
def unremembered():
    is_confirmed.cache_clear()
    yield
    is_confirmed.cache_clear()


def test_each_law_has_a_twin():
    assert TWINS.keys() == LAWS.keys()


@pytest.mark.parametrize("name", LAWS)
def test_scipy_agrees_with_each_formula_of_a_row(name):
    assert [use for use in uses_of(LAWS[name]) if not is_confirmed(use)] == []


@pytest.mark.parametrize("name", ["Poisson", "gamma", "beta", "Dirichlet"])
def test_scipy_notices_an_error_of_a_thousandth_in_any_formula(name, monkeypatch, unremembered):
    law = LAWS[name]
    for use in (use for use in uses_of(law) if use.formula != "support"):
        right = getattr(law, use.formula)
        wrong = {use.formula: lambda *arguments, right=right: right(*arguments) * 1001 / 1000}
        monkeypatch.setitem(LAWS, name, dataclasses.replace(law, **wrong))
        assert not is_confirmed(use), use
