import ast
import re
import runpy
from fractions import Fraction

import pytest
from typer.testing import CliRunner

from melon_proofs.claims import Words, printed
from melon_proofs.cli import app
from melon_proofs.exercises import Exercise
from melon_proofs.exercises.blanks import blank_in, fills
from melon_proofs.exercises.keys import key_of, questions_in
from melon_proofs.exercises.marking import mark
from melon_proofs.exercises.questions import LineQuestion, ValueQuestion, Working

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
    return runpy.run_path(str(folder / "test_square.py"))["exercise"]


def write(folder, name):
    return CliRunner().invoke(app, ["exercise", str(folder / "mine.py"), "--out", str(folder / name)])


def test_a_claims_words_stay_text_and_do_not_give_the_answer_away(folder):
    text = (folder / "test_square.py").read_text(encoding="utf-8")
    kinds = [type(node) for node in ast.parse(text.encode()).body]
    assert kinds == [ast.Expr, ast.ImportFrom, *[ast.FunctionDef] * 4, ast.Assign]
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
    [(1, "= b^2 + 2ab + a \\cdot a"), (1, "a^2+2ab+b^2"), (2, [4, 0.5]), (2, (4, "1/2")), (2, [4, Fraction(1, 2)])],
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
        (1, r"= (a+b)^2 \cdot \frac{2}{2}", "repeats an earlier line"),
        (1, "= a(a+b) + b(a+b)", "only the blank may change"),
        (2, [3, "1/3"], "known slip: ab and ba"),
        (9, 1, "no such question"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, number, answer, complaint):
    assert complaint in exercise.complaint(number, answer)


def test_a_property_and_its_slip_are_true_or_false(exercise):
    complaints = {exercise.complaint(number, True) for number in (3, 4)}
    assert None in complaints and any("n = 0" in complaint for complaint in complaints - {None})


@pytest.mark.parametrize(
    ("answer", "is_filling"),
    [
        (r"\frac{2}{x} + 1 - \left(a + b\right)^2", True),
        (r"1 + \dfrac 2 {x} - (\frac{2a}{2} + b)^{2}", True),
        (r"\frac{2}{x} + 1 - (b + 3a - 2a)^2", True),
        (r"\frac{4}{2x} + 1 - (a + b)^2", False),
        (r"\frac{2}{x} + 1 - (a + b)^2 \cdot \frac{2}{2}", False),
        (r"\frac{2}{x} + 1 - (a + b)^2 + 0", False),
        (r"\frac{2}{x} + 1 - (a + 2b - 1b)^2", False),
        (r"\frac{2}{x} + 1 - (b)^2", False),
    ],
)
def test_only_the_blank_may_change(answer, is_filling):
    line = r"\frac{2}{x} + 1 - \left(a + b\right)^2"
    at = line.index("a + b")
    assert fills(answer, line, (at, at + 1)) is is_filling


@pytest.mark.parametrize("line", [r"\mathbb{I}(z < 0)", r"c \|x - y\|^2", r"\max(a, b)"])
def test_a_blank_is_no_piece_of_notation(line):
    assert line[slice(*blank_in(line, "1"))] == line


def test_the_file_is_marked_alike_when_its_claim_has_gone(tmp_path):
    (tmp_path / "mine.py").write_text(CLAIMS)
    write(tmp_path, "test_square.py")
    (tmp_path / "mine.py").unlink()
    exercise = runpy.run_path(str(tmp_path / "test_square.py"))["exercise"]
    assert exercise.complaint(1, "aa+2ab+b^2") is None and exercise.complaint(1, "a+2ab+b^2")


def test_a_key_keeps_every_kind_of_value():
    value = {(1, "甲"): frozenset({Fraction(1, 3), -(7**6000)}), 2: (printed("4.0%"), True, float("inf"), 1j, slice(3))}
    (question,) = questions_in(key_of([ValueQuestion(Words("a"), value, (), Words())]))
    assert question.expected == value


def test_a_damaged_key_says_so():
    assert "damaged" in Exercise("mine.square", key=key_of([])[:-6]).complaint(1, 1)


def test_a_claim_with_only_chinese_gets_a_chinese_exercise(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from melon_proofs.claims import Claim, step\n"
        "c = Claim('mine.c', zh='完全平方', chain=['(a+b)^2', step('= a^2+2ab+b^2', zh='展开。')])",
        encoding="utf-8",
    )
    write(tmp_path, "test_c.py")
    names = runpy.run_path(str(tmp_path / "test_c.py"))
    assert "换成" in names["__doc__"] and "提示：展开" in names["exercise"].complaint(1, "___")
    assert not re.search("[a-z]{4} [a-z]", names["exercise"].complaint(1, "(a +"))


def test_the_definition_of_the_start_fills_no_later_blank():
    working = Working(Words(), (), ("S = x (x + 1) - x",), ("S", "x^2 + x - x", "x^2"), ("=",) * 3, ())
    exercise = Exercise("x", key=key_of([LineQuestion(working, 2, Words(), ((0, 3),))]))
    assert "repeats" in exercise.complaint(1, "(x (x + 1) - x) 2/2") and exercise.complaint(1, "x x") is None


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        (Fraction(1, 2**40), 2.0**-40, 0.0),
        (Fraction(1, 3**30), 3.0**-30, 2.0**-40),
        (3e-17, 0, 1e-6),
        ({"p": (frozenset({Fraction(1, 3**30)}),)}, {"p": [[3.0**-30]]}, {"p": [[0.0]]}),
        (0, 0.1 + 0.2 - 0.3, 1e-6),
    ],
)
def test_a_small_value_needs_as_many_right_digits_as_a_large_one(expected, right, wrong):
    question = ValueQuestion(text=Words("How much?"), method=Words("Count."), expected=expected, slips=())
    assert not mark(question, right) and mark(question, wrong)
