"""Patterns as in .gitignore. Each is tried on one path alone, as git does on its way down a tree."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache

_CLASSES = {"alpha": "a-zA-Z", "digit": "0-9", "alnum": "a-zA-Z0-9", "upper": "A-Z", "lower": "a-z", "space": " \t"}
_SIGN = re.compile(r"\\(.)|\[\^|\[:(\w+):\]")


@dataclass(frozen=True)
class _Pattern:
    segments: tuple[str, ...]
    ignores: bool
    folders_only: bool

    def matches(self, parts: Sequence[str]) -> bool:
        reached = {0}  # how many parts the segments so far can have matched
        for segment in self.segments:
            if segment == "**":
                reached = set(range(min(reached, default=len(parts) + 1), len(parts) + 1))
            else:
                reached = {at + 1 for at in reached if at < len(parts) and fnmatchcase(parts[at], segment)}
        return len(parts) in reached


@dataclass(frozen=True)
class Patterns:
    _last_first: tuple[_Pattern, ...]

    @staticmethod
    @lru_cache(maxsize=64)
    def of(rows: tuple[str, ...]) -> "Patterns":
        return Patterns(tuple(_pattern(row) for row in reversed(rows) if row.strip("!/ ") and row[0] != "#"))

    def verdict(self, parts: Sequence[str], is_folder: bool) -> bool | None:
        """Whether a path is ignored, or nothing if no pattern speaks of it."""
        fitting = (each for each in self._last_first if (is_folder or not each.folders_only) and each.matches(parts))
        return next((each.ignores for each in fitting), None)


def _pattern(row: str) -> _Pattern:
    bare = row.rstrip(" ")
    text = (bare + " " if bare.endswith("\\") and bare != row else bare).removeprefix("!")
    path = text.removesuffix("/")
    segments = [_SIGN.sub(_for_fnmatch, segment) for segment in path.removeprefix("/").split("/")]
    if "/" not in path:
        segments.insert(0, "**")
    if segments[-1] == "**":
        segments.append("*")
    return _Pattern(tuple(segments), not row.startswith("!"), text.endswith("/"))


def _for_fnmatch(sign: re.Match[str]) -> str:
    if sign[1]:
        return f"[{sign[1]}]" if sign[1] in "*?[" else sign[1]
    return _CLASSES.get(sign[2], "") if sign[2] else "[!"
