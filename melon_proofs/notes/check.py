"""`check`: files and folders in, judged steps out."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from melon_proofs.judge import DEFAULTS, Options
from melon_proofs.notes.regions import Note, Unreadable
from melon_proofs.notes.review import review
from melon_proofs.notes.sources.files import read_notes
from melon_proofs.reasons import Reason
from melon_proofs.results import StepResult, Verdict
from melon_proofs.workers import run_each

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


@dataclass(frozen=True)
class CheckResult:
    """It is true if `melon check` would pass: there is math, every file was read, and nothing is refuted."""

    steps: tuple[StepResult, ...]
    unreadable: tuple[Unreadable, ...] = ()
    without_math: tuple[str, ...] = ()

    @property
    def refuted(self) -> tuple[StepResult, ...]:
        return tuple(step for step in self.steps if step.verdict is Verdict.REFUTED)

    def __bool__(self) -> bool:
        return bool(self.steps) and not self.refuted and not self.unreadable


def check(
    paths: Paths,
    *more_paths: str | os.PathLike[str],
    options: Options = DEFAULTS,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> CheckResult:
    """Judge every step in these files and folders. `progress` is told how many notes are done."""
    options = options if seed is None else replace(options, seed=seed)
    unreadable: list[Unreadable] = []
    without_math: list[str] = []
    steps: list[StepResult] = []

    def notes() -> Iterator[Note]:
        for item in read_notes([*([paths] if isinstance(paths, str | os.PathLike) else paths), *more_paths]):
            if isinstance(item, Unreadable):
                unreadable.append(item)
            elif item.regions:
                yield item
            else:
                without_math.append(item.file)

    for done, outcome in enumerate(run_each(partial(review, options=options), notes(), jobs, _lost), start=1):
        if isinstance(outcome, Unreadable):
            unreadable.append(outcome)
        else:
            steps += outcome
        if progress:
            progress(done)
    return CheckResult(tuple(steps), tuple(sorted(unreadable, key=lambda file: file.file)), tuple(without_math))


def _lost(note: Note, reason: Reason) -> list[StepResult] | Unreadable:
    return Unreadable(note.file, str(reason))
