"""Which files of a folder are the user's notes."""

import os
import subprocess
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from melon_proofs.notes.regions import CannotRead, Unreadable
from melon_proofs.notes.sources.decoding import text_of
from melon_proofs.notes.sources.ignores import Patterns

_INSTALLED = {"node_modules", "site-packages", "__pycache__"}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
# The file monitor is turned off, since a repository's own settings may name any program for it.
_LIST_TRACKED = "git -c core.fsmonitor= --git-dir=.git ls-files -z --cached --ignored --exclude-standard"


class _Index:
    """What a repository tracks. Git ignores none of that, whatever the patterns say."""

    def __init__(self, repository: Path | None) -> None:
        self._repository = repository

    @cached_property
    def paths(self) -> set[Path]:
        """The tracked files that a pattern matches, and their folders."""
        if self._repository is None:
            return set()
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        try:
            listed = subprocess.run(
                _LIST_TRACKED.split(), cwd=self._repository, env=environment, capture_output=True, timeout=60
            )
        except (OSError, subprocess.TimeoutExpired):
            return set()
        files = [self._repository / os.fsdecode(name) for name in listed.stdout.split(b"\0") if name]
        return {path for file in files for path in (file, *file.parents)}


@dataclass(frozen=True)
class _Ignoring:
    index: _Index
    patterns: tuple[tuple[Path, Patterns], ...] = ()  # each with the real folder that it speaks of, innermost first
    everything: bool = False  # inside an ignored folder, which is entered for the files that are tracked

    def entering(self, folder: Path) -> "_Ignoring":
        """A repository inside another obeys none of the outer one's patterns."""
        outer = self
        if os.path.exists(folder / ".git"):
            outer = _Ignoring(_Index(folder), _patterns_in(folder, ".git/info/exclude"))
        return replace(outer, patterns=_patterns_in(folder, ".gitignore") + outer.patterns)

    def matches(self, path: Path, is_folder: bool) -> bool:
        verdicts = (each.verdict(path.parts[len(folder.parts) :], is_folder) for folder, each in self.patterns)
        return self.everything or next((verdict for verdict in verdicts if verdict is not None), False)


def walk(top: Path, suffixes: Collection[str], is_excluded: Callable[[Path], bool]) -> Iterator[Path | Unreadable]:
    """The files under `top`, in order of their names. Links to folders are not followed."""
    real_top = real(top)
    stack: list[tuple[Path, bool, _Ignoring]] = [(top, True, _ignoring_above(real_top))]
    while stack:
        path, is_folder, ignoring = stack.pop()
        if not is_folder:
            yield path
            continue
        here = real_top / path.relative_to(top)
        ignoring = ignoring.entering(here)
        try:
            with os.scandir(path) as entries:
                children = sorted((entry.name, entry.is_dir(follow_symlinks=False)) for entry in entries)
        except OSError as error:
            yield Unreadable(str(path), (error.strerror or str(error)).lower())
            continue
        for name, is_folder in reversed(children):
            wanted = not _is_installed(path / name) if is_folder else Path(name).suffix.lower() in suffixes
            if not wanted or name.startswith(".") or is_excluded(path / name):
                continue
            if not ignoring.matches(here / name, is_folder):
                stack.append((path / name, is_folder, ignoring))
            elif here / name in ignoring.index.paths:
                stack.append((path / name, is_folder, replace(ignoring, everything=True)))


def real(path: Path) -> Path:
    """The path with its links followed. Unlike `Path.resolve`, it does not raise on a loop of links."""
    return Path(os.path.realpath(path))


def repository_of(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if os.path.exists(above / ".git")), None)


def _is_installed(folder: Path) -> bool:
    return folder.name in _INSTALLED or any(os.path.exists(folder / mark) for mark in _ENVIRONMENT_MARKS)


def _ignoring_above(top: Path) -> _Ignoring:
    """A folder that the user names is checked even if git ignores it or all that it holds."""
    repository, ignoring = repository_of(top), _Ignoring(_Index(None))
    way = [folder for folder in reversed(top.parents) if repository and folder.is_relative_to(repository)]
    for folder, below in zip(way, [*way[1:], top], strict=False):
        ignoring = ignoring.entering(folder)
        if ignoring.matches(below, is_folder=True):
            ignoring = replace(ignoring, patterns=())
    hides_all = ignoring.matches(top / "_.md", False) and ignoring.matches(top / "_.tex", False)
    return replace(ignoring, patterns=()) if hides_all else ignoring


def _patterns_in(folder: Path, name: str) -> tuple[tuple[Path, Patterns], ...]:
    if os.path.islink(folder / name):  # git does not follow these either
        return ()
    try:
        return ((folder, Patterns.of(tuple(text_of(folder / name).splitlines()))),)
    except CannotRead:
        return ()
