"""From the paths that a user names, or from a text that is not saved, to notes."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from melon_proofs import limits
from melon_proofs.notes.regions import CannotRead, Note, Unreadable
from melon_proofs.notes.sources.folders import real, walk
from melon_proofs.notes.sources.macros.expansion import Macros
from melon_proofs.notes.sources.macros.sites import definitions_in, sphinx_settings
from melon_proofs.notes.sources.pages import Item, Page
from melon_proofs.notes.sources.plain import read_plain
from melon_proofs.notes.sources.surroundings import linked
from melon_proofs.notes.sources.tex.roots import Documents
from melon_proofs.notes.sources.tree import SettingsFor, SourceSettings, Tree

MARKDOWN = (".md", ".markdown", ".mdx", ".qmd", ".rmd")
SUFFIXES = (*MARKDOWN, ".tex", ".ipynb", ".rst", ".txt")


@dataclass(frozen=True)
class Source:
    """A note with all that its reader found, in order, for those who show it whole."""

    note: Note
    items: tuple[Item, ...]


def _no_settings(path: Path) -> SourceSettings:
    return SourceSettings()


def read_notes(
    paths: Iterable[str | os.PathLike[str]], settings_for: SettingsFor = _no_settings
) -> Iterator[Note | Unreadable]:
    """The notes under the paths, each file once. A file without math gives a note without regions."""
    return _notes(read_sources(paths, settings_for))


def read_sources(
    paths: Iterable[str | os.PathLike[str]], settings_for: SettingsFor = _no_settings
) -> Iterator[Source | Unreadable]:
    named = [Path(path) for path in paths]
    tree = Tree(named, settings_for, {})
    files: list[Path] = []
    for path in named:
        for found in walk(path, SUFFIXES, tree.is_excluded) if os.path.isdir(path) else [path]:
            if isinstance(found, Unreadable):
                yield found
            elif tree.holds(found):
                files.append(found)
            else:
                yield Unreadable(str(found), "it is a link to a file outside the tree being checked")
    yield from _Reader(files, tree).sources()


def read_text(
    text: str, path: str | os.PathLike[str], settings_for: SettingsFor = _no_settings
) -> Iterator[Note | Unreadable]:
    """The note of a text as if saved at the path, which is Markdown without a suffix. Other files only lend macros."""
    file = Path(path)
    if len(text) > limits.FILE_BYTES:
        return iter([Unreadable(str(file), f"it has more than {limits.FILE_BYTES:,} characters")])
    text = text.removeprefix("\ufeff").encode(errors="replace").decode()
    return _notes(_Reader([file], Tree([file], settings_for, {file: text}), is_unsaved=True).sources())


def _notes(sources: Iterator[Source | Unreadable]) -> Iterator[Note | Unreadable]:
    return (source.note if isinstance(source, Source) else source for source in sources)


class _Reader:
    def __init__(self, files: list[Path], tree: Tree, is_unsaved: bool = False) -> None:
        self._files, self._tree, self._is_unsaved = files, tree, is_unsaved
        self._documents = Documents(files, tree, with_inputs=not is_unsaved)
        self._including: list[Path] = []
        self._included: set[Path] = set()  # by the note that is being read
        self._default_role = cache(
            lambda folder: sphinx_settings(self.lent_text(folder / "conf.py")).get("default_role")
        )

    def sources(self) -> Iterator[Source | Unreadable]:
        # A name such as _macros.qmd is that of a file which others include.
        for path in sorted(self._files, key=lambda path: self._documents.turn(path) or path.name.startswith("_")):
            if self._tree.is_claimed(path):
                continue
            try:
                items = tuple(self._items(path))
                yield Source(Note(str(path), linked(items)), items)
            except CannotRead as error:
                yield Unreadable(str(path), str(error))
            yield from self._tree.new_problems()

    def _items(self, path: Path) -> Iterator[Item]:
        suffix = path.suffix.lower()
        if suffix == ".tex":
            return self._documents.items(path)
        self._tree.claim(path)
        if suffix and suffix not in SUFFIXES and (self._is_unsaved or os.path.exists(path)):
            raise CannotRead(f"{suffix} files are not read, only {', '.join(SUFFIXES)}")
        self._including, self._included = [path], {real(path)}
        return self._read(path, suffix or (".md" if self._is_unsaved else ".txt"), self._tree.macros_for(path))

    def _read(self, path: Path, suffix: str, macros: Macros) -> Iterator[Item]:
        """A reader is imported when it is first needed, since its parser takes time to load."""
        text = self._tree.text(path)
        if suffix == ".txt":
            return read_plain(Page(text, str(path)), macros)
        if suffix == ".rst":
            from melon_proofs.notes.sources.rst import read_rst

            is_math = "math" in map(self._default_role, self._tree.folders_above(path))
            return read_rst(Page(text, str(path)), macros, partial(self.included, caller=path, macros=macros), is_math)
        from melon_proofs.notes.sources.markdown.notebook import read_notebook
        from melon_proofs.notes.sources.markdown.reader import read_markdown

        if suffix == ".ipynb":
            return read_notebook(text, str(path), macros, self)
        return read_markdown(Page(text, str(path)), macros, self)

    def lent_text(self, path: Path) -> str:
        return self._tree.lent_text(path)

    def included(self, name: str, caller: Path, macros: Macros) -> Iterator[Item]:
        """The items of a file that a page includes. Each site has its own search path, so a miss is no error."""
        name = name.strip().strip("\"'")
        folders = [caller.parent, self._including[0].parent, *self._tree.folders_above(caller)]
        candidates = (folder / below / name.lstrip("/") for folder in folders for below in ("", "_includes"))
        path = next((Path(os.path.normpath(path)) for path in candidates if self.lent_text(path)), None)
        if path is None or real(path) in self._included or len(self._including) > limits.INPUT_DEPTH:
            return
        self._included.add(real(path))
        if (suffix := path.suffix.lower()) not in (*MARKDOWN, ".rst"):
            for definition in definitions_in(self.lent_text(path)):
                macros.expand(definition)
            return
        self._including.append(path)
        items = list(self._read(path, suffix, macros))
        self._including.pop()
        if not self._is_unsaved and self._tree.holds(path) and not self._tree.is_excluded(path):
            yield from items if self._tree.claim(path) else ()
