"""Marking a class. Each file runs in a process of its own, so that what it does costs nobody else."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar, cast

from melon_proofs import limits
from melon_proofs.exercises import running
from melon_proofs.exercises.keys import questions_in
from melon_proofs.exercises.running import Trouble
from melon_proofs.reasons import Reason
from melon_proofs.workers import run_each
from melon_proofs.workers.process import START_SECONDS, Ended, Raised, Request, Worker, loading, receive, stop

_LONGEST_NOTE = 120

Value = TypeVar("Value")


class CannotMark(ValueError):
    """The message is for the teacher."""


@dataclass(frozen=True)
class Paper:
    """One student's copy of one exercise."""

    path: Path
    key: str | None  # the teacher's; with none, the file's own
    seconds: float


@dataclass(frozen=True)
class Marks:
    right: int = 0
    key: str | None = None  # that it was marked with
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sheet:
    questions: dict[str, int]  # how many each exercise has, by its file's name
    students: dict[str, dict[str, Marks]]


Tracker = Callable[[Iterable[Marks], int], Iterable[Marks]]


def mark_class(
    folders: Sequence[Path],
    originals: Sequence[Path] = (),
    *,
    seconds: float,
    jobs: int | None = None,
    track: Tracker = lambda marks, _: marks,
) -> Sheet:
    """`folders` are the students', or the one that holds them. Raises CannotMark."""
    handed_out = [file for path in originals for file in (_exercises_in(path) if path.is_dir() else [path])]
    if originals and not handed_out:
        raise CannotMark(f"{originals[0]} holds no exercise")
    students = _students(folders, leave_out=originals)
    keys = {file.name: _original_key(file, seconds) for file in handed_out}
    names = sorted(keys or {file.name for folder in students.values() for file in _exercises_in(folder)})
    if not names:
        raise CannotMark("no folder holds a file that `melon exercise` wrote")
    papers = [Paper(folder / name, keys.get(name), seconds) for folder in students.values() for name in names]
    marked = list(track(run_each(mark_paper, papers, jobs, _lost), len(papers)))
    columns = {name: _compared(marked[at :: len(names)], keys.get(name)) for at, name in enumerate(names)}
    return Sheet(
        {name: count for name, (count, _) in columns.items()},
        {student: {name: marks[at] for name, (_, marks) in columns.items()} for at, student in enumerate(students)},
    )


def _students(folders: Sequence[Path], leave_out: Sequence[Path]) -> Mapping[str, Path]:
    for folder in folders:
        if not folder.is_dir():
            raise CannotMark(f"{folder} is no folder. Give the class's folder, or one for each student.")
    if len(folders) == 1:
        inside = [path for path in _listed(folders[0]) if path.is_dir() and path.name != "__pycache__"]
        folders = inside if any(map(_exercises_in, inside)) or not _exercises_in(folders[0]) else folders
    not_students = {path.resolve() for path in leave_out}
    found = {folder.resolve(): folder for folder in folders if folder.resolve() not in not_students}
    namesakes = Counter(folder.name for folder in found)
    return {folder.name if namesakes[folder.name] == 1 else str(given): folder for folder, given in found.items()}


def _listed(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError:
        return []


def _exercises_in(folder: Path) -> list[Path]:
    return [path for path in _listed(folder) if path.suffix == ".py" and _is_exercise(path)]


def _is_exercise(path: Path) -> bool:
    """By its import, and not by parsing it: a file with a syntax error still belongs on the sheet."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return b"melon_proofs.exercises" in file.read(limits.FILE_BYTES)
    return False


def _original_key(path: Path, seconds: float) -> str:
    with _Runner(path.absolute(), seconds) as runner:
        key = runner.call(running.own_key)
    if isinstance(key, Trouble):
        raise CannotMark(f"{path}: {key.text}")
    return key


def mark_paper(paper: Paper) -> Marks:
    if not paper.path.is_file():
        return Marks(notes=("not handed in",))
    with _Runner(paper.path, paper.seconds) as runner:
        key = runner.call(running.load) or paper.key or runner.call(running.own_key)
        if isinstance(key, Trouble):
            return Marks(notes=(_short(key.text),))
        numbers = range(1, len(questions_in(key)) + 1)
        outcomes = {number: runner.call(running.is_right, number, key) for number in numbers}
    notes = [f"question {n}: {_short(outcome.text)}" for n, outcome in outcomes.items() if isinstance(outcome, Trouble)]
    return Marks(sum(outcome is True for outcome in outcomes.values()), key, tuple(notes))


def _lost(_: Paper, reason: Reason) -> Marks:
    return Marks(notes=(reason.text(),))


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_NOTE else text[:_LONGEST_NOTE] + "…"


def _compared(marked: list[Marks], original: str | None) -> tuple[int, list[Marks]]:
    """An exercise's number of questions, and its marks, with a note on each file that differs from most."""
    keys = Counter(marks.key for marks in marked if marks.key)
    usual = original or max(keys, key=keys.__getitem__, default=None)
    count = len(questions_in(usual)) if usual else 0
    differs = "its questions differ from the others': mark it with --original"
    return count, [
        replace(marks, right=min(marks.right, count), notes=(*marks.notes, differs))
        if marks.key and 2 * keys[marks.key] <= keys.total()
        else marks
        for marks in marked
    ]


class _Runner:
    """Calls on one file, in a worker whose output is dropped, and which is replaced when it hangs or dies."""

    def __init__(self, path: Path, seconds: float) -> None:
        self._path, self._seconds = path, seconds
        self._worker: Worker | None = None

    def __enter__(self) -> "_Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self._end()

    def call(self, function: Callable[..., Value], *arguments: object) -> Value | Trouble:
        try:
            worker = self._worker or self._start()
            worker.send(Request(function, (self._path, *arguments)))
            _, reply = receive(worker.inbox, self._seconds)
        except TimeoutError:
            self._end()
            return Trouble(f"stopped after {self._seconds:g} s")
        if isinstance(reply, Ended):
            self._end()
            return Trouble(f"Python ended with status {reply.status}")
        if isinstance(reply, Raised):
            return Trouble(f"{type(reply.error).__name__}: {reply.error}")
        return cast(Value, reply.value)

    def _start(self) -> Worker:
        """No student's time pays for the imports."""
        worker = self._worker = loading(running.__name__)
        receive(worker.inbox, START_SECONDS)
        return worker

    def _end(self) -> None:
        if self._worker:
            stop(self._worker)
        self._worker = None
