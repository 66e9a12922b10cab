"""Pages as one PDF. Pandoc turns each formula into Typst; all other text reaches Typst as string literals."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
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
_RENAMED = {"sect": "inter", "sect.big": "inter.big", "diff": "partial", "planck.reduce": "planck"}
_RENAMED[r"\|"] = r'class("normal", \|)'  # Typst would keep the spaces that Pandoc puts round a bar
_STRING_OR_NAME = re.compile(r'"(?:\\.|[^"\\])*"|\\.|[a-z]+(?:\.[a-z]+)*')


def require_extra() -> None:
    if not all(map(find_spec, _EXTRA)):
        raise DocumentError(
            "PDF needs the pdf extra, melon-proofs[pdf]. In a checkout, install it with: pip install '.[pdf]'\n"
            f"Anywhere else: pip install {' '.join(_EXTRA.values())}"
        )


def pdf(pages: Sequence[model.Page], figures: Mapping[str, str]) -> bytes:
    """`figures` holds the SVG of each picture, by its name."""
    import matplotlib
    import pylopdf_fonts_zh_cn
    import typst

    # No font of the machine is used, so the PDF is the same everywhere.
    fonts = [pylopdf_fonts_zh_cn.sans_path().parent, Path(matplotlib.get_data_path(), "fonts", "ttf")]
    with TemporaryDirectory() as folder:
        for name, svg in figures.items():
            Path(folder, f"{name}.svg").write_text(svg, "utf-8")
        main = Path(folder, "main.typ")
        main.write_text(_source(pages), "utf-8")
        try:
            return typst.compile(main, root=Path(folder), font_paths=fonts, ignore_system_fonts=True)
        except typst.TypstError as error:
            raise DocumentError(f"Typst could not set the pages: {error.message}") from error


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
        latex: '"" ' * latex.startswith("{}") + _STRING_OR_NAME.sub(_present_name, markup[1:-1].strip())
        for latex, markup in zip(readable, converted, strict=True)
        if markup.startswith("$")
    }


def _for_pandoc(latex: str) -> str:
    for pattern, replacement in _FOR_PANDOC.items():
        latex = re.sub(pattern, replacement, one_line(latex))
    return latex


def _present_name(found: re.Match[str]) -> str:
    name = found[0]
    return name if name.startswith('"') else _RENAMED.get(name, re.sub(r"(?<!^circle)\.circle", ".o", name))


def _string(text: str) -> str:
    return json.dumps(one_line(text), ensure_ascii=False)


def _source(pages: Sequence[model.Page]) -> str:
    formulas = [
        latex
        for page in pages
        for formula in model.every_formula(page)
        for latex in (formula.latex, *(pieces(formula.latex) if isinstance(formula, model.Formula) else ()))
    ]
    writer = _Writer(typst_math(formulas), {page.name for page in pages})
    language = pages[0].language
    lines = [
        files(__package__).joinpath("templates/preamble.typ").read_text("utf-8"),
        f"#set text(lang: {_string(language)})",
        f"#set document(title: {writer.text(pages[0].title)}, date: none)",
    ]
    if len(pages) > 1:
        lines.append(f"#outline(title: {_string(CONTENTS.plain(language))}, depth: 1)")
    for page in pages:
        lines += ["#pagebreak(weak: true)", writer.heading(1, page.title, page.name)]
        lines += [writer.block(block, page) for block in page.blocks]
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
            case model.Paragraph(text):
                return f"#par({self.text(text)})"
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
                return f"#grid-of({len(header)}, table.header({', '.join(map(self.text, header))}), {cells})"
            case model.Picture(name, caption, _):
                return f"#picture({_string(f'{name}.svg')}, {self.text(caption)})"
            case model.Item(label, text, badge, body):
                verdict, mark = (_string(badge.verdict), self.text((badge,))) if badge else ("none", "[]")
                inside = "\n\n".join(self.block(part, page) for part in body)
                return f"#item({verdict}, {_string(label)}, {self.text(text)}, {mark})[{inside}]"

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
            case model.Badge(verdict, text):
                return f"#badge({_string(verdict)}, {_string(text)})"
            case model.Link(text, page, anchor) if page in self.page_names:
                return f"#link(label({_string(f'{page}#{anchor}' if anchor else page)}), {_string(text)})"
            case model.Link(text):
                return f"#{_string(text)}"
