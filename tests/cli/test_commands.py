import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import melon_proofs
from melon_proofs import claims
from melon_proofs.cli import app

STEP_FIELDS = {"verdict", "left", "relation", "right", "reason", "counterexample", "assuming", "cases", "file", "line"}
CLAIMS = r"""
from melon_proofs import Case, Claim, slip, step

print("loading")
odd = Claim(
    "mine.odd",
    en="Odd numbers [bold]add[/bold] up \x1b[2J",
    given=[r"n \in \mathbb{N}", r"n \ge 1"],
    chain=[r"\sum_{k=1}^{n} (2k - 1)", step("= RESULT", en="Pair them.")],
    slips=[slip("2n", en="Doubled.")],
)

@odd.by_enumeration(en="Add them.", n=range(1, 6))
def added(n):
    print("adding")
    return Case(sum(range(1, 2 * n, 2)))

double = Claim("mine.double", en="Doubling", chain=["x + x", step("= 2x", en="Count.")])
"""


def melon(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    return result.exit_code, result.stdout, result.stderr


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8", timeout=300, **options)


@pytest.fixture
def claims_file(tmp_path):
    def written(result="n^2"):
        (tmp_path / "mine.py").write_text(CLAIMS.replace("RESULT", result))
        return str(tmp_path / "mine.py")

    return written


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["prove", "x + x = 2x"], 0),
        (["prove", "-x - x = -2x"], 0),
        (["prove", "--given", "-h > 0", "-h = |h|"], 0),
        (["prove", "x = 2x"], 1),
        (["prove", "x = (2x"], 2),
        (["prove", ""], 2),
        (["prove", "f(x) = f(y)"], 3),
        (["prove"], 2),
        (["prove", "x = x", "--gvien", "x > 0"], 2),
        (["prove", "x = x", "--seed", "-1"], 2),
        (["derive", "-x - x"], 0),
        (["derive", "x = 1"], 2),
        (["derive", "x", "--in", "("], 2),
        (["derive", r"\sum_{k=1}^{n} \frac{1}{k}"], 3),
        (["verify", "no-such-claim"], 2),
        (["verify", "no-such-file.py"], 2),
        (["verify", "--jobs", "0"], 2),
    ],
)
def test_exit_statuses(arguments, status):
    assert melon(*arguments)[0] == status


def test_a_counterexample_is_formula_then_numbers_then_result():
    assert melon("prove", "(a+b)^2 = a^2 + b^2")[1].splitlines() == [
        "refuted   (a + b)² = a² + b²",
        "          at        a = 1, b = 1",
        "          left      (a + b)² = (1 + 1)² = 4",
        "          right     a² + b² = 1² + 1² = 2",
    ]


@pytest.mark.parametrize(("before", "width"), [("x + ", 4), (r"\text{好瓜} + ", 14)])
def test_the_caret_stands_under_the_fault(before, width):
    _, formula, caret = melon("prove", before + "(1 = 2")[1].splitlines()
    assert caret.index("^") - formula.index(before) == width


def test_assumptions_and_lemmas_are_shown():
    assert "assuming  x ≠ 0" in melon("prove", r"\frac{x}{x} = 1")[1]
    assert "lemma     Counting functions" in melon("prove", r"\sum_{f \in \{0,1\}^n} 1 = 2^n")[1]


def test_a_derivation_shows_its_lines_and_its_latex():
    shown = melon("derive", "2P", "--given", r"P = \frac{a}{2b}")[1]
    assert "proved    = a/b" in shown and r"LaTeX     \frac{a}{b}" in shown and "assuming  b ≠ 0" in shown


def test_json_of_prove_and_derive():
    refuted = json.loads(melon("prove", "x = 2x", "--format", "json")[1])
    assert refuted["version"] == 1 and set(refuted["steps"][0]) >= STEP_FIELDS | {"cell"}
    assert refuted["steps"][0]["counterexample"]["at"] == {"x": "1"}
    assert json.loads(melon("derive", r"\int_0^2 x \, dx", "--format", "json")[1])["result"] == "2"
    assert json.loads(melon("derive", "(", "--format", "json")[1])["result"] is None


