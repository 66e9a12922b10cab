"""Pages as one PDF. Pandoc turns each formula into Typst; all other text reaches Typst as string literals."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from melon_proofs.report.documents import page as model
from melon_proofs.report.documents.page import DocumentError, one_line
from melon_proofs.report.documents.typesetting import mathml, pieces
from melon_proofs.report.documents.words import CONTENTS

_EXTRA = {"pypandoc": "pypandoc_binary", "typst": "typst", "pylopdf_fonts_zh_cn": "pylopdf-fonts-zh-cn"}

# LaTeX that Pandoc refuses or sets badly, and Typst's present names for symbols that Pandoc knows by older ones.
_FOR_PANDOC = {r"\\cfrac": r"\\dfrac", r"\\rm(?![A-Za-z])": "", r"\\varnothing": r"\\emptyset"}
_FOR_PANDOC[r"\\mathop\{\\(?:mathrm|text[a-z]*)(\{[A-Za-z]+\})\}"] = r"\\operatorname\1"
_FOR_PANDOC |= {r"\\Vert(?![A-Za-z])": r"\\|", r"(\\(?:left|right)) *\\\|": r"\1\\Vert "}
_FOR_PANDOC |= {r"\\parallel(?![A-Za-z])": r"\\;\\|\\;", r"(?<!\\)\\[;:]": r"\\,\\,"}
_FOR_PANDOC |= {r"\\begin\{vmatrix\}": r"\\left|\\begin{matrix}", r"\\end\{vmatrix\}": r"\\end{matrix}\\right|"}
_FOR_PANDOC |= {r"\\begin\{Vmatrix\}": r"\\left\\|\\begin{matrix}", r"\\end\{Vmatrix\}": r"\\end{matrix}\\right\\|"}
_SCALED = re.compile(r"#scale\(x: (\d+%), y: \d+%\)\[((?:\\.|[^\]])+)\]")  # a \big bracket, which Pandoc sets as text
_ESCAPED = {"{": r"\{", "}": r"\}"}
_LAST_ROW_BREAK = re.compile(r"(?<!\\)\\$")  # it would escape the closing dollar
_RENAMED = {"sect": "inter", "sect.big": "inter.big", "diff": "partial", "planck.reduce": "planck"}
_RENAMED['"||"'] = '"‖"'  # as the delimiter of a matrix
_RENAMED[r"\|"] = r'class("normal", \|)'  # Typst would keep the spaces that Pandoc puts round a bar
_RENAMED["parallel"] = 'class("normal", bar.v.double)'  # Pandoc's \|; the scripts of a relation stand above and below
_STRING_OR_NAME = re.compile(r'"(?:\\.|[^"\\])*"|\\.|[a-z]+(?:\.[a-z]+)*')


def require_extra() -> None:
    if not all(map(find_spec, _EXTRA)):
        raise DocumentError(
            "PDF needs the pdf extra, melon-proofs[pdf]. In a checkout, install it with: pip install '.[pdf]'\n"
            f"Anywhere else: pip install {' '.join(_EXTRA.values())}"
        )


def pdf(pages: Sequence[model.Page], figures: Mapping[str, str], run_on: bool = False) -> bytes:
    """`figures` holds the SVG of each picture, by its name. Pages that `run_on` have no contents and no breaks."""
    import typst

    formulas = [
        latex
        for page in pages
        for formula in model.every_formula(page)
        for latex in (formula.latex, *(pieces(formula.latex) if isinstance(formula, model.Formula) else ()))
    ]
    math = typst_math(formulas)
    try:
        return _compiled(_source(pages, math, run_on), figures)
    except typst.TypstError:
        refused = set(_refused(list(math.values())))  # these are shown as source
    math = {latex: set_as for latex, set_as in math.items() if set_as not in refused}
    try:
        return _compiled(_source(pages, math, run_on), figures)
    except typst.TypstError as error:
        raise DocumentError(f"Typst could not set the pages: {error.message}") from error


def _compiled(source: str, figures: Mapping[str, str]) -> bytes:
    import matplotlib
    import pylopdf_fonts_zh_cn
    import typst

    # No font of the machine is used, so the PDF is the same everywhere.
    fonts = [pylopdf_fonts_zh_cn.sans_path().parent, Path(matplotlib.get_data_path(), "fonts", "ttf")]
    with TemporaryDirectory() as folder:
        for name, svg in figures.items():
            Path(folder, f"{name}.svg").write_text(svg, "utf-8")
        main = Path(folder, "main.typ")
        main.write_text(source, "utf-8")
        return typst.compile(main, root=Path(folder), font_paths=fonts, ignore_system_fonts=True)


def _refused(formulas: list[str]) -> list[str]:
    """Those that Pandoc wrote and Typst does not accept, found by halving. They are evaluated but not laid out."""
    import typst

    try:
        _compiled("".join(f"#let _ = ${markup}$\n" for markup in formulas), {})
    except typst.TypstError:
        half = len(formulas) // 2
        return _refused(formulas[:half]) + _refused(formulas[half:]) if half else formulas
    return []


def typst_math(formulas: Iterable[str]) -> dict[str, str]:
    """Typst markup, between dollars, for each formula that can be set. One run of Pandoc converts them all."""
    import pypandoc

    readable = [latex for latex in dict.fromkeys(formulas) if mathml(latex)]
    blocks = [{"t": "Para", "c": [{"t": "Math", "c": [{"t": "InlineMath"}, _for_pandoc(latex)]}]} for latex in readable]
    ruled = [part for block in blocks for part in (block, {"t": "RawBlock", "c": ["typst", "//next"]})]
    document = json.dumps({"pandoc-api-version": [1, 23], "meta": {}, "blocks": ruled})
    output = pypandoc.convert_text(document, "typst", format="json", extra_args=["--wrap=none", "--quiet", "--sandbox"])
    converted = [text.strip() for text in re.split(r"(?m)^//next\r?$", output)[:-1]]
    return {
        latex: '"" ' * latex.startswith("{}") + _for_typst(markup[1:-1].strip())
        for latex, markup in zip(readable, converted, strict=True)
        if markup.startswith("$")
    }


def _for_pandoc(latex: str) -> str:
    for pattern, replacement in _FOR_PANDOC.items():
        latex = re.sub(pattern, replacement, one_line(latex))
    return latex


def _for_typst(markup: str) -> str:
    markup = _STRING_OR_NAME.sub(_present_name, _LAST_ROW_BREAK.sub("", markup))
    return _SCALED.sub(lambda big: f"stretch({_ESCAPED.get(big[2], big[2])}, size: #{big[1]})", markup)


def _present_name(found: re.Match[str]) -> str:
    name = found[0]
    return _RENAMED.get(name) or (name if name.startswith('"') else re.sub(r"(?<!^circle)\.circle", ".o", name))


def _string(text: str) -> str:
    return json.dumps(one_line(text), ensure_ascii=False)


def _target(page: model.Page, anchor: str | None) -> str:
    return f"#metadata(none)#label({_string(f'{page.name}#{anchor}')})" if anchor else ""


def _source(pages: Sequence[model.Page], math: Mapping[str, str], run_on: bool) -> str:
    writer = _Writer(math, {page.name for page in pages})
    language = pages[0].language
    lines = [
        files(__package__).joinpath("templates/preamble.typ").read_text("utf-8"),
        f"#set text(lang: {_string(language)})",
        f"#set document(title: {writer.text(pages[0].title)}, date: none)",
    ]
    if len(pages) > 1 and not run_on:
        lines.append(f"#outline(title: {_string(CONTENTS.plain(language))}, depth: 1)")
    for page in pages:
        lines += [
            "#v(2.5em, weak: true)" if run_on else "#pagebreak(weak: true)",
            writer.heading(1, page.title, page.name),
        ]
        lines += writer.each(page.blocks, page)
    return "\n\n".join(lines)


@dataclass(frozen=True)
class _Writer:
    math: Mapping[str, str]
    page_names: set[str]

    def heading(self, level: int, text: model.Text, label: str | None) -> str:
        return f"#heading(level: {level}, {self.text(text)})" + (f"#label({_string(label)})" if label else "")

    def block(self, block: model.Block, page: model.Page) -> str:
        match block:
            case model.Heading(level, text, anchor):
                return self.heading(level, text, anchor and f"{page.name}#{anchor}")
            case model.Paragraph(text, is_faint):
                return f"#{'faint' if is_faint else 'par'}({self.text(text)})"
            case model.Formula(latex, badges) if badges:
                marks = ", ".join(self.text((badge,)) for badge in badges)
                return f"#judged({self.blocks((model.Formula(latex),), page)}, {marks})"
            case model.Formula(latex, _, tags) if tags:
                marks = ", ".join(f"[{_target(page, tag.anchor)}#{_string(f'({tag.text})')}]" for tag in tags)
                return f"#judged({self.blocks((model.Formula(latex),), page)}, {marks})"
            case model.Formula(latex) if all(piece in self.math for piece in (latex, *pieces(latex))):
                # Inside display(...) a comma would part arguments, so the piece goes in as one content value.
                shown = (f"$display(#${self.math[piece]}$)$" for piece in (latex, *pieces(latex)))
                return f"#formula({', '.join(shown)})"
            case model.Formula(text) | model.Command(text):
                return f"#command({_string(text)})"
            case model.Bullets(items):
                return f"#list({', '.join(map(self.text, items))})"
            case model.Table(header, rows):
                cells = ", ".join(self.text(cell) for row in rows for cell in row)
                top = f"table.header({', '.join(map(self.text, header))}), " if any(header) else ""
                return f"#grid-of({len(header)}, {top}{cells})"
            case model.Picture(name, caption, _):
                return f"#picture({_string(f'{name}.svg')}, {self.text(caption)})"
            case model.Item(label, text, badge, body, anchor):
                verdict, mark = (_string(badge.tone), self.text((badge,))) if badge else ("none", "[]")
                target = _target(page, anchor)
                return f"{target}#item({verdict}, {_string(label)}, {self.text(text)}, {mark}){self.blocks(body, page)}"
            case model.Listing(text):
                return f"#command({json.dumps(model.code_lines(text), ensure_ascii=False)})"
            case model.Quote(body, is_boxed):
                return f"#{'boxed' if is_boxed else 'quoted'}{self.blocks(body, page)}"
            case model.Fold(brief, body, "small"):
                return f"#faint[#{self.text(brief)}\n\n#{self.blocks(body, page)}]"
            case model.Fold(brief, _, in_print):
                return f"#par({self.text(brief)})" if in_print == "brief" else ""
            case model.Listed(items, start):
                listed = ", ".join(self.blocks(item, page) for item in items)
                return f"#list({listed})" if start is None else f"#enum(start: {start}, {listed})"

    def blocks(self, blocks: Sequence[model.Block], page: model.Page) -> str:
        return "[" + "\n\n".join(self.each(blocks, page)) + "]"

    def each(self, blocks: Sequence[model.Block], page: model.Page) -> Iterator[str]:
        """Words stay on the sheet of the formula or table that they introduce."""
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            introduces = isinstance(block, model.Paragraph) and isinstance(following, model.Formula | model.Table)
            yield f"#block(sticky: true)[{self.block(block, page)}]" if introduces else self.block(block, page)

    def text(self, text: model.Text) -> str:
        return f"[{''.join(map(self.inline, text))}]"

    def inline(self, inline: model.Inline) -> str:
        match inline:
            case str():
                return f"#{_string(inline)}"
            case model.Math(latex) if latex in self.math:
                return f"${self.math[latex]}$"
            case model.Math(text) | model.Code(text):
                return f"#raw({_string(text)})"
            case model.Strong(text):
                return f"#strong({_string(text)})"
            case model.Emphasis(text):
                return f"#emph({_string(text)})"
            case model.Aside(text):
                return f"#aside({_string(text)})"
            case model.Badge(text=text):
                return f"#badge({_string(inline.tone)}, {_string(text)})"
            case model.Link(text, page, anchor) if page in self.page_names:
                return f"#link(label({_string(f'{page}#{anchor}' if anchor else page)}), {_string(text)})"
            case model.Link(text):
                return f"#{_string(text)}"
