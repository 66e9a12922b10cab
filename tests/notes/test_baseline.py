import json
from dataclasses import replace
from pathlib import Path

import pytest

from melon_proofs.notes.baseline import Baseline, BaselineError
from melon_proofs.notes.regions import Unreadable
from melon_proofs.reasons.judging import Judging
from melon_proofs.results import StepResult, Suspect, Verdict


def wrong(file="a.md", line=1, right="3"):
    return StepResult(Verdict.REFUTED, "1 + 1", "=", right, file=file, line=line)


def record(steps, paths=(".",), unreadable=()):
    Baseline(Path("old.json"), missing_ok=True).record(steps, map(Path, paths), unreadable)
    return Baseline(Path("old.json"))


@pytest.fixture(autouse=True)
def in_a_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_moved_mistake_is_known_and_a_copy_a_change_or_another_file_is_new():
    steps = [wrong(right="4"), wrong(line=40, right=" 3\n"), wrong(line=50), wrong("b.md")]
    assert record([wrong()]).known(steps) == {1}


def suspect():
    return replace(wrong(), verdict=Verdict.GIVEN, suspect=Suspect(Judging.UNKNOWN_FUNCTION(name="f")))


def test_a_suspect_is_held_until_it_is_refuted():
    assert record([suspect()]).known([suspect(), suspect(), wrong()]) == {0}


def test_the_first_format_opens_whole_and_also_holds_a_mistake_that_is_now_a_suspect(write):
    entry = {"file": "a.md", "step": "1+1=3", "count": 2}
    path = write("old.json", json.dumps({"format": "melon-baseline", "version": 1, "refuted": [entry]}))
    assert Baseline(path).known([suspect(), suspect(), wrong()]) == {0, 2}


def test_an_undecided_step_is_not_recorded():
    assert not record([StepResult(Verdict.UNDECIDED, "1 + 1", "=", "3", file="a.md")]).known([wrong()])


def test_the_working_folder_does_not_matter(tmp_path, monkeypatch):
    (tmp_path / "notes").mkdir()
    record([wrong("notes/第一章.md")])
    monkeypatch.chdir("notes")
    assert Baseline(Path("../old.json")).known([wrong("第一章.md")]) == {0}
    assert Baseline(Path("../old.json")).known([wrong(str(tmp_path / "notes/第一章.md"))]) == {0}


def test_recording_replaces_only_what_was_checked(write):
    write("one/broken.md", "")
    steps = [wrong("one/fixed.md"), wrong("one/broken.md"), wrong("two/a.md")]
    record(steps)
    assert record([], ["one"], [Unreadable("one/broken.md", "it is not text")]).known(steps) == {1, 2}


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("# My notes", "not a baseline"),
        ('{\n"format": "melon-baseline",\n<<<<<<< HEAD\n', "not valid JSON at line 3"),
        ('{"version": 1, "steps": []}', "not a baseline"),
        ('{"format": "melon-baseline", "version": 2}', "not of version 1"),
        ('{"format": "melon-baseline", "version": 1, "refuted": [{"file": 1}]}', "damaged"),
    ],
)
def test_another_file_is_never_written_over(write, content, complaint):
    path = write("old.json", content)
    with pytest.raises(BaselineError, match=complaint):
        record([wrong()])
    assert path.read_text() == content


def test_a_missing_baseline_or_folder_is_an_error():
    with pytest.raises(BaselineError, match="no such file"):
        Baseline(Path("old.json"))
    with pytest.raises(BaselineError, match="folder does not exist"):
        Baseline(Path("gone/old.json"), missing_ok=True)


def test_a_failed_write_leaves_the_old_baseline_whole(tmp_path, monkeypatch):
    record([wrong()])

    def fill_the_disk(path, *_, **__):
        path.write_bytes(b"{")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", fill_the_disk)
    with pytest.raises(BaselineError, match="No space"):
        record([])
    assert [path.name for path in tmp_path.iterdir()] == ["old.json"]
    assert json.loads(Path("old.json").read_text())["refuted"] == [{"file": "a.md", "step": "1+1=3", "count": 1}]
