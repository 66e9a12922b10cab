"""A page as lines for the terminal. Pictures are left out."""

import io
import re
from collections.abc import Iterator, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from melon_proofs.latex.recovery import rows_of
from melon_proofs.report.documents import page as model
from melon_proofs.report.documents.page import one_line
from melon_proofs.report.math_text import math_text
from melon_proofs.results import Verdict

_COLOURS = {Verdict.PROVED: "green", Verdict.TESTED: "blue", Verdict.REFUTED: "red", Verdict.GIVEN: "dim"}
# Chinese has no spaces: a line may end after any of its characters, but not before a closing mark.
_WORD = re.compile(r"[（“]*(?:[\u3400-\u9fff]|[^\s\u3400-\u9fff，。；：、？（]+|.)[，。；：、？！）”]*\s*")


def terminal_text(page: model.Page, width: int) -> Text:
    lines = [*_wrapped(_text(page.title, "bold"), width), *_blocks(page.blocks, width, spaced=True)]
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines)


def _blocks(blocks: Sequence[model.Block], width: int, spaced: bool) -> Iterator[Text]:
    previous = None
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if isinstance(block, model.Picture) or (
            isinstance(block, model.Heading) and isinstance(following, model.Picture)
        ):
            continue
        if spaced and not isinstance(previous, model.Heading) and not isinstance(block, model.Formula | model.Item):
            yield Text()
        yield from _block(block, width)
        previous = block


def _block(block: model.Block, width: int) -> Iterator[Text]:
    match block:
        case model.Heading(level, text):
            yield (title := _text(text, "bold"))
            yield from [Text("─" * min(title.cell_len, width), "dim")] * (level == 2)
        case model.Paragraph(text):
            yield from _wrapped(_text(text), width)
        case model.Formula(latex, _, tags):
            rows = [Text(math_text(latex[start:end]), "cyan") for start, end, _ in rows_of(latex)] or [Text()]
            lines = [line for row in rows for line in _hanging("    ", _wrapped(row, width - 4))]
            yield from _numbered(lines, " ".join(f"({one_line(tag.text)})" for tag in tags), width)
        case model.Quote(body):
            yield from (Text.assemble(("│ ", "dim"), line) for line in _blocks(body, width - 2, spaced=False))
        case model.Fold(brief, body):
            yield from _wrapped(_text(brief), width)
            yield from _blocks(body, width, spaced=False)
        case model.Bullets(items):
            for item in items:
                yield from _hanging("• ", _wrapped(_text(item), width - 2))
        case model.Table():
            yield from _table(block, width)
        case model.Command(text):
            yield Text(f"    {one_line(text)}")
        case model.Item(label, text, badge, body):
            head = _text((model.Strong(label), " " * bool(label), *text, *((" " * bool(text), badge) if badge else ())))
            first, *rest = _wrapped(head, width - 4)
            yield from _hanging("  ", [first, *_hanging("  ", [*rest, *_blocks(body, width - 4, spaced=False)])])


def _numbered(lines: list[Text], numbers: str, width: int) -> list[Text]:
    """The numbers end the last line at the right margin, or stand under it if there is no room."""
    if not numbers:
        return lines
    *others, last = lines if lines[-1].cell_len + 2 + cell_len(numbers) <= width else [*lines, Text()]
    return [*others, Text.assemble(last, " " * (width - last.cell_len - cell_len(numbers)), numbers)]


def _table(block: model.Table, width: int) -> list[Text]:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for cell in block.header:
        table.add_column(_text(cell), overflow="fold")
    for row in block.rows:
        table.add_row(*map(_text, row))
    lines = Console(file=io.StringIO(), width=width).render_lines(table, pad=False)
    return [Text.assemble(*((segment.text, segment.style or "") for segment in line)) for line in lines]


def _wrapped(text: Text, width: int) -> list[Text]:
    breaks = [0]
    for word in _WORD.finditer(text.plain):
        if word.start() > breaks[-1] and cell_len(text.plain[breaks[-1] : word.end()].rstrip()) > width:
            breaks.append(word.start())
    return list(text.divide(breaks[1:]))


def _hanging(mark: str, lines: Sequence[Text]) -> list[Text]:
    return [Text.assemble(" " * len(mark) if n else mark, line) for n, line in enumerate(lines)]


def _text(text: model.Text, style: str = "") -> Text:
    return Text.assemble(*map(_inline, text), style=style)


def _inline(inline: model.Inline) -> tuple[str, str]:
    match inline:
        case str():
            return one_line(inline), ""
        case model.Math(latex):
            return math_text(latex), "cyan"
        case model.Emphasis(text):
            return one_line(text), "italic"
        case model.Aside(text):
            return f" ({one_line(text)})", "dim"
        case model.Strong(text):
            return one_line(text), "bold"
        case model.Badge(verdict, text):
            return f"[{text}]", _COLOURS.get(verdict, "yellow")
        case model.Code(text) | model.Link(text):
            return one_line(text), ""
