from importlib.util import find_spec

import pytest

from melon_proofs.report.documents import page as model
from melon_proofs.results import Verdict


@pytest.fixture
def pdf_extra():
    if not find_spec("typst"):
        pytest.skip("the pdf extra is not installed")


@pytest.fixture
def page_saying():
    """A page with the given text in every place that holds text."""

    def build(text):
        parts = (text,)
        badge = model.Badge(Verdict.PROVED, "proved")
        blocks = (
            model.Heading(2, parts),
            model.Paragraph(parts),
            model.Paragraph((model.Strong(text), " ", model.Code(text), " ", model.Link(text, "lesson"))),
            model.Bullets((parts,)),
            model.Table((parts,), ((parts,), ((model.Code(text),),))),
            model.Item("(1)", parts, badge, (model.Command(text),)),
        )
        return model.Page("lesson", "en", parts, blocks)

    return build
