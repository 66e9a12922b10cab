"""A picture as a small SVG that is the same on every machine.

Labels stay text, so the reader's browser or the PDF's own fonts set the Chinese, and the machine that draws needs none.
"""

import io
import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.text import Text

from melon_proofs.report.documents.page import DocumentError, Picture, one_line
from melon_proofs.report.math_text import prose_text

_STYLE: dict[str, Any] = {
    "figure.figsize": (6, 3.6),
    "figure.constrained_layout.use": True,
    "font.size": 10.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.framealpha": 0.9,
    "svg.fonttype": "none",
    "svg.hashsalt": "melon",
}
_FONTS = "'DejaVu Sans','Noto Sans SC','Noto Sans CJK SC','PingFang SC','Microsoft YaHei',Verdana,sans-serif"
_CHINESE = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")


def svg(picture: Picture) -> str:
    buffer = io.StringIO()
    with matplotlib.style.context(["default", _STYLE]), _no_font_warnings():
        figure = Figure()
        try:
            picture.draw(figure)
            for label in figure.findobj(Text):
                _make_plain(label)
            figure.savefig(buffer, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
        except Exception as error:  # the drawing is an author's code
            raise DocumentError(f"The figure {picture.name} failed: {type(error).__name__}: {error}") from error
    return _shrunk(buffer.getvalue())


def _make_plain(label: Text) -> None:
    """Matplotlib drops the Chinese from a label that holds math, so there the math becomes Unicode."""
    set_line = prose_text if _CHINESE.search(label.get_text()) else one_line
    label.set_text("\n".join(map(set_line, label.get_text().split("\n"))))


@contextmanager
def _no_font_warnings() -> Iterator[None]:
    """A missing glyph does no harm: Matplotlib only measures the text."""
    logger = logging.getLogger("matplotlib")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            yield
    finally:
        logger.setLevel(level)


def _shrunk(text: str) -> str:
    text = text[text.index("<svg") :].replace("<svg", f'<svg font-family="{_FONTS}"', 1)
    text = re.sub(r"<[^>]*>", lambda tag: _shrunk_tag(tag[0]), text)
    return re.sub(r">\s*\n\s*<", "><", text).replace("</g><g", "</g>\n<g")


def _shrunk_tag(tag: str) -> str:
    tag = re.sub(r"^<g id=\"[a-zA-Z0-9.]+(?:_[a-zA-Z]+)*_\d+\"", "<g", tag)
    tag = re.sub(r"font-family: 'DejaVu Sans'[^;\"]*;?", "", tag)
    if "scale(" not in tag and "matrix(" not in tag:
        tag = re.sub(r"(?<![\w.])\d+\.\d{3,}", lambda number: f"{float(number[0]):.2f}".rstrip("0").rstrip("."), tag)
    return re.sub(r"(?<=[:;MLCQ]) | (?=[MLCQz\"] ?(?:-?\d|\"))", "", re.sub(r"\s+", " ", tag))
