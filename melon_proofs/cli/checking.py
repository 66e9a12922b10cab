"""`melon check`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from melon_proofs.cli.options import Jobs, Seed
from melon_proofs.cli.output import Progress, complain, fail, show, show_json, write

if TYPE_CHECKING:
    from melon_proofs.report.findings import Findings


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


def check(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH", readable=False, help="Markdown, .tex, notebook or text files, or folders of them."
        ),
    ],
    report_format: Annotated[
        ReportFormat, typer.Option("--format", help="For people, for programs, or as GitHub annotations.")
    ] = ReportFormat.TEXT,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="List every step.")] = False,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Fail only on mistakes that this baseline does not hold.")
    ] = None,
    write_baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Record the refuted steps in this baseline.")
    ] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Find the wrong steps in your notes.

    Exits 1 if a step is refuted; otherwise 2 if a file cannot be read or there is no math; otherwise 0.
    """
    from melon_proofs.judge import Options
    from melon_proofs.notes.baseline import Baseline, BaselineError
    from melon_proofs.notes.check import check as check_notes
    from melon_proofs.report.findings import Findings
    from melon_proofs.report.terminal import counted

    if baseline and write_baseline and baseline != write_baseline:
        fail("give either --baseline or --write-baseline")
    try:
        # Opened first, so that a wrong path is refused before the long run.
        record_path = write_baseline or baseline
        record = Baseline(record_path, missing_ok=write_baseline is not None) if record_path else None
        with Progress("Checking") as progress:
            result = check_notes(paths, options=Options(seed=seed), jobs=jobs, progress=progress.update)
        if record and write_baseline:
            record.record(result.steps, paths, result.unreadable)
            complain(f"{write_baseline} now holds {counted(record.mistakes.total(), 'refuted step')}")
    except BaselineError as error:
        fail(str(error))
    known = record.known(result.steps) if record else frozenset()
    findings = Findings(result.steps, result.unreadable, result.without_math, known)
    _report(findings, report_format, verbose)
    raise typer.Exit(findings.exit_status)


def _report(findings: "Findings", report_format: ReportFormat, verbose: bool) -> None:
    from melon_proofs.report.findings import findings_github, findings_json, findings_text

    match report_format:
        case ReportFormat.TEXT:
            for block in findings_text(findings, verbose):
                show(block)
        case ReportFormat.GITHUB:
            write("\n".join(findings_github(findings)) + "\n")
        case ReportFormat.JSON:
            show_json(findings_json(findings))
            for file in findings.unreadable:
                complain(f"{file.file} cannot be read: {file.cause}")
            if not findings.steps:
                complain("no math to check was found")
