"""Which .tex files are parts of a document, and the root that lends a part its macros."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from melon_proofs.notes.sources.folders import real
from melon_proofs.notes.sources.pages import Item
from melon_proofs.notes.sources.tex.document import Document
from melon_proofs.notes.sources.tex.typeset import typeset
from melon_proofs.notes.sources.tree import Tree

_CLASS = re.compile(r"^[^%\n]*\\documentclass\s*(?:\[([^\]]*)\])?\s*\{(\w*)", re.MULTILINE)
_NAMED_ROOT = re.compile(r"^%+ *! *TEX +root *= *(.*\S)", re.IGNORECASE | re.MULTILINE)
_INPUT = re.compile(
    r"\\(?:input|include|subfile|(?:sub)?(?:import|inputfrom|includefrom)\*?\{[^{}]*\})\s?\{?([^{}\s]+)"
)


class Documents:
    """The .tex files of one run."""

    def __init__(self, files: list[Path], tree: Tree, with_inputs: bool = True) -> None:
        self._tree, self._with_inputs = tree, with_inputs
        self._inputs: set[str] = set()  # the stems of the files that another inputs
        self._parts: dict[Path, Path | None] = {}  # each with the root that it names
        self._read: dict[Path, Document] = {}
        self._roots: dict[Path, list[Path]] = {}  # of each folder
        for path in (path for path in files if path.suffix.lower() == ".tex"):
            text = tree.lent_text(path)  # if it cannot be read, that is reported when its turn comes
            self._inputs |= {Path(name).stem for name in _INPUT.findall(typeset(text).text)}
            if not _is_root(text):
                self._parts[path] = _named_root(text, path)

    def turn(self, path: Path) -> int:
        """Parts are put off, so that they are met with the macros of their document in force."""
        return (path in self._parts) + (path in self._parts and path.stem in self._inputs)

    def items(self, path: Path) -> Iterator[Item]:
        """A part is read within its root, along with the other parts of that root that are still to be checked."""
        named = self._parts.get(path)
        lender = None  # the nearest root, for a draft that none inputs
        for root in ([named] if named else self._roots_above(path)) if path in self._parts else ():
            if real(root) not in self._read and _is_root(self._tree.lent_text(root)):
                document = self._read[real(root)] = Document(root, self._tree, self._parts, self._with_inputs)
                yield from document.items()
            if self._tree.is_claimed(path):
                return
            lender = lender or self._read.get(real(root))
        if lender:
            yield from lender.appended(path)
        else:
            document = self._read[real(path)] = Document(path, self._tree, with_inputs=self._with_inputs)
            yield from document.items()

    def _roots_above(self, part: Path) -> Iterator[Path]:
        for folder in self._tree.folders_above(part):
            if folder not in self._roots:
                self._roots[folder] = [path for path in sorted(folder.glob("*.tex")) if self._has_inputs(path)]
            yield from self._roots[folder]

    def _has_inputs(self, path: Path) -> bool:
        text = self._tree.lent_text(path)
        return _is_root(text) and bool(_INPUT.search(text))


def _is_root(text: str) -> bool:
    found = _CLASS.search(text) if "\\documentclass" in text else None
    return found is not None and found[2] != "subfiles"


def _named_root(text: str, part: Path) -> Path | None:
    """From the comment that editors use, or from the option of the class `subfiles`."""
    found = _NAMED_ROOT.search(text, 0, 2_000) or "\\documentclass" in text and _CLASS.search(text)
    if not found or not found[1] or "\0" in found[1]:
        return None
    return Path(os.path.normpath(part.parent / (found[1].removesuffix(".tex") + ".tex")))
