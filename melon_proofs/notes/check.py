"""`check`: files and folders in, judged steps out."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from melon_proofs.judge import DEFAULTS, Options
from melon_proofs.notes.cache import Cache, default_folder
from melon_proofs.notes.regions import Note, Unreadable
from melon_proofs.notes.review import review
from melon_proofs.notes.settings import Settings, SettingsFinder
from melon_proofs.notes.sources.files import read_notes
from melon_proofs.reasons import Reason
from melon_proofs.results import StepResult, Verdict
from melon_proofs.workers import rare_collections, run_each, unanswered_calls

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
_Outcome = list[StepResult] | Unreadable


@dataclass(frozen=True)
class CheckResult:
    """It is true if `melon check` would pass: there is math, every file was read, and nothing is refuted."""

    steps: tuple[StepResult, ...]
    unreadable: tuple[Unreadable, ...] = ()
    without_math: tuple[str, ...] = ()

    @property
    def refuted(self) -> tuple[StepResult, ...]:
        return tuple(step for step in self.steps if step.verdict is Verdict.REFUTED)

    @property
    def suspects(self) -> tuple[StepResult, ...]:
        return tuple(step for step in self.steps if step.suspect)

    def __bool__(self) -> bool:
        return bool(self.steps) and not self.refuted and not self.unreadable


def check(
    paths: Paths,
    *more_paths: str | os.PathLike[str],
    options: Options = DEFAULTS,
    seed: int | None = None,
    jobs: int | None = None,
    cache: bool = True,
    progress: Callable[[int], None] | None = None,
) -> CheckResult:
    """Judge every step in these files and folders. `progress` is told how many notes are done."""
    settings_for = SettingsFinder()
    notes = read_notes([*([paths] if isinstance(paths, str | os.PathLike) else paths), *more_paths], settings_for)
    options = options if seed is None else replace(options, seed=seed)
    return check_notes(notes, settings_for, options, jobs, cache, progress)


@rare_collections()
def check_notes(
    notes: Iterable[Note | Unreadable],
    settings_for: SettingsFinder,
    options: Options = DEFAULTS,
    jobs: int | None = None,
    cache: bool = True,
    progress: Callable[[int], None] | None = None,
) -> CheckResult:
    folder = default_folder() if cache else None
    outcomes: list[_Outcome] = []
    waiting: deque[int] = deque()  # the places of the outcomes that are being worked out
    without_math: list[str] = []

    def not_cached(store: Cache) -> Iterator[tuple[Note, Settings]]:
        """So that a book in which nothing has changed starts no process."""
        for note in notes:
            if isinstance(note, Unreadable):
                outcomes.append(note)
            elif not note.regions:
                without_math.append(note.file)
            else:
                settings = settings_for(Path(note.file))
                known = store.get(_key(store, note, settings))
                outcomes.append(known or [])
                if known is None:
                    waiting.append(len(outcomes) - 1)
                    yield note, settings

    with Cache(folder, options) as store:
        for outcome in run_each(partial(_job, options=options, folder=folder), not_cached(store), jobs, _lost):
            outcomes[waiting.popleft()] = outcome
            if progress:
                progress(len(outcomes) - len(waiting))
    steps = (step for outcome in outcomes if not isinstance(outcome, Unreadable) for step in outcome)
    unreadable = sorted((outcome for outcome in outcomes if isinstance(outcome, Unreadable)), key=attrgetter("file"))
    return CheckResult(tuple(steps), tuple(unreadable), tuple(without_math))


def checked_note(
    note: Note, settings: Settings, options: Options, store: Cache, between_steps: Callable[[], None] = lambda: None
) -> list[StepResult]:
    def remember(function: Callable[[Any], Any], argument: Any) -> Any:
        between_steps()
        return store.remember(function, argument)

    steps = review(_assuming(note, settings.assume), options, remember)
    return [
        replace(step, suspect=None) if step.suspect and step.suspect.code in settings.ignore else step for step in steps
    ]


def _assuming(note: Note, facts: tuple[str, ...]) -> Note:
    """As if comments stated them before its first formula."""
    if not facts or not note.regions:
        return note
    first, *rest = note.regions
    first = replace(first, assume=facts + first.assume, assume_lines=(first.line,) * len(facts) + first.assume_lines)
    return replace(note, regions=(first, *rest))


def _key(store: Cache, note: Note, settings: Settings) -> bytes:
    return store.key(note, settings.assume, settings.ignore)


def _job(work: tuple[Note, Settings], options: Options, folder: Path | None) -> _Outcome:
    with Cache(folder, options) as store:
        before, steps = unanswered_calls(), checked_note(*work, options, store)
        if unanswered_calls() == before:
            store.put(_key(store, *work), steps)
    return steps


def _lost(work: tuple[Note, Settings], reason: Reason) -> _Outcome:
    return Unreadable(work[0].file, str(reason))
