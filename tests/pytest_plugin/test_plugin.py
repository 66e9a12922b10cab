import subprocess
import sys

CLAIMS = r"""
from melon_proofs import Claim, step

right = Claim("mine.right", zh="平方", chain=["(n+1)^2", step("= n^2+2n+1", zh="展开。")], slips=["n^2+1"])
right.by_enumeration(en="Count a square.", n=range(4))(lambda n: sum(n + 1 for _ in range(n + 1)))
wrong = Claim("mine.wrong", en="A wrong square", chain=["(n+1)^2 = n^2+1"])
unchecked = Claim("mine.unchecked")
unchecked.fact(expected=1)
"""


def pytest_in(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, encoding="utf-8").stdout


def test_it_costs_nothing_unless_it_is_used(tmp_path):
    (tmp_path / "test_plain.py").write_text(
        "import sys\ndef test_plain(pytestconfig):\n    assert pytestconfig.getoption('melon_book') is False\n"
        "    assert not {'numpy', 'sympy', 'melon_proofs.claims', 'melon_proofs.judge'} & set(sys.modules)"
    )
    assert "1 passed" in pytest_in(tmp_path)


def test_a_users_claims_are_named_tests_and_a_failure_can_be_replayed(tmp_path):
    (tmp_path / "test_mine.py").write_text(CLAIMS, encoding="utf-8")
    output = pytest_in(tmp_path, "-v", "--melon-explain", "--melon-lang", "zh")
    assert "test_mine.py::mine.right::witness by enumeration: Count a square PASSED" in output
    assert "2 failed, 3 passed" in output and "it has no witness" in output
    assert "n = 1" in output and "melon verify test_mine.py::mine.wrong" in output
    assert output.count("展开。") == 1


def test_failures_and_lessons_come_back_from_the_workers_of_xdist(tmp_path):
    (tmp_path / "test_mine.py").write_text(CLAIMS, encoding="utf-8")
    output = pytest_in(tmp_path, "-n", "2", "--melon-explain", "--melon-lang", "zh")
    assert "2 workers" in output and "2 failed, 3 passed" in output
    assert "melon verify test_mine.py::mine.wrong" in output and output.count("展开。") == 1


def test_the_book_and_notes_run_in_a_folder_with_no_tests(tmp_path):
    (tmp_path / "notes.md").write_text("$3 \\cdot 4 = 12$\n\n$3 \\cdot 4 + 1 = 14$\n\n$y := 2$\n")
    output = pytest_in(tmp_path, "--melon-book", "--melon-notes", "notes.md", "-v", "-k", "bootstrap-miss or notes.md")
    assert "melon-book::ch02.bootstrap-miss::proof" in output and "ch02.f1" not in output
    assert "1 failed" in output and "1 skipped" in output and "FAILED melon-notes::notes.md:3" in output


def test_notes_without_mathematics_do_not_pass(tmp_path):
    (tmp_path / "notes.md").write_text("Words alone.")
    assert "No mathematics was found" in pytest_in(tmp_path, "--melon-notes", "notes.md")


def test_a_note_that_cannot_be_read_fails(tmp_path):
    assert "absent.md cannot be read" in pytest_in(tmp_path, "--melon-notes", "absent.md")


def test_under_xdist_the_notes_are_checked_once(tmp_path):
    (tmp_path / "notes.md").write_text("$3 \\cdot 4 = 12$\n\n$3 \\cdot 4 + 1 = 14$\n")
    (tmp_path / "conftest.py").write_text(
        "from melon_proofs.pytest_plugin import note_tests\ncheck = note_tests.check\n"
        "note_tests.check = lambda paths: (print(file=open('calls', 'a'), flush=True), check(paths))[1]"
    )
    assert "1 failed, 1 passed" in pytest_in(tmp_path, "-n", "2", "--melon-notes", "notes.md")
    assert (tmp_path / "calls").read_text() == "\n"


def test_a_failed_comparison_reads_like_a_refuted_step(tmp_path):
    (tmp_path / "test_code.py").write_text(
        "from melon_proofs import agrees\ndef double(x): return x\ndef test_it(): assert agrees(double, '2x')"
    )
    assert "refuted double = 2x at x = 1 left double = 1 right 2x = 2" in " ".join(pytest_in(tmp_path).split())
