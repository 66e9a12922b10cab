"""`check`: files and folders in, judged steps out."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from melon_proofs.judge import DEFAULTS, Options
from melon_proofs.notes.cache import Cache, default_folder
from melon_proofs.notes.regions import Note, Unreadable
from melon_proofs.notes.review import rehearse, review
from melon_proofs.notes.settings import Settings, SettingsFinder
from melon_proofs.notes.sources.files import read_notes
from melon_proofs.reasons import Reason
from melon_proofs.results import StepResult, Verdict
from melon_proofs.workers import rare_collections, run_each, unanswered_calls

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
_Outcome = list[StepResult] | Unreadable
_REHEARSED = 20  # formulas with a relation, in one piece of help
_MOST_REHEARSALS = 100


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

    def not_cached(store: Cache, scratch: Path | None) -> Iterator[_Job]:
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
                    job = _Job(note, settings, options, folder)
                    yield replace(job, folder=scratch) if scratch and _rehearsals(job) else job

    with Cache(folder, options) as store, _scratch_folder(is_needed=not cache and jobs != 1) as scratch:
        for outcome in run_each(_do, not_cached(store, scratch), jobs, _lost, helping=_rehearsals):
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
        found = store.remember(function, argument)
        # The key leaves out where a step stands, so that it may move, unless the result points into its formula.
        is_placed = isinstance(found, StepResult) and found.formula
        return store.remember(function, argument, argument.attempt.step.spans) if is_placed else found

    steps = review(_assuming(note, settings.assume), options, remember)
    return [
        replace(step, suspect=None) if step.suspect and step.suspect.code in settings.ignore else step for step in steps
    ]


def _assuming(note: Note, facts: tuple[str, ...]) -> Note:
    """As if comments stated them before its first formula."""
    if not facts or not note.regions:
        return note
    first, *rest = note.regions
    first = replace(first, assume=facts + first.assume)
    return replace(note, regions=(first, *rest))


def _key(store: Cache, note: Note, settings: Settings) -> bytes:
    return store.key(note, settings.assume, settings.ignore)


@dataclass(frozen=True)
class _Job:
    note: Note
    settings: Settings
    options: Options
    folder: Path | None  # of the cache
    rehearsed: range | None = None  # if set, it only fills the cache for these regions


def _do(job: _Job) -> _Outcome:
    with Cache(job.folder, job.options) as store:
        if job.rehearsed is not None:
            rehearse(_assuming(job.note, job.settings.assume), job.rehearsed, job.options, store.remember)
            return []
        before, steps = unanswered_calls(), checked_note(job.note, job.settings, job.options, store)
        if unanswered_calls() == before:
            store.put(_key(store, job.note, job.settings), steps)
    return steps


def _rehearsals(job: _Job) -> list[_Job]:
    """Verdicts rest on earlier ones, so one process goes through a note. Others work back from its end to meet it."""
    places = [place for place, region in enumerate(job.note.regions) if region.has_relation]
    size = max(_REHEARSED, len(places) // _MOST_REHEARSALS)
    starts = [*places[2 * size :: size], len(job.note.regions)]
    return [replace(job, rehearsed=range(start, stop)) for start, stop in pairwise(starts)][::-1]


@contextmanager
def _scratch_folder(is_needed: bool) -> Iterator[Path | None]:
    """Without a cache, the processes that work on one note still need a place to meet."""
    with ExitStack() as stack:
        folder = None
        with suppress(OSError):
            if is_needed:
                folder = Path(stack.enter_context(TemporaryDirectory(prefix="melon-", ignore_cleanup_errors=True)))
        yield folder


def _lost(job: _Job, reason: Reason) -> _Outcome:
    return Unreadable(job.note.file, str(reason))
