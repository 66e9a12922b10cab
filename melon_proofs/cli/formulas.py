"""`melon prove` and `melon derive`: a reader's own formula."""

from pathlib import Path
from typing import Annotated

import typer

from melon_proofs.cli.options import Format, FormatOption, Lang, Seed
from melon_proofs.cli.output import Progress, fail, show, show_json
from melon_proofs.reasons.deriving import Deriving
from melon_proofs.report import as_json, terminal
from melon_proofs.results import Derivation, Verdict

_STATUS = {
    Verdict.PROVED: 0,
    Verdict.TESTED: 0,
    Verdict.REFUTED: 1,
    Verdict.UNREAD: 2,
    Verdict.UNDECIDED: 3,
    Verdict.GIVEN: 3,
}
_MISUSED = (
    Deriving.NO_EQUATION,
    Deriving.UNKNOWN_NOT_NAMED,
    Deriving.NO_SUCH_UNKNOWN,
    Deriving.SOLVED_ALREADY,
    Deriving.NAMES_NEED_EXPRESSION,
)

Given = Annotated[
    list[str] | None,
    typer.Option(
        metavar="LATEX",
        help=r"A condition (x > 0), a shape (X \in \mathbb{R}^{m \times d}) or a definition (P = \frac{TP}{TP+FP}). "
        "May be repeated.",
    ),
]


def prove(
    latex: Annotated[str, typer.Argument(metavar="LATEX", help="A relation or a chain, in single quotes.")],
    given: Given = None,
    seed: Seed = 0,
    format: FormatOption = Format.TEXT,
) -> None:
    """Judge a relation or a chain, as a claim about all values.

    Exit status: 0 it holds, 1 refuted, 2 unread, 3 undecided.
    """
    from melon_proofs import judge

    with Progress("Proving"):
        chain = judge.prove(latex, given or (), seed=seed)
    if format is Format.JSON:
        show_json(as_json.chain_json(chain))
    else:
        show(terminal.chain_text(chain))
    raise typer.Exit(_STATUS[chain.verdict])


def derive(
    latex: Annotated[
        str, typer.Argument(metavar="LATEX", help="An expression, an optimum or an equation, in single quotes.")
    ],
    given: Given = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--in", metavar="NAME", help="A quantity in which to write the result. May be repeated."),
    ] = None,
    solve_for: Annotated[
        str | None, typer.Option("--for", metavar="NAME", help="The letter for which to solve an equation.")
    ] = None,
    lang: Annotated[Lang, typer.Option("--lang", help="The language of the rules.")] = Lang.EN,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="Also write it to a .md, .html or .pdf file.")
    ] = None,
    seed: Seed = 0,
    format: FormatOption = Format.TEXT,
) -> None:
    """Work out an expression, find an optimum or solve an equation: a rule to a line, and each line checked.

    Exit status: 0 found, 2 unread or not written, 3 none found.
    """
    from melon_proofs import derivation

    if out:
        _write(out, None)
    with Progress("Deriving"):
        found = derivation.derive(latex, given or (), names or (), solve_for=solve_for, lang=lang.code(), seed=seed)
    if format is Format.JSON:
        show_json(as_json.derivation_json(found))
    else:
        show(terminal.derivation_text(found))
    if out and found:
        _write(out, found)
    unread = found.is_because(*_MISUSED) or any(step.verdict is Verdict.UNREAD for step in found.steps)
    raise typer.Exit(0 if found else _STATUS[Verdict.UNREAD if unread else Verdict.UNDECIDED])


def _write(out: Path, found: Derivation | None) -> None:
    """With no derivation yet, only see that it could be written."""
    from melon_proofs.report.documents import calculation
    from melon_proofs.report.documents.page import DocumentError

    try:
        if found is None:
            calculation.check_can_write(out)
        else:
            calculation.write(found, out)
    except DocumentError as error:
        fail(str(error))
