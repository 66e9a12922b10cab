"""Running a student's file. This is the inside of a worker, which may hang or die at any call."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from melon_proofs.exercises.exercise import Exercise
from melon_proofs.exercises.keys import key_of, questions_in
from melon_proofs.exercises.marking import mark
from melon_proofs.exercises.questions import NoQuestions

Value = TypeVar("Value")


@dataclass(frozen=True)
class Trouble:
    """Why a file or a question gave no answer."""

    text: str


@dataclass
class _Collector:
    """Stands in for the file's exercise, and takes down its answers."""

    answers: list[tuple[int, Any]] = field(default_factory=list)

    def check(self, number: int, answer: Any) -> None:
        self.answers.append((number, answer))


def load(path: Path) -> Trouble | None:
    names = _names_in(path)
    return names if isinstance(names, Trouble) else None


def own_key(path: Path) -> str | Trouble:
    if isinstance(names := _names_in(path), Trouble):
        return names
    if not isinstance(exercise := names.get("exercise"), Exercise):
        return Trouble("it holds no exercise")
    try:
        return key_of(exercise.questions)
    except NoQuestions as error:
        return Trouble(str(error))


def is_right(path: Path, number: int, key: str) -> bool | Trouble:
    """Whether the question's own test gives an answer, and none but right ones."""
    if isinstance(names := _names_in(path), Trouble):
        return names
    test = names.get(f"test_question_{number}")
    if test is None:
        return Trouble("its test is missing")
    collector = _Collector()

    def answered() -> bool:
        names["exercise"] = collector
        test()
        answers = [answer for asked, answer in collector.answers if asked == number]
        return bool(answers) and not any(mark(questions_in(key)[number - 1], answer) for answer in answers)

    return _guarded(answered)


@cache
def _names_in(path: Path) -> dict[str, Any] | Trouble:
    def run() -> dict[str, Any]:
        os.chdir(path.parent)
        exec(compile(path.read_bytes(), path.name, "exec", dont_inherit=True), vars(module))
        return vars(module)

    sys.dont_write_bytecode = True
    sys.path.append(str(path.parent))
    module = sys.modules["melon_answers"] = ModuleType("melon_answers")
    module.__file__ = str(path)
    return _guarded(run)


def _guarded(action: Callable[[], Value]) -> Value | Trouble:
    try:
        return action()
    except BaseException as error:  # a student may also call exit()
        return Trouble(f"{type(error).__name__}: {error}".removesuffix(": "))
