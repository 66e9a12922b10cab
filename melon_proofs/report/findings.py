"""What `melon check` found: for people, as JSON, and as GitHub annotations."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from rich.text import Text

from melon_proofs.notes.regions import Unreadable
from melon_proofs.report.as_json import VERSION, Json, step_json
from melon_proofs.report.math_text import inert, prose_text
from melon_proofs.report.terminal import STYLES, counted, details, indented, lines, statement_text, step_text
from melon_proofs.results import StepResult, Verdict

_ORDER = (Verdict.REFUTED, Verdict.PROVED, Verdict.TESTED, Verdict.UNDECIDED, Verdict.GIVEN, Verdict.UNREAD)
_SOURCE_WIDTH = 240
_FILES_NAMED = 5


@dataclass(frozen=True)
class Findings:
    steps: Sequence[StepResult]
    unreadable: Sequence[Unreadable] = ()
    without_math: Sequence[str] = ()
    known: frozenset[int] = frozenset()  # positions of the refuted steps that the baseline holds

    @property
    def exit_status(self) -> int:
        if any(self.is_new_mistake(position) for position in range(len(self.steps))):
            return 1
        return 2 if self.unreadable or not self.steps else 0

    @property
    def counts(self) -> dict[Verdict, int]:
        counts = Counter(step.verdict for step in self.steps)
        return {verdict: counts[verdict] for verdict in _ORDER}

    def is_new_mistake(self, position: int) -> bool:
        return self.steps[position].verdict is Verdict.REFUTED and position not in self.known


def findings_text(findings: Findings, verbose: bool = False) -> Iterator[Text]:
    """The report, a block at a time: new mistakes and remarks, or every step, and then the summary."""
    for position, step in enumerate(findings.steps):
        if verbose or findings.is_new_mistake(position) or step.remark and position not in findings.known:
            yield finding_text(step, position in findings.known) + Text("\n")
    for file in findings.unreadable:
        yield Text.assemble((_name(file.file), "bold"), ": ", ("cannot be read", "bold red"), f": {inert(file.cause)}")
    if findings.without_math:
        named = findings.without_math if verbose else findings.without_math[:_FILES_NAMED]
        others = len(findings.without_math) - len(named)
        yield Text(f"No math in {', '.join(map(_name, named))}{f' and {others:,} more' if others else ''}.")
    yield summary_text(findings)
    if not verbose and (findings.counts[Verdict.UNDECIDED] or findings.counts[Verdict.UNREAD]):
        yield Text("Undecided and unread steps may still be wrong; -v lists every step, with the reason.", "dim")


def finding_text(step: StepResult, known: bool = False) -> Text:
    """A step under its place, with its source line if there is something to correct in it."""
    parts = [Text.assemble((place(step), "bold"), (" (in the baseline)" * known, "dim"))]
    if step.source_line and (step.verdict is Verdict.REFUTED or step.remark):
        parts += indented([Text.assemble((f"{step.line} | ", "dim"), _excerpt(step))], 2)
    return lines([*parts, *indented([step_text(step)], 2)])


def place(step: StepResult) -> str:
    return f"{_name(step.file or '')}{f':cell {step.cell}' if step.cell else ''}:{step.line}"


def summary_text(findings: Findings) -> Text:
    if not findings.steps:
        return Text("No math to check was found, so nothing was checked.", "bold yellow")
    counts = [
        Text(f"{count:,} {verdict}", STYLES[verdict] if count else "") for verdict, count in findings.counts.items()
    ]
    if findings.known:
        counts[0].append(f" ({len(findings.known):,} in the baseline)")
    files = len({step.file for step in findings.steps})
    extent = f"{counted(len(findings.steps), 'step')} in {counted(files, 'file')}: "
    return Text.assemble(extent, Text(", ").join(counts), ".")


def findings_json(findings: Findings) -> Json:
    return {
        "version": VERSION,
        "counts": findings.counts,
        "unreadable": [asdict(file) for file in findings.unreadable],
        "without_math": list(findings.without_math),
        "steps": [
            {**step_json(step), "in_baseline": position in findings.known}
            for position, step in enumerate(findings.steps)
        ],
    }


def findings_github(findings: Findings) -> Iterator[str]:
    """Workflow commands, a line each, and then the summary."""
    for position, step in enumerate(findings.steps):
        if findings.is_new_mistake(position):
            yield _step_annotation("error", "Refuted step", step, [str(line) for line in details(step)])
        elif step.remark and position not in findings.known:
            yield _step_annotation("notice", "Remark", step, [prose_text(step.remark)])
    for file in findings.unreadable:
        yield _annotation("error", [file.cause], file=_from_here(file.file), title="File cannot be read")
    summary = str(summary_text(findings))
    yield summary if findings.steps else _annotation("error", [summary], title="No math")


def _step_annotation(level: str, title: str, step: StepResult, explanation: list[str]) -> str:
    message, file = [statement_text(step), *explanation], _from_here(step.file or "")
    if step.cell:  # a line of a cell is not a line of the file
        return _annotation(level, message, file=file, title=f"{title} in cell {step.cell}, line {step.line}")
    return _annotation(level, message, file=file, line=str(step.line), title=title)


def _annotation(level: str, message: list[str], **properties: str) -> str:
    def escaped(text: str) -> str:
        return inert(text).replace("%", "%25")

    pairs = (f"{key}={escaped(value).replace(':', '%3A').replace(',', '%2C')}" for key, value in properties.items())
    return f"::{level} {','.join(pairs)}::{'%0A'.join(map(escaped, message))}"


def _from_here(file: str) -> str:
    """GitHub places an annotation only by a path from the root of the checkout."""
    path = Path(os.path.abspath(file))
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else Path(file)).as_posix()


def _name(file: str) -> str:
    """A line that starts with two colons is a command to a CI runner."""
    name = inert(file)
    return f"./{name}" if name.lstrip().startswith("::") else name


def _excerpt(step: StepResult) -> str:
    """The source line, or the part of a long one that holds the step."""
    line = (step.source_line or "").strip()
    found = max(line.find((step.right or "").strip()[:40]), 0)
    start = max(0, min(found - _SOURCE_WIDTH // 2, len(line) - _SOURCE_WIDTH))
    end = start + _SOURCE_WIDTH
    return "…" * (start > 0) + inert(line[start:end]) + "…" * (end < len(line))
