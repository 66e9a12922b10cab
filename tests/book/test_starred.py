"""The central results of the study notes: proved for every size, derived by the engine, and sensitive to change."""

import math
import re
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from melon_proofs import derive, prove
from melon_proofs.book.ch02 import f_measures
from melon_proofs.book.loader import find
from melon_proofs.claims import Claim, step
from melon_proofs.claims.verification import verified, verify
from melon_proofs.cli import app
from melon_proofs.judge import Options
from melon_proofs.results import Verdict

STARRED = [
    "ch01.hypothesis-count",
    "ch01.no-free-lunch",
    "ch02.error-accuracy",
    "ch02.bootstrap-limit",
    "ch02.f1",
    "ch02.f-beta",
    "ch02.f-beta-weighting",
]
UNSEEN_TOTAL = r"2^{|\mathcal{X}|-1} \sum_{x \in \mathcal{X}-X} P(x)"


def claim_of(id):
    (entry,) = find([id])
    return entry.claim


@pytest.mark.parametrize("id", STARRED)
def test_it_is_proved_and_has_other_evidence(id):
    result = verified(claim_of(id))
    assert result.verdict is Verdict.PROVED, result.reason
    assert {found.method for found in result.evidence} & {"enumeration", "simulation"}


@pytest.mark.parametrize(
    ("id", "place", "names", "closed_form"),
    [
        ("ch01.hypothesis-count", 0, [], r"\prod_{j=1}^{d} (n_j + 1) + 1"),
        ("ch01.no-free-lunch", 0, [], UNSEEN_TOTAL),
        ("ch01.no-free-lunch", 1, [], UNSEEN_TOTAL),
        ("ch02.bootstrap-limit", 0, [], r"\frac{1}{e}"),
        ("ch02.f1", 0, ["TP", "TN", "m"], r"\frac{2TP}{m+TP-TN}"),
        ("ch02.f-beta", 0, ["TP", "FP", "FN", r"\beta"], r"\frac{(1+\beta^2)TP}{(1+\beta^2)TP+\beta^2 FN+FP}"),
        ("ch02.f-beta", 2, [], "P"),
        ("ch02.f-beta", 3, [], "R"),
        ("ch02.f-beta-weighting", 1, [], r"\operatorname{sign}((\beta-1)(R-P))"),
    ],
)
def test_the_engine_derives_it_from_the_first_line_alone(id, place, names, closed_form):
    formula = claim_of(id).statements[place]
    given = [*formula.given, *formula.where]
    found = derive(formula.chain[0].latex, given, names).result
    assert found and letters(found) == letters(closed_form)
    assert prove(f"{found} = {closed_form}", given).verdict is Verdict.PROVED


def letters(latex):
    """The names and the operators, so that the first line cannot pass for its own closed form."""
    return set(re.findall(r"\\(?:sum|prod|lim|beta)|[A-Z]{2}|\b[a-zA-Z]\b", latex)) - set("ijk")


def with_a_constant_changed(lines):
    """Each chain in which one number is raised by one in its last place, with the place of the changed line."""
    for place, line in enumerate(lines):
        for number in re.finditer(r"\d+", line.latex):
            raised = f"{int(number[0]) + 1:0{len(number[0])}}"
            changed = replace(line, latex=line.latex[: number.start()] + raised + line.latex[number.end() :])
            yield place, [*lines[:place], changed, *lines[place + 1 :]]


@pytest.mark.parametrize("id", STARRED)
def test_a_changed_constant_fails_and_its_step_is_named(id):
    statements = verified(claim_of(id)).statements
    assert list(with_a_constant_changed(statements[0].lines))
    for formula in statements:
        for place, (first, *rest) in with_a_constant_changed(formula.lines):
            chain = [first.latex, *(step(f"{line.relation} {line.latex}") for line in rest)]
            changed = Claim(id, given=formula.given, where=formula.where, chain=chain)
            result = verify(changed, Options(prove=False))
            if result.verdict.holds and formula is not statements[0]:
                # A side remark may stay true, as when an indicator's square becomes its cube.
                assert verify(changed).verdict is Verdict.PROVED, chain
            else:
                assert not result.verdict.holds, chain
                assert re.match(f"step ({place}|{place + 1}) is ", result.reason), chain


def test_melon_verify_exits_1_and_shows_the_changed_step(tmp_path):
    source = Path(f_measures.__file__).read_text(encoding="utf-8")
    changed = tmp_path / "changed.py"
    changed.write_text(source.replace(r"\frac{2}{\frac{TP+FP}", r"\frac{3}{\frac{TP+FP}"), encoding="utf-8")
    result = CliRunner().invoke(app, ["verify", f"{changed}::ch02.f1"])
    assert result.exit_code == 1
    assert "step 2 is refuted" in result.stdout


def test_the_simulation_tells_the_term_at_a_hundred_from_its_limit():
    (simulation,) = [
        found for found in verified(claim_of("ch02.bootstrap-limit")).evidence if found.kind == "simulation"
    ]
    (point,) = [point for point in simulation.points if point.at["m"] == 100]
    assert abs(point.value - 0.99**100) < point.margin < abs(point.value - math.exp(-1))


def test_deep_no_free_lunch_reports_the_targets_of_30_points_as_cases():
    result = verify(claim_of("ch01.no-free-lunch"), deep=True)
    assert result.verdict is Verdict.PROVED
    assert 2**30 in [found.cases for found in result.evidence]
