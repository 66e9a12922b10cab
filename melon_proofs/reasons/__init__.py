"""Every reason that a user may be given: a code, with its English and its Chinese. Each part has a module of codes.

Code decides by the code. A reason becomes text only where it is shown.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum


class Code(Enum):
    """A row of the table. Both texts are `str.format` templates with the same slots, and may hold `$LaTeX$`."""

    def __init__(self, en: str, zh: str) -> None:
        self.en, self.zh = en, zh

    def __call__(self, **arguments: str | int | Reason) -> Reason:
        return Reason(self, tuple(arguments.items()))

    @property
    def label(self) -> str:
        """The stable name that JSON and settings use, such as `unknown-command`."""
        return self.name.lower().replace("_", "-")


@dataclass(frozen=True)
class Reason:
    code: Code
    arguments: tuple[tuple[str, str | int | Reason], ...] = ()
    cause: Reason | None = None  # told after a colon

    def because(self, cause: Reason | None) -> Reason:
        return replace(self, cause=cause)

    def text(self, language: str = "en") -> str:
        def told(part: str | int | Reason) -> str:
            return part.text(language) if isinstance(part, Reason) else f"{part:,}" if isinstance(part, int) else part

        template, colon = (self.code.zh, "：") if language == "zh" else (self.code.en, ": ")
        own = template.format(**{slot: told(part) for slot, part in self.arguments})
        return own + colon + told(self.cause) if self.cause else own

    def __str__(self) -> str:
        return self.text()


class Explained(Exception):
    """An error whose first argument is its reason."""

    def __init__(self, reason: Reason, *details: object) -> None:
        super().__init__(reason, *details)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.reason)


class WithReason:
    """A result that may say why it is as it is."""

    why: Reason | None

    @property
    def reason(self) -> str | None:
        return self.why.text() if self.why else None

    @property
    def reason_code(self) -> str | None:
        return self.why.code.label if self.why else None

    def is_because(self, *codes: Code) -> bool:
        return self.why is not None and self.why.code in codes
