"""The output folder. A manifest there records what we wrote, so that we replace or remove nothing else."""

import json
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import Any

from melon_proofs.report.documents.page import DocumentError

MANIFEST = ".melon-docs.json"


@dataclass(frozen=True)
class Manifest:
    files: dict[str, str] = field(default_factory=dict)  # the digest of each file, by its path in the folder
    lessons: dict[str, list[Any]] = field(default_factory=dict)  # by format, what the index says of each lesson


def digest(content: bytes) -> str:
    """Git may change a checkout's line ends, and that is no edit."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:20]


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if folder.exists() and not folder.is_dir():
        raise DocumentError(f"{folder} is a file. --out takes a folder.")
    if not path.exists():
        return Manifest()
    try:
        stored = json.loads(path.read_text("utf-8"))
        return Manifest(dict(stored["files"]), dict(stored["lessons"]))
    except OSError as error:
        raise DocumentError(f"Cannot read {path}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise damaged(folder) from error


def damaged(folder: Path) -> DocumentError:
    return DocumentError(f"{folder / MANIFEST} is damaged. Restore it, or write to another folder.")


def write(
    folder: Path, files: Mapping[str, bytes], lessons: Mapping[str, list[Any]], obsolete: Iterable[str] = ()
) -> None:
    """Write all of `files` or none, and remove those of `obsolete` that are still as we wrote them."""
    before = read_manifest(folder)
    obsolete = set(obsolete) - set(files)
    try:
        changed = {name: content for name, content in files.items() if _digest_at(folder, name) != digest(content)}
        _refuse_to_overwrite(folder, changed, before)
        removed = [name for name in obsolete if _is_ours(folder, name, before)]
        digests = {name: value for name, value in before.files.items() if name not in obsolete}
        digests |= {name: digest(content) for name, content in files.items()}
        stored = {"files": dict(sorted(digests.items())), "lessons": {**before.lessons, **lessons}}
        changed[MANIFEST] = (json.dumps(stored, ensure_ascii=False, indent=1) + "\n").encode()
        _swap(folder, changed, removed)
    except OSError as error:
        raise DocumentError(f"Cannot write {error.filename or folder}: {error.strerror}") from error


def _digest_at(folder: Path, name: str) -> str | None:
    path = folder / name
    return digest(path.read_bytes()) if path.is_file() else None


def _is_ours(folder: Path, name: str, manifest: Manifest) -> bool:
    inside = (folder / name).resolve() == folder.resolve().joinpath(*PurePosixPath(name).parts)
    return inside and name in manifest.files and _digest_at(folder, name) == manifest.files[name]


def _refuse_to_overwrite(folder: Path, names: Iterable[str], manifest: Manifest) -> None:
    in_the_way = [
        f"  {folder / name}: {'edited since melon wrote it' if name in manifest.files else 'melon did not write it'}"
        for name in names
        if ((folder / name).exists() or (folder / name).is_symlink()) and not _is_ours(folder, name, manifest)
    ]
    if in_the_way:
        listed = "\n".join(in_the_way)
        raise DocumentError(f"Nothing was written. Move or delete these files, or choose another --out:\n{listed}")


def _swap(folder: Path, files: Mapping[str, bytes], removed: Iterable[str]) -> None:
    """Everything is written beside the old output first. Only renames follow, and they are undone on any failure."""
    folder.mkdir(parents=True, exist_ok=True)
    staging = Path(mkdtemp(prefix=".melon-", dir=folder))
    moves = [(folder / name, staging / f"removed-{n}") for n, name in enumerate(removed)]
    started: list[tuple[Path, Path]] = []
    try:
        for n, (name, content) in enumerate(files.items()):
            (staging / f"new-{n}").write_bytes(content)
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if (folder / name).exists():
                moves.append((folder / name, staging / f"old-{n}"))
            moves.append((staging / f"new-{n}", folder / name))
        for source, target in moves:
            started.append((source, target))
            source.replace(target)
    except BaseException:
        for source, target in reversed(started):
            if target.exists():
                target.replace(source)
        shutil.rmtree(staging)  # not reached if undoing fails, for then it still holds old files
        raise
    shutil.rmtree(staging)
