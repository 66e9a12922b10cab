"""A page as HTML that needs neither a network nor scripts: the math is MathML, and its font is in the style sheet."""

import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from melon_proofs.report.documents import page as model
from melon_proofs.report.documents.page import one_line
from melon_proofs.report.documents.typesetting import mathml, pieces, rows, sides
from melon_proofs.report.documents.words import CONTENTS

STYLE_SHEET = "melon.css"
_STOPS = re.compile("[,.;:?)，。；：？、）]+")


def file_of(page_name: str) -> str:
    return f"{page_name}.html"


def html(
    page: model.Page, navigation: model.Navigation = model.NO_LINKS, root: str = "../", embedded: bool = False
) -> str:
    """With `embedded`, the page holds its own style sheet and needs no other file."""
    blocks = [
        replace(block, anchor=block.anchor or f"part-{n}") if isinstance(block, model.Heading) else block
        for n, block in enumerate(page.blocks)
    ]
    return _template().render(
        language={"en": "en", "zh": "zh-Hans"}[page.language],
        title=page.title,
        style_sheet=root + STYLE_SHEET,
        style=Markup(style_sheet()) if embedded else None,
        navigation=navigation,
        contents_title=CONTENTS.plain(page.language),
        contents=[block for block in blocks if isinstance(block, model.Heading) and block.level == 2],
        blocks=blocks,
    )


def style_sheet() -> str:
    """Some browsers refuse a page on disk a font from another folder, but none refuses one from its style sheet."""
    font = Path(str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf"))).read_bytes()
    return (
        files(__package__).joinpath("templates/melon.css").read_text("utf-8")
        + "\n/* STIX Two Math, by the STIX Fonts Project Authors, under the SIL Open Font License 1.1 */\n"
        + f'@font-face {{ font-family: "Melon Math"; src: url(data:font/ttf;base64,{b64encode(font).decode()}); }}\n'
    )


def _math(latex: str, display: bool = False, stop: str = "") -> Markup:
    if not mathml(latex):
        return Markup('<code class="source">{}</code>{}').format(one_line(latex), stop)
    if display and len(apart := rows(latex)) > 1:
        return Markup("<br>").join(_math(row, display) for row in apart)
    if display:  # a line breaks before a relation if it can, and else inside a side
        side = Markup('<span class="side">{}</span>')
        set_sides = (Markup("<wbr>").join(Markup(mathml(piece, True)) for piece in run) for run in sides(latex))
        return Markup("").join(map(side.format, set_sides))
    *others, last = (Markup(mathml(piece)) for piece in pieces(latex))
    return Markup("<wbr>").join(
        [*others, Markup('<span class="whole">{}{}</span>').format(last, stop) if stop else last]
    )


def _with_stops(text: model.Text) -> Iterator[tuple[model.Inline, str]]:
    """Each formula takes the punctuation that follows it, which a browser would else let start a line."""
    taken = ""
    for part, following in zip(text, [*text[1:], ""], strict=False):
        stop = _STOPS.match(following) if isinstance(part, model.Math) and isinstance(following, str) else None
        part, taken = part.removeprefix(taken) if isinstance(part, str) else part, stop[0] if stop else ""
        yield part, taken


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"kind": lambda part: type(part).__name__, "math": _math, "one_line": one_line}
    environment.filters |= {
        "file": file_of,
        "plain": model.plain,
        "code_lines": model.code_lines,
        "with_stops": _with_stops,
    }
    return environment.get_template("page.html")
