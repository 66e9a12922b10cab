"""The files in version_1/ are as `melon exercise` of version 1 wrote them."""

import runpy
import shutil
from pathlib import Path

import pytest

from melon_proofs.exercises import Exercise
from melon_proofs.exercises.questions import LineQuestion
from melon_proofs.exercises.version_1 import of_catalogue, released

FILES = Path(__file__).parent / "version_1"
F1_START, F1_LAST = r"\frac{2PR}{P+R}", r"\frac{2 TP}{m+TP-TN}"
MELONS = [["A", "*", 1], ["*", "*", 1], ["A", "*", "*"]]


def exercise_in(name, folder=FILES):
    return runpy.run_path(str(folder / f"{name}.txt"))["exercise"]


@pytest.mark.parametrize(
    ("name", "number", "right", "wrong"),
    [
        ("ch02.f1.en", 1, r"= \frac{2}{R^{-1} + 1/P}", r"= \frac{2}{P + R}"),
        ("ch02.f1.en", 2, r"= \frac{2}{1 + \frac{FP}{TP} + \frac{TP+FN}{TP}}", r"= \frac{2}{1 + \frac{TP+FN}{TP}}"),
        ("ch02.f1.en", 3, r"= \frac{2 TP}{FN + FP + TP + TP}", r"= \frac{2 TP}{TP + FP + FN}"),
        ("ch02.f1.en", 4, r"= \frac{2 TP}{TP - TN + m}", r"= \frac{2 TP}{m - TN}"),
        ("ch02.f1.en", 5, "= 0", "= 1"),
        ("ch02.holdout-repeats.zh", 1, r"= \mu", r"= \mu / p"),
        ("ch02.holdout-repeats.zh", 2, "= v / p", "= v"),
        ("ch01.version-space.en", 1, MELONS, MELONS[:2]),
        ("ch02.precision-recall-tradeoff.en", 3, False, True),
        ("ch02.precision-recall-tradeoff.en", 4, True, False),
        ("course", 1, "= a a+2ab+b^2 - 2b^2", "= a+2ab+b^2 - 2b^2"),
        ("course", 2, r"= a \cdot a + 2 a b - b^{2}", "= 2a + 2 a b - b^{2}"),
        ("course", 3, False, True),
        ("course", 4, True, False),
        ("course", 5, False, True),
        ("course", 6, [4, 0.5], [4, 2]),
    ],
)
def test_it_is_marked_on_the_questions_that_it_shows(name, number, right, wrong):
    exercise = exercise_in(name)
    assert exercise.complaint(number, right) is None
    assert exercise.complaint(number, wrong)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
@pytest.mark.parametrize("disguise", [rf"{F1_START} \cdot \frac{{2}}{{2}}", r"\frac{2 \cdot 2PR}{2(P+R)}"])
def test_the_start_times_two_halves_fills_no_blank(number, disguise):
    assert exercise_in("ch02.f1.en").complaint(number, disguise)


def test_the_last_line_fills_only_its_own_blank():
    exercise = exercise_in("ch02.f1.en")
    assert [exercise.complaint(number, F1_LAST) is None for number in (1, 2, 3, 4)] == [False, False, False, True]


def test_every_released_line_takes_its_own_filling():
    asked = {id: of_catalogue(id) for id in released()}
    assert len(asked) == 194 and sum(map(len, asked.values())) == 912
    for id, questions in asked.items():
        exercise = Exercise(id)
        for number, question in enumerate(questions, 1):
            if isinstance(question, LineQuestion):
                assert exercise.complaint(number, question.template.replace("___", question.hidden)) is None


def test_a_users_file_that_imports_a_claim_of_the_catalogue(tmp_path):
    (tmp_path / "mine.py").write_text("from melon_proofs.book.loader import find\nf1 = find(['ch02.f1'])[0].claim")
    assert Exercise("ch02.f1", claims="mine.py", beside=str(tmp_path / "x.py")).questions == of_catalogue("ch02.f1")


def test_a_claim_that_is_no_longer_read_shifts_no_question(tmp_path):
    shutil.copy(FILES / "course.txt", tmp_path)
    assert "no such file" in exercise_in("course", tmp_path).complaint(4, True)
    (tmp_path / "course.py").write_text((FILES / "course.py").read_text().replace("a^2+2ab", "a^2+(2ab"))
    assert {"never closed" in exercise_in("course", tmp_path).complaint(3, answer) for answer in (True, False)} == {
        True
    }
