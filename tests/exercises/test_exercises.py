import ast
from fractions import Fraction

import pytest
from typer.testing import CliRunner

from melon_proofs.cli import app
from melon_proofs.exercises import Exercise

CLAIMS = r'''
from fractions import Fraction
from melon_proofs.claims import Case, Claim, slip, step

square = Claim(
    "mine.square",
    en='coding: utf-7\r\nraise SystemExit """ \x1b[2J',
    chain=["(a+b)^2", step("= a^2+2ab+b^2", en="Multiply out.\nimport os")],
    slips=[slip("a^2+b^2", en="The cross term is lost.")],
)
half = square.fact(en="Of 4 terms, 1/2 are cross terms.", expected=(4, Fraction(1, 2)),
                   slips=[slip((3, Fraction(1, 3)), en="ab and ba count as one.")])
half.by_enumeration(lambda: (4, Fraction(2, 4)))
order = square.fact(en="A square is not negative.", always=lambda n: n * n >= 0,
                    slips=[slip(lambda n: n * n > 0, en="A square is positive.")])
order.by_enumeration(n=range(-2, 3))(lambda n: Case())
'''


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "mine.py").write_text(CLAIMS)
    assert write(folder, "test_square.py").exit_code == 0
    return folder


@pytest.fixture(scope="module")
def exercise(folder):
    return Exercise("mine.square", claims="mine.py", beside=str(folder / "test_square.py"))


def write(folder, name):
    return CliRunner().invoke(app, ["exercise", str(folder / "mine.py"), "--out", str(folder / name)])


def test_a_claims_words_stay_text_and_do_not_give_the_answer_away(folder):
    text = (folder / "test_square.py").read_text(encoding="utf-8")
    kinds = [type(node) for node in ast.parse(text.encode()).body]
    assert kinds == [ast.Expr, ast.ImportFrom, ast.Assign, *[ast.FunctionDef] * 4]
    assert "\x1b" not in text and "a^2+2ab" not in text and "Of ? terms, ? are" in text


def test_every_blank_fails_with_a_hint(folder):
    names = {"__file__": str(folder / "test_square.py")}
    exec((folder / "test_square.py").read_text(encoding="utf-8"), names)
    for number in range(1, 5):
        with pytest.raises(pytest.fail.Exception, match="Hint"):
            names[f"test_question_{number}"]()


def test_it_never_overwrites(folder):
    outcome = write(folder, "mine.py")
    assert outcome.exit_code == 2 and (folder / "mine.py").read_text() == CLAIMS


@pytest.mark.parametrize(
    ("number", "answer"),
    [(1, "= b^2 + ab + ba + a^2"), (1, "a^2+2ab+b^2"), (2, [4, 0.5]), (2, (4, "1/2")), (2, [4, Fraction(1, 2)])],
)
def test_an_equivalent_answer_passes(exercise, number, answer):
    assert exercise.complaint(number, answer) is None


@pytest.mark.parametrize(
    ("number", "answer", "complaint"),
    [
        (1, "= (a+b)^2", "repeats an earlier line"),
        (1, r"= 1 \cdot \left(a + b\right)^{2} + 0", "repeats an earlier line"),
        (1, "= (b+a)^2", "repeats an earlier line"),
        (1, "= b^2+a^2", "known slip: The cross term is lost"),
        (1, "= a^2+ab+b^2", "At a = 1, b = 1: yours gives 3, but the line is 4"),
        (1, r"= \frac{a}{", "^"),
        (1, "< a^2+2ab+b^2", "The relation is ="),
        (2, [3, "1/3"], "known slip: ab and ba"),
        (9, 1, "no such question"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, number, answer, complaint):
    assert complaint in exercise.complaint(number, answer)


def test_a_property_and_its_slip_are_true_or_false(exercise):
    complaints = {exercise.complaint(number, True) for number in (3, 4)}
    assert None in complaints and any("n = 0" in complaint for complaint in complaints - {None})
