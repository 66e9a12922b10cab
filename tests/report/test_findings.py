import json
from dataclasses import replace

import pytest

from melon_proofs.notes.regions import Unreadable
from melon_proofs.reasons.judging import Judging
from melon_proofs.report.findings import Findings, findings_github, findings_json, findings_text, statistics_text
from melon_proofs.results import Counterexample, StepResult, Suspect, Verdict

WRONG = StepResult(
    Verdict.REFUTED,
    "2(x+1)",
    "=",
    "2x-2",
    counterexample=Counterexample({"x": "0"}, "2", "-2"),
    edit="2(x+1)=2x+2",
    file="notes/a.md",
    line=7,
    source_line="So $2(x+1)=2x-2$.",
)
RIGHT = StepResult(Verdict.PROVED, "1+1", "=", "2", file="notes/b.md", line=3)
UNDECIDED = replace(RIGHT, verdict=Verdict.UNDECIDED, why=Judging.UNKNOWN_FUNCTION(name="f"))
SUSPECT = replace(RIGHT, verdict=Verdict.GIVEN, line=9, suspect=Suspect(Judging.UNKNOWN_FUNCTION(name="g")))
BROKEN = Unreadable("c.ipynb", "it is not valid JSON")


def text(findings, verbose=False):
    return "\n".join(map(str, findings_text(findings, verbose)))


def test_a_refuted_step_shows_its_place_source_values_and_edit():
    report = "".join(text(Findings([WRONG, RIGHT])).split(" "))
    for part in ["notes/a.md:7\n", "7|So$2(x+1)=2x-2$.\n", "atx=0\n", "left2(x+1)=2\n", "holdsas2(x+1)=2x+2\n"]:
        assert part in report
    assert "notes/b.md" not in report


def test_the_summary_counts_every_verdict():
    summary = "3 steps in 2 files: 1 refuted, 2 proved, 0 tested, 0 undecided, 0 given, 0 unread."
    assert summary in text(Findings([WRONG, RIGHT, RIGHT])).splitlines()


def test_the_summary_tells_checked_claims_from_unchecked_ones_and_from_declarations():
    report = text(Findings([WRONG, RIGHT, UNDECIDED, SUSPECT]))
    assert "0 unread. 1 suspect.\nOf 3 claims, 2 checked and 1 not checked. 1 step taken on trust" in report


def test_statistics_count_the_steps_by_their_reason():
    rows = str(statistics_text(Findings([UNDECIDED, RIGHT, UNDECIDED, SUSPECT]))).splitlines()
    assert [row.split() for row in rows] == [
        ["1", "proved"],
        ["2", "undecided", "unknown-function"],
        ["1", "given"],
        ["1", "suspect", "unknown-function"],
    ]


def test_suspects_show_after_the_refutations_and_other_steps_when_verbose():
    findings = Findings([UNDECIDED, SUSPECT, WRONG])
    assert text(findings).index("refuted") < text(findings).index("unknown function g")
    assert "unknown function f" not in text(findings)
    assert "the unknown function f" in text(findings, verbose=True)


def test_a_long_source_line_is_cut_around_the_step():
    report = text(Findings([replace(WRONG, source_line="a" * 900 + "$2(x+1)=2x-2$" + "b" * 900)]))
    assert "a$2(x+1)=2x-2$b" in report
    assert len(report) < 700


def test_unreadable_files_and_no_math_are_said_plainly():
    assert text(Findings([], [BROKEN], ["a.md"])).splitlines() == [
        "c.ipynb: cannot be read: it is not valid JSON",
        "No math in a.md.",
        "No math to check was found, so nothing was checked.",
    ]


@pytest.mark.parametrize(
    ("findings", "status"),
    [
        (Findings([RIGHT, UNDECIDED, SUSPECT], without_math=["a.md"]), 0),
        (Findings([WRONG], known=frozenset({0})), 0),
        (Findings([WRONG, WRONG], known=frozenset({0})), 1),
        (Findings([WRONG], [BROKEN]), 1),
        (Findings([SUSPECT], strict=True), 1),
        (Findings([SUSPECT], known=frozenset({0}), strict=True), 0),
        (Findings([], needs_math=False), 0),
        (Findings([RIGHT], [BROKEN]), 2),
        (Findings([], without_math=["a.md"]), 2),
    ],
)
def test_exit_status(findings, status):
    assert findings.exit_status == status


def test_a_mistake_in_the_baseline_is_counted_and_not_shown():
    findings = Findings([WRONG], known=frozenset({0}))
    assert text(findings).startswith("1 step in 1 file: 1 refuted (1 in the baseline),")
    assert list(findings_github(findings)) == [text(findings).replace("\n", " ")]
    assert "notes/a.md:7 (in the baseline)" in text(findings, verbose=True)


def test_json():
    document = json.loads(json.dumps(findings_json(Findings([WRONG], [BROKEN], ["d.md"]))))
    (step,) = document["steps"]
    assert (step["verdict"], step["line"], step["cell"], step["in_baseline"]) == ("refuted", 7, None, False)
    assert (document["version"], document["counts"]["refuted"], document["without_math"]) == (1, 1, ["d.md"])
    assert document["unreadable"] == [{"file": "c.ipynb", "cause": "it is not valid JSON"}]


def test_annotations(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    steps = [replace(WRONG, file=str(tmp_path / "a.md")), replace(WRONG, file="b.ipynb", cell=2), RIGHT, SUSPECT]
    assert [line.split("::")[1] for line in list(findings_github(Findings(steps, [BROKEN])))[:-1]] == [
        "error file=a.md,line=7,title=Refuted step",
        "error file=b.ipynb,title=Refuted step in cell 2%2C line 7",
        "warning file=notes/b.md,line=9,title=Suspect step",
        "error file=c.ipynb,title=File cannot be read",
    ]


def test_an_annotation_names_its_place_in_the_message_too():
    assert next(findings_github(Findings([WRONG]))).split("::")[2].startswith("notes/a.md:7: 2(x + 1) = ")


def test_users_text_stays_text():
    odd = "::warning::\x1b[2J[bold]%0A,line=1\n::error::x"
    step = replace(WRONG, file=odd, source_line=odd, left=odd, remark=odd)
    findings = Findings([step], [Unreadable(odd, odd)], [odd])
    report = text(findings)
    assert "\x1b" not in report
    assert "[bold]" in report
    assert not any(line.lstrip().startswith("::") for line in report.splitlines())
    annotation, _, _ = "\n".join(findings_github(findings)).splitlines()
    assert annotation.startswith(
        "::error file=%3A%3Awarning%3A%3A\ufffd[2J[bold]%250A%2Cline=1 %3A%3Aerror%3A%3Ax,line=7,"
    )