def test_list_takes_a_prefix_and_suggests_near_ids():
    listed = json.loads(melon("list", "ch02.boot", "--format", "json")[1])["claims"]
    assert len(listed) > 1 and all(claim["id"].startswith("ch02.boot") and claim["title"] for claim in listed)
    assert "ch02.bootstrap-limit" in melon("list", "ch02.botstrap-limit")[2]


def test_verify_gives_the_same_json_with_one_job_or_two(claims_file):
    one, two = (melon("verify", claims_file(), "--format", "json", "--mutants", "--jobs", jobs) for jobs in "12")
    assert one[:2] == two[:2] and one[0] == 0
    odd = json.loads(one[1])["claims"][0]
    assert (odd["id"], odd["verdict"], odd["slips"][0]["verdict"]) == ("mine.odd", "proved", "refuted")
    assert ("enumeration", 5) in [(evidence["method"], evidence["cases"]) for evidence in odd["evidence"]]
    assert odd["mutants"]["made"] == odd["mutants"]["killed"] > 0


def test_verify_names_the_wrong_step_and_how_to_replay_it(claims_file):
    status, shown, _ = melon("verify", claims_file("n^3"), "--jobs", "1")
    assert status == 1
    assert "(2k − 1) = n³" in shown and "n = 2" in shown and "replay    melon verify" in shown
    assert shown.endswith("2 claims: 1 proved, 1 refuted.\n")


@pytest.mark.parametrize("command", ["list", "verify"])
def test_a_claim_s_text_stays_text(claims_file, command):
    shown = melon(command, claims_file() + "::mine.odd")[1]
    assert "[bold]add[/bold]" in shown and "\x1b" not in shown and "adding" not in shown


def test_the_public_names_exist():
    assert set(claims.__all__) < set(melon_proofs.__all__)
    assert all(getattr(melon_proofs, name).__name__ == name for name in melon_proofs.__all__)


@pytest.mark.parametrize("arguments", [["--help"], ["list"], ["prove", "x + x = 2x"]])
def test_the_command_s_own_process_loads_no_sympy(arguments):
    run = python("-X", "importtime", "-m", "melon_proofs", *arguments)
    assert run.returncode == 0 and "melon_proofs.cli" in run.stderr and "sympy" not in run.stderr


def test_prove_works_from_a_script_with_no_guard(tmp_path):
    (tmp_path / "script.py").write_text("from melon_proofs import prove\nprint(prove('x + x = 2x').verdict)")
    run = python("script.py", cwd=tmp_path)
    assert (run.stdout, run.stderr) == ("proved\n", "")


def capped():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["prove", "9^{9^{9^9}} = 1"], 3, "too large"),
        (["prove", "(10^9)! = (10^9)! + x"], 3, ""),
        (["prove", r"\sum_{k=1}^{10^{12}} \sqrt{k} = 1"], 3, "limit"),
        (["prove", "(" * 5000 + "x" + ")" * 5000 + " = x"], 2, "nest"),
        (["prove", "x + " * 10_000 + "x = x"], 2, "characters"),
        (["derive", "(10^9)!"], 3, "Nothing was derived"),
    ],
    ids=["tower", "factorial", "long sum", "brackets", "long formula", "derived factorial"],
)
def test_input_past_a_limit_is_refused_within_two_gigabytes(arguments, status, words):
    run = python("-m", "melon_proofs", *arguments, preexec_fn=capped)
    assert (run.returncode, run.stderr.replace("Proving", "")) == (status, "")
    assert words in run.stdout and len(run.stdout) < 1000


MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"(?ms)^\$ melon ([^\n]+)\n(.*?)(?=^\$ |^```)", MANUAL)


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[command[:30] for command, _ in EXAMPLES])
def test_the_manual_shows_real_output(command, shown):
    assert melon(*shlex.split(command))[1] == shown
