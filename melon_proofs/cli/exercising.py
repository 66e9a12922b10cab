"""`melon exercise` and `melon mark`: a claim as a pytest file with blanks, and a class's scores."""

import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from melon_proofs.cli.catalogue import find_or_fail
from melon_proofs.cli.options import Jobs, Lang
from melon_proofs.cli.output import CANNOT_WRITE, fail, show, tracked
from melon_proofs.report.math_text import inert, prose_text


def exercise(
    id: Annotated[str, typer.Argument(metavar="ID", help="A claim's id, an equation number, or file.py::id.")],
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="The pytest file to write. It must be new.")],
    lang: Annotated[
        Lang | None, typer.Option("--lang", help="Of questions and hints. By default English, if the claim has it.")
    ] = None,
) -> None:
    """Write a claim as a pytest file with blanks to fill in.

    Exit status: 0 written, 1 the claim does not hold, 2 the file exists or cannot be written.
    """
    from melon_proofs.book.running import verify_entry
    from melon_proofs.exercises.writing import write_exercise

    entries = find_or_fail([id])
    if len(entries) > 1:
        fail(f"{id} finds {len(entries)} claims. Choose one: {', '.join(entry.selector for entry in entries)}")
    if out.suffix != ".py":
        fail(f"pytest runs only files that end in .py, such as test_{out.stem or 'exercise'}.py")
    with redirect_stdout(sys.stderr):
        result = verify_entry(entries[0])
    if not result.verdict.holds:
        fail(f"{result.id} is {result.verdict}, so it makes no exercise: {prose_text(result.reason or '')}", status=1)
    try:
        write_exercise(entries[0], result, out, lang.value if lang else None)
    except FileExistsError as error:
        fail(f"{error.filename} exists, and is left as it is. Choose another name.")
    except OSError as error:
        fail(f"{out} cannot be written: {error.strerror}")
    show(inert(f"Wrote {out}. Fill in the blanks, then run: {shlex.join(['pytest', str(out)])}"))


def mark(
    folders: Annotated[
        list[Path],
        typer.Argument(metavar="FOLDER...", help="The class's folder, with one inside for each student; or those."),
    ],
    original: Annotated[
        list[Path] | None,
        typer.Option(
            "--original", metavar="PATH", help="An exercise as you handed it out, or a folder of them. May be repeated."
        ),
    ] = None,
    csv: Annotated[
        Path | None, typer.Option("--csv", metavar="FILE", help="Also write the sheet as CSV. The file must be new.")
    ] = None,
    timeout: Annotated[
        float, typer.Option("--timeout", min=0.1, metavar="SECONDS", help="The time allowed for each question.")
    ] = 60,
    jobs: Jobs = None,
) -> None:
    """Mark a class's exercises, and print a score sheet.

    It runs the students' Python, with your rights.

    Exit status: 0 marked, whatever the scores; 2 there is nothing to mark, or the CSV file exists.
    """
    from melon_proofs.exercises.classes import CannotMark, mark_class
    from melon_proofs.exercises.score_sheet import sheet_csv, sheet_text

    if csv and csv.exists():
        fail(f"{csv} exists, and is left as it is. Choose another name.")
    try:
        sheet = mark_class(
            folders, original or (), seconds=timeout, jobs=jobs, track=lambda marks, n: tracked(marks, n, "Marking")
        )
    except CannotMark as error:
        fail(str(error))
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}")
    show(sheet_text(sheet))
    if csv:
        try:
            csv.parent.mkdir(parents=True, exist_ok=True)
            with csv.open("x", encoding="utf-8-sig", newline="") as file:  # the mark by which Excel knows UTF-8
                file.write(sheet_csv(sheet))
        except OSError as error:
            fail(f"{csv} cannot be written: {error.strerror}", CANNOT_WRITE)
