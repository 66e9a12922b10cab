"""A book's settings: `melon.toml`, or `[tool.melon]` in `pyproject.toml`. docs/settings.md lists them."""

import os
import tomllib
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from melon_proofs.notes.regions import CannotRead
from melon_proofs.notes.sources.decoding import text_of
from melon_proofs.notes.sources.folders import real
from melon_proofs.notes.sources.tree import SourceSettings
from melon_proofs.reasons.suspects import Suspects

_KEYS = ("exclude", "macros", "macro-files", "assume", "baseline", "ignore")


class SettingsError(ValueError):
    """The message names the file and the setting."""


@dataclass(frozen=True)
class Settings(SourceSettings):
    assume: tuple[str, ...] = ()
    baseline: Path | None = None
    ignore: tuple[str, ...] = ()  # codes of suspects


class SettingsFinder:
    """Finds the nearest settings at or above a path, within its repository. Each file is read once."""

    def __init__(self) -> None:
        self._by_folder: dict[Path, Settings] = {}

    def __call__(self, path: Path) -> Settings:
        whole = Path(os.path.abspath(path))
        return self._in(whole if os.path.isdir(whole) else whole.parent)

    def _in(self, folder: Path) -> Settings:
        if folder not in self._by_folder:
            is_top = folder == folder.parent or os.path.exists(folder / ".git")
            self._by_folder[folder] = _own_settings(folder) or (Settings() if is_top else self._in(folder.parent))
        return self._by_folder[folder]


def _own_settings(folder: Path) -> Settings | None:
    if os.path.isfile(file := folder / "melon.toml"):
        table = _table_in(file)
    elif os.path.isfile(file := folder / "pyproject.toml"):
        tools = _table_in(file).get("tool")
        table = tools.get("melon") if isinstance(tools, dict) else None
    else:
        return None
    try:
        return None if table is None else _settings(table, folder)
    except SettingsError as error:
        raise SettingsError(f"{file}: {error}") from None


def _table_in(file: Path) -> Any:
    try:
        text = text_of(file)
        # Whatever is wrong with another tool's settings is not ours to refuse.
        return tomllib.loads(text) if file.name == "melon.toml" or "melon" in text else {}
    except CannotRead as error:
        raise SettingsError(f"{file} cannot be read: {error}") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SettingsError(f"{file} is not valid TOML: {error}. LaTeX goes in 'single quotes'.") from error


def _settings(table: object, root: Path) -> Settings:
    if not isinstance(table, dict):
        raise SettingsError("tool.melon must be a table")
    for key in table:
        _require_among(key, _KEYS, "setting")
    exclude, macros, macro_files, assume, baseline, ignore = (_texts(key, table.get(key, [])) for key in _KEYS)
    if len(baseline) > 1:
        raise SettingsError("baseline must be one path")
    for code in ignore:
        _require_among(code, _suspect_codes(), "suspect code")
    for latex in assume:
        _require_readable(latex)
    files = tuple(_inside(root, name) for name in macro_files)
    if missing := [name for name, file in zip(macro_files, files, strict=True) if not os.path.isfile(file)]:
        raise SettingsError(f"macro-files names {missing[0]}, which is no file")
    return Settings(
        root, exclude, "\n".join(macros), files, assume, _inside(root, *baseline) if baseline else None, ignore
    )


def _texts(key: str, value: Any) -> tuple[str, ...]:
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise SettingsError(f"{key} must be a string or a list of strings")
    if any(control in text for text in texts for control in "\0\b\f"):  # TOML's reading of "\beta" and "\frac"
        raise SettingsError(f"{key} holds a control character. LaTeX goes in 'single quotes'.")
    return tuple(texts)


def _require_among(name: str, known: tuple[str, ...], kind: str) -> None:
    if name not in known:
        near = get_close_matches(name, known, n=1)
        advice = f"Did you mean {near[0]}?" if near else f"There are: {', '.join(known)}."
        raise SettingsError(f"{name} is no {kind}. {advice}")


def _suspect_codes() -> tuple[str, ...]:
    return tuple(code.label for code in Suspects)


def _require_readable(latex: str) -> None:
    from melon_proofs.latex.errors import Unread
    from melon_proofs.reading.readings import scope_of

    try:
        if any(control in latex for control in "\t\r\n"):  # "\theta", "\rho" and "\nu"
            raise SettingsError("assume holds a tab or a line break. LaTeX goes in 'single quotes'.")
        scope_of([latex])
    except Unread as error:
        raise SettingsError(f"assume cannot be read: {error}") from error


def _inside(root: Path, name: str) -> Path:
    """Settings may come with a stranger's notes, so they reach nothing outside their own folder."""
    if not real(root / name).is_relative_to(real(root)):
        raise SettingsError(f"{name} lies outside the folder of the settings")
    return root / name
