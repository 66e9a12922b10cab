"""`melon docs`: claims, or a user's own notes, as Markdown, HTML or PDF."""

import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from melon_proofs.cli.catalogue import find_or_fail
from melon_proofs.cli.options import Jobs, Lang, Seed
from melon_proofs.cli.output import WRONG_USAGE, Progress, complain, fail, show, tracked
from melon_proofs.report.math_text import inert

if TYPE_CHECKING:
    from melon_proofs.claims.authoring.words import Language
    from melon_proofs.report.documents import publish


class To(StrEnum):
    MD = "md"
    HTML = "html"
    PDF = "pdf"


def docs(
    ids: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ID | NOTES]...",
            help="Claims, as for verify, by default the whole catalogue. Or files and folders of your own notes.",
        ),
    ] = None,
    *,
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to write to.")],
    to: Annotated[To, typer.Option("--to", help="PDF needs the pdf extra.")] = To.MD,
    lang: Annotated[
        Lang | None, typer.Option("--lang", help="By default, each that the claims or notes are written in.")
    ] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Verify claims and write their derivations, or check your notes and write them with each step's verdict."""
    from melon_proofs.report.documents.page import DocumentError

    kind: publish.Format = "pdf" if to is To.PDF else "html" if to is To.HTML else "md"
    language = lang.code() if lang else None
    notes = [name for name in ids or [] if _names_notes(name)]
    if notes and len(notes) < len(ids or []):
        fail("give either claims or notes, not both")
    try:
        status = (
            _write_notes(notes, out, kind, language, seed, jobs)
            if notes
            else _write_claims(ids, out, kind, language, seed, jobs)
        )
    except DocumentError as error:
        for line in str(error).split("\n"):
            complain(line)
        raise typer.Exit(WRONG_USAGE) from None
    raise typer.Exit(status)


def _names_notes(name: str) -> bool:
    """A folder that is named like a chapter of the catalogue means that chapter, unless it is written as a path."""
    from melon_proofs.book.chapters import CHAPTERS
    from melon_proofs.notes.sources.files import SUFFIXES

    is_there = os.path.isdir(name) or os.path.isfile(name) and not name.endswith(".py")
    return name.lower().endswith(SUFFIXES) or is_there and name not in CHAPTERS


def _write_notes(
    paths: list[str], out: Path, kind: "publish.Format", language: "Language | None", seed: int, jobs: int | None
) -> int:
    from melon_proofs.judge import Options
    from melon_proofs.notes.baseline import BaselineError, known_by_settings
    from melon_proofs.notes.check import check_notes
    from melon_proofs.notes.regions import Note, Unreadable
    from melon_proofs.notes.settings import SettingsError, SettingsFinder
    from melon_proofs.notes.sources.files import read_sources
    from melon_proofs.report.documents.notes import publishing
    from melon_proofs.report.findings import Findings, summary_text

    own = publishing.written_before(out, kind)
    settings_for = SettingsFinder()
    try:
        found = list(read_sources(paths, settings_for))
        sources = [
            each for each in found if not isinstance(each, Unreadable) and Path(each.note.file).resolve() not in own
        ]
        notes: list[Note | Unreadable] = [each for each in found if isinstance(each, Unreadable)]
        notes += (source.note for source in sources)
        with Progress("Checking") as progress:
            result = check_notes(notes, settings_for, Options(seed=seed), jobs, progress=progress.update)
        known = known_by_settings(result.steps, settings_for)
    except (BaselineError, SettingsError) as error:
        fail(str(error))
    findings = Findings(result.steps, result.unreadable, result.without_math, known)
    for file in result.unreadable:
        complain(f"{file.file} cannot be read: {file.cause}")
    if sources:
        written = publishing.publish_notes(sources, findings, out, kind, language, paths)
        show(summary_text(findings))
        show(inert(f"Wrote {written}"))
    elif not result.unreadable:
        complain("no notes were found")
    return findings.exit_status


def _write_claims(
    ids: list[str] | None, out: Path, kind: "publish.Format", language: "Language | None", seed: int, jobs: int | None
) -> int:
    from melon_proofs.book.running import verify_each
    from melon_proofs.judge import Options
    from melon_proofs.report.documents import publish

    entries = find_or_fail(ids)
    languages = publish.languages_for(entries, kind, language)
    publish.check_can_publish(entries, out, kind)
    results = list(tracked(verify_each(entries, Options(seed=seed), jobs=jobs), len(entries), "Verifying"))
    verified = list(zip(entries, results, strict=True))
    if kind == "pdf":
        written = publish.publish_pdf(verified, out, languages, ids or [])
    else:
        written = publish.publish_site(
            verified, out, kind, languages, lambda pages: tracked(pages, len(pages), "Writing")
        )
    failing = [result for result in results if not result.verdict.holds]
    for result in failing:
        show(f"{result.id} is {result.verdict}, and is shown as that.")
    show(inert(f"Wrote {len(results)} {'claim' if len(results) == 1 else 'claims'}: {', '.join(map(str, written))}"))
    return 1 if failing else 0
