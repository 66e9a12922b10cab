"""What `melon check` found: for people, as JSON, and as GitHub annotations."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from rich.text import Text

from melon_proofs.notes.regions import Unreadable
from melon_proofs.report.as_json import VERSION, Json, step_json
from melon_proofs.report.math_text import inert
from melon_proofs.report.terminal import (
    LABEL_WIDTH,
    STYLES,
    counted,
    details,
    indented,
    lines,
    statement_text,
    step_text,
)
from melon_proofs.results import StepResult, Verdict

_ORDER = (Verdict.REFUTED, Verdict.PROVED, Verdict.TESTED, Verdict.UNDECIDED, Verdict.GIVEN, Verdict.UNREAD)
_SOURCE_WIDTH = 240
_FILES_NAMED = 5
SUSPECT_STYLE = "bold yellow"


@dataclass(frozen=True)
class Findings:
    steps: Sequence[StepResult]
    unreadable: Sequence[Unreadable] = ()
    without_math: Sequence[str] = ()
    known: frozenset[int] = frozenset()  # positions of the refuted and suspect steps that the baseline holds
    strict: bool = False  # whether a suspect fails the run
    needs_math: bool = True

    @property
    def exit_status(self) -> int:
        if self.new_mistakes or (self.strict and self.new_suspects):
            return 1
        return 2 if self.unreadable or (self.needs_math and not self.steps) else 0

    @property
    def counts(self) -> dict[Verdict, int]:
        counts = Counter(step.verdict for step in self.steps)
        return {verdict: counts[verdict] for verdict in _ORDER}

    @property
    def new_mistakes(self) -> list[StepResult]:
        return [step for step in self._new() if step.verdict is Verdict.REFUTED]

    @property
    def new_suspects(self) -> list[StepResult]:
        return [step for step in self._new() if step.suspect]

    @property
    def statistics(self) -> list[tuple[Verdict, str, int]]:
        """How many steps have each verdict for each reason, the commonest reason of a verdict first."""
        counts = Counter((step.verdict, step.reason_code or "") for step in self.steps)
        return sorted(((*key, count) for key, count in counts.most_common()), key=lambda row: _ORDER.index(row[0]))

    @property
    def suspect_statistics(self) -> list[tuple[str, int]]:
        return Counter(step.suspect.code for step in self.steps if step.suspect).most_common()

    def _new(self) -> Iterator[StepResult]:
        return (step for position, step in enumerate(self.steps) if position not in self.known)


def findings_text(findings: Findings, verbose: bool = False) -> Iterator[Text]:
    """The report, a block at a time: new mistakes and then suspects, or every step, and then the summary."""
    if verbose:
        shown = [(step, position in findings.known) for position, step in enumerate(findings.steps)]
    else:
        shown = [(step, False) for step in (*findings.new_mistakes, *findings.new_suspects)]
    yield from (finding_text(step, known) + Text("\n") for step, known in shown)
    for file in findings.unreadable:
        yield Text.assemble((_name(file.file), "bold"), ": ", ("cannot be read", "bold red"), f": {inert(file.cause)}")
    if findings.without_math:
        named = findings.without_math if verbose else findings.without_math[:_FILES_NAMED]
        others = len(findings.without_math) - len(named)
        yield Text(f"No math in {', '.join(map(_name, named))}{f' and {others:,} more' if others else ''}.")
    yield summary_text(findings)
    if findings.steps:
        yield coverage_text(findings)
    if not verbose and (findings.counts[Verdict.UNDECIDED] or findings.counts[Verdict.UNREAD]):
        yield Text("What was not checked may still be wrong; -v lists every step, with the reason.", "dim")


def finding_text(step: StepResult, known: bool = False) -> Text:
    """A step under its place, with its source line if there is something to correct in it."""
    parts = [Text.assemble((place(step), "bold"), (" (in the baseline)" * known, "dim"))]
    if step.source_line and step.is_finding:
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
    counts[0].append(_in_baseline(findings.counts[Verdict.REFUTED] - len(findings.new_mistakes)))
    files = len({step.file for step in findings.steps})
    extent = f"{counted(len(findings.steps), 'step')} in {counted(files, 'file')}: "
    summary = Text.assemble(extent, Text(", ").join(counts), ".")
    if suspects := sum(step.suspect is not None for step in findings.steps):
        held = _in_baseline(suspects - len(findings.new_suspects))
        summary.append(f" {counted(suspects, 'suspect')}{held}.", SUSPECT_STYLE)
    return summary


def _in_baseline(count: int) -> str:
    return f" ({count:,} in the baseline)" if count else ""


def coverage_text(findings: Findings) -> Text:
    """How much of what the notes claim was checked. A clean run says nothing of the rest."""
    counts = findings.counts
    claims = len(findings.steps) - counts[Verdict.GIVEN]
    unchecked = counts[Verdict.UNDECIDED] + counts[Verdict.UNREAD]
    said = [f"Of {counted(claims, 'claim')}, {claims - unchecked:,} checked and {unchecked:,} not checked."] * bool(
        claims
    )
    if given := counts[Verdict.GIVEN]:
        said.append(f"{counted(given, 'step')} taken on trust, as definitions or conditions.")
    return Text(" ".join(said))


def statistics_text(findings: Findings) -> Text:
    rows = [(count, verdict, STYLES[verdict], code) for verdict, code, count in findings.statistics]
    suspects = [(count, "suspect", SUSPECT_STYLE, code) for code, count in findings.suspect_statistics]
    return lines(
        Text.assemble(f"{count:7,}  ", (said.ljust(LABEL_WIDTH * bool(code)), style), code)
        for count, said, style, code in (*rows, *suspects)
    )


def findings_json(findings: Findings) -> Json:
    return {
        "version": VERSION,
        "counts": findings.counts,
        "statistics": [
            {"verdict": verdict, "reason_code": code or None, "count": count}
            for verdict, code, count in findings.statistics
        ],
        "suspects": dict(findings.suspect_statistics),
        "unreadable": [asdict(file) for file in findings.unreadable],
        "without_math": list(findings.without_math),
        "steps": [
            {**step_json(step), "in_baseline": position in findings.known}
            for position, step in enumerate(findings.steps)
        ],
    }


def findings_github(findings: Findings) -> Iterator[str]:
    """Workflow commands, a line each, and then the summary."""
    yield from (_step_annotation("error", "Refuted step", step) for step in findings.new_mistakes)
    yield from (_step_annotation("warning", "Suspect step", step) for step in findings.new_suspects)
    for file in findings.unreadable:
        yield _annotation(
            "error", [f"{_from_here(file.file)}: {file.cause}"], file=_from_here(file.file), title="File cannot be read"
        )
    summary = str(summary_text(findings))
    if findings.steps:
        yield f"{summary} {coverage_text(findings)}"
    else:
        yield _annotation("error", [summary], title="No math") if findings.needs_math else summary


def _step_annotation(level: str, title: str, step: StepResult) -> str:
    file = _from_here(step.file or "")
    # GitHub shows ten annotations of a kind. Of the others, the log has only the message.
    message = [f"{place(replace(step, file=file))}: {statement_text(step)}", *map(str, details(step))]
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
