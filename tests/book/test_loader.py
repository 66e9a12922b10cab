import pickle
import subprocess
import sys
from fractions import Fraction

import pytest

from melon_proofs.book.datasets import dataset
from melon_proofs.book.loader import NotFound, find
from melon_proofs.book.running import verify_each
from melon_proofs.claims import Source
from melon_proofs.results import Verdict

HEAD = "from melon_proofs.claims import Claim\n"


def ids(*selectors):
    return [entry.claim.id for entry in find(selectors)]


def test_an_id_comes_before_a_prefix_and_no_claim_comes_twice():
    assert ids("ch02.f1", "ch02.f1") == ["ch02.f1"]
    assert {"ch02.bootstrap-miss", "ch02.bootstrap-limit"} <= set(ids("ch02.bootstrap"))


def test_an_equation_number_finds_its_claim():
    assert "ch02.f1" in ids("2.10")
    assert "ch02.f1" not in ids("2.1")  # not the same number as 2.10
    with pytest.raises(NotFound, match="equation 2.100"):
        find(["2.100"])
    assert Source(equations="3.25–3.27, A.2-A.3").equation_numbers() == ["3.25", "3.26", "3.27", "A.2", "A.3"]


@pytest.mark.parametrize(
    ("selector", "message"),
    [("ch02.bootstrap-limt", "ch02.bootstrap-limit"), ("bootstrap", "ch02.bootstrap-miss"), ("99.1", "equation 99.1")],
)
def test_an_unknown_id_suggests_near_ones(selector, message):
    with pytest.raises(NotFound, match=message):
        find([selector])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1", "holds no claim"),
        ("\nx = (", r"mine.py:2: SyntaxError"),
        (HEAD + "a = Claim('../up')", r"mine.py:2: ValueError: the id"),
        (HEAD + "a, b = Claim('one'), Claim('one')", "2 claims with the id one"),
        (HEAD + "a = Claim('one')\n@a.by_enumeration\ndef count(m): pass", "takes m"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_a_bad_file_gets_a_clear_error(tmp_path, text, message):
    (tmp_path / "mine.py").write_text(text)
    with pytest.raises(NotFound, match=message):
        find([str(tmp_path / "mine.py")])


def test_a_witness_that_kills_its_process_costs_one_claim(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(
        HEAD + "import os\na, b = Claim('dies'), Claim('lives')\n"
        "a.fact(expected=1).by_enumeration(lambda: os._exit(9))\nb.fact(expected=1).by_enumeration(lambda: 1)"
    )
    entries = find([str(file)])
    assert pickle.loads(pickle.dumps(entries)) == entries
    dies, lives = verify_each(entries, jobs=2)
    assert (dies.verdict, lives.verdict) == (Verdict.UNDECIDED, Verdict.PROVED)
    assert lives.replay == f"melon verify {file}::lives"


def test_finding_a_claim_loads_only_its_chapter_and_listing_no_heavy_library():
    script = (
        "import sys; from melon_proofs.book.loader import find\n"
        "find(['ch02.f1']); print('melon_proofs.book.ch01' in sys.modules)\n"
        "find(); print({'sympy', 'scipy', 'hypothesis', 'matplotlib', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "set()"]


def test_a_table_has_exact_numbers_and_marks_its_gaps():
    assert dataset("watermelon_4_0").row(1)["density"] == Fraction(697, 1000)
    assert dataset("watermelon_4_0").floats("density", "sugar").shape == (30, 2)
    assert sum(cell is None for row in dataset("watermelon_2_0_alpha").rows for cell in row.values()) == 13
