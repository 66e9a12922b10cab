"""A page for the terminal. Pictures are left out."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from melon_proofs.report.documents import page as model
from melon_proofs.report.documents.page import one_line
from melon_proofs.report.math_text import math_text
from melon_proofs.results import Verdict

_COLOURS = {Verdict.PROVED: "green", Verdict.TESTED: "blue", Verdict.REFUTED: "red", Verdict.GIVEN: "dim"}


def renderable(page: model.Page) -> RenderableType:
    return Group(_text(page.title, "bold"), *_blocks(page.blocks))


def _blocks(blocks: Sequence[model.Block]) -> Iterator[RenderableType]:
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        match block:
            case model.Heading() if isinstance(following, model.Picture):
                pass
            case model.Heading(2, text):
                title = _text(text, "bold")
                yield from ("", title, Text("─" * title.cell_len, "dim"))
            case model.Heading(_, text):
                yield from ("", _text(text, "bold"))
            case model.Paragraph(text):
                yield _text(text)
            case model.Formula(latex):
                yield Padding(Text(math_text(latex), "cyan"), (0, 0, 0, 4), expand=False)
            case model.Bullets(items):
                yield from (_hanging(Text("•"), _text(item)) for item in items)
            case model.Table(header, rows):
                table = Table(box=box.SIMPLE_HEAD)
                for cell in header:
                    table.add_column(_text(cell), overflow="fold")
                for row in rows:
                    table.add_row(*map(_text, row))
                yield table
            case model.Command(text):
                yield Text(f"    {one_line(text)}", overflow="ignore", no_wrap=True)
            case model.Item(label, text, badge, body):
                head = (*text, " ", badge) if badge else text
                yield _hanging(
                    Text("•"), Group(_text((model.Strong(label), " ", *head) if label else head), *_blocks(body))
                )


def _hanging(mark: Text, content: RenderableType) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column()
    grid.add_column(overflow="fold")
    grid.add_row(mark, content)
    return grid


def _text(text: model.Text, style: str = "") -> Text:
    return Text.assemble(*map(_inline, text), style=style)


def _inline(inline: model.Inline) -> tuple[str, str]:
    match inline:
        case str():
            return one_line(inline), ""
        case model.Math(latex):
            return math_text(latex), "cyan"
        case model.Strong(text):
            return one_line(text), "bold"
        case model.Badge(verdict, text):
            return f"[{text}]", _COLOURS.get(verdict, "yellow")
        case model.Code(text) | model.Link(text):
            return one_line(text), ""
