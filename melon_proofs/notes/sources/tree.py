"""What one run may read, and what it has read."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from melon_proofs.notes.regions import CannotRead, Unreadable
from melon_proofs.notes.sources.decoding import text_of
from melon_proofs.notes.sources.folders import real, repository_of
from melon_proofs.notes.sources.ignores import Patterns
from melon_proofs.notes.sources.macros.expansion import Macros
from melon_proofs.notes.sources.macros.sites import definitions_in, definitions_of_folder


@dataclass(frozen=True)
class SourceSettings:
    root: Path = Path()  # the folder that the patterns and the files of macros start from
    exclude: tuple[str, ...] = ()  # patterns, as in .gitignore
    macros: str = ""  # definitions in LaTeX
    macro_files: tuple[Path, ...] = ()


SettingsFor = Callable[[Path], SourceSettings]


def is_excluded(path: Path, settings: SourceSettings) -> bool:
    if not settings.exclude:
        return False
    root, target = real(settings.root), real(path.parent) / path.name
    if not target.is_relative_to(root):
        return False
    patterns, parts = Patterns.of(settings.exclude), target.relative_to(root).parts
    return any(patterns.verdict(parts[:n], n < len(parts) or os.path.isdir(path)) for n in range(1, len(parts) + 1))


class Tree:
    """The named folders and the folders of the named files. Their repositories only lend macros."""

    def __init__(self, named: list[Path], settings_for: SettingsFor, unsaved: Mapping[Path, str]) -> None:
        folders = {real(path if os.path.isdir(path) else path.parent) for path in named}
        self._held = folders | set(map(real, named))
        self._lending = self._held | set(filter(None, map(repository_of, folders)))
        self._settings_for, self._unsaved = settings_for, {real(path): text for path, text in unsaved.items()}
        self._claimed: set[Path] = set()
        self._macros: dict[tuple[Path | None, SourceSettings], Macros] = {}
        self._sites: dict[Path, list[str]] = {}
        self._reported: set[Unreadable] = set()
        self._untold: list[Unreadable] = []

    def holds(self, path: Path) -> bool:
        return _is_within(path, self._held)

    def lends(self, path: Path) -> bool:
        return self.holds(path) or _is_within(path, self._lending) and ".git" not in real(path).parts

    def is_excluded(self, path: Path) -> bool:
        return is_excluded(path, self._settings_for(path))

    def folders_above(self, path: Path) -> list[Path]:
        """Those that may be read, nearest first."""
        return [folder for folder in real(path).parents if _is_within(folder, self._lending, is_real=True)]

    def text(self, path: Path) -> str:
        return self._unsaved[real(path)] if self._unsaved and real(path) in self._unsaved else text_of(path)

    def lent_text(self, path: Path) -> str:
        """Nothing, for a file that is missing or may not be read."""
        with suppress(CannotRead):
            if (self._unsaved or os.path.isfile(path)) and self.lends(path):
                return self.text(path)
        return ""

    def claim(self, path: Path) -> bool:
        """Whether no note has the formulas of this file yet. From now on, one has."""
        is_new = not self.is_claimed(path)
        if self.holds(path):
            self._claimed.add(real(path))
        return is_new

    def is_claimed(self, path: Path) -> bool:
        return real(path) in self._claimed

    def report(self, problem: Unreadable) -> None:
        if problem not in self._reported:
            self._reported.add(problem)
            self._untold.append(problem)

    def new_problems(self) -> list[Unreadable]:
        problems, self._untold = self._untold, []
        return problems

    def macros_for(self, path: Path, is_tex: bool = False) -> Macros:
        """What a note starts with: the macros of its site, unless it is LaTeX, and then those of its settings."""
        settings = self._settings_for(path)
        key = (None if is_tex else real(path).parent, settings)
        if key not in self._macros:
            self._macros[key] = macros = Macros()
            for definition in (*(() if is_tex else self._of_sites(path)), *self._of_settings(settings)):
                macros.expand(definition)
        return self._macros[key].copy(grouped=is_tex)

    def _of_sites(self, path: Path) -> Iterator[str]:
        for folder in reversed(self.folders_above(path)):
            if folder not in self._sites:
                self._sites[folder] = list(definitions_of_folder(folder, self.lent_text))
            yield from self._sites[folder]

    def _of_settings(self, settings: SourceSettings) -> Iterator[str]:
        for path in (settings.root / name for name in settings.macro_files):
            try:
                if not (self.lends(path) or _is_within(path, {real(settings.root)})):
                    raise CannotRead("this file of macros is outside the tree being checked")
                yield from definitions_in(self.text(path))
            except CannotRead as error:
                self.report(Unreadable(str(path), str(error)))
        yield from definitions_in(settings.macros)


def _is_within(path: Path, places: set[Path], is_real: bool = False) -> bool:
    if "\0" in str(path):
        return False
    target = path if is_real else real(path)
    return target in places or not places.isdisjoint(target.parents)
