"""The macros that a site or a book gives to all its pages: the settings of MyST, Sphinx, Quarto, MathJax and KaTeX.

Settings are only parsed. Neither a `conf.py` nor a script is ever run.
"""

import ast
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

Read = Callable[[Path], str]  # gives no text for a file that is missing or may not be read

_SETTINGS = ("myst.yml", "_config.yml", "_quarto.yml", "_metadata.yml", "_output.yml", "mkdocs.yml")
_TEMPLATES = ("_includes", "_layouts", "layouts/partials", "layouts/_partials")  # Jekyll's and Hugo's
_TEXT_KEYS = ("header-includes", "preamble", "text")
_FILE_KEYS = ("include-in-header", "include-before-body", "in_header", "before_body", "extra_javascript", "file")
_MAY_DEFINE = re.compile(r"math:|[Mm]acros|preamble|header|before.body|extra_javascript")
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
_SCRIPT_TABLE = re.compile(r"""\b[Mm]acros["']?\s*[:=]\s*\{""")
_SCRIPT_ENTRY = re.compile(
    rf"""(?:[\s,]|//[^\n]*+)*+({_STRING}|\w+)\s*:\s*"""
    rf"""(?:({_STRING})|\[\s*({_STRING})\s*(?:,\s*(\d)\s*)?(?:,\s*({_STRING})\s*)?,?\s*\])"""
)
_TEX_COMMENT = re.compile(r"(\\[\\%])|%.*")


def definitions_of_folder(folder: Path, read: Read) -> Iterator[str]:
    """Pieces of LaTeX that define the macros of the site whose settings are in this folder."""
    for name in _SETTINGS:
        yield from definitions_of_yaml(read(folder / name), folder, read)
    yield from _found_in(sphinx_settings(read(folder / "conf.py")), "", folder, read, set())
    for template in (path for name in _TEMPLATES for path in sorted((folder / name).glob("*.html"))):
        if re.search("(?i)mathjax|katex", text := read(template)):
            yield from definitions_in(text)


def definitions_of_yaml(text: str, folder: Path, read: Read) -> list[str]:
    if not _MAY_DEFINE.search(text):
        return []
    import yaml

    try:
        return list(_found_in(yaml.load(text, yaml.BaseLoader), "", folder, read, set()))  # it builds only strings
    except (yaml.YAMLError, RecursionError):
        return []  # the site's own builder reports it, and the formulas that need its macros are unread


def sphinx_settings(text: str) -> dict[str, object]:
    """The names that a `conf.py` sets to literals."""
    settings: dict[str, object] = {}
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings(action="ignore"):
        for statement in ast.parse(text).body:
            if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name):
                with suppress(ValueError, TypeError):
                    settings[statement.targets[0].id] = ast.literal_eval(statement.value)
    return settings


def definitions_in(text: str) -> Iterator[str]:
    """Of a text in LaTeX, HTML or JavaScript."""
    yield _TEX_COMMENT.sub(lambda found: found[1] or "", text)
    if "[tex]/physics" in text:
        yield r"\require{physics}"
    for table in _SCRIPT_TABLE.finditer(text):
        position = table.end()
        while entry := _SCRIPT_ENTRY.match(text, position):
            name, alone, body, count, default = (part and _unquoted(part) for part in entry.groups())
            yield _definition(name, [part for part in (alone or body or "", count, default) if part is not None])
            position = entry.end()


def _found_in(value: object, key: str, folder: Path, read: Read, seen: set[int]) -> Iterator[str]:
    if isinstance(value, str):
        if key.endswith(_TEXT_KEYS) or value == "[tex]/physics":
            yield from definitions_in(value)
        elif key in _FILE_KEYS:
            yield from definitions_in(read(folder / value) or read(folder / "docs" / value))
    elif isinstance(value, dict | list | tuple) and id(value) not in seen:
        seen.add(id(value))  # YAML's aliases can repeat a value without end
        for name, inner in value.items() if isinstance(value, dict) else ((key, each) for each in value):
            is_macro = key.lower().endswith("macros") or key == "math" and str(name).startswith("\\")
            if is_macro and isinstance(value, dict):
                parts = inner.get("macro") if isinstance(inner, dict) else inner
                listed = parts if isinstance(parts, list | tuple) else [parts]
                if listed and all(isinstance(part, str | int) for part in listed):
                    yield _definition(str(name), list(map(str, listed)))
            else:
                yield from _found_in(inner, str(name), folder, read, seen)


def _definition(name: str, parts: list[str]) -> str:
    """From a body, which may be followed by the number of its arguments and the default of the first."""
    body, *options = parts
    brackets = "".join(f"[{option}]" for option in options[:2] or [max(re.findall(r"#(\d)", body), default="0")])
    command = "\\" + name.lstrip("\\")
    return rf"\renewcommand{{{command}}}{brackets}{{{body}}}"


def _unquoted(string: str) -> str:
    return re.sub(r"\\(.)", r"\1", string[1:-1]) if string[0] in "'\"" else string
