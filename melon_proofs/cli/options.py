"""The arguments and options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", help="For people, or for programs.")]
Seed = Annotated[int, typer.Option("--seed", min=0, metavar="N", help="Try other cases.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, max=256, metavar="N", help="Processes to use. By default, one for each core."),
]
Ids = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[ID]...",
        help="A claim's id, a prefix such as ch02, an equation number such as 3.27, or a Python file of claims. "
        "By default, the whole catalogue.",
    ),
]
