import csv
import io
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from melon_proofs.claims import Words
from melon_proofs.cli import app
from melon_proofs.exercises.classes import Marks, Sheet
from melon_proofs.exercises.keys import key_of
from melon_proofs.exercises.questions import ValueQuestion
from melon_proofs.exercises.score_sheet import sheet_csv, sheet_text


def paper(first, second, expected=(1, 2)):
    key = key_of([ValueQuestion(Words(), value, (), Words()) for value in expected])
    return (
        "import os\nfrom melon_proofs.exercises import Exercise\n"
        f"def test_question_1():\n    {first}\ndef test_question_2():\n    {second}\n"
        f"exercise = Exercise('x', key={key!r})\n"
    )


ONE, TWO = "exercise.check(1, 1)", "exercise.check(2, 2)"


def hand_in(folder, papers):
    for student, text in papers.items():
        (folder / student).mkdir(parents=True)
        if text:
            (folder / student / "test_x.py").write_text(text)


def marked(tmp_path, *arguments):
    outcome = CliRunner().invoke(app, ["mark", *map(str, arguments), "--csv", str(tmp_path / "s.csv"), "-j", "1"])
    assert outcome.exit_code == 0, outcome.output
    rows = csv.DictReader((tmp_path / "s.csv").read_text(encoding="utf-8-sig").splitlines())
    return outcome.stdout, {row["student"]: (int(row["total"]), row["notes"]) for row in rows}


def test_one_students_trouble_costs_only_that_student(tmp_path):
    papers = {
        "absent": "",
        "broken": paper("(", TWO),
        "dies": paper("os._exit(3)", TWO),
        "hangs": paper("import time; time.sleep(600)", TWO),
        "noisy": paper(f"os.write(1, b'noise' * 10**6); {ONE}", "exit()"),
        "tries": paper("pass", f"exercise.check(2, 3); {TWO}"),
        "张三": paper(ONE, TWO),
    }
    hand_in(tmp_path / "class", papers)
    shown, scores = marked(tmp_path, tmp_path / "class", "--timeout", 5)
    assert [score for score, _ in scores.values()] == [0, 0, 1, 1, 1, 0, 2]
    for student, note in [("absent", "not handed"), ("broken", "Syntax"), ("dies", "status 3"), ("hangs", "stopped")]:
        assert note in scores[student][1]
    assert "noise" not in shown and "2/2" in shown and not list(tmp_path.rglob("__pycache__"))


def test_a_changed_key_is_noted_and_the_original_decides(tmp_path):
    hand_in(tmp_path, {"alice": paper(ONE, TWO), "bob": paper("exercise.check(1, 7)", TWO, expected=(7, 2))})
    assert "differ" in marked(tmp_path / "first", tmp_path / "alice", tmp_path / "bob")[1]["bob"][1]
    assert marked(tmp_path, tmp_path / "bob", "--original", tmp_path / "alice")[1] == {"bob": (1, "")}


def test_a_file_of_version_1_is_marked(tmp_path):
    released = (Path(__file__).parent / "version_1" / "ch02.f1.en.txt").read_text()
    hand_in(tmp_path / "class", {"alice": released.replace('"= ___"', '"= 0"')})
    assert "1/5" in marked(tmp_path, tmp_path / "class")[0]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [(["."], "no folder holds"), (["s.csv"], "is no folder"), ([".", "--csv", "s.csv"], "exists")],
)
def test_bad_input_loses_nothing(tmp_path, monkeypatch, arguments, complaint):
    monkeypatch.chdir(tmp_path)
    Path("s.csv").write_text("mine")
    outcome = CliRunner().invoke(app, ["mark", *arguments])
    assert outcome.exit_code == 2 and complaint in outcome.stderr and Path("s.csv").read_text() == "mine"


def test_names_stay_text():
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "007", "＝1", 'a;"=1', "\x1b[2J", "李四", 'O"Neil, Jo']
    sheet = Sheet({"=x.py": 2}, {name: {"=x.py": Marks(1, notes=("\n=2",))} for name in names})
    head, *rows = csv.reader(io.StringIO(sheet_csv(sheet)))
    assert [row[0] for row in rows] == [
        *("'=1+1", "'+1", "'-1", "'@SUM(A1)", "' =1", "'007", "'＝1", "a;'\"=1", "'\ufffd[2J", "李四", 'O"Neil, Jo')
    ]
    assert head[1] == "'=x.py" and rows[0][1:] == ["1", "1", "2", "'=x.py:  =2"]
    assert "\x1b" not in sheet_text(sheet)


def test_pytest_takes_two_folders_with_equal_file_names(tmp_path):
    hand_in(tmp_path, {"alice": paper(ONE, TWO), "bob": paper(ONE, "exercise.check(2, 3)")})
    run = subprocess.run([sys.executable, "-m", "pytest", "alice", "bob"], cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed, 3 passed" in run.stdout and "FAILED bob/test_x.py::test_question_2" in run.stdout
