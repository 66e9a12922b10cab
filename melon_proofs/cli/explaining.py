"""`melon explain`: one lesson in the terminal."""

import re
import shutil
from typing import Annotated

import typer

from melon_proofs.cli.catalogue import find_or_fail, language_of
from melon_proofs.cli.options import Lang, Seed
from melon_proofs.cli.output import fail, show
from melon_proofs.report.math_text import inert, prose_text

_WIDEST = 100  # longer lines of prose are hard to read


def explain(
    wanted: Annotated[
        list[str],
        typer.Argument(
            metavar="ID | TOPIC",
            help="A claim's id, an equation number such as 3.27, a topic such as SVM, or a Python file of claims.",
        ),
    ],
    lang: Annotated[
        Lang | None, typer.Option("--lang", help="By default the language that you ask in, if the claim has it.")
    ] = None,
    at: Annotated[
        list[str] | None,
        typer.Option("--at", metavar="NAME=VALUE", help="Put your numbers through every line, as in --at m=50."),
    ] = None,
    seed: Seed = 0,
) -> None:
    """Teach one claim: its derivation, an example, the evidence and the common slips."""
    from melon_proofs.book.running import verify_each
    from melon_proofs.claims.trial import BadNumbers, try_at
    from melon_proofs.judge import Options
    from melon_proofs.report.documents import words
    from melon_proofs.report.documents.console import terminal_text
    from melon_proofs.report.documents.lesson import lesson
    from melon_proofs.report.documents.page import DocumentError

    numbers = _numbers(at or [])
    entries = find_or_fail(wanted, by_topic=True)
    language = lang.code() if lang else language_of(wanted, entries) if entries[0].claim.title.en else "zh"
    if len(entries) > 1:
        show(words.SEVERAL.plain(language, count=str(len(entries))))
        names = [entry.selector for entry in entries]
        for name, entry in zip(names, entries, strict=True):
            show(f"  {inert(name):{max(map(len, names))}}  {prose_text(entry.claim.title.pick(language))}")
        return
    claim = entries[0].claim
    (result,) = verify_each(entries, Options(seed=seed), jobs=1)
    try:
        trials = try_at(claim, result, numbers) if numbers else ()
        page = lesson(claim, result, language, trials=trials)
    except (BadNumbers, DocumentError) as error:
        fail(prose_text(str(error)))
    width = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)
    show(terminal_text(page, max(width, 30)))
    disagreed = any(found.counterexample for trial in trials for found in trial.evidence)
    raise typer.Exit(0 if result.verdict.holds and not disagreed else 1)


def _numbers(assignments: list[str]) -> dict[str, str]:
    """A comma starts another assignment only before a name and an equals sign, so lists keep theirs."""
    numbers: dict[str, str] = {}
    for assignment in (part for text in assignments for part in re.split(r",(?=[^,=\[\]]+=)", text)):
        name, _, value = (part.strip() for part in assignment.partition("="))
        if not name or not value:
            fail(f"--at takes NAME=VALUE, such as m=50 or x=[1,2,4], not {assignment!r}")
        if name in numbers:
            fail(f"--at gives {name} twice")
        numbers[name] = value
    return numbers
