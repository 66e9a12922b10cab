import warnings
from xml.etree import ElementTree

import matplotlib
import pytest

from melon_proofs.report.documents.figures import svg
from melon_proofs.report.documents.page import DocumentError, Picture


def labelled(label):
    def draw(figure):
        figure.gca().plot(range(50), [n**0.5 for n in range(50)], "o-")
        figure.gca().set_xlabel(label)

    return Picture("curve", (), draw)


def labels(picture):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg(picture)).findall(".//{*}text")]


@pytest.mark.parametrize(
    ("label", "shown"),
    [("查准率", "查准率"), (r"权重 $\beta$", "权重 β"), ("<b> & 3.14159 M 1", "<b> & 3.14159 M 1")],
)
def test_a_label_stays_text_and_needs_no_font(label, shown):
    with warnings.catch_warnings(action="error"):
        assert shown in labels(labelled(label))


def test_a_figure_is_small_and_ignores_the_users_settings():
    first = svg(labelled("m"))
    with matplotlib.rc_context({"lines.linewidth": 9, "svg.fonttype": "path"}):
        assert svg(labelled("m")) == first
    assert len(first) < 12_000


def test_a_drawing_that_fails_is_named():
    with pytest.raises(DocumentError, match="curve failed: ZeroDivisionError"):
        svg(Picture("curve", (), lambda figure: 1 / 0))
