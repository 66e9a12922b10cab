"""The arguments and options that several commands share."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from melon_proofs.claims.authoring.words import Language


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


class Lang(StrEnum):
    EN = "en"
    ZH = "zh"

    def code(self) -> "Language":
        return "zh" if self is Lang.ZH else "en"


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
