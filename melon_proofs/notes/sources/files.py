"""From the paths that a user names to notes."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from melon_proofs.notes.regions import CannotRead, Note, Unreadable
from melon_proofs.notes.sources.decoding import text_of
from melon_proofs.notes.sources.folders import real, walk
from melon_proofs.notes.sources.macros import Macros
from melon_proofs.notes.sources.markdown import read_markdown
from melon_proofs.notes.sources.notebook import read_notebook
from melon_proofs.notes.sources.pages import Item, Page, linked
from melon_proofs.notes.sources.plain import read_plain
from melon_proofs.notes.sources.tex import Document, input_names

MARKDOWN = (".md", ".markdown", ".mdx", ".qmd", ".rmd")
SUFFIXES = (*MARKDOWN, ".tex", ".ipynb", ".txt")


def read_notes(paths: Iterable[str | os.PathLike[str]]) -> Iterator[Note | Unreadable]:
    """The notes under the paths, each file once. A file without math gives a note without regions."""
    named = [Path(path) for path in paths]
    trees = {real(path if os.path.isdir(path) else path.parent) for path in named} | {real(path) for path in named}

    def may_read(path: Path) -> bool:
        target = real(path)
        return target in trees or not trees.isdisjoint(target.parents)

    files: list[Path] = []
    for path in named:
        for found in walk(path, SUFFIXES) if os.path.isdir(path) else [path]:
            if isinstance(found, Unreadable):
                yield found
            elif may_read(found):
                files.append(found)
            else:
                yield Unreadable(str(found), "it is a link to a file outside the tree being checked")
    checked: set[Path] = set()
    for path in _roots_first(files):
        if real(path) in checked:
            continue
        try:
            if path.suffix.lower() == ".tex":
                document = Document(path, may_read, checked)
                yield Note(str(path), linked(document.items()))
                yield from document.unreadable
            else:
                checked.add(real(path))
                yield Note(str(path), linked(_items(path)))
        except CannotRead as error:
            yield Unreadable(str(path), str(error))


def _items(path: Path) -> Iterator[Item]:
    suffix = path.suffix.lower()
    if suffix and suffix not in SUFFIXES and os.path.exists(path):
        raise CannotRead(f"{suffix} files are not read, only {', '.join(SUFFIXES)}")
    text = text_of(path)
    if suffix == ".ipynb":
        return read_notebook(text, str(path))
    read = read_markdown if suffix in MARKDOWN else read_plain
    return read(Page(text, str(path)), Macros())


def _roots_first(files: list[Path]) -> list[Path]:
    """Puts off the .tex files that may be parts of a document, so that they are met with its macros in force."""
    parts: set[Path] = set()
    inputs: set[str] = set()
    for path in files:
        if path.suffix.lower() == ".tex":
            with suppress(CannotRead):  # it is reported when its turn comes
                text = text_of(path)
                inputs |= input_names(text)
                if r"\documentclass" not in text or "{subfiles}" in text:
                    parts.add(path)
    return sorted(files, key=lambda path: (path in parts, path in parts and path.stem in inputs))
