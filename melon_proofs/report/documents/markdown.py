"""A page as Markdown whose math renders on GitHub.

GitHub applies Markdown's escapes inside `$...$`, so math goes in $`...`$ and in `math` fences. It finds inline math
only after a space, no fence inside a list, and no math inside a link or emphasis. It refuses \\operatorname.
It sets \\tag badly in some browsers, and no fence inside <details>, so numbers follow their line and nothing folds.
"""

import re
from collections.abc import Iterator, Sequence

from melon_proofs.claims.checking.showing import text_latex
from melon_proofs.report.documents import page as model
from melon_proofs.report.documents.page import one_line
from melon_proofs.report.documents.typesetting import mathml
from melon_proofs.results import Verdict

_MARKS = {Verdict.PROVED: "✓ ", Verdict.TESTED: "✓ ", Verdict.REFUTED: "✗ ", Verdict.GIVEN: ""}
_TEXT_OR_ANGLE = re.compile(r"(\\text[a-z]*\{[^{}]*\})|[<>]")


def file_of(page_name: str) -> str:
    """GitHub shows a folder's README.md, so that is the index."""
    folder, slash, name = page_name.rpartition("/")
    return f"{folder}{slash}{'README' if name == model.INDEX else name}.md"


def markdown(page: model.Page, navigation: model.Navigation = model.NO_LINKS) -> str:
    parts = [f"# {_text(page.title)}", " · ".join(map(_inline, navigation.top))]
    parts += [part for block in page.blocks for part in _block(block)]
    parts += ["---", " · ".join(map(_inline, navigation.foot))] if navigation.foot else []
    return "\n\n".join(filter(None, parts)) + "\n"


def _block(block: model.Block) -> Iterator[str]:
    match block:
        case model.Heading(level, text, anchor):
            yield f"{'#' * level} " + (f'<a id="{anchor}"></a>' if anchor else "") + _text(text)
        case model.Paragraph(text):
            yield _text(text)
        case model.Formula(latex, badges, tags):
            if anchors := "".join(f'<a id="{tag.anchor}"></a>' for tag in tags if tag.anchor):
                yield anchors
            numbers = rf" \qquad {text_latex(' '.join(f'({tag.text})' for tag in tags))}" if tags else ""
            language, source = ("math", _for_github(latex)) if mathml(latex) else ("latex", latex)
            yield _fence(language, one_line(source + numbers))
            yield from [_text(badges)] if badges else []
        case model.Listing(text):
            yield _fence("", model.code_lines(text))
        case model.Fold(brief, body):
            yield _text(brief)
            yield from (part for inner in body for part in _block(inner))
        case model.Quote(body):
            yield _indented(body, "> ", "> ")
        case model.Listed(items, start):
            marks = ["- " if start is None else f"{start + n}. " for n in range(len(items))]
            yield from (_indented(item, mark, " " * len(mark)) for item, mark in zip(items, marks, strict=True))
        case model.Bullets(items):
            yield "\n".join(f"- {_text(item)}" for item in items)
        case model.Table(header, rows):
            lines = [[_text(cell, in_table=True) for cell in row] for row in (header, *rows)]
            lines.insert(1, ["---"] * len(header))
            yield "\n".join(f"| {' | '.join(line)} |" for line in lines)
        case model.Picture(name, caption, _):
            yield f"![{_escaped(model.plain(caption))}](figures/{name}.svg)"
            yield _text(caption)
        case model.Command(text):
            yield _fence("sh", one_line(text))
        case model.Item(label, text, badge, body, anchor):
            yield from [f'<a id="{anchor}"></a>'] if anchor else []
            head = (model.Strong(label), " ", *text) if label else text
            yield _text(model.joined(filter(None, (head, (badge,) if badge else ())), " · "))
            for part in body:
                yield from _block(part)


def _indented(blocks: Sequence[model.Block], first: str, others: str) -> str:
    return first + "\n\n".join(part for block in blocks for part in _block(block)).replace("\n", "\n" + others)


def _text(text: model.Text, in_table: bool = False) -> str:
    line, set_apart = "", False
    for inline in text:
        written = _inline(inline, in_table)
        delimited = isinstance(inline, model.Math | model.Strong | model.Emphasis | model.Badge)
        if line and not line.endswith(" ") and (delimited or (set_apart and re.match(r"[\w$`\\]", written))):
            line += " "
        line, set_apart = line + written, delimited
    # At the start of a line these would open a list or underline a heading.
    return re.sub(r"^(\d*)([-+=.)])(?= |[-=]|$)", r"\1\\\2", line.strip())


def _inline(inline: model.Inline, in_table: bool = False) -> str:
    match inline:
        case str():
            return _escaped(inline)
        case model.Math(latex) if re.fullmatch(r"\d+(\.\d+)?", latex):
            return latex  # GitHub renders only so many formulas on a page
        case model.Math(latex) if mathml(latex):
            latex = _for_github(latex)
            if in_table:
                latex = latex.replace(r"\|", r"\Vert ").replace("|", r"\vert ").strip()
            return f"$`{latex}`$"
        case model.Math(text) | model.Code(text):
            ticks = _ticks(text, least=1)
            padding = " " if len(ticks) > 1 else ""
            text = one_line(text).replace("|", r"\|") if in_table else one_line(text)
            return f"{ticks}{padding}{text}{padding}{ticks}"
        case model.Strong(text):
            return f"**{_escaped(text).strip()}**"
        case model.Emphasis(text):
            return f"*{_escaped(text).strip()}*"
        case model.Aside(text):
            return f"<br><sub>{_escaped(text)}</sub>"
        case model.Badge(verdict, text, is_suspect):
            return f"**{'! ' if is_suspect else _MARKS.get(verdict, '? ')}{_escaped(text)}**"
        case model.Link(text, page, anchor):
            return f"[{_escaped(text)}]({file_of(page)}{f'#{anchor}' if anchor else ''})"


def _escaped(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]<>|~&#]|!$|:(?=//)", r"\\\g<0>", one_line(text))
    return escaped.replace("$", "<span>$</span>")


def _for_github(latex: str) -> str:
    latex = re.sub(r"\\operatorname\*\s*\{([^{}]*)\}", r"\\mathop{\\mathrm{\1}}", one_line(latex))
    latex = re.sub(r"\\operatorname\s*\{([^{}]*)\}", r"\\mathop{\\mathrm{\1}}\\nolimits ", latex)
    latex = re.sub(r"\\operatorname\*?", r"\\mathrm", latex)
    latex = re.sub(r"\\bm(?![A-Za-z])", r"\\boldsymbol", latex)
    latex = _TEXT_OR_ANGLE.sub(lambda found: found[1] or {"<": r"\lt ", ">": r"\gt "}[found[0]], latex)
    return one_line(latex).strip()


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _fence(language: str, text: str) -> str:
    ticks = _ticks(text, least=3)
    return f"{ticks}{language}\n{text}\n{ticks}"
