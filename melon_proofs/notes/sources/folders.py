"""Which files of a folder are the user's notes."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from pathspec import GitIgnoreSpec

from melon_proofs.notes.regions import CannotRead, Unreadable
from melon_proofs.notes.sources.decoding import text_of

_INSTALLED = {"node_modules", "site-packages", "__pycache__"}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")

_Ignores = tuple[tuple[Path, GitIgnoreSpec], ...]  # each with the real folder that it speaks of, innermost first


def walk(top: Path, suffixes: Collection[str]) -> Iterator[Path | Unreadable]:
    """The files under `top`, in order of their names. Links to folders are not followed."""
    real_top = real(top)
    # A folder that the user names is checked even if git ignores it.
    above = tuple(entry for entry in _ignores_above(real_top) if not _is_ignored(real_top / "_", False, (entry,)))
    stack: list[tuple[Path, bool, _Ignores]] = [(top, True, above)]
    while stack:
        path, is_folder, ignores = stack.pop()
        if not is_folder:
            yield path
            continue
        here = real_top / path.relative_to(top)
        ignores = _ignores_in(here, ".gitignore") + _ignores_in(here, ".git/info/exclude") + ignores
        try:
            with os.scandir(path) as entries:
                children = sorted((entry.name, entry.is_dir(follow_symlinks=False)) for entry in entries)
        except OSError as error:
            yield Unreadable(str(path), (error.strerror or str(error)).lower())
            continue
        for name, is_folder in reversed(children):
            wanted = not _is_installed(path / name) if is_folder else Path(name).suffix.lower() in suffixes
            if wanted and not name.startswith(".") and not _is_ignored(here / name, is_folder, ignores):
                stack.append((path / name, is_folder, ignores))


def real(path: Path) -> Path:
    """The path with its links followed. Unlike `Path.resolve`, it does not raise on a loop of links."""
    return Path(os.path.realpath(path))


def _is_installed(folder: Path) -> bool:
    return folder.name in _INSTALLED or any(os.path.exists(folder / mark) for mark in _ENVIRONMENT_MARKS)


def _is_ignored(path: Path, is_folder: bool, ignores: _Ignores) -> bool:
    for folder, spec in ignores:
        verdict = spec.check_file(path.relative_to(folder).as_posix() + "/" * is_folder).include
        if verdict is not None:
            return verdict
    return False


def _ignores_above(folder: Path) -> _Ignores:
    found: _Ignores = ()
    if os.path.exists(folder / ".git"):
        return ()
    for parent in folder.parents:
        found += _ignores_in(parent, ".gitignore")
        if os.path.exists(parent / ".git"):
            return found + _ignores_in(parent, ".git/info/exclude")
    return ()


def _ignores_in(folder: Path, name: str) -> _Ignores:
    if os.path.islink(folder / name):  # git does not follow these either
        return ()
    try:
        rows = text_of(folder / name).splitlines()
    except CannotRead:
        return ()
    return ((folder, GitIgnoreSpec.from_lines(filter(_is_pattern, rows))),)


def _is_pattern(row: str) -> bool:
    """Git passes over a malformed pattern, where the library would refuse the whole file."""
    with suppress(ValueError, re.error):
        GitIgnoreSpec.from_lines([row])
        return True
    return False
