"""`melon exercise`: a claim as a pytest file with blanks."""

import shlex
import sys
from contextlib import redirect_stdout
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from melon_proofs.cli.catalogue import find_or_fail
from melon_proofs.cli.output import fail, show
from melon_proofs.report.math_text import inert, prose_text


class Language(StrEnum):
    EN = "en"
    ZH = "zh"


def exercise(
    id: Annotated[str, typer.Argument(metavar="ID", help="A claim's id, an equation number, or file.py::id.")],
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="The pytest file to write. It must be new.")],
    lang: Annotated[Language, typer.Option("--lang", help="The language of questions and hints.")] = Language.EN,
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
        write_exercise(entries[0], result, out, lang.value)
    except FileExistsError as error:
        fail(f"{error.filename} exists, and is left as it is. Choose another name.")
    except OSError as error:
        fail(f"{out} cannot be written: {error.strerror}")
    show(inert(f"Wrote {out}. Fill in the blanks, then run: {shlex.join(['pytest', str(out)])}"))
