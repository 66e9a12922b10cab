"""Each rule changes the results of the note in which it fires, and leaves alone the one that it spares."""

import pytest

from melon_proofs.notes import roles
from melon_proofs.notes.policy import suspects, verdicts

RULES = [pytest.param(table, rule, id=rule.code) for table in (roles, verdicts, suspects) for rule in table.RULES]


@pytest.mark.parametrize(("table", "rule"), RULES)
def test_a_rule_fires_in_its_example_and_spares_the_other(steps, monkeypatch, table, rule):
    fired, spared = steps(rule.fires), steps(rule.spares)
    monkeypatch.setattr(table, "RULES", tuple(other for other in table.RULES if other is not rule))
    assert steps(rule.fires) != fired
    assert steps(rule.spares) == spared
