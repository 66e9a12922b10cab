"""The `melon` command. Each command imports what it needs when it runs, so that the others start quickly."""

import io
import os
import sys
from typing import Annotated

import typer

from melon_proofs.cli import catalogue, checking, documents, exercising, explaining, formulas
from melon_proofs.cli.output import complain, write
from melon_proofs.workers.process import ONE_THREAD

INTERNAL_ERROR = 70
_TAKES_A_FORMULA = {"ignore_unknown_options": True}  # it may start with a minus sign

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command("list")(catalogue.list_claims)
app.command()(catalogue.verify)
app.command(context_settings=_TAKES_A_FORMULA)(formulas.prove)
app.command(context_settings=_TAKES_A_FORMULA)(formulas.derive)
app.command()(explaining.explain)
app.command()(documents.docs)
app.command()(checking.check)
app.command()(checking.lsp)
app.command()(exercising.exercise)
app.command()(exercising.mark)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        write(f"melon {version('melon-proofs')}\n")
        raise typer.Exit


@app.callback()
def melon(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """The formulas of machine-learning notes as executable tests."""


def main() -> None:
    os.environ.update(ONE_THREAD)  # as in the workers, so that one job computes just what many do
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="melon")
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        complain(f"internal error ({type(error).__name__}: {error}). Set PYTHONDEVMODE=1 to see where.")
        sys.exit(INTERNAL_ERROR)
