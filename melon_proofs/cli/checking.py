"""`melon check`, and `melon lsp`, which checks in an editor."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from melon_proofs.cli.options import Jobs, Seed
from melon_proofs.cli.output import Progress, complain, fail, show, show_json, write

if TYPE_CHECKING:
    from melon_proofs.notes.regions import Note, Unreadable
    from melon_proofs.notes.settings import SettingsFinder
    from melon_proofs.report.findings import Findings

_STANDARD_INPUT = Path("-")


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


def check(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH", readable=False, help="Files of notes, folders of them, or - for Markdown on standard input."
        ),
    ],
    report_format: Annotated[
        ReportFormat, typer.Option("--format", help="For people, for programs, or as GitHub annotations.")
    ] = ReportFormat.TEXT,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="List every step.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on suspects too.")] = False,
    statistics: Annotated[bool, typer.Option("--statistics", help="Count the steps by verdict and reason.")] = False,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Fail only on findings that this baseline does not hold.")
    ] = None,
    write_baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Record the refuted steps and the suspects in this baseline.")
    ] = None,
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")] = False,
    hook: Annotated[
        bool, typer.Option("--hook", help="For commit hooks: skip what the settings exclude, and pass without math.")
    ] = False,
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Find the wrong steps in your notes.

    Exits 1 if a step is refuted; otherwise 2 if a file cannot be read or there is no math; otherwise 0.
    """
    from melon_proofs.judge import Options
    from melon_proofs.notes.baseline import Baseline, BaselineError, known_by_settings
    from melon_proofs.notes.check import check_notes
    from melon_proofs.notes.settings import SettingsError, SettingsFinder
    from melon_proofs.notes.sources.tree import is_excluded
    from melon_proofs.report.findings import Findings
    from melon_proofs.report.terminal import counted

    if baseline and write_baseline and baseline != write_baseline:
        fail("give either --baseline or --write-baseline")
    settings_for = SettingsFinder()
    try:
        # Opened first, so that a wrong path is refused before the long run.
        record_path = write_baseline or baseline
        record = Baseline(record_path, missing_ok=write_baseline is not None) if record_path else None
        paths = [path for path in paths if not (hook and is_excluded(path, settings_for(path)))]
        with Progress("Checking") as progress:
            notes = _notes(paths, settings_for)
            result = check_notes(notes, settings_for, Options(seed=seed), jobs, not no_cache, progress.update)
        if record and write_baseline:
            record.record(result.steps, paths, result.unreadable)
            held = counted(record.mistakes.total(), "refuted step"), counted(record.suspects.total(), "suspect")
            complain(f"{write_baseline} now holds {' and '.join(held)}")
        known = record.known(result.steps) if record else known_by_settings(result.steps, settings_for)
    except (BaselineError, SettingsError) as error:
        fail(str(error))
    findings = Findings(result.steps, result.unreadable, result.without_math, known, strict, needs_math=not hook)
    _report(findings, report_format, verbose, statistics)
    raise typer.Exit(findings.exit_status)


def _notes(paths: list[Path], settings_for: "SettingsFinder") -> Iterator["Note | Unreadable"]:
    from melon_proofs import limits
    from melon_proofs.notes.regions import CannotRead, Unreadable
    from melon_proofs.notes.sources.decoding import decoded
    from melon_proofs.notes.sources.files import read_notes, read_text

    if _STANDARD_INPUT in paths:
        try:
            yield from read_text(decoded(sys.stdin.buffer.read(limits.FILE_BYTES + 1)), "<stdin>", settings_for)
        except CannotRead as error:
            yield Unreadable("<stdin>", str(error))
    yield from read_notes([path for path in paths if path != _STANDARD_INPUT], settings_for)


def lsp() -> None:
    """Serve an editor, by the Language Server Protocol on standard input and output."""
    if not find_spec("pygls"):
        fail("the language server needs the lsp extra: pip install '.[lsp]' in a checkout, or else pip install pygls")
    from melon_proofs.editor.server import serve

    serve()


def _report(findings: "Findings", report_format: ReportFormat, verbose: bool, statistics: bool) -> None:
    from melon_proofs.report.findings import findings_github, findings_json, findings_text, statistics_text

    if statistics and report_format is not ReportFormat.JSON:
        show(statistics_text(findings) + "\n")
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
