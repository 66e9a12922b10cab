"""`melon list` and `melon verify`: the claims of the catalogue, or of a user's file."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Annotated

import typer

from melon_proofs.cli.options import Format, FormatOption, Ids, Jobs, Seed
from melon_proofs.cli.output import fail, show, show_json, tracked
from melon_proofs.report import as_json

if TYPE_CHECKING:
    from melon_proofs.book.loader import Entry
    from melon_proofs.claims.authoring.words import Language


def list_claims(
    wanted: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ID | TOPIC]...",
            help="Claims, as for verify, or a topic in English or Chinese, such as SVM. By default, all.",
        ),
    ] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """List claims."""
    from melon_proofs.report.terminal_claims import listing_text

    entries = find_or_fail(wanted, by_topic=True)
    claims = [entry.claim for entry in entries]
    if format is Format.JSON:
        show_json(as_json.listing_json(claims))
    else:
        show(listing_text(claims, language_of(wanted or [], entries)))


def verify(
    ids: Ids = None,
    deep: Annotated[bool, typer.Option("--deep", help="Raise every claim's sizes. It takes longer.")] = False,
    mutants: Annotated[
        bool, typer.Option("--mutants", help="Make small changes to each result, and report those that survive.")
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Show every step, witness and slip, as for a single claim.")
    ] = False,
    seed: Seed = 0,
    jobs: Jobs = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Prove each step, run each witness, refute each slip.

    Exit status: 0 all hold, 1 otherwise.
    """
    from melon_proofs.book.running import verify_each
    from melon_proofs.judge import Options
    from melon_proofs.report.terminal_claims import claim_line, claim_text, summary_text

    entries = find_or_fail(ids)
    width = max((len(entry.claim.id) for entry in entries), default=0)
    results = []
    stdout = sys.stdout
    with redirect_stdout(sys.stderr):  # what a witness prints is no result
        running = verify_each(entries, Options(seed=seed), jobs=jobs, deep=deep, mutants=mutants)
        for result in tracked(running, len(entries), "Verifying"):
            results.append(result)
            if format is Format.TEXT:
                with redirect_stdout(stdout):
                    show(claim_text(result) + "\n" if verbose or len(entries) == 1 else claim_line(result, width))
    if format is Format.JSON:
        show_json(as_json.verification_json(results))
    else:
        show(summary_text(results))
    raise typer.Exit(0 if all(result.verdict.holds for result in results) else 1)


def language_of(wanted: list[str], entries: list[Entry]) -> Language:
    """Who asks the catalogue in Chinese is answered in Chinese. The name of a file says nothing of its reader."""
    from melon_proofs.latex.tokens import is_chinese

    return "zh" if any(map(is_chinese, wanted)) and not any(entry.path for entry in entries) else "en"


def find_or_fail(ids: list[str] | None, by_topic: bool = False) -> list[Entry]:
    from melon_proofs.book.loader import NotFound, find
    from melon_proofs.book.topics import look_up

    try:
        with redirect_stdout(sys.stderr):  # a user's file may print as it loads
            return (look_up if by_topic else find)(ids or ())
    except NotFound as error:
        fail(str(error))
