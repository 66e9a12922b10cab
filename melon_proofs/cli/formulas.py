"""`melon prove` and `melon derive`: a reader's own formula."""

from typing import Annotated

import typer

from melon_proofs.cli.options import Format, FormatOption, Seed
from melon_proofs.cli.output import Progress, show, show_json
from melon_proofs.report import as_json, terminal
from melon_proofs.results import Verdict

_STATUS = {
    Verdict.PROVED: 0,
    Verdict.TESTED: 0,
    Verdict.REFUTED: 1,
    Verdict.UNREAD: 2,
    Verdict.UNDECIDED: 3,
    Verdict.GIVEN: 3,
}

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
    latex: Annotated[str, typer.Argument(metavar="LATEX", help="An expression, in single quotes.")],
    given: Given = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--in", metavar="NAME", help="A quantity in which to write the result. May be repeated."),
    ] = None,
    seed: Seed = 0,
    format: FormatOption = Format.TEXT,
) -> None:
    """Find a closed form, and check it.

    Exit status: 0 found, 2 unread, 3 none found.
    """
    from melon_proofs import derivation

    with Progress("Deriving"):
        found = derivation.derive(latex, given or (), names or (), seed=seed)
    if format is Format.JSON:
        show_json(as_json.derivation_json(found))
    else:
        show(terminal.derivation_text(found))
    unread = any(step.verdict is Verdict.UNREAD for step in found.steps)
    raise typer.Exit(0 if found else _STATUS[Verdict.UNREAD if unread else Verdict.UNDECIDED])
