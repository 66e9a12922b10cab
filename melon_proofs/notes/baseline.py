"""A record of the steps that were already refuted or suspect, so that an old book fails only on new mistakes.

A mistake is known by its file and its text, never by its line. Files are named from the baseline's own folder.
"""

import json
import os
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from melon_proofs.notes.regions import CannotRead, Unreadable
from melon_proofs.notes.settings import SettingsFinder
from melon_proofs.notes.sources.decoding import text_of
from melon_proofs.notes.sources.folders import real
from melon_proofs.results import StepResult, Verdict

FORMAT = "melon-baseline"
VERSION = 1
_REFUTED, _SUSPECTS = "refuted", "suspects"


class BaselineError(Exception):
    pass


class Mistake(NamedTuple):
    file: str
    step: str


class Baseline:
    def __init__(self, path: Path, missing_ok: bool = False) -> None:
        self.path = path
        self._folder = real(path).parent
        absent = missing_ok and not os.path.exists(path)
        if absent and not os.path.isdir(self._folder):
            raise BaselineError(f"cannot write the baseline {path}: its folder does not exist")
        document: dict[str, Any] = {_REFUTED: []} if absent else _load(path)
        self.mistakes = _entries(document.get(_REFUTED), path)
        self.suspects = _entries(document.get(_SUSPECTS, []), path)

    def known(self, steps: Sequence[StepResult]) -> frozenset[int]:
        """The positions of the findings that are on record. A copy beyond the recorded number is new.

        A recorded mistake may have become a mere suspect, but a suspect that is now refuted is news.
        """
        left = self.mistakes.copy()
        positions = []
        for is_finding, recorded in ((_is_refuted, Counter[Mistake]()), (_is_suspect, self.suspects)):
            left += recorded
            for position, step in enumerate(steps):
                if is_finding(step) and left[mistake := self._mistake(step)] > 0:
                    left[mistake] -= 1
                    positions.append(position)
        return frozenset(positions)

    def record(self, steps: Sequence[StepResult], paths: Iterable[Path], unreadable: Iterable[Unreadable]) -> None:
        """Replaces the record of what was checked under `paths`, and keeps that of every other file."""
        checked = {real(path) for path in paths} | {real(Path(file)) for file in {step.file or "" for step in steps}}
        failed = {real(Path(entry.file)) for entry in unreadable if os.path.exists(entry.file)}

        def is_replaced(mistake: Mistake) -> bool:
            file = real(self._folder / mistake.file)
            return not checked.isdisjoint((file, *file.parents)) and failed.isdisjoint((file, *file.parents))

        def renewed(old: Counter[Mistake], is_finding: Callable[[StepResult], bool]) -> Counter[Mistake]:
            kept = Counter({mistake: count for mistake, count in old.items() if not is_replaced(mistake)})
            return kept | Counter(map(self._mistake, filter(is_finding, steps)))

        self.mistakes, self.suspects = renewed(self.mistakes, _is_refuted), renewed(self.suspects, _is_suspect)
        document = {
            "format": FORMAT,
            "version": VERSION,
            _REFUTED: _listed(self.mistakes),
            _SUSPECTS: _listed(self.suspects),
        }
        try:
            _write_whole(real(self.path), json.dumps(document, indent=2, ensure_ascii=False) + "\n")
        except OSError as error:
            raise BaselineError(f"cannot write the baseline {self.path}: {error.strerror}") from error

    def _mistake(self, step: StepResult) -> Mistake:
        file = Path(os.path.relpath(real(Path(step.file or "")), self._folder)).as_posix()
        return Mistake(file, "".join(f"{step.left}{step.relation}{step.right}".split()))


def known_by_settings(steps: Sequence[StepResult], settings_for: SettingsFinder) -> frozenset[int]:
    """The positions of the findings that the baselines of their files' settings hold."""
    paths = {settings_for(Path(file)).baseline for file in {step.file or "" for step in steps}}
    return frozenset().union(*(Baseline(path).known(steps) for path in paths if path))


def _is_refuted(step: StepResult) -> bool:
    return step.verdict is Verdict.REFUTED


def _is_suspect(step: StepResult) -> bool:
    return step.suspect is not None


def _listed(mistakes: Counter[Mistake]) -> list[dict[str, object]]:
    return [{**mistake._asdict(), "count": count} for mistake, count in sorted(mistakes.items())]


def _load(path: Path) -> dict[str, Any]:
    try:
        document = json.loads(text_of(path))
    except CannotRead as error:
        raise BaselineError(f"cannot read the baseline {path}: {error}") from error
    except json.JSONDecodeError as error:
        cause = f"it is not valid JSON at line {error.lineno}"
        raise BaselineError(f"{path} is not a baseline, and is left as it is: {cause}") from error
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BaselineError(f"{path} is not a baseline, and is left as it is")
    if document.get("version") != VERSION:
        raise BaselineError(f"the baseline {path} is not of version {VERSION}, the one that this melon reads")
    return document


def _entries(entries: object, path: Path) -> Counter[Mistake]:
    mistakes = Counter[Mistake]()
    for entry in entries if isinstance(entries, list) else [None]:
        match entry:
            case {"file": str(file), "step": str(step), "count": int(count)} if "\0" not in file:
                mistakes[Mistake(file, step)] += count
            case _:
                raise BaselineError(f"the baseline {path} is damaged: each entry needs a file, a step and a count")
    return mistakes


def _write_whole(path: Path, text: str) -> None:
    """Whatever happens, the path holds all of the old text or all of the new."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".melon-") as folder:
        draft = Path(folder, path.name)
        draft.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")
        draft.replace(path)
