"""Each rule changes the results of the note in which it fires, and leaves alone the one that it spares."""

import pytest

from melon_proofs.notes import policy, roles

TABLES = ((roles, "RULES"), (policy, "VERDICTS"), (policy, "SUSPECTS"))
RULES = [pytest.param(module, table, rule, id=rule.code) for module, table in TABLES for rule in getattr(module, table)]


@pytest.mark.parametrize(("module", "table", "rule"), RULES)
def test_a_rule_fires_in_its_example_and_spares_the_other(steps, monkeypatch, module, table, rule):
    fired, spared = steps(rule.fires), steps(rule.spares)
    monkeypatch.setattr(module, table, tuple(other for other in getattr(module, table) if other is not rule))
    assert steps(rule.fires) != fired
    assert steps(rule.spares) == spared
