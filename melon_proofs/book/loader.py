"""Finding claims: in the catalogue, by id, prefix or equation number, and in a user's Python file."""

import difflib
import hashlib
import importlib
import pkgutil
import re
import sys
import traceback
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from melon_proofs.book.chapters import CHAPTERS, chapter_of
from melon_proofs.claims import Claim
from melon_proofs.claims.authoring.sources import EQUATION

_CITED = re.compile(rf"(?:公?式|EQ(?:N|UATION)?\.?|FORMULA)? *\(? *(?P<number>{EQUATION.pattern}) *\)? *式?")


class NotFound(ValueError):
    """No claim answers to what was asked for, or a user's file cannot be loaded. The message is for the user."""


class UnknownId(NotFound):
    """What was asked for is no id of the catalogue, though it may be a topic."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(f"{message} {hint}".strip())
        self.hint = hint


@dataclass(frozen=True)
class Entry:
    """A claim and where it lives. It is pickled as that address, so a worker loads the claim for itself."""

    claim: Claim
    path: Path | None = None  # of a user's file

    @property
    def selector(self) -> str:
        """What finds just this claim."""
        return f"{self.path}::{self.claim.id}" if self.path else self.claim.id

    def __reduce__(self) -> tuple[Any, ...]:
        return _entry_at, (self.claim.id, self.path)


def find(selectors: Sequence[str] = ()) -> list[Entry]:
    """The claims for ids, prefixes, equation numbers, `file.py` and `file.py::id`, each once. None means all."""
    if not selectors:
        return catalogue()
    return list(dict.fromkeys(entry for selector in selectors for entry in _select(selector)))


def catalogue() -> list[Entry]:
    return [entry for name in CHAPTERS for entry in chapter(name)]


@cache
def chapter(name: str) -> tuple[Entry, ...]:
    """A chapter's claims in reading order: by section of the book, then by file, then as they stand in the file."""
    package = f"melon_proofs.book.{name}"
    topics = sorted(topic.name for topic in pkgutil.iter_modules(importlib.import_module(package).__path__))
    found = [claim for topic in topics for claim in claims_in(importlib.import_module(f"{package}.{topic}"))]
    own = [claim for claim in dict.fromkeys(found) if claim.id.startswith(f"{name}.")]
    return tuple(Entry(claim) for claim in sorted(own, key=_section))


def claims_in(module: ModuleType) -> list[Claim]:
    return list(dict.fromkeys(value for value in vars(module).values() if isinstance(value, Claim)))


def load_file(path: Path) -> list[Entry]:
    """Runs a user's Python file, as importing it would, and returns its claims."""
    if not path.is_file():
        raise NotFound(f"{path}: no such file")
    content = hashlib.sha256(bytes(path.resolve()) + _bytes_of(path)).hexdigest()[:16]
    name = f"melon_claims_{content}"
    claims = claims_in(sys.modules.get(name) or _run_file(path, name))
    if not claims:
        raise NotFound(f"{path} holds no claim: assign each Claim to a name at the top level of the file")
    for id, count in Counter(claim.id for claim in claims).items():
        if count > 1:
            raise NotFound(f"{path} holds {count} claims with the id {id}")
    return [Entry(claim, path) for claim in claims]


def _bytes_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise NotFound(f"{path}: {error.strerror}") from None


def _run_file(path: Path, name: str) -> ModuleType:
    file = path.resolve()
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file)
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))  # so that it can import the files beside it
    try:
        exec(compile(_bytes_of(path), file, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(file)]
        if isinstance(error, SyntaxError) and not lines:
            raise NotFound(f"{path}:{error.lineno or 1}: SyntaxError: {error.msg}") from None
        raise NotFound(f"{path}:{lines[-1] if lines else 1}: {type(error).__name__}: {error}") from None
    return module


def _select(selector: str) -> list[Entry]:
    file, _, wanted = selector.partition("::")
    if file.endswith(".py"):
        entries = load_file(Path(file))
        if found := _by_id(wanted, entries):
            return found
        raise NotFound(f"No claim has the id {wanted!r}. {_hint(wanted, entries)}")
    if cited := _CITED.fullmatch(unicodedata.normalize("NFKC", selector).strip().upper()):
        return _by_equation(cited["number"])
    names = [name for name in CHAPTERS if name.startswith(selector) or selector.startswith(f"{name}.")]
    if found := _by_id(selector, [entry for name in names for entry in chapter(name)]):
        return found
    raise UnknownId(f"No claim has the id {selector!r}.", _hint(selector, catalogue()))


def _by_id(wanted: str, entries: list[Entry]) -> list[Entry]:
    exact = [entry for entry in entries if entry.claim.id == wanted]
    return exact or [entry for entry in entries if entry.claim.id.startswith(wanted)]


def _by_equation(number: str) -> list[Entry]:
    name = chapter_of(number)
    entries = chapter(name) if name in CHAPTERS else ()
    if found := [entry for entry in entries if number in entry.claim.source.equation_numbers()]:
        return found
    hint = f" `melon list {name}` shows the claims of that chapter." if entries else ""
    raise NotFound(f"No claim covers equation {number}.{hint}")


def _hint(wanted: str, entries: list[Entry]) -> str:
    ids = [entry.claim.id for entry in entries]
    near = [id for id in ids if wanted.lower() in id] or difflib.get_close_matches(wanted, ids, n=3)
    topics = {id.partition(".")[2]: id for id in ids}
    near = near or [topics[topic] for topic in difflib.get_close_matches(wanted, topics, n=3)]
    return f"Did you mean {', '.join(near[:8])}?" if near else "`melon list` shows the ids."


def _section(claim: Claim) -> list[int]:
    """Exercises and claims with no section come last."""
    first = re.match(r"[A-Z]?[0-9.]*", claim.source.section)
    parts = re.findall(r"[A-Z]|[0-9]+", first[0]) if first else []
    return [int(part) if part.isdigit() else ord(part) for part in parts] or [sys.maxsize]


def _entry_at(id: str, path: Path | None) -> Entry:
    return _by_id(id, load_file(path) if path else list(chapter(id.partition(".")[0])))[0]
