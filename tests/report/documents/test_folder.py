import json
from pathlib import Path

import pytest

from melon_proofs.report.documents import folder
from melon_proofs.report.documents.page import DocumentError


def contents(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}


@pytest.fixture
def out(tmp_path):
    folder.write(tmp_path / "out", {"a.md": b"one\n", "en/b.md": b"two\n"}, {})
    return tmp_path / "out"


def test_its_own_files_are_replaced_and_removed(out):
    folder.write(out, {"a.md": b"new\n"}, {}, obsolete=["en/b.md"])
    assert contents(out).keys() == {"a.md", folder.MANIFEST}
    assert (out / "a.md").read_bytes() == b"new\n"


@pytest.mark.parametrize(("name", "why"), [("mine.md", "did not write it"), ("en/b.md", "edited since")])
def test_a_file_of_the_users_stops_the_whole_run(out, name, why):
    (out / name).write_text("my own words")
    before = contents(out)
    with pytest.raises(DocumentError, match=f"{Path(name).name}: .*{why}"):
        folder.write(out, {"a.md": b"new\n", name: b"new\n"}, {})
    assert contents(out) == before


def test_an_edited_file_is_not_removed(out):
    (out / "a.md").write_text("my own words")
    folder.write(out, {}, {}, obsolete=["a.md"])
    assert (out / "a.md").read_text() == "my own words"


def test_line_ends_that_git_changed_are_no_edit(out):
    (out / "a.md").write_bytes(b"one\r\n")
    folder.write(out, {"a.md": b"new\n"}, {})
    assert (out / "a.md").read_bytes() == b"new\n"


def test_a_link_is_not_replaced(out):
    (out / "link.md").symlink_to(out / "missing")
    with pytest.raises(DocumentError, match="did not write"):
        folder.write(out, {"link.md": b"new"}, {})


def test_a_manifest_cannot_remove_a_file_outside_the_folder(out):
    (out.parent / "other").write_bytes(b"x")
    (out / folder.MANIFEST).write_text(json.dumps({"files": {"../other": folder.digest(b"x")}, "lessons": {}}))
    folder.write(out, {}, {}, obsolete=["../other"])
    assert (out.parent / "other").exists()


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("failing_move", range(6))
def test_a_failure_at_any_point_leaves_the_earlier_output_whole(out, monkeypatch, failure, failing_move):
    before, replace, moves = contents(out), Path.replace, iter(range(100))

    def unreliable(source, target):
        if next(moves) == failing_move:
            raise failure
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", unreliable)
    with pytest.raises((DocumentError, KeyboardInterrupt)):
        folder.write(out, {"a.md": b"new\n", "zh/c.md": b"three\n"}, {}, obsolete=["en/b.md"])
    assert contents(out) == before


@pytest.mark.parametrize("text", ["", "[]", '{"files": 3, "lessons": {}}'])
def test_a_damaged_manifest_is_named_and_kept(out, text):
    (out / folder.MANIFEST).write_text(text)
    with pytest.raises(DocumentError, match="damaged"):
        folder.write(out, {"a.md": b"new\n"}, {})
    assert (out / folder.MANIFEST).read_text() == text


@pytest.mark.parametrize("path", ["a.md", "a.md/below"])
def test_a_file_is_no_folder(out, path):
    with pytest.raises(DocumentError, match="a.md"):
        folder.write(out / path, {"x.md": b""}, {})
