"""One test for each step of a user's notes."""

import json
import shlex
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from melon_proofs.notes.cache.packing import packed, unpacked
from melon_proofs.notes.check import CheckResult, check
from melon_proofs.notes.settings import SettingsError
from melon_proofs.report.findings import place
from melon_proofs.report.math_text import inert, prose_text
from melon_proofs.report.terminal import statement_text, step_text
from melon_proofs.results import StepResult, Verdict

_NAME_WIDTH = 80
_HANDED_ON = "melon_notes"
_PACKED = pytest.StashKey[str]()


def hand_on(config: pytest.Config, workerinput: dict[str, Any]) -> None:
    if _PACKED not in config.stash:
        config.stash[_PACKED] = json.dumps(packed(_checked(config)))
    workerinput[_HANDED_ON] = config.stash[_PACKED]


def _checked(config: pytest.Config) -> CheckResult | str:
    """The result, or what is wrong with the settings."""
    try:
        return check(config.getoption("melon_notes"))
    except SettingsError as error:
        return str(error)


class Notes(pytest.Collector):
    def collect(self) -> Iterator[pytest.Item]:
        handed_on = getattr(self.config, "workerinput", {}).get(_HANDED_ON)
        result = unpacked(json.loads(handed_on)) if handed_on else _checked(self.config)
        if isinstance(result, str):
            raise self.CollectError(inert(result))
        seen: Counter[str] = Counter()
        for step in result.steps:
            name = f"{place(step)} {statement_text(step)[:_NAME_WIDTH]}".replace("::", ":").strip()
            seen[name] += 1
            yield StepTest.from_parent(self, name=name if seen[name] == 1 else f"{name} ({seen[name]})", step=step)
        for unreadable in result.unreadable:
            message = inert(f"{unreadable.file} cannot be read: {unreadable.cause}")
            yield Trouble.from_parent(self, name=inert(f"{unreadable.file} is readable"), message=message)
        if not result.steps and not result.unreadable:
            message = inert(f"No mathematics was found in {', '.join(self.config.getoption('melon_notes'))}.")
            yield Trouble.from_parent(self, name="the notes hold mathematics", message=message)


class StepTest(pytest.Item):
    """It passes if the step holds and fails if it is refuted. Any other step is skipped, with its verdict."""

    def __init__(self, *, step: StepResult, **node: Any) -> None:
        super().__init__(**node)
        self.step = step
        if not step.verdict.holds and step.verdict is not Verdict.REFUTED:
            reason = f"{step.verdict}: {prose_text(step.reason)}" if step.reason else str(step.verdict)
            reason += f" (suspect: {prose_text(step.suspect.message)})" if step.suspect else ""
            self.add_marker(pytest.mark.skip(reason=reason))

    def runtest(self) -> None:
        if self.step.verdict is Verdict.REFUTED:
            replay = inert(shlex.join(["melon", "check", self.step.file or ""]))
            pytest.fail(f"{place(self.step)}\n{step_text(self.step)}\n\nReplay with: {replay}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return Path(inert(self.step.file or "")).absolute(), (self.step.line or 1) - 1, f"step at {place(self.step)}"


class Trouble(pytest.Item):
    def __init__(self, *, message: str, **node: Any) -> None:
        super().__init__(**node)
        self.message = message

    def runtest(self) -> None:
        pytest.fail(self.message, pytrace=False)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, f"check that {self.name}"
